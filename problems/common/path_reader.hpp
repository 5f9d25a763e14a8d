// Reads printed paths and walks them through the maze. The first bad step is thrown as a Fault.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "output_reader.hpp"
#include "task.hpp"

namespace maze {

// Takes a sign, so that a step off the top of the maze is reported as that and not as bad syntax.
inline std::optional<int> parse_coordinate(std::string_view text) {
    constexpr std::size_t kMaxDigits = 9;
    text = trim(text);
    const bool negative = text.starts_with('-');
    text.remove_prefix(negative ? 1 : 0);
    if (text.empty() || text.size() > kMaxDigits) {
        return std::nullopt;
    }
    int value = 0;
    for (const char digit : text) {
        if (digit < '0' || digit > '9') {
            return std::nullopt;
        }
        value = value * 10 + (digit - '0');
    }
    return negative ? -value : value;
}

inline std::optional<Cell> parse_cell(std::string_view line) {
    const std::size_t comma = line.find(',');
    if (!line.starts_with('(') || !line.ends_with(')') || comma == line.npos) {
        return std::nullopt;
    }
    const std::optional<int> row = parse_coordinate(line.substr(1, comma - 1));
    const std::optional<int> col =
        parse_coordinate(line.substr(comma + 1, line.size() - comma - 2));
    if (!row || !col) {
        return std::nullopt;
    }
    return Cell{*row, *col};
}

inline bool is_dashes(std::string_view line) {
    return !line.empty() && line.find_first_not_of('-') == line.npos;
}

// True if the whole output is the "-1" that stands for no path.
inline bool read_no_path(OutputReader& reader) {
    if (reader.line() != "-1") {
        return false;
    }
    reader.advance();
    reader.expect_end();
    return true;
}

struct PrintedPath {
    Path cells;
    std::vector<int> lines;  // where each cell stands in the output
};

inline std::optional<FaultKind> step_fault(const Grid& grid, const Grid& unvisited, Cell from,
                                           Cell to) {
    if (!grid.contains(to)) {
        return FaultKind::kLeavesMaze;
    }
    if (to != from && direction_between(from, to) == '\0') {
        return FaultKind::kNotAStep;
    }
    if (grid.is_wall(to)) {
        return FaultKind::kEntersWall;
    }
    if (unvisited.is_wall(to)) {
        return FaultKind::kRepeatsCell;
    }
    return std::nullopt;
}

// Reads from the entrance up to the exit. No cell may repeat, which bounds the memory needed.
inline PrintedPath read_path(OutputReader& reader, const Task& task) {
    PrintedPath path;
    Path& cells = path.cells;
    Grid unvisited = task.grid;
    while (cells.empty() || cells.back() != task.target) {
        if (!cells.empty() && (reader.at_end() || is_dashes(reader.line()))) {
            throw Fault{FaultKind::kStopsShort,
                        path.lines.back(),
                        {to_text(cells.back()), to_text(task.target)}};
        }
        const std::optional<Cell> parsed = parse_cell(reader.line());
        if (!parsed) {
            reader.reject_line(FaultKind::kExpectedCell);
        }
        const Cell cell = *parsed;
        if (cells.empty()) {
            if (cell != task.start) {
                throw Fault{cell == task.target ? FaultKind::kStartsAtExit : FaultKind::kWrongStart,
                            reader.line_number(),
                            {to_text(cell), to_text(task.start)}};
            }
        } else if (const auto kind = step_fault(task.grid, unvisited, cells.back(), cell)) {
            throw Fault{*kind,
                        reader.line_number(),
                        {std::to_string(cells.size()), to_text(cell), to_text(cells.back())}};
        }
        unvisited.set_wall(cell);
        cells.push_back(cell);
        path.lines.push_back(reader.line_number());
        reader.advance();
    }
    return path;
}

// Reads an output that is one path, or "-1", which gives a path without cells.
inline PrintedPath read_only_path(const Task& task, std::string_view text) {
    OutputReader reader(text);
    if (read_no_path(reader)) {
        return {};
    }
    PrintedPath path = read_path(reader, task);
    reader.expect_end();
    return path;
}

}  // namespace maze
