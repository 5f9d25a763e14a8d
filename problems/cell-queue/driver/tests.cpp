#include <gtest/gtest.h>

#include <stdexcept>
#include <vector>

#include "cell_queue.h"

TEST(Basics, StartsEmpty) {
    const CellQueue queue;
    EXPECT_TRUE(queue.empty());
    EXPECT_EQ(queue.size(), 0U);
}

TEST(Basics, GivesBackTheCellThatWentIn) {
    CellQueue queue;
    queue.push({3, 4});
    EXPECT_FALSE(queue.empty());
    const Cell cell = queue.pop();
    EXPECT_EQ(cell.row, 3);
    EXPECT_EQ(cell.col, 4);
    EXPECT_TRUE(queue.empty());
}

TEST(Basics, GivesBackTheFirstFirst) {
    CellQueue queue;
    queue.push({1, 0});
    queue.push({2, 0});
    queue.push({3, 0});
    EXPECT_EQ(queue.pop().row, 1);
    EXPECT_EQ(queue.pop().row, 2);
    EXPECT_EQ(queue.size(), 1U);
}

TEST(Basics, ThrowsWhenThereIsNothingToPop) {
    CellQueue queue;
    EXPECT_THROW(queue.pop(), std::out_of_range);
}

TEST(Growth, HoldsManyCells) {
    CellQueue queue;
    for (int row = 0; row < 200000; ++row) {
        queue.push({row, 0});
    }
    for (int row = 0; row < 200000; ++row) {
        ASSERT_EQ(queue.pop().row, row);
    }
}

TEST(Growth, KeepsTheOrderWhenPushesAndPopsTakeTurns) {
    CellQueue queue;
    for (int row = 0; row < 1000; ++row) {
        queue.push({2 * row, 0});
        queue.push({2 * row + 1, 0});
        ASSERT_EQ(queue.pop().row, row);
    }
    EXPECT_EQ(queue.size(), 1000U);
}

TEST(Maze, FindsTheFarCornerOfAnOpenRoom) {
    const int side = 500;
    std::vector<std::vector<int>> steps(side, std::vector<int>(side, -1));
    steps[0][0] = 0;
    CellQueue queue;
    queue.push({0, 0});
    while (!queue.empty()) {
        const Cell here = queue.pop();
        for (const Cell step : {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
            const Cell next{here.row + step.row, here.col + step.col};
            if (next.row >= 0 && next.row < side && next.col >= 0 && next.col < side &&
                steps[next.row][next.col] == -1) {
                steps[next.row][next.col] = steps[here.row][here.col] + 1;
                queue.push(next);
            }
        }
    }
    EXPECT_EQ(steps[side - 1][side - 1], 2 * (side - 1));
}
