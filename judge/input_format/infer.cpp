#include "input_format/infer.hpp"

#include "input_format/conjectures.hpp"
#include "input_format/kinds.hpp"
#include "input_format/nested_structure.hpp"
#include "input_format/notation.hpp"
#include "input_format/rules.hpp"
#include "input_format/structure.hpp"

namespace judge::input_format {
namespace {

// The smallest tests suggest the shape. One that then does not fit joins them.
constexpr size_t kMostSuggesting = 32;
constexpr Bytes kMostBytesSuggesting = 4 * kMiB;
// Each may call another function.
constexpr size_t kMostSuggestingNested = 400;
constexpr Bytes kLargestFormat = kMiB / 2;
constexpr int kMostRounds = 4;
// What holds in fewer tests is stricter, so an example from it is no less valid.
constexpr Bytes kMostBytesForExamples = 24 * kMiB;

struct Learned {
    Format all;
    Format visible;
    std::set<std::string, std::less<>> visible_words;  // of the choices
};

struct Suggestion {
    std::string text;
    bool is_secret = false;
};

std::optional<Format> shape_of_lines(const std::vector<Suggestion>& suggestions,
                                     const InferOptions& options) {
    std::vector<std::string_view> inputs;
    std::ranges::transform(suggestions, std::back_inserter(inputs), &Suggestion::text);
    std::optional<Format> format = find_structure(inputs);
    return format && settle_kinds(*format, inputs, options.reference) ? format : std::nullopt;
}

std::optional<Format> shape_of_nested(const std::vector<Suggestion>& suggestions,
                                      const InferOptions& options) {
    std::vector<Specimen> inputs;
    inputs.reserve(suggestions.size());
    for (const Suggestion& suggestion : suggestions) {
        inputs.push_back({suggestion.text, suggestion.is_secret});
    }
    return find_nested_structure(inputs, options.reference);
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

// Returns the first sample that has another shape, or null. Nested values that only hidden tests
// have are not in a format for examples, so such a test teaches only as far as it fits.
const Sample* learn(Learned& learned, const std::vector<Sample>& samples,
                    const InferOptions& options) {
    const bool skips_hidden = learned.all.is_nested() && !options.must_admit_all;
    for (const Sample& sample : samples) {
        const std::string text = sample.load().text();
        if (widen(learned.all, text) && !(sample.is_hidden && skips_hidden)) {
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
    const auto is_left = [&](Item& item) {
        return is_whole(item) && drop_unusable_branches(format, item.body) &&
               (item.kind != Item::Kind::kList || is_usable(format.fields[item.count.field]));
    };
    return std::ranges::all_of(items, [&](Item& item) {
        if (item.kind != Item::Kind::kEither && item.kind != Item::Kind::kAlternatives) {
            return is_left(item);
        }
        for (Item& branch : std::exchange(item.body, {})) {
            if (is_left(branch)) {
                item.body.push_back(std::move(branch));
            }
        }
        return !item.body.empty();
    });
}

void add_fields_in(const std::vector<Item>& items, std::set<FieldId>& fields) {
    for (const Item& item : items) {
        fields.insert(item.fields.begin(), item.fields.end());
        add_fields_in(item.body, fields);
    }
}

void drop_dangling_links(Format& format) {
    std::set<FieldId> left;
    add_fields_in(format.items, left);
    for (Field& field : format.fields) {
        std::erase_if(field.links, [&](const Link& link) { return !left.contains(link.other); });
    }
}

std::optional<Format> finished(Learned learned, const InferOptions& options,
                               const std::vector<Sample>& samples) {
    Format& format = learned.all;
    const bool is_nested = format.is_nested();
    settle_rules(format, options.has_validator ? 1 : 2);
    for (FieldId id = 0; id < format.fields.size(); ++id) {
        Field& field = format.fields[id];
        const Field& visible = learned.visible.fields[id];
        if (field.kind != Field::Kind::kChoice) {
            round_hidden_bounds(field, visible, options.must_admit_all);
        }
        if (!options.must_admit_all) {
            field.alphabet = visible.alphabet;
            field.choices = is_nested ? visible.choices : field.choices;
            std::erase_if(field.choices, [&](const std::string& choice) {
                return !learned.visible_words.contains(choice);
            });
        } else if (is_nested && field.choices.size() == kMaxFields) {
            return std::nullopt;  // there are more than it can list
        }
    }
    const bool has_visible = !std::ranges::all_of(samples, &Sample::is_hidden);
    if ((!has_visible && !options.must_admit_all) ||
        !drop_unusable_branches(format, format.items)) {
        return std::nullopt;
    }
    drop_dangling_links(format);
    return to_text(format).size() <= kLargestFormat ? std::optional(std::move(format))
                                                    : std::nullopt;
}

std::optional<Format> infer_as(decltype(shape_of_lines) shape_of, size_t most_suggesting,
                               const std::vector<Sample>& samples, const InferOptions& options) {
    std::vector<Suggestion> suggestions;
    const auto suggest = [&](const Sample& sample) {
        suggestions.push_back({sample.load().text(), sample.is_hidden && !options.must_admit_all});
    };
    Bytes total = 0;
    for (const Sample& sample : samples) {
        total += sample.size;
        if (suggestions.size() < most_suggesting &&
            (suggestions.size() < 2 || total <= kMostBytesSuggesting)) {
            suggest(sample);
        }
    }
    for (int round = 0; round < kMostRounds; ++round) {
        std::optional<Format> format = shape_of(suggestions, options);
        if (!format) {
            break;
        }
        conjecture_rules(*format);
        Learned learned{*format, *format};
        const Sample* odd_one = learn(learned, samples, options);
        if (odd_one == nullptr) {
            return finished(std::move(learned), options, samples);
        }
        suggest(*odd_one);
    }
    return std::nullopt;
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
    std::optional<Format> nested =
        infer_as(shape_of_nested, kMostSuggestingNested, samples, options);
    return nested ? nested : infer_as(shape_of_lines, kMostSuggesting, samples, options);
}

}  // namespace judge::input_format
