#include "report/trace_board.hpp"

#include <map>

#include "report/board/cell_lists.hpp"

namespace judge::report {

std::vector<Layer::Entry> Layer::at(size_t step) const {
    std::vector<Entry> entries;
    std::map<size_t, std::string> texts;
    for (size_t at = 0; at < changes.size() && changes[at].step <= step; ++at) {
        entries.resize(changes[at].kept);
        for (const Entry& entry : changes[at].entries) {
            entries.push_back(entry);
            texts[entry.cell] = entry.text;
        }
    }
    if (kind == Kind::kTable) {
        entries.clear();
        for (const auto& [cell, text] : texts) {
            if (!text.empty()) {
                entries.push_back({cell, text});
            }
        }
    }
    return entries;
}

std::optional<Board> find_board(const explain::Trace& trace) {
    std::optional<InputGrid> grid = find_grid(trace.input);
    if (!grid) {
        return std::nullopt;
    }
    Histories histories = histories_of(trace, *grid);
    std::optional<GridTables> tables = tables_on(*grid, histories);
    if (!tables || tables->numbers.empty()) {
        return std::nullopt;
    }
    // The rows of a table that is two cells wide look like cells.
    std::erase_if(histories.lists,
                  [&](const ListHistory& list) { return tables->numbers.contains(list.table); });
    for (Layer& layer : cell_lists_on(*grid, histories.lists, *tables)) {
        tables->layers.push_back(std::move(layer));
    }
    return Board{std::move(*grid), tables->origin, std::move(tables->layers)};
}

}  // namespace judge::report
