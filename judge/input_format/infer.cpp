#include "input_format/infer.hpp"

#include "input_format/conjectures.hpp"
#include "input_format/kinds.hpp"
#include "input_format/rules.hpp"
#include "input_format/structure.hpp"

namespace judge::input_format {
namespace {

// The smallest tests suggest the shape. One that then does not fit joins them.
constexpr size_t kMostSuggesting = 32;
constexpr Bytes kMostBytesSuggesting = 4 * kMiB;
constexpr int kMostRounds = 4;
// What holds in fewer tests is stricter, so an example from it is no less valid.
constexpr Bytes kMostBytesForExamples = 24 * kMiB;

struct Learned {
    Format all;
    Format visible;
    std::set<std::string, std::less<>> visible_words;  // of the choices
};

std::optional<Format> conjectured(const std::vector<std::string>& texts,
                                  const InferOptions& options) {
    const std::vector<std::string_view> inputs(texts.begin(), texts.end());
    std::optional<Format> format = find_structure(inputs);
    if (!format || !settle_kinds(*format, inputs, options.reference)) {
        return std::nullopt;
    }
    conjecture_rules(*format);
    return format;
}

// The tags of an either are part of its shape, whichever tests showed them.
void add_choices(Learned& learned, std::string_view input) {
    struct Collector : Listener {
        explicit Collector(Learned& into) : learned(into) {}
        void on_value(const Value& value) override {
            if (learned.all.fields[value.field].kind == Field::Kind::kChoice) {
                learned.visible_words.emplace(value.text);
            }
        }
        Learned& learned;
    } collector(learned);
    if (std::ranges::count(learned.all.fields, Field::Kind::kChoice, &Field::kind) != 0) {
        read(learned.all, input, collector);
    }
}

// Returns the first sample that has another shape, or null.
const Sample* learn(Learned& learned, const std::vector<Sample>& samples) {
    for (const Sample& sample : samples) {
        const std::string text = sample.load().text();
        if (widen(learned.all, text)) {
            return &sample;
        }
        if (!sample.is_hidden) {
            widen(learned.visible, text);
            add_choices(learned, text);
        }
    }
    return nullptr;
}

void round_hidden_bounds(Field& field, const Field& visible, bool outwards) {
    const Range exact = field.range;
    const Range rounded = outwards ? Range{std::max(round_down(exact.least), -kLargestNumber),
                                           std::min(round_up(exact.most), kLargestNumber)}
                                   : Range{round_up(exact.least), round_down(exact.most)};
    field.range = {exact.least == visible.range.least ? exact.least : rounded.least,
                   exact.most == visible.range.most ? exact.most : rounded.most};
    if (!visible.range.empty()) {
        field.range.include(visible.range.least);
        field.range.include(visible.range.most);
    }
}

bool is_usable(const Field& field) {
    return field.kind == Field::Kind::kChoice
               ? !field.choices.empty()
               : !field.range.empty() && (!field.has_letters() || !field.alphabet.empty());
}

// False if nothing is left of a line that every input needs.
bool drop_unusable_branches(const Format& format, std::vector<Item>& items) {
    const auto is_whole = [&](const Item& line) {
        return std::ranges::all_of(line.fields,
                                   [&](FieldId id) { return is_usable(format.fields[id]); });
    };
    return std::ranges::all_of(items, [&](Item& item) {
        if (item.kind == Item::Kind::kEither) {
            std::erase_if(item.body, std::not_fn(is_whole));
            return !item.body.empty();
        }
        return is_whole(item) && drop_unusable_branches(format, item.body);
    });
}

std::optional<Format> finished(Learned learned, const InferOptions& options,
                               const std::vector<Sample>& samples) {
    Format& format = learned.all;
    settle_rules(format, options.has_validator ? 1 : 2);
    for (FieldId id = 0; id < format.fields.size(); ++id) {
        Field& field = format.fields[id];
        const Field& visible = learned.visible.fields[id];
        if (field.kind != Field::Kind::kChoice) {
            round_hidden_bounds(field, visible, options.must_admit_all);
        }
        if (!options.must_admit_all) {
            field.alphabet = visible.alphabet;
            std::erase_if(field.choices, [&](const std::string& choice) {
                return !learned.visible_words.contains(choice);
            });
        }
    }
    const bool has_visible = !std::ranges::all_of(samples, &Sample::is_hidden);
    return (has_visible || options.must_admit_all) && drop_unusable_branches(format, format.items)
               ? std::optional(std::move(format))
               : std::nullopt;
}

}  // namespace

std::optional<Format> infer(std::vector<Sample> samples, const InferOptions& options) {
    std::ranges::stable_sort(samples, {}, &Sample::size);
    Bytes total = 0;
    std::erase_if(samples, [&](const Sample& sample) {
        total += sample.size;
        return sample.size > kLargestInput ||
               (!options.must_admit_all && total > kMostBytesForExamples);
    });
    std::vector<std::string> texts;
    total = 0;
    for (const Sample& sample : samples) {
        total += sample.size;
        if (texts.size() < kMostSuggesting && (texts.size() < 2 || total <= kMostBytesSuggesting)) {
            texts.push_back(sample.load().text());
        }
    }
    for (int round = 0; round < kMostRounds; ++round) {
        const std::optional<Format> format = conjectured(texts, options);
        if (!format) {
            break;
        }
        Learned learned{*format, *format};
        const Sample* odd_one = learn(learned, samples);
        if (odd_one == nullptr) {
            return finished(std::move(learned), options, samples);
        }
        texts.push_back(odd_one->load().text());
    }
    return std::nullopt;
}

}  // namespace judge::input_format
