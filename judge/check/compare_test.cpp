#include "check/compare.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "base/error.hpp"
#include "base/strings.hpp"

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
    const auto number = [](const std::string& token) {
        char* end = nullptr;
        const long double value = std::strtold(token.c_str(), &end);
        return *end == '\0' && !is_blank(token.front()) ? value : NAN;
    };
    return std::ranges::equal(
        runs_of(output, options.space_change_sensitive),
        runs_of(answer, options.space_change_sensitive), [&](const auto& a, const auto& b) {
            return (options.case_sensitive ? a == b : to_lower(a) == to_lower(b)) ||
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
                               .space_change_sensitive = random() % 4 == 0};
        if (random() % 2 == 0) {
            options.absolute_tolerance = 0.5;
        }
        const bool expected = naively_equal(output, answer, options);
        ASSERT_EQ(!find_difference(Blob::of(output), Blob::of(answer), options), expected)
            << "round " << round << ": [" << output.substr(lead) << "] [" << answer.substr(lead);
        accepted += expected ? 1 : 0;
    }
    EXPECT_GT(accepted, kRounds / 4);
    EXPECT_LT(accepted, kRounds * 3 / 4);
}

}  // namespace
}  // namespace judge::check
