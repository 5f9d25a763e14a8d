// The checkers against brute force, on valid paths that were changed a little.

#include <gtest/gtest.h>

#include "brute_force.hpp"
#include "problems/common/check_all_paths.hpp"
#include "problems/common/check_bfs_path.hpp"
#include "problems/common/check_dfs_path.hpp"
#include "problems/common/random.hpp"

namespace maze {
namespace {

bool accepts(Check check, const Task& task, const std::string& answer, const std::string& output) {
    try {
        check(task, answer, output);
        return true;
    } catch (const Fault&) {
        return false;
    }
}

Task task_with_few_walls(Random& random) {
    const int rows = random.between(2, 4);
    Task task{.grid = Grid(rows, random.between(2, 4))};
    task.target = task.grid.last_cell();
    task.grid.set_wall(random.cell_of(task.grid));
    task.grid.set_wall(random.cell_of(task.grid));
    task.grid.set_open(task.start);
    task.grid.set_open(task.target);
    random.shuffle(task.order);
    return task;
}

// Now and then the result is the same path, or another valid one.
Path mutated(Path path, Random& random) {
    const auto at = path.begin() + static_cast<std::ptrdiff_t>(random.index(path.size()));
    const Cell near = step(step(*at, kDirections[random.index(4)]), kDirections[random.index(4)]);
    switch (random.index(6)) {
        case 0:
            path.erase(at);
            break;
        case 1:
            path.insert(at, near);
            break;
        case 2:
            *at = near;
            break;
        case 3:
            std::swap(*at, path[random.index(path.size())]);
            break;
        case 4:
            path.erase(at + 1, path.end());
            break;
        default:
            std::reverse(at, path.end());
    }
    return path;
}

std::string printed_with_dashes(const std::vector<Path>& paths) {
    std::string text;
    for (const Path& path : paths) {
        text += printed(path) + "---\n";
    }
    return text;
}

TEST(MazeChecker, AgreesWithBruteForceOnMutatedPaths) {
    Random random(7);
    int other_valid_paths = 0;
    for (int round = 0; round < 2000; ++round) {
        const Task task = task_with_few_walls(random);
        const std::vector<Path> paths = every_path(task);
        if (paths.empty()) {
            continue;
        }
        const Path& shortest = *std::ranges::min_element(paths, {}, &Path::size);
        std::vector<Path> changed = paths;
        Path& victim = changed[random.index(changed.size())];
        const Path original = std::exchange(victim, mutated(victim, random));
        const Path path = victim;
        const bool valid = std::ranges::count(paths, path) != 0;
        other_valid_paths += static_cast<int>(valid && path != original);
        random.shuffle(changed);

        SCOPED_TRACE(format_task(task, kDfsPathInput) + printed(path));
        ASSERT_EQ(accepts(check_bfs_path, task, printed(shortest), printed(path)),
                  valid && path.size() == shortest.size());
        ASSERT_EQ(accepts(check_dfs_path, task, printed(paths[0]), printed(path)),
                  path == paths[0]);
        ASSERT_EQ(accepts(check_all_paths, task, printed_with_dashes(paths),
                          printed_with_dashes(changed)),
                  path == original);
    }
    EXPECT_GT(other_valid_paths, 0);
}

}  // namespace
}  // namespace maze
