#include "check/compare.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "check/pattern.hpp"

namespace judge::check {
namespace {

using testing::HasSubstr;

Judgement compare_texts(std::string_view output, std::string_view answer,
                        std::string_view flags = "") {
    return compare(Blob::of(output), Blob::of(answer), parse_compare_options(split_words(flags)));
}

TEST(Compare, AgreesWithTheKattisDefaultValidator) {
    const struct {
        const char *answer, *output, *flags;
        bool accepted;
    } cases[] = {
        {"YES\n", "yes", "", true},
        {"YES\n", "yes\n", "case_sensitive", false},
        {"1 2\n", "1\r\n2\r\n\n", "", true},
        {"1\n", "1", "space_change_sensitive", false},
        {"1\n", "01\n", "", false},
        {"1\n", "1.0\n", "", false},
        {"1\n", "1.0\n", "float_tolerance 1e-6", true},
        {"1\n", "1 2\n", "", false},
        {"1\n", "", "", false},
        {"", " \n", "", true},
        {"1\n", "\uFEFF1\n", "", false},
        {"(0,0)\n", "(0, 0)\n", "", false},
        {"1000", "1001", "float_relative_tolerance 0.01", true},
        {"1000", "1001", "float_absolute_tolerance 0.01", false},
    };
    for (const auto& c : cases) {
        EXPECT_EQ(compare_texts(c.output, c.answer, c.flags).accepted, c.accepted)
            << c.output << " for " << c.answer << " with " << c.flags;
    }
}

TEST(Compare, NoToleranceCoversWhatIsNotANumber) {
    for (const char* output : {"nan", "-nan", "inf", "infinity", "1e99999", "0x1", "1x", "."}) {
        EXPECT_FALSE(compare_texts(output, "1", "float_tolerance 1e18").accepted) << output;
    }
}

TEST(Compare, RefusesFlagsThatItDoesNotKnow) {
    EXPECT_THROW(parse_compare_options({"ignore_order"}), JudgeError);
    EXPECT_THROW(parse_compare_options({"float_tolerance"}), JudgeError);
    EXPECT_THROW(parse_compare_options({"float_tolerance", "-1"}), JudgeError);
}

TEST(Compare, PlacesAndWordsTheFirstDifference) {
    const Judgement judgement = compare_texts("1 2\n\n3 45 6\n", "1 2\n3 44 7\n");
    EXPECT_EQ(judgement.message.english(), "line 3: expected \"44\", found \"45\"");
    EXPECT_EQ(judgement.in_output.line, 3U);
    EXPECT_EQ(judgement.in_output.column, 2U);
    EXPECT_EQ(judgement.in_answer.line, 2U);
    EXPECT_THAT(compare_texts("1", "1 2").message.english(), HasSubstr("ends where \"2\""));
    EXPECT_THAT(compare_texts("1 2", "1").message.english(), HasSubstr("goes on with \"2\""));
}

TEST(Compare, NamesCharactersThatTheEyeMisses) {
    EXPECT_THAT(compare_texts("（0,0)", "(0,0)").message.english(), HasSubstr("U+FF08"));
    EXPECT_THAT(compare_texts("\u22121", "-1").message.english(), HasSubstr("U+2212"));
    EXPECT_THAT(compare_texts("1\u200b", "1").message.english(), HasSubstr("U+200B"));
    EXPECT_THAT(compare_texts("1\u00a02", "1 2").message.english(), HasSubstr("U+00A0"));
    EXPECT_THAT(compare_texts(std::string("1\0", 2), "1").message.english(), HasSubstr("U+0000"));
    EXPECT_THAT(compare_texts("1\xff", "1").message.english(), HasSubstr("\\xff is not UTF-8"));
    EXPECT_EQ(compare_texts("有", "无").message.english(), "line 1: expected \"无\", found \"有\"");
}

TEST(Compare, EachModeAcceptsWhatItSays) {
    const struct {
        const char *answer, *output, *flags;
        bool accepted;
    } cases[] = {
        {"a b\nc\n", "a b \t\r\nc\r\n\n \n", "lines", true},
        {"a  \n\n\n", "a", "lines", true},
        {"", " \n", "lines", true},
        {"a\n", "A\n", "lines", false},
        {"a\n", " a\n", "lines", false},
        {"a\n", "\na\n", "lines", false},
        {"a b\n", "a\nb\n", "lines", false},
        {"x 1.50\n2\n", "x 1.501 \n2.0", "lines float_tolerance 0.01", true},
        {"x 1.50\n2\n", "x 1.501 2.0", "lines float_tolerance 0.01", false},
        {"a \n", "a \n", "exact", true},
        {"a\n", "a", "exact", false},
        {"a\n", "a\r\n", "exact", false},
        {"a\n", "A\n", "exact", false},
        {"took \\d+ ms\nok\n", "took 12 ms \r\nok\n\n", "pattern", true},
        {"(\\d )+\n", "1 2 \r\n", "pattern", true},
        {"^.{2}$ \n\n", "迷宫", "pattern", true},
        {"a\n(bye)?\n", "a\n", "pattern", true},
        {"\\d\n", "12\n", "pattern", false},
        {"a|b\n", "ab\n", "pattern", false},
        {"a\\sb\n", "a\nb\n", "pattern", false},
        {".*\n", "a\nb\n", "pattern", false},
    };
    for (const auto& c : cases) {
        EXPECT_EQ(compare_texts(c.output, c.answer, c.flags).accepted, c.accepted)
            << c.output << " for " << c.answer << " with " << c.flags;
    }
}

TEST(Compare, SaysWhenOnlyCaseOrLayoutDiffersAndWhere) {
    const std::string layout = "; only the layout (spaces and line breaks) differs";
    const struct {
        const char *answer, *output, *flags;
        std::string message;
        size_t column;
    } cases[] = {
        {"HI YOU\n", "HI you \n", "lines",
         R"(line 1: expected "YOU", found "you"; only upper and lower case differ)", 3},
        {"*\n**\n", "* **\n", "lines", R"(line 1 should end before "**")" + layout, 1},
        {"*\n**\n", "***", "lines", R"(line 1 should end before "**")" + layout, 1},
        {"1 2\n", "1\n2\n", "lines",
         R"(line 1 ends too soon: "2" should follow on the same line)" + layout, 1},
        {"1 2\n", "1  2\n", "lines",
         R"(line 1 has 2 spaces before "2", but should have 1 space)" + layout, 2},
        {"1 2\n", "1\t2\n", "lines",
         R"(line 1 has 1 tab before "2", but should have 1 space)" + layout, 1},
        {"a,b\n", "a, b\n", "lines",
         R"(line 1 has 1 space before "b", but should have no space)" + layout, 2},
        {"a\n  b\n", "a\nb\n", "lines",
         R"(line 2 has no space before "b", but should have 2 spaces)" + layout, 0},
        {"a\nb\n", "a\n\nb\n", "lines", "line 2 is an extra empty line" + layout, 0},
        {"a\n\nb\n", "a\nb\n", "lines", "an empty line is missing before line 2" + layout, 0},
        {"1.0\n2\n", "1.01 2", "lines float_tolerance 0.1",
         R"(line 1 should end before "2")" + layout, 4},
        {"A\nB\n", "a b\n", "lines",
         R"(line 1: expected "A", found "a"; only upper and lower case and the layout (spaces and line breaks) differ)",
         0},
        {"a\n", "a \n", "exact", "line 1 has an extra space at its end" + layout, 1},
        {"a\n", "A \n", "space_change_sensitive", "line 1 has an extra space at its end" + layout,
         1},
        {"a\n", "a\r\n", "exact",
         R"(line 1 should not have a carriage return (\r) at its end)" + layout, 1},
        {"a \n", "a\n", "exact", "line 1 has no space at its end, but should have 1 space" + layout,
         1},
        {"a\n", "a", "exact", "line 1 should end with a line break" + layout, 1},
        {"a", "a\n", "exact", "line 1 should not end with a line break" + layout, 1},
        {"a\n", "a\n\n", "exact", "line 2 is an extra empty line" + layout, 0},
        {"a\n\n", "a\n", "exact", "an empty line is missing at the end" + layout, 0},
        {"Hi .+\n", "hi Al\n", "pattern",
         R"(line 1: expected a line that fits the pattern "Hi .+", found "hi Al"; only upper and lower case differ)",
         0},
        // More than that is wrong.
        {"A\nB\n", "a\nc\n", "lines", R"(line 1: expected "A", found "a")", 0},
        {"1\n2\n", "1 3\n", "lines", R"(line 1 should end before "3")", 1},
        {"1\n2\n3\n", "1\n\n3\n", "lines", R"(line 2 is empty, where "2" was expected)", 0},
        {"1\n\n3\n", "1\n2\n3\n", "lines", R"(line 2 should be empty, but has "2")", 0},
        {"12\n", "1\n", "lines", R"(line 1: expected "12", found "1")", 0},
        {"1 2\n", "1\n", "lines", R"(the output ends where "2" was expected)", 0},
        {"1\n", "1\n\n 2\n", "lines",
         R"(line 3: the output should have ended, but goes on with "2")", 1},
        {"a\n.+\n", "a\n", "pattern",
         R"(the output ends where a line that fits the pattern ".+" was expected)", 0},
    };
    for (const auto& c : cases) {
        const Judgement judgement = compare_texts(c.output, c.answer, c.flags);
        EXPECT_EQ(judgement.message.english(), c.message);
        EXPECT_NE(judgement.message.in(Locale::kChinese), c.message);
        EXPECT_EQ(judgement.in_output.column, c.column) << c.message;
    }
}

TEST(Compare, ABrokenPatternIsAFaultWhateverTheOutput) {
    for (const char* output : {"a\n(\n", "wrong\n", ""}) {
        EXPECT_THROW(compare_texts(output, "a\n(\n", "pattern"), JudgeError) << output;
    }
    EXPECT_THAT(broken_pattern_in(Blob::of("a\n(a)\\1\n")).value().english(), HasSubstr("line 2"));
}

TEST(Compare, QuotedTextMatchesOnlyItself) {
    const std::string text = "a.b (1+2)*3? [x|y] {^$} \\d 迷宫\n";
    EXPECT_TRUE(compare_texts(text, as_patterns(text), "pattern").accepted);
    EXPECT_FALSE(compare_texts(replace_all(text, ".", ","), as_patterns(text), "pattern").accepted);
}

TEST(Compare, NeverQuotesTwoLongWordsAlike) {
    const std::string start(1000, 'x');
    EXPECT_THAT(compare_texts(start + "a\n", start + "b\n", "lines").message.english(),
                testing::HasSubstr("differs further on"));
}

TEST(Compare, ReadsLinesThatAreLongerThanItsBuffer) {
    const std::string letters(300 * kKiB, 'a');
    const std::string blanks(300 * kKiB, ' ');
    EXPECT_FALSE(compare_texts(letters + "\n1\n", "(a*)*b\n\\d\n", "pattern").accepted);
    EXPECT_TRUE(compare_texts(letters + "b\n1\n", "(a*)*b\n\\d\n", "pattern").accepted);
    EXPECT_TRUE(compare_texts("a" + blanks + "\nb", "a\nb\n", "lines").accepted);
    EXPECT_THAT(compare_texts(blanks + " b", blanks + "b", "lines").message.english(),
                HasSubstr("307201 spaces"));
}

std::string without_last_blanks(const std::string& text) {
    std::string kept;
    for (const std::string_view line : split_lines(text)) {
        kept.append(line.substr(0, line.find_last_not_of(" \t\r") + 1)) += '\n';
    }
    return kept.substr(0, kept.find_last_not_of('\n') + 1);
}

// Runs of blanks and runs of other characters, in turn.
std::vector<std::string> runs_of(const std::string& text, bool keep_blanks) {
    std::vector<std::string> runs;
    for (size_t i = 0; i < text.size(); ++i) {
        if (keep_blanks || !is_blank(text[i])) {
            if (i == 0 || is_blank(text[i]) != is_blank(text[i - 1])) {
                runs.emplace_back();
            }
            runs.back() += text[i];
        }
    }
    return runs;
}

bool naively_equal(const std::string& output, const std::string& answer,
                   const CompareOptions& options) {
    const auto runs = [&](const std::string& text) {
        return runs_of(options.mode == Mode::kLines ? without_last_blanks(text) : text,
                       options.counts_layout());
    };
    const auto number = [](const std::string& token) {
        char* end = nullptr;
        const long double value = std::strtold(token.c_str(), &end);
        return *end == '\0' && !is_blank(token.front()) ? value : NAN;
    };
    return std::ranges::equal(runs(output), runs(answer), [&](const auto& a, const auto& b) {
        return (options.counts_case() ? a == b : to_lower(a) == to_lower(b)) ||
               std::abs(number(a) - number(b)) <= options.absolute_tolerance.value_or(-1);
    });
}

TEST(Compare, AgreesWithANaiveComparisonOnMutatedTexts) {
    std::mt19937 random(1);
    const std::string alphabet = "0011.-aA  \n\r\t";
    const auto letter = [&] { return alphabet[random() % alphabet.size()]; };
    int accepted = 0;
    constexpr int kRounds = 6000;
    for (int round = 0; round < kRounds; ++round) {
        // Now and then the edits fall round the edge of the comparison's buffer.
        const size_t lead = round % 200 == 0 ? 128 * kKiB - 12 : random() % 3 * 150;
        std::string answer(lead + random() % 24, ' ');
        std::ranges::generate(answer, letter);
        std::string output = answer;
        for (auto edits = random() % 3; edits > 0 && output.size() >= lead; --edits) {
            output.replace(lead + random() % (output.size() - lead + 1), random() % 2, random() % 2,
                           letter());
        }
        CompareOptions options{.case_sensitive = random() % 3 == 0,
                               .space_change_sensitive = random() % 4 == 0,
                               .mode = random() % 2 == 0 ? Mode::kLines : Mode::kTokens};
        if (random() % 2 == 0) {
            options.absolute_tolerance = 0.5;
        }
        const bool expected = naively_equal(output, answer, options);
        ASSERT_EQ(compare(Blob::of(output), Blob::of(answer), options).accepted, expected)
            << "round " << round << ": [" << output.substr(lead) << "] [" << answer.substr(lead);
        accepted += expected ? 1 : 0;
    }
    EXPECT_GT(accepted, kRounds / 4);
    EXPECT_LT(accepted, kRounds * 3 / 4);
}

}  // namespace
}  // namespace judge::check
