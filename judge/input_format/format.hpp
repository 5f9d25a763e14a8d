#pragma once

// The shape of a problem's input, and the rules that its values keep. See docs/input-format.md.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/units.hpp"

namespace judge::input_format {

using Number = std::int64_t;
using FieldId = size_t;

// Two of them can be subtracted.
constexpr Number kLargestNumber = 4'000'000'000'000'000'000;
// A real is held in millionths.
constexpr int kRealPlaces = 6;
constexpr Number kRealUnit = 1'000'000;
constexpr size_t kMaxFields = 200;
// Of brackets, in a format that is inferred.
constexpr size_t kMaxNesting = 10;
// An input is read whole, so a larger one is neither learned from nor checked.
constexpr Bytes kLargestInput = 32 * kMiB;
// In a relation: the value's place in its list, or else its row's in the repeat, from 0.
constexpr FieldId kPosition = kMaxFields;

struct Range {
    Number least = kLargestNumber;
    Number most = -kLargestNumber;

    bool empty() const { return least > most; }
    bool holds(Number number) const { return least <= number && number <= most; }
    Number nearest(Number number) const { return std::clamp(number, least, most); }
    void include(Number number) { *this = {std::min(least, number), std::max(most, number)}; }
};

// factor * field + offset
struct Count {
    FieldId field = 0;
    Number factor = 1;
    Number offset = 0;
    bool is_open = false;    // the field is the tally of this very list or repeat
    bool is_nested = false;  // of a list among nested values

    // Negative where no count can come of it.
    Number of(Number value) const {
        return value < 0 || value > INT32_MAX ? -1 : factor * value + offset;
    }
};

// With other + offset. Of a word or a text, the length is compared.
struct Relation {
    enum class Kind { kAtMost, kAtLeast, kUnequal };

    Kind kind = Kind::kAtMost;
    FieldId other = 0;
    Number offset = 0;
};

// With all the values that another field has in the same case.
struct Link {
    enum class Kind { kAmong, kAtLeastAll, kAboveAll };

    Kind kind = Kind::kAmong;
    FieldId other = 0;
};

enum class Trait {
    kEven,
    kOdd,
    kUnpadded,  // a word of digits has no leading 0
    kTidy,      // a text has blanks only singly, between words
    // These hold along a list, or else down a repeat.
    kRising,
    kFalling,
    kDistinct,
    // These make an edge of the field and the one before it.
    kSimple,
    kConnected,
    // These make a matrix of a list in a repeat.
    kSymmetric,
    kHollow,
    // These are claimed only of nested values.
    kStacked,      // in a matrix, no cell is less than the one above it
    kApart,        // a pair, or a row of a matrix, starts above the end of the one before
    kEqual,        // the lists or strings along a list are equally long
    kUnique,       // of a list's tally: no item comes twice
    kPointed,      // a real is written 2.0, which to Python is not 2
    kApostrophes,  // a string is made in single quotes
};

struct Field {
    // A tally is not written in the input: it is how many items a list or a repeat turns out to
    // have.
    enum class Kind { kInt, kReal, kWord, kText, kChoice, kString, kTally };

    std::string name;
    Kind kind = Kind::kWord;
    std::optional<Count> count;  // if it is a list
    Range range;                 // of a word or a text, the length
    int places = 0;              // of a real that is generated
    std::set<char> alphabet;
    std::set<char> once;  // each is there exactly once, in all the rows together
    std::vector<std::string> choices;
    std::vector<Relation> relations;
    std::vector<Link> links;
    std::set<Trait> traits;
    bool is_quoted = false;  // a string, or a choice of strings

    bool has(Trait trait) const { return traits.contains(trait); }
    bool has_letters() const {
        return kind == Kind::kWord || kind == Kind::kText || kind == Kind::kString;
    }

    const Relation* relation(Relation::Kind wanted, FieldId other) const {
        const auto found = std::ranges::find_if(relations, [&](const Relation& known) {
            return known.kind == wanted && known.other == other;
        });
        return found == relations.end() ? nullptr : &*found;
    }

    bool is_tied_to(FieldId other) const {
        const Relation* above = relation(Relation::Kind::kAtMost, other);
        const Relation* below = relation(Relation::Kind::kAtLeast, other);
        return above != nullptr && below != nullptr && above->offset == below->offset;
    }
};

struct Brackets {
    std::string open;
    std::string separator;
    std::string close;

    bool is_tuple() const { return open == "("; }
};

struct Item {
    // The last three are nested values. One takes a line, or more while a bracket is open. Within
    // one, a kLine is a single value.
    enum class Kind { kLine, kRepeat, kEither, kRecord, kList, kAlternatives };

    Kind kind = Kind::kLine;
    std::vector<FieldId> fields;     // of a line
    Count count;                     // of a repeat or a list
    std::vector<Item> body;          // of an either, lines that each start with a choice
    std::vector<std::string> marks;  // of a record: the text before, between and after its values
    std::vector<Brackets> brackets;  // of a list: each way to write it

    bool is_nested() const { return kind >= Kind::kRecord; }
    // Such a list is one field with a count, as a list on a line is.
    bool is_flat_list() const { return kind == Kind::kList && body.front().kind == Kind::kLine; }
    const Item& part(size_t place) const { return body[kind == Kind::kList ? 0 : place]; }
};

struct Format {
    std::vector<Field> fields;
    std::vector<Item> items;

    FieldId add(Field field) {
        fields.push_back(std::move(field));
        return fields.size() - 1;
    }

    void set_items(Item& list, Item item);
    bool is_nested() const;
    // Those that say how long a list, a repeat or a word is.
    std::set<FieldId> counts() const;
};

// The fields of the lines in `item`, but for those in a repeat or a list of records below it.
std::vector<FieldId> own_fields(const Item& item);

std::optional<Number> parse_int(std::string_view text);
std::optional<Number> parse_real(std::string_view text);
// A real loses its trailing zeros.
std::string number_text(const Field& field, Number number);

// To one significant digit.
Number round_up(Number number);
Number round_down(Number number);

}  // namespace judge::input_format
