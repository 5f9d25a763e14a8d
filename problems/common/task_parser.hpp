// The grammar of a test's input. Every function throws InputError.
#pragma once

#include <string>
#include <string_view>

#include "strict_reader.hpp"
#include "task.hpp"

namespace maze {

inline Grid parse_grid(StrictReader& reader, int max_side) {
    const auto size = reader.fields(2, "the size \"R C\"");
    const int rows = reader.integer(size[0], 1, max_side, "a number of rows");
    const int cols = reader.integer(size[1], 1, max_side, "a number of columns");
    Grid grid(rows, cols);
    for (int row = 0; row < rows; ++row) {
        const std::string what =
            "row " + std::to_string(row) + " of the maze, of width " + std::to_string(cols);
        Cell cell{row, 0};
        for (const std::string_view field : reader.fields(cols, what)) {
            if (field != "0" && field != "1") {
                reader.fail("0 or 1 at " + to_text(cell), quote(field));
            }
            grid.set_wall(cell, field == "1");
            ++cell.col;
        }
    }
    return grid;
}

inline std::string parse_order(StrictReader& reader) {
    const std::string expected = "the capital letters D, R, U and L, once each, as one word";
    const std::string_view order = reader.fields(1, expected)[0];
    if (order.find_first_of("drul") != order.npos) {
        reader.fail(expected, "lower case in " + quote(order));
    }
    if (!is_direction_order(order)) {
        reader.fail(expected, quote(order));
    }
    return std::string(order);
}

inline void parse_endpoints(StrictReader& reader, Task& task) {
    const auto fields = reader.fields(4, "the start and the target \"sr sc tr tc\"");
    const Cell last = task.grid.last_cell();
    task.start.row = reader.integer(fields[0], 0, last.row, "a start inside the maze, in a row");
    task.start.col = reader.integer(fields[1], 0, last.col, "a start inside the maze, in a column");
    task.target.row = reader.integer(fields[2], 0, last.row, "a target inside the maze, in a row");
    task.target.col =
        reader.integer(fields[3], 0, last.col, "a target inside the maze, in a column");
    if (task.grid.is_wall(task.start)) {
        reader.fail("an open start at " + to_text(task.start), "a wall");
    }
}

inline void require_open(const Grid& grid, Cell cell, const std::string& role) {
    constexpr int kLineOfFirstRow = 2;
    if (grid.is_wall(cell)) {
        throw InputError{kLineOfFirstRow + cell.row, "an open " + role + " at " + to_text(cell),
                         "a wall"};
    }
}

inline Task parse_task(std::string_view text, const InputRules& rules) {
    StrictReader reader(text);
    Task task;
    task.grid = parse_grid(reader, rules.max_side);
    if (rules.last_line == LastLine::kEndpoints) {
        parse_endpoints(reader, task);
    } else {
        task.target = task.grid.last_cell();
        require_open(task.grid, task.start, "entrance");
        require_open(task.grid, task.target, "exit");
    }
    if (rules.last_line == LastLine::kOrder) {
        task.order = parse_order(reader);
    }
    reader.expect_end();
    return task;
}

}  // namespace maze
