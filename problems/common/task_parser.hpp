// The grammar of a test's input. Every function throws InputError.
#pragma once

#include <string>
#include <string_view>

#include "strict_reader.hpp"
#include "task.hpp"

namespace maze {

inline Grid parse_grid(StrictReader& reader, int max_side) {
    const auto size = reader.fields(2, {"the size \"R C\"", "迷宫的大小“R C”"});
    const int rows = reader.integer(size[0], 1, max_side, {"a number of rows", "行数"});
    const int cols = reader.integer(size[1], 1, max_side, {"a number of columns", "列数"});
    Grid grid(rows, cols);
    for (int row = 0; row < rows; ++row) {
        const Words what("row {0} of the maze, of width {1}", "迷宫的第 {0} 行，共 {1} 个值",
                         {row, cols});
        Cell cell{row, 0};
        for (const std::string_view field : reader.fields(cols, what)) {
            if (field != "0" && field != "1") {
                reader.fail({"0 or 1 at {0}", "{0} 处的 0 或 1", {to_text(cell)}}, quote(field));
            }
            grid.set_wall(cell, field == "1");
            ++cell.col;
        }
    }
    return grid;
}

inline std::string parse_order(StrictReader& reader) {
    const Words expected("the capital letters D, R, U and L, once each, as one word",
                         "连写的大写字母 D、R、U、L，各一次");
    const std::string_view order = reader.fields(1, expected)[0];
    if (order.find_first_of("drul") != order.npos) {
        reader.fail(expected, {"lower case in {0}", "含小写字母的 {0}", {quote(order)}});
    }
    if (!is_direction_order(order)) {
        reader.fail(expected, quote(order));
    }
    return std::string(order);
}

inline void parse_endpoints(StrictReader& reader, Task& task) {
    const auto fields =
        reader.fields(4, {"the start and the target \"sr sc tr tc\"", "起点和终点“sr sc tr tc”"});
    const Cell last = task.grid.last_cell();
    task.start.row = reader.integer(fields[0], 0, last.row,
                                    {"a start inside the maze, in a row", "迷宫内起点的行号"});
    task.start.col = reader.integer(fields[1], 0, last.col,
                                    {"a start inside the maze, in a column", "迷宫内起点的列号"});
    task.target.row = reader.integer(fields[2], 0, last.row,
                                     {"a target inside the maze, in a row", "迷宫内终点的行号"});
    task.target.col = reader.integer(fields[3], 0, last.col,
                                     {"a target inside the maze, in a column", "迷宫内终点的列号"});
    if (task.grid.is_wall(task.start)) {
        reader.fail({"an open start at {0}", "可通行的起点 {0}", {to_text(task.start)}},
                    {"a wall", "墙"});
    }
}

inline void require_open(const Grid& grid, Cell cell, const Words& role) {
    constexpr int kLineOfFirstRow = 2;
    if (grid.is_wall(cell)) {
        throw InputError{kLineOfFirstRow + cell.row,
                         {"an open {0} at {1}", "可通行的{0} {1}", {role, to_text(cell)}},
                         {"a wall", "墙"}};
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
        require_open(task.grid, task.start, {"entrance", "入口"});
        require_open(task.grid, task.target, {"exit", "出口"});
    }
    if (rules.last_line == LastLine::kOrder) {
        task.order = parse_order(reader);
    }
    reader.expect_end();
    return task;
}

}  // namespace maze
