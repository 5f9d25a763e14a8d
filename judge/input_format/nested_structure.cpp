// The values that stand in the same place of the tests are looked at together, from the outside in.

#include "input_format/nested_structure.hpp"

#include <array>
#include <cctype>
#include <map>

#include "base/strings.hpp"
#include "input_format/kinds.hpp"
#include "input_format/literals.hpp"

namespace judge::input_format {
namespace {

constexpr size_t kMostBranches = 40;
constexpr size_t kMostRecords = 400;
// Up to this length, values that are always as many are told apart by place, as x and y are.
constexpr size_t kLongestPlainRecord = 4;
constexpr size_t kLongestRecord = 20;
constexpr size_t kMostLinesOfCase = 4;

using Texts = std::vector<std::string_view>;
using Specimens = std::vector<Specimen>;

// Code is all that is no literal: a name that the driver defines, a lambda, a sum.
enum class Type { kNumber, kString, kBoolean, kNone, kSequence, kBraces, kCall, kCode };

std::string_view take_name(std::string_view& text) {
    const std::string_view name(text.begin(), std::ranges::find_if_not(text, [](char c) {
                                    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
                                           c == '_' || c == '.';
                                }));
    text.remove_prefix(name.size());
    return name;
}

bool is_name(std::string_view text) {
    const std::string_view name = take_name(text);
    return text.empty() && !name.empty() && !is_digit(name.front());
}

Type type_of(std::string_view text) {
    if (parse_int(text) || (parse_real(text) && contains(text, "."))) {
        return Type::kNumber;
    }
    if (is_string(text) || is_boolean(text)) {
        return is_string(text) ? Type::kString : Type::kBoolean;
    }
    if (text == "None" || text == "null") {
        return Type::kNone;
    }
    const bool has_name = !take_name(text).empty();
    const size_t bracket = text.empty() ? 3 : std::string_view("([{").find(text.front());
    if (bracket > (has_name ? 0 : 2)) {
        return Type::kCode;
    }
    text.remove_prefix(1);
    take_item(text, "");
    if (text != std::string_view(")]}").substr(bracket, 1)) {
        return Type::kCode;
    }
    return has_name ? Type::kCall : bracket == 2 ? Type::kBraces : Type::kSequence;
}

Texts split_at(std::string_view text, std::string_view stops) {
    Texts items;
    while (!text.empty()) {
        if (const std::string_view item = trim(take_item(text, stops)); !item.empty()) {
            items.push_back(item);
        }
        text.remove_prefix(text.empty() ? 0 : 1);
    }
    return items;
}

// Of a value in brackets, or a call.
Texts items_in(std::string_view text) {
    take_name(text);
    return split_at(text.substr(1, text.size() - 2), ",");
}

// What follows `k =` or `"key":`, or else all of it.
std::string_view without_label(std::string_view item) {
    std::string_view rest = item;
    const std::string_view label = take_item(rest, kValueEnds);
    skip_any(rest, kBlanks);
    const bool is_key = rest.starts_with(':') && is_string(label);
    return is_key || rest.starts_with('=') ? trim(rest.substr(1)) : item;
}

// A value over several lines is made on one.
std::string on_one_line(std::string_view mark) {
    std::string text;
    while (!mark.empty()) {
        const std::string_view blanks = mark.substr(0, mark.find_first_not_of(kBlanks));
        if (!contains(blanks, "\n")) {
            text += blanks;
        } else if (text.ends_with(',') || text.ends_with(':')) {
            text += ' ';
        }
        text += mark.substr(blanks.size(), 1);
        mark.remove_prefix(std::min(mark.size(), blanks.size() + 1));
    }
    return text;
}

// A value with the values in it.
struct Whole : Specimen {
    Texts parts;

    std::vector<std::string> marks() const {
        std::vector<std::string> marks;
        const char* start = text.begin();
        for (const std::string_view part : parts) {
            marks.push_back(on_one_line({start, part.begin()}));
            start = part.end();
        }
        marks.push_back(on_one_line({start, text.end()}));
        return marks;
    }
};

using Wholes = std::vector<Whole>;

// Labels and code become marks, so they stay as the test has them.
Whole as_record(Whole whole) {
    std::ranges::transform(whole.parts, whole.parts.begin(), without_label);
    std::erase_if(whole.parts, [](std::string_view part) { return type_of(part) == Type::kCode; });
    return whole;
}

template <typename Values>
bool are_secret(const Values& values) {
    return std::ranges::all_of(values, &Specimen::is_secret);
}

Specimens all_parts(const Wholes& wholes) {
    Specimens parts;
    for (const Whole& whole : wholes) {
        for (const std::string_view part : whole.parts) {
            parts.push_back({part, whole.is_secret});
        }
    }
    return parts;
}

std::set<Type> types_in(const Specimens& values) {
    std::set<Type> types;
    for (const Specimen& value : values) {
        types.insert(type_of(value.text));
    }
    types.erase(Type::kNone);
    return types;
}

size_t longest_of(const Wholes& wholes) {
    size_t longest = 0;
    for (const Whole& whole : wholes) {
        longest = std::max(longest, whole.parts.size());
    }
    return longest;
}

bool are_equally_long(const Wholes& wholes) {
    return std::ranges::all_of(
        wholes, [&](const Whole& whole) { return whole.parts.size() == wholes[0].parts.size(); });
}

// Records of one kind make a list even if there are always as many, as its rules then hold along
// it.
bool hold_like_records(const Wholes& sequences) {
    Wholes rows;
    for (const Specimen& item : all_parts(sequences)) {
        if (type_of(item.text) != Type::kSequence) {
            return false;
        }
        rows.push_back({item, items_in(item.text)});
    }
    return !rows.empty() && longest_of(rows) <= kLongestPlainRecord && are_equally_long(rows);
}

// Whether an item's meaning comes from its place, as in ("Ann", 19) or ("push", 3).
bool are_records(const Wholes& sequences) {
    const size_t longest = longest_of(sequences);
    if (longest <= kLongestPlainRecord && are_equally_long(sequences)) {
        return !hold_like_records(sequences);
    }
    if (longest > kLongestRecord || types_in(all_parts(sequences)).size() < 2) {
        return false;
    }
    std::vector<Specimens> places(longest);
    for (const Whole& sequence : sequences) {
        for (size_t i = 0; i < sequence.parts.size(); ++i) {
            places[i].push_back({sequence.parts[i]});
        }
    }
    return (longest <= kLongestPlainRecord && types_in(places[0]) == std::set{Type::kString}) ||
           std::ranges::all_of(places,
                               [](const Specimens& place) { return types_in(place).size() < 2; });
}

constexpr char kAnySequence = '*';

// A letter for each argument. Calls that differ in these are kept apart, so that f(1, [2]) and
// f("a", ["b"]) never make f(1, ["b"]).
std::string signature_of(const Whole& call) {
    std::string signature;
    for (const std::string_view part : call.parts) {
        const Type type = type_of(part);
        const Texts items = type == Type::kSequence ? items_in(part) : Texts{""};
        signature += items.empty()                           ? kAnySequence
                     : std::ranges::all_of(items, is_string) ? 'S'
                     : type == Type::kSequence               ? 'L'
                                                             : static_cast<char>(type);
    }
    return signature;
}

// Fills in what `known` left open, if the two agree.
bool merge_signatures(std::string& known, const std::string& other) {
    std::string merged = known;
    for (size_t i = 0; i < known.size(); ++i) {
        const auto covers = [](char open, char c) {
            return open == kAnySequence && (c == 'S' || c == 'L');
        };
        if (covers(known[i], other[i])) {
            merged[i] = other[i];
        } else if (known[i] != other[i] && !covers(other[i], known[i])) {
            return false;
        }
    }
    known = merged;
    return true;
}

class NestedSearch {
public:
    explicit NestedSearch(std::string_view reference) : reference_(reference) {}

    std::optional<Format> run(std::span<const Specimen> inputs) {
        std::vector<Wholes> sheets;
        for (const Specimen& input : inputs) {
            sheets.push_back(lines_of(input));
        }
        if (has_failed_ || !looks_nested()) {
            return std::nullopt;
        }
        const bool are_as_long = std::ranges::all_of(
            sheets, [&](const Wholes& lines) { return lines.size() == sheets[0].size(); });
        if (are_as_long && sheets[0].size() <= kLongestRecord) {
            format_.items = lines_in_turn(sheets, 0, sheets[0].size());
        } else {
            add_cases(sheets);
        }
        return has_failed_ || format_.fields.empty() ? std::nullopt
                                                     : std::optional(std::move(format_));
    }

private:
    Wholes lines_of(const Specimen& input) {
        Wholes lines;
        std::string_view rest = input.text.substr(0, input.text.find_last_not_of(kBlanks) + 1);
        while (!rest.empty() && !has_failed_) {
            Whole line{{trim(take_item(rest, "\n")), input.is_secret}};
            has_failed_ |= !rest.empty() && !rest.starts_with('\n');
            rest.remove_prefix(rest.empty() ? 0 : 1);
            size_t words = 0;
            for (const std::string_view part : split_at(line.text, kValueEnds)) {
                const Type type = type_of(part);
                const bool is_label = trim({part.end(), line.text.end()}).starts_with('=');
                words += type == Type::kCode && !is_label ? 1 : 0;
                has_failed_ |= type == Type::kCode && !is_name(part);  // as in a formula
                if (type != Type::kCode) {
                    line.parts.push_back(part);
                    top_types_.insert(type);
                }
            }
            has_commas_ |= line.parts.size() > 1 && contains(line.text, ",");
            // A time such as 12:30 has a grammar of its own.
            std::string_view head = line.text;
            take_item(head, ":");
            has_colons_ |= !head.empty();
            values_ += line.parts.size();
            words_ += words;
            most_words_ = std::max(most_words_, words);
            lines.push_back(std::move(line));
        }
        return lines;
    }

    // Not prose, nor a table of plain words.
    bool looks_nested() const {
        const bool has_literal = std::ranges::any_of(
            std::array{Type::kString, Type::kSequence, Type::kBraces, Type::kCall},
            [&](Type type) { return top_types_.contains(type); });
        return has_literal ? words_ <= values_ : has_commas_ && !has_colons_ && words_ == 0;
    }

    static Wholes every_nth(const std::vector<Wholes>& sheets, size_t first, size_t step) {
        Wholes column;
        for (const Wholes& lines : sheets) {
            for (size_t i = first; i < lines.size(); i += step) {
                column.push_back(lines[i]);
            }
        }
        return column;
    }

    std::vector<Item> lines_in_turn(const std::vector<Wholes>& sheets, size_t first, size_t count) {
        std::vector<Item> items;
        for (size_t i = 0; i < count; ++i) {
            items.push_back(line_of(every_nth(sheets, first + i, count)));
        }
        return items;
    }

    // Cases of a few lines each, after their count or up to the end.
    void add_cases(const std::vector<Wholes>& sheets) {
        has_failed_ |= most_words_ > 1;
        for (const bool is_counted : {true, false}) {
            for (size_t size = 1; size <= kMostLinesOfCase; ++size) {
                if (are_cases(sheets, is_counted, size)) {
                    const FieldId count =
                        add({.kind = is_counted ? Field::Kind::kInt : Field::Kind::kTally});
                    if (is_counted) {
                        format_.items.push_back({.fields = {count}});
                    }
                    format_.items.push_back(
                        {.kind = Item::Kind::kRepeat,
                         .count = {.field = count, .is_open = !is_counted},
                         .body = lines_in_turn(sheets, is_counted ? 1 : 0, size)});
                    return;
                }
            }
        }
        has_failed_ = true;
    }

    static bool are_cases(const std::vector<Wholes>& sheets, bool is_counted, size_t size) {
        const size_t first = is_counted ? 1 : 0;
        const auto is_whole = [&](const Wholes& lines) {
            return lines.size() >= first && (lines.size() - first) % size == 0 &&
                   (!is_counted || lines[0].text == std::to_string((lines.size() - 1) / size));
        };
        bool fits = std::ranges::all_of(sheets, is_whole);
        for (size_t i = 0; fits && !is_counted && i < size; ++i) {
            std::set<Type> types;
            for (const Whole& line : every_nth(sheets, i, size)) {
                types.insert(type_of(line.text));
            }
            fits = types.size() == 1;
        }
        return fits;
    }

    Item line_of(const Wholes& lines) {
        has_failed_ |= are_secret(lines);
        const auto is_one_value = [](const Whole& line) {
            return line.parts.size() == 1 && line.parts[0].size() == line.text.size();
        };
        std::vector<Item> branches;
        if (std::ranges::all_of(lines, is_one_value)) {
            branches = branches_of(all_parts(lines), 0);
            for (Item& branch : branches) {
                if (branch.kind == Item::Kind::kLine) {
                    branch = {.kind = Item::Kind::kRecord, .body = {branch}, .marks = {"", ""}};
                }
            }
        } else if (longest_of(lines) > kLongestPlainRecord && !are_records(lines) &&
                   std::ranges::all_of(lines, has_only_values)) {
            add_list(branches, lines, 0);
        } else {
            add_records(branches, lines, 0);
        }
        return one_of(std::move(branches));
    }

    static bool has_only_values(const Whole& line) {
        return std::ranges::all_of(line.marks(), [](const std::string& mark) {
            return mark.find_first_not_of(", \t") == std::string::npos;
        });
    }

    Item one_of(std::vector<Item> branches) {
        has_failed_ |= branches.empty() || branches.size() > kMostBranches;
        return branches.size() == 1
                   ? std::move(branches.front())
                   : Item{.kind = Item::Kind::kAlternatives, .body = std::move(branches)};
    }

    FieldId add(Field field) {
        has_failed_ |= format_.fields.size() == kMaxFields;
        return format_.add(std::move(field));
    }

    std::vector<Item> branches_of(const Specimens& values, size_t depth) {
        has_failed_ |= depth > kMaxNesting;
        std::map<Type, Specimens> by_type;
        for (size_t i = 0; i < values.size() && !has_failed_; ++i) {
            by_type[type_of(values[i].text)].push_back(values[i]);
        }
        std::vector<Item> branches;
        for (const auto& [type, alike] : by_type) {
            if (are_secret(alike)) {
                continue;
            }
            if (type == Type::kNumber || type == Type::kString || type == Type::kBoolean) {
                Texts texts;
                std::ranges::transform(alike, std::back_inserter(texts), &Specimen::text);
                branches.push_back({.fields = {add(field_of_literals(texts, reference_))}});
                continue;
            }
            Wholes wholes;
            for (const Specimen& value : alike) {
                const bool is_atom = type == Type::kNone || type == Type::kCode;
                wholes.push_back({value, is_atom ? Texts() : items_in(value.text)});
            }
            if (type == Type::kBraces) {
                add_braces(branches, std::move(wholes), depth);
            } else if (type == Type::kSequence && !are_records(wholes)) {
                add_sequences(branches, std::move(wholes), depth);
            } else {
                add_labelled(branches, std::move(wholes), depth);
            }
        }
        return branches;
    }

    void add_labelled(std::vector<Item>& branches, Wholes wholes, size_t depth) {
        std::ranges::transform(wholes, wholes.begin(), as_record);
        add_records(branches, wholes, depth);
    }

    // One for each set of marks.
    void add_records(std::vector<Item>& branches, const Wholes& wholes, size_t depth) {
        struct Group {
            std::vector<std::string> marks;
            std::string signature;
            Wholes members;
        };
        std::vector<Group> groups;
        for (const Whole& whole : wholes) {
            has_failed_ |= whole.parts.size() > kMaxFields || records_ > kMostRecords;
            if (has_failed_) {
                return;
            }
            std::vector<std::string> marks = whole.marks();
            std::ranges::transform(marks, marks.begin(), without_style);
            const std::string signature = depth == 0 ? signature_of(whole) : "";
            const auto known = std::ranges::find_if(groups, [&](Group& group) {
                return group.marks == marks && merge_signatures(group.signature, signature);
            });
            if (known != groups.end()) {
                known->members.push_back(whole);
            } else if (!whole.is_secret) {
                groups.push_back({std::move(marks), signature, {whole}});
                ++records_;
            }
        }
        for (const Group& group : groups) {
            Item record{.kind = Item::Kind::kRecord, .marks = group.members[0].marks()};
            for (size_t i = 0; i + 1 < record.marks.size(); ++i) {
                Specimens column;
                for (const Whole& member : group.members) {
                    column.push_back({member.parts[i], member.is_secret});
                }
                record.body.push_back(one_of(branches_of(column, depth + 1)));
            }
            branches.push_back(std::move(record));
        }
    }

    // To Python, (1) is no tuple.
    void add_sequences(std::vector<Item>& branches, Wholes sequences, size_t depth) {
        const auto grouped =
            std::stable_partition(sequences.begin(), sequences.end(), [](const Whole& whole) {
                return whole.parts.size() != 1 || !whole.text.starts_with('(') ||
                       contains({whole.parts[0].end(), whole.text.end()}, ",");
            });
        add_list(branches, {sequences.begin(), grouped}, depth);
        add_labelled(branches, {grouped, sequences.end()}, depth);
    }

    void add_braces(std::vector<Item>& branches, Wholes wholes, size_t depth) {
        const auto sets =
            std::stable_partition(wholes.begin(), wholes.end(), [](const Whole& whole) {
                return std::ranges::all_of(whole.parts, [](std::string_view entry) {
                    const Texts sides = split_at(entry, ":");
                    return sides.size() == 2 && type_of(sides[0]) != Type::kCode &&
                           type_of(sides[1]) != Type::kCode;
                });
            });
        Wholes dicts(wholes.begin(), sets);
        Wholes others;
        Wholes plain_sets;
        for (const Whole& whole : std::span(sets, wholes.end())) {
            (split_at(whole.parts[0], ":").size() == 1 ? plain_sets : others).push_back(whole);
        }
        if (have_named_keys(dicts)) {
            add_labelled(branches, std::move(dicts), depth);
        } else {
            add_list(branches, dicts, depth, true);
        }
        add_labelled(branches, std::move(others), depth);
        add_list(branches, plain_sets, depth);
    }

    // As {"name": "Ann", "age": 19} has, and {"Ann": 19, "Bo": 23} has not.
    bool have_named_keys(const Wholes& dicts) const {
        std::map<std::string_view, size_t> uses;
        Specimens values;
        for (const Specimen& entry : all_parts(dicts)) {
            const Texts sides = split_at(entry.text, ":");
            if (!is_string(sides[0]) || uses.size() > kLongestRecord) {
                return false;
            }
            ++uses[unquoted(sides[0])];
            values.push_back({sides[1]});
        }
        size_t everywhere = 0;
        size_t in_reference = 0;
        for (const auto& [key, count] : uses) {
            everywhere += count == dicts.size() ? 1U : 0U;
            in_reference += is_quoted_in(reference_, key) ? 1U : 0U;
        }
        return 2 * std::max(everywhere, in_reference) >= uses.size() || types_in(values).size() > 1;
    }

    void add_list(std::vector<Item>& branches, const Wholes& lists, size_t depth,
                  bool has_keys = false) {
        const Specimens items = all_parts(lists);
        if (are_secret(items)) {
            add_records(branches, shown_of(lists), depth);
            return;
        }
        Item list{.kind = Item::Kind::kList,
                  .count = {.field = add({.kind = Field::Kind::kTally}),
                            .is_open = true,
                            .is_nested = true},
                  .brackets = brackets_of(shown_of(lists))};
        std::vector<Item> kinds;
        if (has_keys) {
            Wholes entries;
            for (const Specimen& entry : items) {
                entries.push_back({entry, split_at(entry.text, ":")});
            }
            add_records(kinds, entries, depth + 1);
        } else {
            kinds = branches_of(items, depth + 1);
        }
        format_.set_items(list, one_of(std::move(kinds)));
        branches.push_back(std::move(list));
    }

    static Wholes shown_of(Wholes wholes) {
        std::erase_if(wholes, [](const Whole& whole) { return whole.is_secret; });
        return wholes;
    }

    static std::vector<Brackets> brackets_of(const Wholes& lists) {
        const auto several =
            std::ranges::find_if(lists, [](const Whole& list) { return list.parts.size() > 1; });
        std::string separator = ", ";
        if (several != lists.end()) {
            const std::string_view gap(several->parts[0].end(), several->parts[1].begin());
            separator = gap == "," ? "," : contains(gap, ",") ? ", " : " ";
        }
        std::vector<Brackets> all;
        for (const Whole& list : lists) {
            const bool is_bare =
                list.parts.empty() ? list.text.empty() : list.parts[0].data() == list.text.data();
            const Brackets brackets{std::string(is_bare ? 0 : 1, is_bare ? ' ' : list.text.front()),
                                    separator,
                                    std::string(is_bare ? 0 : 1, is_bare ? ' ' : list.text.back())};
            if (std::ranges::count(all, brackets.open, &Brackets::open) == 0) {
                all.push_back(brackets);
            }
        }
        return all;
    }

    std::string_view reference_;
    Format format_;
    size_t records_ = 0;
    bool has_failed_ = false;
    // Of what stands outside all brackets.
    std::set<Type> top_types_;
    size_t values_ = 0;
    size_t words_ = 0;
    size_t most_words_ = 0;  // on a line
    bool has_commas_ = false;
    bool has_colons_ = false;
};

}  // namespace

std::optional<Format> find_nested_structure(std::span<const Specimen> inputs,
                                            std::string_view reference) {
    // A record takes its marks from the first of its kind, which must be no secret.
    Specimens ordered(inputs.begin(), inputs.end());
    std::ranges::stable_sort(ordered, {}, &Specimen::is_secret);
    return are_secret(ordered) ? std::nullopt : NestedSearch(reference).run(ordered);
}

}  // namespace judge::input_format
