#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "problems/common/generator.hpp"
#include "problems/common/validator.hpp"

namespace maze {
namespace {

constexpr InputRules kEveryRules[] = {kBfsPathInput, kDfsPathInput, kAllPathsInput, kMinStepsInput};

std::string refusal(std::string_view input, const InputRules& rules = kBfsPathInput) {
    const std::optional<InputError> error = validate(input, rules);
    return error ? error->text() : "valid";
}

TEST(MazeValidator, AllowsOneSpellingOnly) {
    EXPECT_EQ(refusal("1 2\n0 0\n"), "valid");
    for (const char* input :
         {"", "1 2\n0 0", "1 2\r\n0 0\r\n", "1  2\n0 0\n", "1 2\n0 0 \n", "1 2\n\n0 0\n",
          "01 2\n0 0\n", "+1 2\n0 0\n", "1 2\n0 00\n", "1 2\n0 0\n\n", "1 2\n0 0\nx\n", "0 0\n",
          "1001 1\n", "99999999999999999999 1\n", "\xFF\xFE\n"}) {
        EXPECT_NE(refusal(input), "valid") << input;
    }
}

TEST(MazeValidator, NamesTheLineAndTheCause) {
    EXPECT_EQ(refusal("1 2\n0,0\n"), "line 2: expected spaces between values, found a comma");
    EXPECT_EQ(refusal("1 2\n0，0\n"),
              "line 2: expected plain ASCII text, found U+FF0C FULLWIDTH COMMA");
    EXPECT_EQ(refusal("2 2\n0 0\n0\n"),
              "line 3: expected row 1 of the maze, of width 2, found 1 value (too few): \"0\"");
    EXPECT_EQ(refusal("1 2\n0 2\n"), "line 2: expected 0 or 1 at (0,1), found \"2\"");
    EXPECT_EQ(refusal("1 2\n1 0\n"), "line 2: expected an open entrance at (0,0), found a wall");
    EXPECT_EQ(refusal("2 1\n0\n1\n"), "line 3: expected an open exit at (1,0), found a wall");
}

TEST(MazeValidator, SaysItInChineseToo) {
    EXPECT_EQ(validate("1 2\n1 0\n", kBfsPathInput).value().words().zh,
              "第 2 行：应为：可通行的入口 (0,0)；实为：墙");
    for (const char* input :
         {"", "1 2\n0 0", "1 2\r\n", "1  2\n", "1 2\n\n", "01 2\n", "1\t2\n", "1 2 3\n", "1,2\n",
          "0 0\n", "1 1\n7\n", "1 1\n0\n3 0 0 0\n", "1 1\n1\n0 0 0 0\n", "1 1\n0\n0 0 0 0\n\n"}) {
        const std::string chinese = validate(input, kMinStepsInput).value().words().zh;
        const auto is_small_letter = [](char byte, int /*any*/) {
            return byte >= 'a' && byte <= 'z';
        };
        EXPECT_EQ(std::search_n(chinese.begin(), chinese.end(), 3, 0, is_small_letter),
                  chinese.end())
            << chinese;
    }
}

TEST(MazeValidator, WantsEachDirectionOnce) {
    EXPECT_EQ(refusal("1 1\n0\nLURD\n", kDfsPathInput), "valid");
    for (const std::string order : {"drul", "DRUU", "DRU", "DRULD", "D R U L"}) {
        EXPECT_TRUE(refusal("1 1\n0\n" + order + "\n", kDfsPathInput).starts_with("line 3: "));
    }
}

TEST(MazeValidator, LetsOnlyTheTargetBeAWall) {
    EXPECT_EQ(refusal("1 2\n0 1\n0 0 0 1\n", kMinStepsInput), "valid");
    EXPECT_EQ(refusal("1 2\n0 1\n0 1 0 0\n", kMinStepsInput),
              "line 3: expected an open start at (0,1), found a wall");
    EXPECT_EQ(refusal("1 2\n0 1\n1 0 0 0\n", kMinStepsInput),
              "line 3: expected a start inside the maze, in a row from 0 to 0, found 1");
}

TEST(MazeValidator, LimitsTheNumberOfPaths) {
    const std::string twelve_paths = generate({"1", "3", "open"}, kBfsPathInput);
    EXPECT_EQ(refusal(twelve_paths, {.max_paths = 12}), "valid");
    EXPECT_NE(refusal(twelve_paths, {.max_paths = 11}), "valid");
    EXPECT_EQ(refusal(generate({"1", "20", "pocket"}, kBfsPathInput), kAllPathsInput), "valid");
    EXPECT_EQ(refusal(generate({"1", "20", "open"}, kBfsPathInput), kAllPathsInput),
              "line 1: expected a maze with at most 2000 paths, found one with more (add walls)");
}

TEST(MazeGenerator, DrawsValidInputsWithinTheSize) {
    for (const InputRules& rules : kEveryRules) {
        for (int seed = 0; seed < 120; ++seed) {
            const int size = 1 + seed % (rules.max_paths > 0 ? 7 : 30);
            const std::string input = generate({std::to_string(seed), std::to_string(size)}, rules);
            ASSERT_EQ(refusal(input, rules), "valid") << input;
            const Grid grid = parse_task(input, rules).grid;
            EXPECT_LE(std::max(grid.rows(), grid.cols()), size);
        }
    }
}

TEST(MazeGenerator, DrawsEveryShapeAtAwkwardSizes) {
    for (const Shape& shape : kShapes) {
        for (const char* rows : {"rows=1", "rows=2", "rows=3", "rows=6"}) {
            for (const char* size : {"1", "2", "3", "6"}) {
                EXPECT_EQ(refusal(generate({"1", size, shape.name, rows}, kBfsPathInput)), "valid");
            }
        }
    }
}

TEST(MazeGenerator, ClampsTheSizeToTheProblem) {
    EXPECT_TRUE(generate({"1", "1000", "comb"}, kAllPathsInput).starts_with("20 20\n"));
}

TEST(MazeGenerator, RefusesBadArguments) {
    EXPECT_THROW(generate({"1"}, kMinStepsInput), UsageError);
    for (const char* option : {"castle", "rows=x", "order=DDDD", "from=5,0", "to=3"}) {
        EXPECT_THROW(generate({"1", "5", option}, kMinStepsInput), UsageError) << option;
    }
}

TEST(MazeGenerator, UsesThePublishedSplitMix64Sequence) {
    EXPECT_EQ(Random(0).next(), 0xE220A8397B1DCDAFU);
}

}  // namespace
}  // namespace maze
