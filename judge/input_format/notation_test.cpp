#include "input_format/notation.hpp"

#include <gmock/gmock.h>

#include <random>

#include "base/error.hpp"
#include "input_format/generate.hpp"
#include "input_format/rules.hpp"
#include "input_format/simplifier.hpp"

namespace judge::input_format {
namespace {

using testing::HasSubstr;

const std::vector<std::string> kFormats{
    "n int 1..1000\na[n] int -1000000000..1000000000\n",
    "n int 1..1000\na[n] int 1..1000 <= n distinct\n",
    "n int 1..50; a[2*n] real 0.5..9.25 places 2 rising\n",
    "n int 1..99\nrepeat n-1\n  u int 1..99 <= n; v int 1..99 <= n != u simple connected\nend\n",
    "n int 2..99; m int 1..99\nrepeat m\n  u int 0..98 < n; v int 1..98 < n > u simple\nend\n",
    "n int 2..99\np[n-1] int 0..98 <= index\n",
    "n int 1..40; m int 2..40\nrepeat n\n  r word 2..40 = m of #.ES once ES\nend\n",
    "n int 1..40\nrepeat n\n  d[n] int 0..9 symmetric hollow\nend\n",
    "t int 1..9\nrepeat t\n  blank\n  n int 1..99\n  s[n] word 1..5 of a-z distinct\nend\n",
    "q int 1..99\nrepeat q\n  either\n    o is pop\n    p is push; x int 1..9\n  end\nend\n",
    "a[k:1..99] int 1..9\nb[k] int 2..8 even\n",
    "repeat k:1..99\n  s text 1..60 of \\x20a-e tidy\nend\nz int 0\n",
};

std::string complaint(const std::string& format, const std::string& input) {
    const std::optional<Misfit> misfit = misfit_of(parse_format(format, "f"), input);
    return misfit ? std::to_string(misfit->line) + ": " + misfit->reason.english() : "";
}

std::string syntax_error(const std::string& format) try {
    parse_format(format, "f");
    return "";
} catch (const JudgeError& error) {
    return error.what();
}

TEST(Notation, IsReadAsItIsWrittenHoweverItWasSaved) {
    for (const std::string& text : kFormats) {
        EXPECT_EQ(to_text(parse_format(text, "")), text);
    }
    EXPECT_EQ(
        to_text(parse_format("# note\r\n\r\n N  INT 1..9 ;\r\nREPEAT n \r\n\ta Int 3\r\nEnd", "")),
        "N int 1..9\nrepeat N\n  a int 3\nend\n");
}

TEST(Notation, NamesTheLineOfASlip) {
    EXPECT_THAT(syntax_error("n int 1..9\na[m] int 1..9"),
                HasSubstr("f, line 2: expected the name"));
    EXPECT_THAT(syntax_error("n int 9..1"), HasSubstr("a range"));
    EXPECT_THAT(syntax_error("n integer 1"), HasSubstr("found \"integer\""));
    EXPECT_THAT(syntax_error("s word 1..9"), HasSubstr("of a-z"));
    EXPECT_THAT(syntax_error("repeat 3\nn int 1"), HasSubstr("\"end\" is missing"));
    EXPECT_THAT(syntax_error("repeat 3\nn int 1\nend\na[n] int 1"), HasSubstr("line 4"));
    EXPECT_THAT(syntax_error(""), HasSubstr("no value"));
}

TEST(Rules, NameTheFirstPlaceThatBreaksOne) {
    const std::string& permutation = kFormats[1];
    EXPECT_EQ(complaint(permutation, " 2 \n2  1\n\n"), "");
    EXPECT_EQ(complaint(permutation, "2\n1 3\n"),
              "2: 3 does not fit \"a[n] int 1..1000 <= n distinct\"");
    EXPECT_THAT(complaint(permutation, "2\n1 1\n"),
                HasSubstr("2: the values up to here are not distinct"));
    EXPECT_EQ(complaint(permutation, "2\n1\n"), "2: a value of a is missing");
    EXPECT_EQ(complaint(permutation, "1\n1\n1\n"),
              "3: the input goes on past the end of the format");
    EXPECT_EQ(complaint(permutation, "x\n"), "1: n is not a whole number");
    EXPECT_THAT(complaint(kFormats[3], "4\n1 2\n2 3\n3 1\n"), HasSubstr("not connected"));
    EXPECT_THAT(complaint("n int 0..2000000000\nrepeat n\nblank\nend", "2000000000\n"),
                HasSubstr("too soon"));
}

TEST(Generate, KeepsTheFormatAndTheSeed) {
    for (const std::string& text : kFormats) {
        const Format format = parse_format(text, "");
        std::set<std::string> made;
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            const std::optional<std::string> input = generate(format, 2 + seed, seed);
            ASSERT_TRUE(input) << text << seed;
            EXPECT_EQ(complaint(text, *input), "") << *input;
            EXPECT_EQ(generate(format, 2 + seed, seed), input);
            made.insert(*input);
        }
        EXPECT_GE(made.size(), 15U) << text;
    }
}

std::string shrunk(const std::string& text, std::string input,
                   const std::function<bool(const std::string&)>& fails) {
    for (bool has_moved = true; has_moved;) {
        Simplifier simplifier(parse_format(text, ""), input);
        has_moved = false;
        for (size_t number = 0;
             const auto simpler = has_moved ? std::nullopt : simplifier.at(number); ++number) {
            EXPECT_EQ(complaint(text, *simpler), "") << *simpler;
            has_moved = fails(*simpler);
            input = has_moved ? *simpler : input;
        }
    }
    return input;
}

TEST(Simplifier, TakesAnyInputDownToAFewWordsThroughValidOnes) {
    for (const std::string& text : kFormats) {
        for (std::uint64_t seed = 0; seed < 3; ++seed) {
            const std::string start = generate(parse_format(text, ""), 24, seed).value();
            const std::string end = shrunk(text, start, [](const std::string&) { return true; });
            EXPECT_LE(count_words(end), 8U) << text << end;
        }
    }
}

TEST(Simplifier, KeepsWhatFailsWithItsCountInStep) {
    const auto has_negative = [](const std::string& input) {
        return input.find('-') != input.npos;
    };
    EXPECT_EQ(shrunk(kFormats[0], "6\n5 77 -123456 9 1000 3\n", has_negative), "1\n-1\n");
}

TEST(Layout, PartsTheCases) {
    EXPECT_THAT(
        cases_apart(parse_format("t int 1..9\nrepeat t\nn int 1..9\na[n] int 1..9\nend", ""),
                    "2\n1\n5\n2\n6 7\n", 9),
        testing::ElementsAre("1\n1\n5\n", "1\n2\n6 7\n"));
}

TEST(Notation, SurvivesDamagedFormatsAndInputs) {
    std::mt19937 random(1);
    const auto damaged = [&](std::string text) {
        constexpr std::string_view kPieces = "0199 \n\n-;[]n*.\\";
        text.replace(random() % text.size(), random() % 3, 1, kPieces[random() % kPieces.size()]);
        return text;
    };
    size_t survivors = 0;
    for (size_t round = 0; round < 1500; ++round) {
        const std::string& text = kFormats[round % kFormats.size()];
        const std::string other = damaged(text);
        const Format format = parse_format(syntax_error(other).empty() ? other : text, "");
        if (const std::optional<std::string> input = generate(format, 3, round)) {
            Simplifier simplifier(format, damaged(*input) + "\n");
            survivors += simplifier.at(2) ? 1U : 0U;
        }
    }
    EXPECT_GT(survivors, 100U);
}

}  // namespace
}  // namespace judge::input_format
