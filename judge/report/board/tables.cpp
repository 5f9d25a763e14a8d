#include "report/board/tables.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace judge::report {
namespace {

// A list of cells or of directions is no wider.
constexpr size_t kWidestListOfCells = 3;

using Corner = std::vector<std::string>;

// What a table's history says, if its row 0 is the grid's row `-origin`.
struct TableReading {
    size_t origin = 0;
    bool fits = false;  // it is large enough, and nothing of note happens outside the grid
    std::optional<size_t> copied;  // the change with which it first is a copy of the input
    size_t ready = 0;              // the change with which it is copied or filled
    bool starts_blank = true;
    bool is_scattered = false;  // after that, its cells do not just change in their order
    bool is_truth = true;
};

class TableJudge {
public:
    TableJudge(const InputGrid& grid, const TableHistory& table) : grid_(grid), table_(table) {}

    // Any table may come to look like the input: the visited cells may be just the open ones. So
    // only the first to do so is a copy, and one that starts so.
    TableReading read(size_t origin, bool is_first_copy) const {
        TableReading reading{origin};
        if (table_.height < grid_.rows + origin || table_.width < grid_.cols + origin ||
            table_.has_shrunk || table_.is_cut) {
            return reading;
        }
        const auto copy = first_copy(origin, false);
        reading.copied = is_first_copy || copy == 0 ? copy : std::nullopt;
        const std::string fill = find_fill(reading);
        reading.ready = reading.copied.value_or(reading.ready);
        reading.fits = true;
        std::set<size_t> used;
        play([&](size_t at, const Corner& /*corner*/) {
            for (const auto& [place, text] : table_.changes[at].entries) {
                if (at > reading.ready && !text.empty() && (reading.copied || text != fill)) {
                    reading.fits &= reading.copied || cell_at(place, origin);
                    reading.is_truth &= text == "true" || text == "false";
                    reading.is_scattered |= used.insert(place).second && place != *used.rbegin();
                }
            }
            return false;
        });
        return reading;
    }

    // Equal symbols have equal values, and others other ones. If all symbols differ, the values
    // have to be the symbols themselves. If there is only one, there has to be a border of another.
    std::optional<size_t> first_copy(size_t origin, bool is_transposed) const {
        const size_t symbols = std::set(grid_.cells.begin(), grid_.cells.end()).size();
        return play([&](size_t /*at*/, const Corner& corner) {
            std::map<std::string_view, std::string_view> values;
            std::set<std::string_view> taken;
            bool is_literal = true;
            for (size_t cell = 0; cell < grid_.cells.size(); ++cell) {
                const size_t row = cell / grid_.cols + origin;
                const size_t col = cell % grid_.cols + origin;
                const std::string& text =
                    corner[is_transposed ? col * stride() + row : row * stride() + col];
                const auto [known, is_new] = values.try_emplace(grid_.cells[cell], text);
                if (text.empty() || known->second != text ||
                    (is_new && !taken.insert(text).second)) {
                    return false;
                }
                is_literal &= text == grid_.cells[cell];
            }
            if (symbols == 1) {
                return origin == 1 && !corner.front().empty() && corner.front() == corner.back() &&
                       !taken.contains(corner.front());
            }
            return is_literal || symbols < grid_.cells.size();
        });
    }

    Layer layer(const TableReading& reading) const {
        Layer layer{Layer::Kind::kTable, table_.name};
        Corner start;
        Corner shown(grid_.cells.size());
        play([&](size_t at, const Corner& corner) {
            if (at == reading.ready) {
                start = reading.copied || reading.starts_blank ? corner : Corner(corner.size());
            }
            Layer::Change change{table_.changes[at].step};
            for (size_t place = 0; place < start.size(); ++place) {
                const auto cell = cell_at(place, reading.origin);
                const bool is_plain = !table_.changes[at].exists || corner[place] == start[place];
                if (cell && shown[*cell] != (is_plain ? "" : corner[place])) {
                    shown[*cell] = is_plain ? "" : corner[place];
                    change.entries.push_back({*cell, shown[*cell]});
                }
            }
            if (!change.entries.empty()) {
                layer.changes.push_back(std::move(change));
            }
            return false;
        });
        return layer;
    }

    void add_touches(const TableReading& reading, std::vector<Touch>& touches) const {
        for (size_t at = reading.ready + 1; at < table_.changes.size(); ++at) {
            if (const auto& change = table_.changes[at]; change.entries.size() == 1) {
                const size_t place = change.entries.front().cell;
                touches.push_back({change.step, static_cast<long>(place / stride()),
                                   static_cast<long>(place % stride())});
            }
        }
    }

private:
    size_t stride() const { return grid_.cols + 2; }

    std::optional<size_t> cell_at(size_t place, size_t origin) const {
        const size_t row = place / stride() - origin;
        const size_t col = place % stride() - origin;
        return row < grid_.rows && col < grid_.cols ? std::optional(row * grid_.cols + col)
                                                    : std::nullopt;
    }

    // Shows the corner after each change, until `is_done` says so.
    template <typename Visit>
    std::optional<size_t> play(Visit is_done) const {
        Corner corner((grid_.rows + 2) * stride());
        for (size_t at = 0; at < table_.changes.size(); ++at) {
            for (const auto& [place, text] : table_.changes[at].entries) {
                corner[place] = text;
            }
            if (is_done(at, corner)) {
                return at;
            }
        }
        return std::nullopt;
    }

    // What it holds everywhere before the work starts: its first value, or the one that then takes
    // that one's place. A search that marks every cell is no such filling.
    std::string find_fill(TableReading& reading) const {
        std::set<std::string> values;
        std::string fill;
        bool is_filled = false;
        play([&](size_t at, const Corner& corner) {
            for (const auto& [place, text] : table_.changes[at].entries) {
                values.insert(text);
            }
            values.erase("");
            const std::string& first = corner[reading.origin * (stride() + 1)];
            bool is_even = !first.empty();
            for (size_t place = 0; is_even && place < corner.size(); ++place) {
                is_even = !cell_at(place, reading.origin) || corner[place] == first;
            }
            reading.starts_blank &= at > 0 || values.size() <= 1;
            const bool is_mark = first == "true" || first == "1" || grid_.cells.size() == 1;
            if (values.size() <= 2 && is_even && (!is_filled || (first != fill && !is_mark))) {
                is_filled = true;
                fill = first;
                reading.ready = at;
            }
            return values.size() > 2;
        });
        return fill;
    }

    const InputGrid& grid_;
    const TableHistory& table_;
};

// Whether it is about the grid at all, and not just large enough.
bool is_of_grid(const InputGrid& grid, const TableHistory& table, const TableReading& reading,
                const TableHistory* input) {
    if (reading.copied) {
        return true;
    }
    if (table.flat_size != 0) {
        const bool is_like_input = input != nullptr && input->flat_size == table.flat_size;
        const bool is_sized = table.flat_size == table.height * table.width;
        // An array that serves as a queue fills up in order.
        return reading.starts_blank && (is_sized || is_like_input) &&
               (reading.is_scattered || reading.is_truth);
    }
    const bool is_exact = table.height == grid.rows && table.width == grid.cols;
    if (is_exact) {
        return reading.starts_blank || table.width > kWidestListOfCells;
    }
    const size_t spare = table.height - grid.rows;
    const bool is_snug = spare <= 2 && table.width - grid.cols == spare && !table.has_grown;
    return reading.starts_blank && (is_snug || table.width > kWidestListOfCells);
}

// The table that is the first to show the input.
const TableHistory* first_copy_of(const InputGrid& grid, const Histories& histories,
                                  bool is_transposed) {
    const TableHistory* first = nullptr;
    size_t first_step = SIZE_MAX;
    for (const TableHistory& table : histories.tables) {
        for (const size_t origin : {0U, 1U}) {
            const auto copy = TableJudge(grid, table).first_copy(origin, is_transposed);
            if (copy && table.changes[*copy].step < first_step) {
                first_step = table.changes[*copy].step;
                first = &table;
            }
        }
    }
    return first;
}

// A search may look one cell past each edge.
std::set<size_t> origins_by_mentions(const InputGrid& grid, const std::vector<Mention>& mentions) {
    for (const long margin : {1, 0}) {
        std::set<size_t> origins;
        for (const Mention& mention : mentions) {
            if (std::min(mention.row, mention.col) == -margin) {
                origins.insert(0);
            }
            if (mention.row - margin == static_cast<long>(grid.rows) ||
                mention.col - margin == static_cast<long>(grid.cols)) {
                origins.insert(1);
            }
        }
        if (!origins.empty()) {
            return origins;
        }
    }
    return {};
}

// Of the cells that a line names, the first.
Layer layer_of_mentions(const InputGrid& grid, const std::vector<Mention>& mentions,
                        const std::map<size_t, size_t>& origins) {
    Layer layer{Layer::Kind::kCell};
    for (const Mention& mention : mentions) {
        const auto origin = origins.find(mention.table);
        if (origin == origins.end()) {
            continue;
        }
        const size_t cell = cell_of(grid, origin->second, mention.row, mention.col);
        const size_t cleared = layer.changes.empty() ? 0 : layer.changes.back().step;
        if (cell != Layer::kOffGrid && cleared <= mention.step) {
            if (!layer.changes.empty() && cleared == mention.step) {
                layer.changes.pop_back();
            }
            layer.changes.push_back({mention.step, 0, {{cell, mention.text}}});
            layer.changes.push_back({mention.step + 1});
        }
    }
    return layer;
}

}  // namespace

size_t cell_of(const InputGrid& grid, size_t origin, long row, long col) {
    const size_t down = static_cast<size_t>(row) - origin;
    const size_t across = static_cast<size_t>(col) - origin;
    return down < grid.rows && across < grid.cols ? down * grid.cols + across : Layer::kOffGrid;
}

std::optional<GridTables> tables_on(const InputGrid& grid, const Histories& histories) {
    const TableHistory* input = first_copy_of(grid, histories, false);
    if (input == nullptr && grid.rows == grid.cols &&
        first_copy_of(grid, histories, true) != nullptr) {
        return std::nullopt;
    }
    std::vector<std::vector<TableReading>> readings;
    std::set<size_t> origins;
    std::set<size_t> origins_of_input;
    for (const TableHistory& table : histories.tables) {
        std::vector<TableReading>& fitting = readings.emplace_back();
        for (const size_t origin : {0U, 1U}) {
            const TableReading reading = TableJudge(grid, table).read(origin, &table == input);
            if (reading.fits && is_of_grid(grid, table, reading, input) &&
                (reading.copied || &table != input)) {
                fitting.push_back(reading);
            }
        }
        if (fitting.size() == 1) {
            (&table == input ? origins_of_input : origins).insert(fitting.front().origin);
        }
    }
    origins = origins_of_input.empty() ? origins : origins_of_input;
    origins = origins.empty() ? origins_by_mentions(grid, histories.mentions) : origins;
    if (origins.size() > 1) {
        return std::nullopt;
    }

    GridTables found{origins.empty() ? 0 : *origins.begin()};
    std::map<size_t, size_t> origin_by_table;
    for (size_t at = 0; at < readings.size(); ++at) {
        if (readings[at].size() > 1) {
            std::erase_if(readings[at], [&](const TableReading& reading) {
                return !origins.contains(reading.origin);
            });
        }
        const TableJudge table(grid, histories.tables[at]);
        for (const TableReading& reading : readings[at]) {
            origin_by_table[at] = reading.origin;
            found.numbers.insert(at);
            found.layers.push_back(table.layer(reading));
            if (reading.origin == found.origin) {
                table.add_touches(reading, found.touches);
            }
        }
    }
    found.layers.push_back(layer_of_mentions(grid, histories.mentions, origin_by_table));
    std::erase_if(found.layers, [](const Layer& layer) { return layer.changes.empty(); });
    for (const Mention& mention : histories.mentions) {
        if (origin_by_table.contains(mention.table)) {
            found.touches.push_back({mention.step, mention.row, mention.col});
        }
    }
    std::ranges::stable_sort(found.touches, {}, &Touch::step);
    return found;
}

}  // namespace judge::report
