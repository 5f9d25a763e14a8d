// One path is right, though it may be spelt with blanks, as in "(3, 4)".
#pragma once

#include "checker.hpp"
#include "path_reader.hpp"
#include "search.hpp"

namespace maze {

inline void check_dfs_path(const Task& task, std::string_view answer, std::string_view output) {
    const Path expected = depth_first_path(task);
    if (read_answer(read_only_path, task, answer).cells != expected) {
        throw JudgeError{"the stored answer is not what depth-first search finds"};
    }
    const PrintedPath printed = read_only_path(task, output);
    if (printed.cells.empty() && !expected.empty()) {
        throw Fault{FaultKind::kPathExists};
    }
    // Both paths stop at the exit, so they part before either runs out.
    for (std::size_t at = 1; at < expected.size(); ++at) {
        if (printed.cells[at] != expected[at]) {
            throw Fault{FaultKind::kWrongTurn,
                        printed.lines[at],
                        {task.order, to_text(expected[at - 1]), to_text(expected[at]),
                         to_text(printed.cells[at])}};
        }
    }
}

}  // namespace maze
