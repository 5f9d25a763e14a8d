#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "problems/common/check_all_paths.hpp"
#include "problems/common/check_bfs_path.hpp"
#include "problems/common/check_dfs_path.hpp"
#include "problems/common/check_solvability.hpp"
#include "problems/common/random.hpp"

namespace maze {
namespace {

// 0 0 0
// 0 0 0
// 0 1 0
Task small_task() {
    Task task{.grid = Grid(3, 3), .start = {0, 0}, .target = {2, 2}};
    task.grid.set_wall({2, 1});
    return task;
}

const std::string kDownFirst = "(0,0)\n(1,0)\n(1,1)\n(1,2)\n(2,2)\n";
const std::string kRightFirst = "(0,0)\n(0,1)\n(0,2)\n(1,2)\n(2,2)\n";
const std::string kDetour = "(0,0)\n(1,0)\n(1,1)\n(0,1)\n(0,2)\n(1,2)\n(2,2)\n";

// "AC", "JE", or the line of the fault and its message.
std::string verdict(Check check, std::string_view answer, std::string_view output,
                    Language language = &Wording::en, const Task& task = small_task()) {
    try {
        check(task, answer, output);
        return "AC";
    } catch (const Fault& fault) {
        return std::to_string(fault.line) + ": " + describe(fault, language);
    } catch (const JudgeError&) {
        return "JE";
    }
}

std::string bfs(std::string_view output) {
    return verdict(check_bfs_path, kDownFirst, output);
}

TEST(MazeChecker, TakesAnyShortestPathHoweverSpaced) {
    EXPECT_EQ(bfs(kRightFirst), "AC");
    EXPECT_EQ(bfs("\r\n(0, 0) \r\n\r\n( 0 ,1 )\t\n(0,2)\n (1,2)\n(2,2)"), "AC");
}

TEST(MazeChecker, NamesTheFirstBadStep) {
    EXPECT_EQ(bfs(" \n"), "0: the output is empty");
    EXPECT_EQ(bfs("-1\n"), "0: the output is -1, but there is a path");
    EXPECT_EQ(bfs("(1,1)\n"), "1: the path starts at (1,1), not at the entrance (0,0)");
    EXPECT_EQ(bfs("(2,2)\n"),
              "1: the path starts at the exit (2,2); print the entrance (0,0) first");
    EXPECT_EQ(bfs("(0,0)\n\n(-1,0)\n"), "3: step 1 leaves the maze at (-1,0)");
    EXPECT_EQ(bfs("(0,0)\n(1,1)\n"),
              "2: step 1 jumps from (0,0) to (1,1), which is not its neighbour");
    EXPECT_EQ(bfs("(0,0)\n(1,0)\n(2,0)\n(2,1)\n"), "4: step 3 enters the wall at (2,1)");
    EXPECT_EQ(bfs("(0,0)\n(1,0)\n(0,0)\n"), "3: step 2 visits (0,0) a second time");
    EXPECT_EQ(bfs("(0,0)\n(1,0)\n"), "2: the path ends at (1,0), not at the exit (2,2)");
    EXPECT_EQ(bfs(kDownFirst + "done\n"), "6: expected the end of the output, found \"done\"");
    EXPECT_EQ(bfs(kDetour), "0: a valid path of 6 steps, but 4 suffice");
}

TEST(MazeChecker, NamesDeceptiveCharacters) {
    EXPECT_EQ(
        bfs("(0，0)"),
        "1: found U+FF0C FULLWIDTH COMMA, which only looks like the ASCII ',', in \"(0，0)\"");
    EXPECT_EQ(bfs("\uFEFF(0,0)"),
              "1: found the invisible character U+FEFF BYTE ORDER MARK in \"<U+FEFF>(0,0)\"");
}

TEST(MazeChecker, BlamesTheJudgeForABadOrBeatenAnswer) {
    EXPECT_EQ(verdict(check_bfs_path, kDetour, kDownFirst), "JE");
    EXPECT_EQ(verdict(check_bfs_path, "-1", kDownFirst), "JE");
    EXPECT_EQ(verdict(check_bfs_path, "(0,0)\n(2,2)", kDownFirst), "JE");
    EXPECT_EQ(verdict(check_dfs_path, kRightFirst, kRightFirst), "JE");
    EXPECT_EQ(verdict(check_all_paths, kDetour + "-\n", kDownFirst + "-\n"), "JE");
    EXPECT_EQ(verdict(check_solvability, "NO", "YES"), "JE");
    EXPECT_EQ(verdict(check_solvability, "", "YES"), "JE");
}

TEST(MazeChecker, ShowsWhereDepthFirstSearchTurnsOtherwise) {
    EXPECT_EQ(verdict(check_dfs_path, kDownFirst, kDownFirst), "AC");
    EXPECT_EQ(
        verdict(check_dfs_path, kDownFirst, kDetour),
        "4: a valid path, but in the order DRUL the search goes from (1,1) to (1,2), not to (0,1)");
}

TEST(MazeChecker, WantsEachPathOnceInAnyOrder) {
    const std::string first = kDownFirst + "-----\n";
    const std::string second = kRightFirst + "-\n";
    const auto all = [&](const std::string& output) {
        return verdict(check_all_paths, first + second, output);
    };
    EXPECT_EQ(all(second + first), "AC");
    EXPECT_EQ(all(first), "0: the output has only 1 of the 2 paths");
    EXPECT_EQ(all("---\n---\n"),
              "0: path 1 is empty: no cell is printed before its line of dashes");
    EXPECT_EQ(all(first + "-\n"),
              "0: path 2 is empty: no cell is printed before its line of dashes");
    EXPECT_EQ(all(first + first), "7: path 2 is the same as path 1");
    EXPECT_EQ(all(first + kRightFirst), "11: the last path is not followed by a line of dashes");
    EXPECT_EQ(all(kDownFirst + second),
              "6: expected a line of dashes after the exit, found \"(0,0)\"");
}

TEST(MazeChecker, TakesYesAndNoInBothLanguages) {
    Task buried = small_task();
    buried.target = {2, 1};
    for (const char* yes : {"yEs\r\n", "迷宫有解", "\xC3\xD4\xB9\xAC\xD3\xD0\xBD\xE2"}) {
        EXPECT_EQ(verdict(check_solvability, "YES", yes), "AC");
        EXPECT_EQ(verdict(check_solvability, "NO", yes, &Wording::zh, buried),
                  "0: 输出为有解，但终点 (2,1) 是墙");
    }
    for (const char* no : {"no", "迷宫无解", "\xC3\xD4\xB9\xAC\xCE\xDE\xBD\xE2"}) {
        EXPECT_EQ(verdict(check_solvability, "NO", no, &Wording::en, buried), "AC");
        EXPECT_EQ(verdict(check_solvability, "YES", no),
                  "0: the output says no, but (2,2) can be reached from (0,0)");
    }
}

TEST(MazeChecker, RejectsJunkInOneShortLine) {
    std::vector<std::string> outputs = {std::string(1 << 20, '('),
                                        std::string(9, '\0'),
                                        "(99999999999999999999,0)",
                                        "(,)",
                                        "(0,0,0)",
                                        "---",
                                        "\xE8\xBF"};
    Random random(1);
    for (int count = 0; count < 200; ++count) {
        std::string damaged = kDetour;
        const std::size_t at = random.index(damaged.size());
        damaged[at] = static_cast<char>(random.between(0, 255));
        outputs.push_back(damaged);
    }
    for (const std::string& output : outputs) {
        for (const std::string& result : {bfs(output), verdict(check_dfs_path, kDownFirst, output),
                                          verdict(check_all_paths, kDownFirst + "-", output),
                                          verdict(check_solvability, "YES", output)}) {
            EXPECT_NE(result.find(": "), result.npos) << result;
            EXPECT_LT(result.size(), 400U);
            EXPECT_EQ(result.find_first_of(std::string("\n\r\x1B\0", 4)), result.npos);
        }
    }
}

TEST(MazeMessages, UseTheSameValuesInBothLanguages) {
    for (int kind = 0; kind <= static_cast<int>(FaultKind::kTargetIsWall); ++kind) {
        const Wording wording = wording_of(static_cast<FaultKind>(kind));
        EXPECT_FALSE(wording.zh.empty());
        for (const char* value : {"{0}", "{1}", "{2}", "{3}"}) {
            EXPECT_EQ(wording.en.find(value) == wording.en.npos,
                      wording.zh.find(value) == wording.zh.npos)
                << wording.en;
        }
    }
}

}  // namespace
}  // namespace maze
