// One test's input, the rules that it follows in each problem, and its text.
#pragma once

#include <string>

#include "grid.hpp"

namespace maze {

// What follows the maze. Without endpoints, the way leads from corner to corner.
enum class LastLine { kNone, kOrder, kEndpoints };

struct InputRules {
    int max_side = 1000;
    LastLine last_line = LastLine::kNone;
    int max_paths = 0;  // 0 stands for no limit
};

inline constexpr InputRules kBfsPathInput{};
inline constexpr InputRules kDfsPathInput{.last_line = LastLine::kOrder};
inline constexpr InputRules kAllPathsInput{.max_side = 20, .max_paths = 2000};
inline constexpr InputRules kMinStepsInput{.last_line = LastLine::kEndpoints};
inline constexpr InputRules kSolvabilityInput{.last_line = LastLine::kEndpoints};

struct Task {
    Grid grid;
    Cell start;
    Cell target;
    std::string order{kDirections};
};

inline std::string format_task(const Task& task, const InputRules& rules) {
    const auto pair = [](int first, int second) {
        return std::to_string(first) + " " + std::to_string(second);
    };
    const Grid& grid = task.grid;
    std::string text = pair(grid.rows(), grid.cols()) + "\n";
    for (int row = 0; row < grid.rows(); ++row) {
        for (int col = 0; col < grid.cols(); ++col) {
            text += grid.is_wall({row, col}) ? '1' : '0';
            text += col + 1 < grid.cols() ? ' ' : '\n';
        }
    }
    if (rules.last_line == LastLine::kOrder) {
        text += task.order + "\n";
    } else if (rules.last_line == LastLine::kEndpoints) {
        text += pair(task.start.row, task.start.col) + " ";
        text += pair(task.target.row, task.target.col) + "\n";
    }
    return text;
}

}  // namespace maze
