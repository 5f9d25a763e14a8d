// Checking a rule and loosening it are one step, so that the two cannot disagree.

#include "input_format/rules.hpp"

#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include "base/strings.hpp"
#include "input_format/literals.hpp"
#include "input_format/notation.hpp"

namespace judge::input_format {
namespace {

constexpr size_t kLongestQuote = 30;

template <typename Element>
bool has_twins(std::vector<Element> elements) {
    std::ranges::sort(elements);
    return std::ranges::adjacent_find(elements) != elements.end();
}

// What tells a value from others.
Number identity_of(const Field& field, const Value& value) {
    return field.has_letters() || field.kind == Field::Kind::kChoice
               ? static_cast<Number>(std::hash<std::string_view>()(unquoted(value.text)))
               : value.number;
}

// Both are sorted.
bool is_linked(Link::Kind kind, const std::vector<Number>& own, const std::vector<Number>& other) {
    if (kind == Link::Kind::kAmong) {
        return std::ranges::all_of(
            own, [&](Number value) { return std::ranges::binary_search(other, value); });
    }
    return own.empty() || other.empty() ||
           own.front() >= other.back() + (kind == Link::Kind::kAboveAll ? 1 : 0);
}

using Edges = std::vector<std::pair<Number, Number>>;

// How many vertices the edges join into one piece; 0 if they make several.
Number joined_vertices(const Edges& edges) {
    std::vector<Number> vertices;
    for (const auto& [from, to] : edges) {
        vertices.insert(vertices.end(), {from, to});
    }
    std::ranges::sort(vertices);
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
    std::vector<size_t> leaders(vertices.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&](Number vertex) {
        auto at =
            static_cast<size_t>(std::ranges::lower_bound(vertices, vertex) - vertices.begin());
        while (leaders[at] != at) {
            at = leaders[at] = leaders[leaders[at]];
        }
        return at;
    };
    size_t pieces = vertices.size();
    for (const auto& [from, to] : edges) {
        const size_t one = leader_of(from);
        const size_t other = leader_of(to);
        pieces -= one != other ? 1 : 0;
        leaders[one] = other;
    }
    return edges.empty() ? 1 : pieces == 1 ? std::ssize(vertices) : 0;
}

class Widener : public Listener {
public:
    struct Breach {
        FieldId field = 0;
        size_t line = 0;
        std::string_view text;       // of the value, if one alone breaks the rule
        std::optional<Trait> trait;  // else this, or `once`
    };

    explicit Widener(Format& format)
        : format_(format), latest_(kPosition + 1), groups_(format.fields.size()) {
        for (FieldId id = 0; id < format.fields.size(); ++id) {
            for (const Link& link : format.fields[id].links) {
                linked_.try_emplace(id);
                linked_.try_emplace(link.other);
            }
        }
    }

    std::optional<Misfit> run(std::string_view input) {
        std::optional<Misfit> misfit = read(format_, input, *this);
        if (!misfit) {
            on_repeat_end({.body = format_.items}, line_);
        }
        return misfit;
    }

    const std::optional<Breach>& first_breach() const { return first_breach_; }

    void on_value(const Value& value) override {
        Field& field = format_.fields[value.field];
        line_ = value.line;
        latest_[kPosition] = static_cast<Number>(value.position);
        // Each must run, whatever the others find.
        const std::array kept{keeps_range(field, value), keeps_relations(field, value),
                              keeps_traits(field, value),
                              !field.has_letters() || keeps_alphabet(field, value)};
        if (std::ranges::count(kept, false) != 0) {
            note({value.field, value.line, value.text});
        }
        gather(field, value);
        latest_[value.field] = value.number;
    }

    void on_item(const Count& count, size_t position, const char* start) override {
        Group& group = groups_[count.field];
        if (!format_.fields[count.field].has(Trait::kUnique)) {
            return;
        }
        if (position == 0) {
            group.items.clear();
        } else {
            group.items.push_back(
                std::hash<std::string>()(without_style({group.item_start, start})));
        }
        group.item_start = start;
    }

    void on_case_end(size_t line) override {
        for (auto& [id, values] : linked_) {
            std::ranges::sort(values);
        }
        for (const auto& entry : linked_) {
            const auto is_broken = [&](const Link& link) {
                return !is_linked(link.kind, entry.second, linked_.at(link.other));
            };
            if (std::erase_if(format_.fields[entry.first].links, is_broken) != 0) {
                note({entry.first, line});
            }
        }
        for (auto& [id, values] : linked_) {
            values.clear();
        }
    }

    void on_group_end(FieldId id, size_t line) override {
        Group& group = groups_[id];
        if (!group.previous) {
            return;
        }
        require(id, line, Trait::kDistinct, [&] { return !has_twins(std::move(group.values)); });
        group.values.clear();
        group.previous.reset();
    }

    void on_repeat_end(const Item& repeat, size_t line) override {
        if (const FieldId tally = repeat.count.field; repeat.kind == Item::Kind::kList) {
            require(tally, line, Trait::kUnique, [&] { return !has_twins(groups_[tally].items); });
        }
        for (const FieldId id : own_fields(repeat)) {
            on_group_end(id, line);
            check_edges(id, line);
            check_matrix(id, line);
            const Group group = std::exchange(groups_[id], {});
            const auto is_not_once = [&](char letter) {
                return std::ranges::count(group.rare_letters, letter) != 1;
            };
            if (std::erase_if(format_.fields[id].once, is_not_once) != 0) {
                note({id, line});
            }
        }
    }

private:
    struct Group {
        std::optional<Number> previous;
        std::vector<Number> values;
        Edges edges;
        std::vector<Number> matrix;
        std::string rare_letters;
        std::string_view previous_text;
        std::vector<Number> above;   // in a matrix, the latest of each column
        std::optional<Number> last;  // unlike `previous`, it outlasts a row
        std::vector<size_t> items;   // hashes
        const char* item_start = nullptr;
    };

    void note(const Breach& breach) { first_breach_ = first_breach_.value_or(breach); }

    template <typename Holds>
    void require(FieldId id, size_t line, Trait trait, Holds holds) {
        if (format_.fields[id].has(trait) && !holds()) {
            format_.fields[id].traits.erase(trait);
            note({.field = id, .line = line, .trait = trait});
        }
    }

    static bool keeps_range(Field& field, const Value& value) {
        if (field.kind != Field::Kind::kChoice) {
            const bool is_kept = field.range.holds(value.number);
            field.range.include(value.number);
            return is_kept;
        }
        const bool is_kept = std::ranges::count(field.choices, value.text) != 0;
        if (!is_kept && field.choices.size() < kMaxFields) {
            field.choices.emplace_back(value.text);
        }
        return is_kept;
    }

    // Strings differ by their letters, and not only by their lengths.
    Number gap_to(const Relation& relation, const Field& field, const Value& value) const {
        if (relation.kind == Relation::Kind::kUnequal && field.is_quoted &&
            relation.other != kPosition && format_.fields[relation.other].is_quoted) {
            return unquoted(value.text) == groups_[relation.other].previous_text ? 0 : 1;
        }
        return value.number - latest_[relation.other];
    }

    bool keeps_relations(Field& field, const Value& value) const {
        bool is_kept = true;
        for (Relation& relation : field.relations) {
            const Number gap = gap_to(relation, field, value);
            const bool holds = relation.kind == Relation::Kind::kAtMost    ? gap <= relation.offset
                               : relation.kind == Relation::Kind::kAtLeast ? gap >= relation.offset
                                                                           : gap != relation.offset;
            if (!holds) {
                relation.offset = relation.kind == Relation::Kind::kUnequal ? kLargestNumber : gap;
                is_kept = false;
            }
        }
        if (!is_kept) {
            std::erase_if(field.relations, [](const Relation& relation) {
                return relation.kind == Relation::Kind::kAtLeast ? relation.offset < -kLargestOffset
                                                                 : relation.offset > kLargestOffset;
            });
        }
        return is_kept;
    }

    bool keeps_traits(Field& field, const Value& value) const {
        const Group& group = groups_[value.field];
        const Number previous = group.previous.value_or(value.number);
        const std::strong_ordering order = field.is_quoted && group.previous
                                               ? unquoted(value.text) <=> group.previous_text
                                               : value.number <=> previous;
        return std::erase_if(field.traits, [&](Trait trait) {
                   switch (trait) {
                       case Trait::kEven:
                           return value.number % 2 != 0;
                       case Trait::kOdd:
                           return value.number % 2 == 0;
                       case Trait::kUnpadded:
                           return value.text.size() > 1 && value.text.starts_with('0');
                       case Trait::kTidy:
                           return trim(value.text) != value.text || contains(value.text, "  ");
                       case Trait::kRising:
                           return std::is_lt(order);
                       case Trait::kFalling:
                           return std::is_gt(order);
                       case Trait::kEqual:
                           return value.number != previous;
                       case Trait::kPointed:
                           return !contains(value.text, ".");
                       case Trait::kStacked:
                           return value.position < group.above.size() &&
                                  value.number < group.above[value.position];
                       case Trait::kApart:
                           return group.last &&
                                  (field.count ? value.position == 0 && value.number <= *group.last
                                               : latest_[value.field - 1] <= *group.last);
                       default:
                           return false;
                   }
               }) == 0;
    }

    bool keeps_alphabet(Field& field, const Value& value) {
        const size_t before = field.alphabet.size();
        for (const char letter : value.text) {
            field.alphabet.insert(letter);
            if (field.once.contains(letter)) {
                groups_[value.field].rare_letters += letter;
            }
        }
        return field.alphabet.size() == before;
    }

    void gather(const Field& field, const Value& value) {
        Group& group = groups_[value.field];
        group.previous = group.last = value.number;
        group.previous_text = unquoted(value.text);
        if (field.has(Trait::kDistinct)) {
            group.values.push_back(identity_of(field, value));
        }
        if (const auto values = linked_.find(value.field); values != linked_.end()) {
            values->second.push_back(identity_of(field, value));
        }
        if (field.has(Trait::kStacked)) {
            group.above.resize(std::max(group.above.size(), value.position + 1));
            group.above[value.position] = value.number;
        }
        if (field.has(Trait::kSimple) || field.has(Trait::kConnected)) {
            group.edges.emplace_back(std::minmax(latest_[value.field - 1], value.number));
        }
        if (field.has(Trait::kSymmetric) || field.has(Trait::kHollow)) {
            group.matrix.push_back(value.number);
        }
    }

    void check_edges(FieldId id, size_t line) {
        const Edges& edges = groups_[id].edges;
        require(id, line, Trait::kSimple, [&] { return !has_twins(edges); });
        require(id, line, Trait::kConnected, [&] {
            const Number joined = joined_vertices(edges);
            return std::ranges::any_of(format_.fields[id].relations, [&](const Relation& relation) {
                return relation.kind == Relation::Kind::kAtMost && relation.other != kPosition &&
                       latest_[relation.other] == joined;
            });
        });
    }

    void check_matrix(FieldId id, size_t line) {
        const std::vector<Number>& cells = groups_[id].matrix;
        const auto side = static_cast<size_t>(std::sqrt(cells.size()));
        const auto all_cells = [&](auto holds) {
            bool is_true = side * side == cells.size();
            for (size_t at = 0; is_true && at < cells.size(); ++at) {
                is_true = holds(cells[at], at / side, at % side);
            }
            return is_true;
        };
        require(id, line, Trait::kSymmetric, [&] {
            return all_cells([&](Number cell, size_t row, size_t column) {
                return cell == cells[column * side + row];
            });
        });
        require(id, line, Trait::kHollow, [&] {
            return all_cells(
                [](Number cell, size_t row, size_t column) { return row != column || cell == 0; });
        });
    }

    Format& format_;
    std::vector<Number> latest_;
    std::vector<Group> groups_;
    std::map<FieldId, std::vector<Number>> linked_;  // the values of this case
    size_t line_ = 0;
    std::optional<Breach> first_breach_;
};

}  // namespace

std::optional<Misfit> widen(Format& format, std::string_view input) {
    return Widener(format).run(input);
}

std::optional<Misfit> misfit_of(const Format& format, std::string_view input) {
    Format widened = format;
    Widener widener(widened);
    std::optional<Misfit> misfit = widener.run(input);
    const std::optional<Widener::Breach>& breach = widener.first_breach();
    if (!breach) {
        return misfit;
    }
    const std::string rule = field_text(format, breach->field);
    if (breach->trait) {
        return Misfit{breach->line, say("format.not_together", name_of(*breach->trait), rule)};
    }
    if (breach->text.empty()) {
        return Misfit{breach->line, say("format.breaks_unseen", rule)};
    }
    const bool is_long = breach->text.size() > kLongestQuote;
    return Misfit{
        breach->line,
        say("format.breaks",
            escaped(breach->text.substr(0, kLongestQuote)) + (is_long ? "..." : ""), rule)};
}

}  // namespace judge::input_format
