// An oracle that is plainly right and shares no search with the kit or the solutions.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "problems/common/task.hpp"

namespace maze {

inline void extend_in_every_way(const Task& task, Path& path, std::vector<Path>& found) {
    const auto [row, col] = path.back();
    if (path.back() == task.target) {
        found.push_back(path);
        return;
    }
    for (const char letter : task.order) {
        const Cell next{row + (letter == 'D') - (letter == 'U'),
                        col + (letter == 'R') - (letter == 'L')};
        if (task.grid.is_open(next) && std::find(path.begin(), path.end(), next) == path.end()) {
            path.push_back(next);
            extend_in_every_way(task, path, found);
            path.pop_back();
        }
    }
}

// Sorted by the task's order of directions, so the first is the one depth-first search finds.
inline std::vector<Path> every_path(const Task& task) {
    std::vector<Path> found;
    Path path{task.start};
    extend_in_every_way(task, path, found);
    return found;
}

// -1 if there are no paths.
inline int fewest_steps(const std::vector<Path>& paths) {
    int fewest = -1;
    for (const Path& path : paths) {
        const int steps = static_cast<int>(path.size()) - 1;
        fewest = fewest < 0 ? steps : std::min(fewest, steps);
    }
    return fewest;
}

inline std::string printed(const Path& path) {
    std::string text;
    for (const Cell cell : path) {
        text += to_text(cell) + "\n";
    }
    return text;
}

}  // namespace maze
