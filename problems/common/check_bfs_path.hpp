// Any valid path that is as short as the stored one is right.
#pragma once

#include "checker.hpp"
#include "path_reader.hpp"

namespace maze {

inline void check_bfs_path(const Task& task, std::string_view answer, std::string_view output) {
    const std::size_t best = read_answer(read_only_path, task, answer).cells.size();
    const std::size_t printed = read_only_path(task, output).cells.size();
    if (printed == best) {
        return;
    }
    if (printed == 0) {
        throw Fault{FaultKind::kPathExists};
    }
    const std::string steps = std::to_string(printed - 1);
    if (best == 0 || printed < best) {
        throw JudgeError{"the output beats the stored answer with a valid path of " + steps +
                         " steps"};
    }
    throw Fault{FaultKind::kNotShortest, 0, {steps, std::to_string(best - 1)}};
}

}  // namespace maze
