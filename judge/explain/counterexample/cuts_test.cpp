#include <gtest/gtest.h>

#include "explain/counterexample/simpler_args.hpp"
#include "explain/counterexample/text_cuts.hpp"

namespace judge::explain {
namespace {

TEST(TextCuts, ATableKeepsItsHeadItsLineEndsAndOneRow) {
    const TextCuts table = TextCuts::of_table("a,b\r\n1,2\r\n3,4\r\n");
    EXPECT_EQ(table.at(0), "a,b\r\n3,4\r\n");
    EXPECT_EQ(table.at(1), "a,b\r\n1,2\r\n");
    EXPECT_EQ(table.at(2), std::nullopt);
    EXPECT_EQ(table.reversed(), "a,b\r\n3,4\r\n1,2\r\n");
    EXPECT_EQ(TextCuts::of_table("a,b\n1,2\n").at(0), std::nullopt);
}

TEST(TextCuts, ProseLosesLinesThenWordsThenLetters) {
    EXPECT_EQ(TextCuts::of_prose("one two\nthree\n").at(0), "three\n");
    EXPECT_EQ(TextCuts::of_prose("one two\n").at(1), "one\n");
    EXPECT_EQ(TextCuts::of_prose("ACGT").at(0), "GT");
}

TEST(TextCuts, WhatACutCouldBreakIsLeftAlone) {
    for (const char* text : {"2\nann\nbob\n", "#S#\n#E#\n", "{\n\"a\": true\n}\n", ""}) {
        EXPECT_FALSE(TextCuts::of_table(text).fits()) << text;
        EXPECT_FALSE(TextCuts::of_prose(text).fits()) << text;
        EXPECT_FALSE(TextCuts::of_records(text).fits()) << text;
    }
    EXPECT_FALSE(TextCuts::of_table("a,b\n1,\"x,\ny\",2\n").fits());
}

TEST(SimplerArgs, StayWithinWhatVisibleTestsShow) {
    using Lists = std::vector<problem::Args>;
    const Problem problem{.groups = {{.name = "open"}, {.name = "secret", .hidden = true}},
                          .tests = {{.args = {"-w", "8"}},
                                    {.args = {"-h", "2"}},
                                    {.args = {"-w", "0"}, .status = 1},
                                    {.group = 1, .args = {"-w", "3"}}}};
    EXPECT_EQ(simpler_args(problem, {.args = {"-w", "40"}}), (Lists{{"-w", "8"}}));
    EXPECT_EQ(simpler_args(problem, {.args = {"-w", "8"}}), Lists());
}

TEST(SimplerArgs, AListGetsNoShorterThanTheTestsHaveIt) {
    const problem::Args longest{"a", "b", "c", "d"};
    const Problem problem{
        .groups = {{.name = "open"}},
        .tests = {{.args = {"x", "y"}}, {.args = {"x", "y", "z"}}, {.args = longest}}};
    EXPECT_EQ(simpler_args(problem, {.args = longest}).at(0), (problem::Args{"a", "b"}));
    EXPECT_TRUE(simpler_args(problem, {.args = {"a", "b"}}).empty());
}

}  // namespace
}  // namespace judge::explain
