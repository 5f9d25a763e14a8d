#include <charconv>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "input_format/notation.hpp"
#include "input_format/reading.hpp"

namespace judge::input_format {
namespace {

constexpr size_t kMaxDepth = 24;
constexpr Number kLargestTerm = 1'000'000;

// Takes all up to the mark, and the mark. Without one, it takes all.
std::string_view take_until(std::string_view& text, std::string_view mark) {
    const std::string_view front = text.substr(0, text.find(mark));
    text.remove_prefix(std::min(text.size(), front.size() + mark.size()));
    return front;
}

// A value may itself be named "list" or "record".
bool describes_value(std::string_view after_name) {
    const std::string kind = to_lower(take_word(after_name));
    const std::string_view next = take_word(after_name);
    return std::ranges::count(kKindNames, kind) != 0 && !next.empty() && !next.starts_with('=') &&
           !next.starts_with('?');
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
        resolve_links();
        return std::move(format_);
    }

private:
    struct OpenLink {
        FieldId field = 0;
        Link::Kind kind = Link::Kind::kAmong;
        std::string_view name;
        size_t line = 0;
    };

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
            } else if ((first == "record" || first == "list") && !describes_value(rest)) {
                items.push_back(first == "list" ? parse_list(trim(rest), depth)
                                                : parse_record(trim(rest), depth));
            } else if (!line.empty() && !line.starts_with('#')) {
                items.push_back(first == "blank" && nesting_ == 0 ? Item() : parse_line(line));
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
            if (nesting_ != 0) {
                fail(say("format.syntax.one_value"));
            }
            block.count = parse_count(count);
            if (block.count.is_open && depth != 0) {
                fail(say("format.syntax.inner_open"));
            }
        }
        block.body = parse_items(depth + 1);
        names_.resize(outer_names);
        if (!is_repeat && !block.body.empty() &&
            (nesting_ != 0 || std::ranges::all_of(block.body, &Item::is_nested))) {
            block.kind = Item::Kind::kAlternatives;
            return block;
        }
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

    std::vector<Item> parse_values(size_t count, size_t depth) {
        ++nesting_;
        std::vector<Item> values = parse_items(depth + 1);
        --nesting_;
        if (values.size() != count) {
            fail(say("format.syntax.value_count", count, values.size()));
        }
        return values;
    }

    std::vector<std::string> parse_marks(std::string_view pattern) const {
        std::vector<std::string> marks(1);
        while (!pattern.empty()) {
            if (pattern.starts_with('?')) {
                marks.emplace_back();
                pattern.remove_prefix(1);
            } else {
                marks.back() += take_letter(pattern);
            }
        }
        return marks;
    }

    Item parse_record(std::string_view pattern, size_t depth) {
        Item record{.kind = Item::Kind::kRecord, .marks = parse_marks(pattern)};
        if (record.marks.size() > 1) {
            record.body = parse_values(record.marks.size() - 1, depth);
        }
        return record;
    }

    // "n:0..9 <= m [?, ?] or (?, ?)"
    Item parse_list(std::string_view text, size_t depth) {
        std::string_view rules = text.substr(0, text.find_first_of("([{?"));
        text.remove_prefix(rules.size());
        Item list{.kind = Item::Kind::kList, .count = parse_tally(take_word(rules))};
        list.count.is_nested = true;
        while (!trim(rules).empty()) {
            parse_rule(format_.fields[list.count.field], list.count.field, rules);
        }
        for (const Trait trait : format_.fields[list.count.field].traits) {
            if (trait == Trait::kSimple || trait == Trait::kConnected || trait == Trait::kApart) {
                fail(say("format.syntax.no_edge"));
            }
        }
        do {
            const std::string_view pattern = trim(take_until(text, " or "));
            const std::vector<std::string> marks = parse_marks(pattern);
            const std::set<std::string> known{"[]", "()", "{}", ""};
            if (marks.size() != 3 || !known.contains(marks[0] + marks[2]) ||
                marks[0].size() != marks[2].size() || (trim(marks[1]) != "," && marks[1] != " ")) {
                expected("list", pattern);
            }
            list.brackets.push_back({marks[0], marks[1], marks[2]});
        } while (!text.empty());
        names_.push_back(list.count.field);
        const size_t outer_names = names_.size();
        format_.set_items(list, std::move(parse_values(1, depth).front()));
        names_.resize(outer_names);
        return list;
    }

    // A link may name a value that comes later.
    void resolve_links() {
        for (const OpenLink& link : links_) {
            const auto other =
                std::ranges::find(format_.fields, to_lower(link.name),
                                  [](const Field& field) { return to_lower(field.name); });
            if (other == format_.fields.end() || link.name.empty()) {
                line_ = link.line;
                expected("listed", link.name);
            }
            format_.fields[link.field].links.push_back(
                {link.kind, static_cast<FieldId>(other - format_.fields.begin())});
        }
    }

    Item parse_line(std::string_view line) {
        Item item;
        while (!trim(line).empty()) {
            const Field field = parse_field(trim(take_until(line, ";")));
            const bool is_edge = field.has(Trait::kSimple) || field.has(Trait::kConnected) ||
                                 field.has(Trait::kApart);
            if (is_edge &&
                ((nesting_ != 0 ? format_.fields.empty() : item.fields.empty()) || field.count)) {
                fail(say("format.syntax.no_edge"));
            }
            if (nesting_ == 0 ? field.kind == Field::Kind::kString
                              : field.count || !trim(line).empty()) {
                fail(say(nesting_ == 0 ? "format.syntax.bare_string" : "format.syntax.one_value"));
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
            // Rules can be told from strings, but not from bare words.
            field.is_quoted = nesting_ != 0 && trim(text).find_first_of("\"'") == 0;
            do {
                field.choices.push_back(unescaped(take_word(text)));
            } while (field.is_quoted ? trim(text).find_first_of("\"'") == 0 : !trim(text).empty());
        } else {
            field.is_quoted = field.kind == Field::Kind::kString;
            field.range = parse_range(field, take_word(text));
        }
        while (!trim(text).empty()) {
            parse_rule(field, format_.fields.size(), text);
        }
        if (field.has_letters() && field.range.most != 0 && field.alphabet.empty()) {
            expected("alphabet", "");
        }
        if (field.count && field.kind == Field::Kind::kText) {
            fail(say("format.syntax.text_list"));
        }
        return field;
    }

    void parse_rule(Field& field, FieldId id, std::string_view& text) {
        std::string word = to_lower(take_word(text));
        if (std::string_view rest = text;
            nesting_ != 0 && word.starts_with('>') && to_lower(take_word(rest)) == "all") {
            word += " all";
            text = rest;
        }
        if (const auto* link = std::ranges::find(kLinkNames, word); link != std::end(kLinkNames)) {
            links_.push_back({id, static_cast<Link::Kind>(link - std::begin(kLinkNames)),
                              take_word(text), line_});
        } else if (const auto* trait = std::ranges::find(kTraitNames, word);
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
        return parse_tally(text);
    }

    Count parse_tally(std::string_view text) {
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
    std::vector<OpenLink> links_;
    size_t nesting_ = 0;  // in records and lists
};

}  // namespace

Format parse_format(std::string_view text, const std::string& file) {
    return Parser(text, file).run();
}

}  // namespace judge::input_format
