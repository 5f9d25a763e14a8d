#include <charconv>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "input_format/notation.hpp"
#include "input_format/reading.hpp"

namespace judge::input_format {
namespace {

constexpr size_t kMaxDepth = 8;
constexpr Number kLargestTerm = 1'000'000;

// Takes all up to the mark, and the mark. Without one, it takes all.
std::string_view take_until(std::string_view& text, std::string_view mark) {
    const std::string_view front = text.substr(0, text.find(mark));
    text.remove_prefix(std::min(text.size(), front.size() + mark.size()));
    return front;
}

class Parser {
public:
    Parser(std::string_view text, const std::string& file)
        : lines_(split_lines(text)), file_(file) {}

    Format run() {
        format_.items = parse_items(0);
        if (format_.fields.empty()) {
            fail(say("format.syntax.empty"));
        }
        return std::move(format_);
    }

private:
    [[noreturn]] void fail(const Text& reason) const {
        throw JudgeError(say("format.syntax", file_, std::max<size_t>(line_, 1), reason));
    }

    [[noreturn]] void expected(std::string_view what, std::string_view found) const {
        fail(say("format.syntax.expected", say("format.syntax." + std::string(what)),
                 escaped(found.substr(0, 40))));
    }

    std::vector<Item> parse_items(size_t depth) {
        if (depth > kMaxDepth) {
            fail(say("format.syntax.too_large", kMaxFields, kMaxDepth));
        }
        std::vector<Item> items;
        while (line_ < lines_.size()) {
            const std::string_view line = trim(lines_[line_++]);
            std::string_view rest = line;
            const std::string first = to_lower(take_word(rest));
            if (first == "end") {
                if (depth == 0) {
                    fail(say("format.syntax.stray_end"));
                }
                return items;
            }
            if (first == "repeat" || first == "either") {
                items.push_back(parse_block(first == "repeat", trim(rest), depth));
            } else if (!line.empty() && !line.starts_with('#')) {
                items.push_back(first == "blank" ? Item() : parse_line(line));
            }
        }
        if (depth != 0) {
            fail(say("format.syntax.no_end"));
        }
        return items;
    }

    Item parse_block(bool is_repeat, std::string_view count, size_t depth) {
        Item block{.kind = is_repeat ? Item::Kind::kRepeat : Item::Kind::kEither};
        const size_t outer_names = names_.size();
        if (is_repeat) {
            block.count = parse_count(count);
            if (block.count.is_open && depth != 0) {
                fail(say("format.syntax.inner_open"));
            }
        }
        block.body = parse_items(depth + 1);
        names_.resize(outer_names);
        const auto is_branch = [&](const Item& item) {
            return !item.fields.empty() && !format_.fields[item.fields.front()].count &&
                   format_.fields[item.fields.front()].kind == Field::Kind::kChoice;
        };
        if (block.body.empty() || (!is_repeat && !std::ranges::all_of(block.body, is_branch))) {
            fail(say(is_repeat ? "format.syntax.empty" : "format.syntax.branches"));
        }
        if (block.count.is_open) {
            names_.push_back(block.count.field);
        }
        return block;
    }

    Item parse_line(std::string_view line) {
        Item item;
        while (!trim(line).empty()) {
            const Field field = parse_field(trim(take_until(line, ";")));
            const bool is_edge = field.has(Trait::kSimple) || field.has(Trait::kConnected);
            if (is_edge && (item.fields.empty() || field.count)) {
                fail(say("format.syntax.no_edge"));
            }
            item.fields.push_back(add(field));
            if (!field.count || field.count->is_open) {
                names_.push_back(field.count ? field.count->field : item.fields.back());
            }
        }
        return item;
    }

    FieldId add(Field field) {
        if (format_.fields.size() == kMaxFields) {
            fail(say("format.syntax.too_large", kMaxFields, kMaxDepth));
        }
        return format_.add(std::move(field));
    }

    Field parse_field(std::string_view text) {
        Field field;
        if (contains(text.substr(0, text.find_first_of(" \t")), "[")) {
            field.name = take_until(text, "[");
            field.count = parse_count(trim(take_until(text, "]")));
        } else {
            field.name = take_word(text);
        }
        const std::string kind = to_lower(take_word(text));
        const auto* known = std::ranges::find(kKindNames, kind);
        if (known == std::end(kKindNames)) {
            expected("kind", kind);
        }
        field.kind = static_cast<Field::Kind>(known - std::begin(kKindNames));
        if (field.kind == Field::Kind::kChoice) {
            do {
                field.choices.push_back(unescaped(take_word(text)));
            } while (!trim(text).empty());
            return field;
        }
        field.range = parse_range(field, take_word(text));
        while (!trim(text).empty()) {
            parse_rule(field, text);
        }
        if (field.has_letters() && field.range.most != 0 && field.alphabet.empty()) {
            expected("alphabet", "");
        }
        if (field.count && field.kind == Field::Kind::kText) {
            fail(say("format.syntax.text_list"));
        }
        return field;
    }

    void parse_rule(Field& field, std::string_view& text) const {
        const std::string word = to_lower(take_word(text));
        if (const auto* trait = std::ranges::find(kTraitNames, word);
            trait != std::end(kTraitNames)) {
            field.traits.insert(static_cast<Trait>(trait - std::begin(kTraitNames)));
        } else if ((word == "of" || word == "once") && field.has_letters()) {
            (word == "of" ? field.alphabet : field.once) = parse_letters(take_word(text));
        } else if (word == "places" && field.kind == Field::Kind::kReal) {
            field.places =
                static_cast<int>(std::clamp<Number>(parse_term(take_word(text)), 0, kRealPlaces));
        } else if (std::set<std::string>{"<", "<=", ">", ">=", "=", "!="}.contains(word)) {
            const Count other = parse_sum(take_word(text), true);
            const Number strictness = word.size() == 1 && word != "=" ? 1 : 0;
            if (word == "!=") {
                field.relations.push_back({Relation::Kind::kUnequal, other.field, other.offset});
            }
            if (word == "=" || word.starts_with('<')) {
                field.relations.push_back(
                    {Relation::Kind::kAtMost, other.field, other.offset - strictness});
            }
            if (word == "=" || word.starts_with('>')) {
                field.relations.push_back(
                    {Relation::Kind::kAtLeast, other.field, other.offset + strictness});
            }
        } else {
            expected("rule", word);
        }
    }

    Range parse_range(const Field& field, std::string_view text) const {
        const auto parse = field.kind == Field::Kind::kReal ? parse_real : parse_int;
        std::string_view rest = text;
        const std::optional<Number> least = parse(trim(take_until(rest, "..")));
        const std::optional<Number> most = contains(text, "..") ? parse(trim(rest)) : least;
        const bool is_length = field.has_letters() || field.kind == Field::Kind::kTally;
        if (!least || !most || *least > *most || (is_length && *least < 0)) {
            expected("range", text);
        }
        return {*least, *most};
    }

    Number parse_term(std::string_view text) const {
        const std::optional<Number> number = parse_int(trim(text));
        if (!number || *number < 0 || *number > kLargestTerm) {
            expected("number", text);
        }
        return *number;
    }

    // "n", "n-1"
    Count parse_sum(std::string_view text, bool may_be_position) const {
        const size_t sign = text.find_first_of("+-");
        const std::string name = to_lower(trim(text.substr(0, sign)));
        const Number offset =
            sign == std::string_view::npos
                ? 0
                : (text[sign] == '-' ? -1 : 1) * parse_term(text.substr(sign + 1));
        const auto known = std::find_if(names_.rbegin(), names_.rend(), [&](FieldId field) {
            return to_lower(format_.fields[field].name) == name;
        });
        if (known == names_.rend() && (name != kPositionName || !may_be_position)) {
            expected("name", text);
        }
        return {.field = known == names_.rend() ? kPosition : *known, .offset = offset};
    }

    // "2*n+1", or a tally: "k:1..9", "1..9", "3"
    Count parse_count(std::string_view text) {
        if (contains(text, "*")) {
            const Number factor = parse_term(take_until(text, "*"));
            Count count = parse_sum(text, false);
            count.factor = std::max<Number>(factor, 1);
            return count;
        }
        if (!contains(text, ":") && (text.empty() || !is_digit(text.front()))) {
            return parse_sum(text, false);
        }
        Field tally{.name = std::string(contains(text, ":") ? trim(take_until(text, ":")) : ""),
                    .kind = Field::Kind::kTally};
        tally.range = parse_range(tally, trim(text));
        return {.field = add(std::move(tally)), .is_open = true};
    }

    char take_letter(std::string_view& text) const {
        auto letter = static_cast<unsigned char>(text.front());
        const bool is_escape = text.starts_with('\\');
        if (is_escape &&
            (text.size() < 4 || text[1] != 'x' ||
             std::from_chars(&text[2], text.data() + 4, letter, 16).ptr != text.data() + 4)) {
            expected("escape", text);
        }
        text.remove_prefix(is_escape ? 4 : 1);
        return static_cast<char>(letter);
    }

    std::string unescaped(std::string_view text) const {
        if (text.empty()) {
            expected("word", "");
        }
        std::string word;
        while (!text.empty()) {
            word += take_letter(text);
        }
        return word;
    }

    std::set<char> parse_letters(std::string_view text) const {
        std::set<char> letters;
        while (!text.empty()) {
            const int first = static_cast<unsigned char>(take_letter(text));
            int last = first;
            if (text.size() > 1 && text.starts_with('-')) {
                text.remove_prefix(1);
                last = static_cast<unsigned char>(take_letter(text));
            }
            for (int letter = std::min(first, last); letter <= std::max(first, last); ++letter) {
                letters.insert(static_cast<char>(letter));
            }
        }
        return letters;
    }

    std::vector<std::string_view> lines_;
    const std::string& file_;
    size_t line_ = 0;
    Format format_;
    std::vector<FieldId> names_;  // those that a later field may refer to
};

}  // namespace

Format parse_format(std::string_view text, const std::string& file) {
    return Parser(text, file).run();
}

}  // namespace judge::input_format
