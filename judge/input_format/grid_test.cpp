#include "input_format/grid.hpp"

#include <gtest/gtest.h>

namespace judge::input_format {
namespace {

Format maze_with(Field cell) {
    const Field count{.kind = Field::Kind::kInt, .range = {1, 9}};
    const Field row{.kind = Field::Kind::kInt, .relations = {{Relation::Kind::kAtMost, 0, -1}}};
    return {{count, count, std::move(cell), row},
            {{.fields = {0, 1}},
             {.kind = Item::Kind::kRepeat, .body = {{.fields = {2}}}},
             {.fields = {3}}}};
}

TEST(Grid, IsFoundInNumbersAndInLettersButNotInAnyList) {
    const Json numbers =
        grid_of(maze_with({.kind = Field::Kind::kInt, .count = Count{1}, .range = {0, 1}}));
    EXPECT_EQ(numbers.at("symbols"), Json({"0", "1"}));
    EXPECT_EQ(numbers.at("lines").at(1), Json());
    EXPECT_EQ(numbers.at("lines").at(2).at(0),
              Json({{"is_count", false}, {"side", "rows"}, {"offset", -1}}));
    const Field word{.alphabet = {'.', '#'},
                     .relations = {{Relation::Kind::kAtMost, 1}, {Relation::Kind::kAtLeast, 1}}};
    EXPECT_EQ(grid_of(maze_with(word)).at("separator"), "");
    EXPECT_EQ(
        grid_of(maze_with({.kind = Field::Kind::kInt, .count = Count{1}, .range = {0, 1000}})),
        Json());
}

}  // namespace
}  // namespace judge::input_format
