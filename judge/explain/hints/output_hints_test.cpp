#include "explain/hints/output_hints.hpp"

#include <gtest/gtest.h>

#include "explain/hints/hints.hpp"

namespace judge::explain {
namespace {

std::string id_for(std::string_view output, std::string_view answer) {
    return observe_output(output, answer, true).value_or(Observation()).seen.id;
}

TEST(OutputHints, NameWhatTheTwoTextsShow) {
    EXPECT_EQ(id_for("Enter n: 7\n", "5\n"), "prompt");
    EXPECT_EQ(id_for("请输入两个数\n5\n", "5\n"), "prompt");
    EXPECT_EQ(id_for("The sum is 5\n", "5\n"), "extra-text");
    EXPECT_EQ(id_for("5\n", "Sum = 5\n"), "other-words");
    EXPECT_EQ(id_for("123", "1 2 3\n"), "separator");
    EXPECT_EQ(id_for("[1, -2]\n", "1 -2\n"), "separator");
    EXPECT_EQ(id_for("2.500000\n", "2.50\n"), "precision");
    EXPECT_EQ(id_for("1.23457e+06\n", "1234567.00\n"), "precision");
    EXPECT_EQ(id_for("16777216.0\n", "16777217.0\n"), "precision");
    EXPECT_EQ(id_for("2.00\n", "2.40\n"), "integer-division");
    EXPECT_EQ(id_for("-294967296\n", "4000000000\n"), "overflow");
}

TEST(OutputHints, SayNothingOfAPlainWrongAnswer) {
    for (const auto& [output, answer] : {std::pair{"6\n", "5\n"},
                                         {"-5\n", "5\n"},
                                         {"YES\n", "NO\n"},
                                         {"", "5\n"},
                                         {"5\n", ""},
                                         {"2.00 9\n", "2.40 8\n"},
                                         {"7\n", "4000000000\n"},
                                         {"**\n", "*\n**\n"},
                                         {"max: 4\n", "max: 5\n"}}) {
        EXPECT_EQ(id_for(output, answer), "") << output;
    }
    EXPECT_FALSE(observe_output("-294967296\n", "4000000000\n", false));
}

TEST(OutputHints, CallNoWordExtraThatMayChangeTheAnswer) {
    for (const auto& [output, answer] : {std::pair{"Not Prime\n", "Prime\n"},
                                         {"It is not sorted\n", "It is sorted\n"},
                                         {"Result: never equal\n", "equal\n"},
                                         {"Invalid input\n", "5\n"},
                                         {"Error: nothing to divide\n", "5\n"}}) {
        EXPECT_EQ(id_for(output, answer), "") << output;
    }
    EXPECT_EQ(id_for("7 is not odd\n", "7 is odd\n"), "other-words");
    EXPECT_EQ(id_for("Prime\ndone\n", "Prime\n"), "extra-text");
    EXPECT_EQ(id_for("Result: Prime\n", "Prime\n"), "extra-text");
}

TEST(OutputHints, BlameNoStudentForWhatADriverPrints) {
    const auto hint_with = [](std::string_view output, std::string_view own_prints) {
        return observe_output(output, "4 5\n", true, false, false, own_prints)
            .value_or(Observation());
    };
    EXPECT_EQ(hint_with("Changed: 4 6\n", "").seen.id, "");
    EXPECT_EQ(hint_with("4 5 leaked\n", "puts(\"here\");").seen.id, "");
    EXPECT_EQ(hint_with("Debug: 4 6\n", "printf(\"Debug: \");").seen.id, "prompt");
    EXPECT_TRUE(hint_with("[4, 5]\n", "").supposed.empty());
}

TEST(OutputHints, CallNoWordExpectedWhoseCaseIsWrongWhereThatCounts) {
    for (const char* output : {"[ab, cd]\n", "so\nab cd\n", "abcd\n"}) {
        EXPECT_TRUE(observe_output(output, "AB CD\n", true)) << output;
        EXPECT_FALSE(observe_output(output, "AB CD\n", true, /*counts_case=*/true)) << output;
    }
}

TEST(Hints, KeepASupposedCauseUnlessASuspectContradictsIt) {
    const Observation observations[] = {{{"id", "Seen."}, "Perhaps.", {FaultKind::kType}}};
    const auto said = [&](const std::vector<Suspect>& suspects) {
        return hints_from(observations, suspects).at(0).message.english();
    };
    EXPECT_EQ(said({}), "Seen. Perhaps.");
    EXPECT_EQ(said({{.kind = FaultKind::kIndex}, {.kind = FaultKind::kType}}), "Seen. Perhaps.");
    EXPECT_EQ(said({{.kind = FaultKind::kIndex}}), "Seen.");
}

TEST(Hints, DropAHabitOnceAnEditElsewhereMendsTheProgram) {
    const Observation habit[] = {{.seen = {"id", "Seen."}, .file = "a.c", .line = 4}};
    const auto count = [&](size_t line) {
        return hints_from(habit, std::vector<Suspect>{{.file = "a.c", .line = line, .edit = "x"}})
            .size();
    };
    EXPECT_EQ(count(5), 1U);
    EXPECT_EQ(count(20), 0U);
}

}  // namespace
}  // namespace judge::explain
