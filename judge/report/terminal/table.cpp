#include "report/terminal/table.hpp"

#include <algorithm>
#include <numeric>

#include "base/unicode.hpp"

namespace judge::report {
namespace {

constexpr size_t kColumnGap = 2;

// A cell that may go on below itself, at column `start`.
std::string render_last_cell(const Display& display, const Cell& cell, size_t start) {
    std::string result;
    for (const std::string& line : display.lines_of(display.words(cell.text), start)) {
        result += result.empty() ? "" : "\n" + std::string(start, ' ');
        result += display.paint(cell.style, line);
    }
    return result;
}

}  // namespace

std::string Table::render(const Display& display, size_t indent) const {
    std::vector<std::vector<Cell>> rows = rows_;
    if (std::ranges::any_of(columns_, [](const Column& c) { return !c.heading.empty(); })) {
        rows.emplace(rows.begin());
        for (const Column& column : columns_) {
            rows.front().push_back({column.heading, Style::kDim});
        }
    }
    std::vector<size_t> widths(columns_.size());
    for (const std::vector<Cell>& row : rows) {
        for (size_t i = 0; i < row.size(); ++i) {
            widths.at(i) = std::max(widths.at(i), display_width(display.words(row[i].text)));
        }
    }
    while (display.wraps && widths.size() > 1 && columns_[widths.size() - 1].optional &&
           std::accumulate(widths.begin(), widths.end(),
                           indent + kColumnGap * (widths.size() - 1)) > display.width) {
        widths.pop_back();
    }

    std::string result;
    for (std::vector<Cell>& row : rows) {
        row.resize(std::min(row.size(), widths.size()));
        std::string line(indent, ' ');
        for (size_t i = 0, start = indent; i < row.size(); start += widths[i++] + kColumnGap) {
            const std::string shown = display.words(row[i].text, row[i].style);
            const std::string padding(widths[i] - display_width(display.words(row[i].text)), ' ');
            if (columns_[i].align == Align::kRight) {
                line.append(padding).append(shown);
            } else if (i + 1 == columns_.size()) {
                line += render_last_cell(display, row[i], start);
            } else {
                line.append(shown).append(padding);
            }
            line.append(kColumnGap, ' ');
        }
        result += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return result;
}

}  // namespace judge::report
