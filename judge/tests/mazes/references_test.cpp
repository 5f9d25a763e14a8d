#include <gtest/gtest.h>

#include <cstdio>
#include <string>
#include <vector>

#include "brute_force.hpp"
#include "problems/common/generator.hpp"
#include "problems/common/task_parser.hpp"

namespace maze {
namespace {

constexpr int kMazes = 150;

std::string run_reference(const std::string& problem, const std::string& input) {
    const std::string command = "printf '" + input + "' | '" REFERENCE_DIR "/" + problem + "'";
    std::FILE* pipe = popen(command.c_str(), "r");
    if (pipe == nullptr) {
        return "cannot run " + command;
    }
    std::string output = read_all(pipe);
    EXPECT_EQ(pclose(pipe), 0);
    return output;
}

// Gives `compare` the reference's output and every path, for each of many small mazes.
template <typename Compare>
void on_random_mazes(const std::string& problem, const InputRules& rules, Compare compare) {
    int solvable = 0;
    for (int seed = 0; seed < kMazes; ++seed) {
        const std::string input = generate({std::to_string(seed), "6"}, rules);
        SCOPED_TRACE(input);
        const Task task = parse_task(input, rules);
        if (task.grid.size() <= 30) {  // beyond that, brute force may take seconds
            const std::vector<Path> paths = every_path(task);
            solvable += paths.empty() ? 0 : 1;
            compare(run_reference(problem, input), paths);
        }
    }
    EXPECT_GT(solvable, kMazes / 3);
    EXPECT_LT(solvable, kMazes * 9 / 10);
}

TEST(MazeReference, BfsPathPrintsAShortestPath) {
    on_random_mazes("bfs-path", kBfsPathInput, [](const auto& output, const auto& paths) {
        const int fewest = fewest_steps(paths);
        bool matches = paths.empty() && output == "-1\n";
        for (const Path& path : paths) {
            matches |= static_cast<int>(path.size()) == fewest + 1 && printed(path) == output;
        }
        EXPECT_TRUE(matches) << output;
    });
}

TEST(MazeReference, DfsPathPrintsTheFirstPathInOrder) {
    on_random_mazes("dfs-path", kDfsPathInput, [](const auto& output, const auto& paths) {
        EXPECT_EQ(output, paths.empty() ? "-1\n" : printed(paths.front()));
    });
}

TEST(MazeReference, AllPathsPrintsEveryPath) {
    on_random_mazes("all-paths", kAllPathsInput, [](const auto& output, const auto& paths) {
        std::string expected = paths.empty() ? "-1\n" : "";
        for (const Path& path : paths) {
            expected += printed(path) + std::string(31, '-') + "\n";
        }
        EXPECT_EQ(output, expected);
    });
}

TEST(MazeReference, MinStepsPrintsTheFewestSteps) {
    on_random_mazes("min-steps", kMinStepsInput, [](const auto& output, const auto& paths) {
        EXPECT_EQ(output, std::to_string(fewest_steps(paths)) + "\n");
    });
}

TEST(MazeReference, SolvabilitySaysWhetherThereIsAPath) {
    on_random_mazes("solvability", kSolvabilityInput, [](const auto& output, const auto& paths) {
        EXPECT_EQ(output, paths.empty() ? "NO\n" : "YES\n");
    });
}

TEST(MazeSearch, AgreesWithBruteForce) {
    for (int seed = 0; seed < kMazes; ++seed) {
        const std::string input = generate({std::to_string(seed), "5"}, kMinStepsInput);
        SCOPED_TRACE(input);
        const Task task = parse_task(input, kMinStepsInput);
        const std::vector<Path> paths = every_path(task);
        EXPECT_EQ(count_paths(task, 100), std::min(static_cast<int>(paths.size()), 100));
        EXPECT_EQ(static_cast<int>(shortest_path(task).size()) - 1, fewest_steps(paths));
        EXPECT_EQ(printed(depth_first_path(task)), paths.empty() ? "" : printed(paths.front()));
    }
}

}  // namespace
}  // namespace maze
