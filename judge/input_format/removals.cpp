#include <map>
#include <memory>

#include "base/strings.hpp"
#include "input_format/literals.hpp"
#include "input_format/simplifier.hpp"

namespace judge::input_format {
namespace {

constexpr size_t kMostOwners = 24;
constexpr Number kMostPiecesOfMany = 8;
constexpr Number kFewItems = 40;

// Takes the items from `from` up to `to` out of a nested list, with their commas.
void add_nested_cuts(std::string_view text, const Run& run, size_t from, size_t to,
                     std::vector<Cut>& cuts) {
    const size_t items = run.starts.size() - 1;
    const auto end_before = [&](size_t item, std::string_view skipped) {
        return text.substr(0, run.starts[item]).find_last_not_of(skipped) + 1;
    };
    const size_t opened = end_before(0, kBlanks);
    const size_t end = run.starts.back();
    const size_t closed = std::min(text.size(), text.find_first_not_of(" \t\r\n,", end));
    const bool has_brackets = closed < text.size() && contains(")]}", text.substr(closed, 1));
    if (to < items) {
        cuts.push_back({run.starts[from], run.starts[to], ""});
    } else if (from > 0) {
        cuts.push_back({end_before(from, " \t\r\n,"), end, ""});
    } else {
        cuts.push_back({has_brackets ? opened : run.starts[0], has_brackets ? closed : end, ""});
    }
    // A tuple of one needs its comma.
    if (items - (to - from) == 1 && has_brackets && text[closed] == ')') {
        cuts.push_back({end, closed, ","});
    }
}

// Lowers a count by taking out its items from `first` on. The count may be a word's own length.
struct Removal {
    const Format* format;
    const Layout* layout;
    const Token* owner;
    Number first = 0;
    Number taken = 0;
    bool renumbers = false;  // the indices by their order, rather than by what was taken
    std::shared_ptr<const std::set<FieldId>> counts;

    std::string operator()() const {
        // Rows that are equally long lose the same column.
        const bool is_column = format->fields[owner->field].has(Trait::kEqual);
        const std::span<const Token> scope =
            is_column ? std::span<const Token>(layout->tokens) : layout->scope_of(*owner);
        const std::vector<Cut> cuts = cuts_in(scope);
        const std::vector<Number> ranks =
            renumbers ? indices_left(scope, cuts) : std::vector<Number>();
        return layout->rewritten(cuts, [&](const Token& token) -> std::optional<std::string> {
            const Field& field = format->fields[token.field];
            if (&token < scope.data() || &token > &scope.back() ||
                field.kind == Field::Kind::kTally) {
                return std::nullopt;
            }
            if (token.field == owner->field || field.is_tied_to(owner->field)) {
                return shortened(token);
            }
            return is_index(field) ? std::optional(std::to_string(new_index(token, ranks)))
                                   : std::nullopt;
        });
    }

    Number start_among(Number items) const {
        return std::max<Number>(0, std::min(first, items - taken));
    }

    std::vector<Cut> cuts_in(std::span<const Token> scope) const {
        std::vector<Cut> cuts;
        const Token* next = &scope.back() + 1;
        const size_t end = next == layout->tokens.data() + layout->tokens.size()
                               ? layout->text.size()
                               : scope.back().offset + scope.back().size;
        for (const Run& run : layout->runs) {
            const bool is_counted = run.count.field == owner->field ||
                                    format->fields[run.count.field].is_tied_to(owner->field);
            if (!is_counted || run.starts.front() < scope.front().offset ||
                run.starts.front() > end) {
                continue;
            }
            const Number items = std::ssize(run.starts) - 1;
            const Number from = run.count.factor * start_among(items / run.count.factor);
            const Number to = std::min(items, from + run.count.factor * taken);
            if (from < to && run.count.is_nested) {
                add_nested_cuts(layout->text, run, static_cast<size_t>(from),
                                static_cast<size_t>(to), cuts);
            } else if (from < to) {
                cuts.push_back(
                    {run.starts[static_cast<size_t>(from)], run.starts[static_cast<size_t>(to)]});
            }
        }
        std::ranges::sort(cuts, {}, &Cut::begin);
        return cuts;
    }

    std::string shortened(const Token& token) const {
        if (!format->fields[token.field].has_letters()) {
            return std::to_string(token.number - taken);
        }
        return std::string(layout->text_of(token))
            .erase(static_cast<size_t>(start_among(token.number)), static_cast<size_t>(taken));
    }

    bool is_index(const Field& field) const {
        return field.kind == Field::Kind::kInt && !is_count(field) &&
               field.relation(Relation::Kind::kAtMost, owner->field) != nullptr;
    }

    bool is_count(const Field& field) const {
        return counts->contains(static_cast<FieldId>(&field - format->fields.data()));
    }

    std::vector<Number> indices_left(std::span<const Token> scope,
                                     std::span<const Cut> cuts) const {
        std::vector<Number> indices;
        for (const Token& token : scope) {
            while (!cuts.empty() && cuts.front().end <= token.offset) {
                cuts = cuts.subspan(1);
            }
            if (is_index(format->fields[token.field]) &&
                (cuts.empty() || token.offset < cuts.front().begin)) {
                indices.push_back(token.number);
            }
        }
        std::ranges::sort(indices);
        indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
        return indices;
    }

    Number new_index(const Token& token, const std::vector<Number>& ranks) const {
        const Field& field = format->fields[token.field];
        const Number slack = field.relation(Relation::Kind::kAtMost, owner->field)->offset;
        const Number base = slack < 0 ? 0 : 1;
        const Number index =
            renumbers ? std::min(ranks.front(), Number{1}) +
                            (std::ranges::lower_bound(ranks, token.number) - ranks.begin())
                      : token.number - std::clamp<Number>(token.number - base - first, 0, taken);
        return std::max(field.range.least, std::min(index, owner->number - taken + slack));
    }
};

bool bounds_a_field(const Format& format, FieldId bound) {
    return std::ranges::any_of(format.fields, [&](const Field& field) {
        return field.kind == Field::Kind::kInt && field.relation(Relation::Kind::kAtMost, bound);
    });
}

// Those that reach furthest come first.
std::vector<const Token*> owners_in(const Format& format, const Layout& layout,
                                    const std::set<FieldId>& counts) {
    std::vector<bool> can_own;
    for (FieldId id = 0; id < format.fields.size(); ++id) {
        const Field& field = format.fields[id];
        const bool is_tied = std::ranges::any_of(field.relations, [&](const Relation& relation) {
            return field.is_tied_to(relation.other);
        });
        can_own.push_back(!is_tied &&
                          (counts.contains(id) || field.has_letters() ||
                           (field.kind == Field::Kind::kInt && bounds_a_field(format, id))));
    }
    std::map<FieldId, size_t> uses;
    std::vector<const Token*> owners;
    for (const Token& token : layout.tokens) {
        const size_t most = format.fields[token.field].has(Trait::kEqual) ? 1 : kMostOwners;
        if (can_own[token.field] && uses[token.field]++ < most) {
            owners.push_back(&token);
        }
    }
    // A bound that comes up in every row, as the l of a query, is only a value.
    std::erase_if(owners, [&](const Token* token) {
        return token->number <= format.fields[token->field].range.least ||
               (uses[token->field] > 1 && !counts.contains(token->field) &&
                !format.fields[token->field].has_letters());
    });
    std::ranges::stable_sort(owners, {}, [&](const Token* token) { return uses[token->field]; });
    owners.resize(std::min(owners.size(), kMostOwners));
    return owners;
}

}  // namespace

std::vector<Simplifier::Move> removals(const Format& format, const Layout& layout) {
    const auto counts = std::make_shared<const std::set<FieldId>>(format.counts());
    std::multimap<Number, Removal> by_boldness;
    for (const Token* owner : owners_in(format, layout, *counts)) {
        const Field& field = format.fields[owner->field];
        const Number items = owner->number;
        const Number step = field.has(Trait::kEven) || field.has(Trait::kOdd) ? 2 : 1;
        const auto add = [&](Number rank, Number first, Number taken) {
            taken = std::min(taken, items - field.range.least);
            taken -= taken % step;
            for (const bool renumbers : {false, true}) {
                if (taken > 0 && (!renumbers || bounds_a_field(format, owner->field))) {
                    by_boldness.emplace(
                        rank, Removal{&format, &layout, owner, first, taken, renumbers, counts});
                }
            }
        };
        // To a short start, which spares many halvings where the fault shows early.
        if (items > kFewItems) {
            add(0, items / 16, items - items / 16);
        }
        for (Number pieces = 2; pieces / 2 < items; pieces *= 2) {
            const Number taken = (items + pieces - 1) / pieces;
            const Number most = items <= kFewItems ? items : kMostPiecesOfMany;
            for (Number piece = 0; piece < most && piece * taken < items; ++piece) {
                // Of many, those at the two ends.
                const Number first =
                    piece % 2 == 0 ? items - (piece / 2 + 1) * taken : piece / 2 * taken;
                add(pieces, std::max<Number>(first, 0), taken);
            }
        }
        add(kFewItems, 0, step);
    }
    std::vector<Simplifier::Move> moves;
    for (const auto& [rank, removal] : by_boldness) {
        moves.emplace_back(removal);
    }
    return moves;
}

}  // namespace judge::input_format
