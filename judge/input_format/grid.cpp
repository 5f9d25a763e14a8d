#include "input_format/grid.hpp"

namespace judge::input_format {
namespace {

constexpr Number kMostSymbols = 10;

std::vector<std::string> symbols_of(const Field& cell) {
    std::vector<std::string> symbols = cell.choices;
    if (cell.kind == Field::Kind::kInt && !cell.range.empty() &&
        cell.range.most - cell.range.least < kMostSymbols) {
        for (Number number = cell.range.least; number <= cell.range.most; ++number) {
            symbols.push_back(std::to_string(number));
        }
    } else if (cell.has_letters() && std::ssize(cell.alphabet) <= kMostSymbols) {
        for (const char letter : cell.alphabet) {
            symbols.emplace_back(1, letter);
        }
    }
    return symbols;
}

bool is_plain(const Count& count) {
    return !count.is_open && count.factor == 1 && count.offset == 0;
}

// The field that says how many cells a row has.
std::optional<FieldId> width_of(const Field& cell) {
    if (cell.count) {
        return is_plain(*cell.count) ? std::optional(cell.count->field) : std::nullopt;
    }
    const auto tie = std::ranges::find_if(cell.relations, [&](const Relation& relation) {
        return relation.offset == 0 && cell.is_tied_to(relation.other);
    });
    return cell.has_letters() && tie != cell.relations.end() ? std::optional(tie->other)
                                                             : std::nullopt;
}

// Few tests may keep a number below both counts. Then a row's number comes first, and a column's
// after it.
Json field_beside(const Format& format, FieldId id, FieldId rows, FieldId cols, bool follows_row) {
    const Field& field = format.fields[id];
    if (id == rows || id == cols) {
        return {{"is_count", true}, {"side", id == rows ? "rows" : "cols"}, {"offset", 0}};
    }
    for (const bool is_col : {follows_row, !follows_row}) {
        const Relation* bound = field.relation(Relation::Kind::kAtMost, is_col ? cols : rows);
        if (bound != nullptr && field.kind == Field::Kind::kInt) {
            return {
                {"is_count", false}, {"side", is_col ? "cols" : "rows"}, {"offset", bound->offset}};
        }
    }
    return {{"is_count", false}};
}

}  // namespace

Json grid_of(const Format& format) {
    const auto repeat = std::ranges::find(format.items, Item::Kind::kRepeat, &Item::kind);
    if (repeat == format.items.end() || !is_plain(repeat->count) || repeat->body.size() != 1 ||
        repeat->body.front().fields.size() != 1) {
        return nullptr;
    }
    const Field& cell = format.fields[repeat->body.front().fields.front()];
    const std::optional<FieldId> cols = width_of(cell);
    if (!cols || symbols_of(cell).size() < 2) {
        return nullptr;
    }
    Json grid{{"symbols", symbols_of(cell)},
              {"separator", cell.count ? " " : ""},
              {"is_square", *cols == repeat->count.field}};
    for (const Item& item : format.items) {
        if (&item != &*repeat && item.kind != Item::Kind::kLine) {
            return nullptr;
        }
        Json& line = grid["lines"].emplace_back();
        for (const FieldId id : item.fields) {
            if (format.fields[id].count) {
                return nullptr;
            }
            const bool follows_row = !line.empty() && line.back().value("side", "") == "rows";
            line.push_back(field_beside(format, id, repeat->count.field, *cols, follows_row));
        }
    }
    return grid;
}

}  // namespace judge::input_format
