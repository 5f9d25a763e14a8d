#include <gtest/gtest.h>

#include <tuple>

#include "shrinking.hpp"

namespace maze {
namespace {

auto complexity(const Task& task) {
    std::string ranks;
    for (const char letter : task.order) {
        ranks += std::to_string(kDirections.find(letter));
    }
    return std::tuple(task.grid.size(), walls_of(task.grid).size(),
                      task.start.row + task.start.col + task.target.row + task.target.col, ranks);
}

TEST(MazeShrinker, OffersOnlyValidAndStrictlySimplerInputs) {
    for (const InputRules& rules : {kBfsPathInput, kDfsPathInput, kMinStepsInput}) {
        for (int seed = 0; seed < 60; ++seed) {
            const Task task = drawn_task(rules, seed, 1 + seed % 12);
            std::size_t number = 0;
            while (const auto simpler = Shrinker(task, rules, number++).candidate()) {
                const Task reread = parse_task(format_task(*simpler, rules), rules);
                ASSERT_EQ(reread.target, simpler->target);
                ASSERT_LT(complexity(reread), complexity(task)) << format_task(task, rules);
            }
        }
    }
}

TEST(MazeShrinker, EndsAtTheSimplestInput) {
    const auto always = [](const Task&) { return true; };
    const Task task = parse_task("2 2\n0 1\n1 0\nLURD\n", kDfsPathInput);
    EXPECT_EQ(format_task(shrunk(task, kDfsPathInput, always), kDfsPathInput), "1 1\n0\nDRUL\n");
}

TEST(MazeShrinker, BringsABigMazeDownInFewTries) {
    const Task big =
        parse_task(generate({"1", "300", "walls=20", "solvable"}, kBfsPathInput), kBfsPathInput);
    int tries = 0;
    const Task small = shrunk(big, kBfsPathInput, [&tries](const Task& task) {
        ++tries;
        return depth_first_path(task).size() > shortest_path(task).size();
    });
    EXPECT_LE(small.grid.size(), 12U) << format_task(small, kBfsPathInput);
    EXPECT_LT(tries, 400);
}

}  // namespace
}  // namespace maze
