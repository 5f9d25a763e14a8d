#include "input_format/infer.hpp"

#include <gmock/gmock.h>

#include "input_format/notation.hpp"
#include "input_format/rules.hpp"

namespace judge::input_format {
namespace {

using testing::HasSubstr;
using testing::Not;
using Inputs = std::vector<std::string>;

std::string inferred(const Inputs& visible, const Inputs& hidden = {},
                     const InferOptions& options = {}) {
    std::vector<Sample> samples;
    for (const Inputs* inputs : {&visible, &hidden}) {
        for (const std::string& input : *inputs) {
            samples.push_back(
                {input.size(), inputs == &hidden, [input] { return Blob::of(input); }});
        }
    }
    const std::optional<Format> format = infer(samples, options);
    for (const std::string& input : format ? visible : Inputs()) {
        EXPECT_FALSE(misfit_of(parse_format(to_text(*format), ""), input))
            << to_text(*format) << input;
    }
    return format ? to_text(*format) : "none";
}

TEST(Infer, ScalarsAndWhatHoldsBetweenThem) {
    EXPECT_EQ(inferred({"1 5\n", "4 9\n", "6 8\n"}), "a int 1..6; b int 5..9 > a\n");
}

TEST(Infer, ACountAndItsList) {
    EXPECT_EQ(inferred({"2\n7 40\n", "3\n-1 8 8\n"}), "n int 2..3\na[n] int -1..40 rising\n");
    EXPECT_EQ(inferred({"2 1.5 -2\n", "3 7 0.25 7\n"}), "n int 2..3; a[n] real -2..7 places 2\n");
    EXPECT_THAT(inferred({"3\n3 1 2\n", "4\n2 4 1 3\n", "1\n1\n"}), HasSubstr("<= n distinct"));
}

TEST(Infer, GridsOfNumbersAndOfCharacters) {
    EXPECT_THAT(inferred({"2 3\n0 1 0\n1 1 0\n", "3 1\n0\n1\n1\n"}),
                HasSubstr("repeat n\n  a[m] int 0..1"));
    const std::string characters = inferred({"2 3\nS.#\n.#.\n", "3 2\n..\n#S\n##\n"});
    EXPECT_THAT(characters, HasSubstr("= m of #.S once S"));
}

TEST(Infer, EdgesOfATree) {
    const std::string tree =
        inferred({"3\n1 2\n3 2\n", "5\n2 1\n1 5\n4 5\n3 1\n", "4\n4 1\n4 2\n4 3\n"});
    EXPECT_THAT(tree, HasSubstr("repeat n-1\n"));
    EXPECT_THAT(tree, testing::ContainsRegex("<= n.* != a.* simple connected"));
}

TEST(Infer, CasesCommandsAndLinesUntilTheEnd) {
    EXPECT_THAT(inferred({"2\n1\n5\n3\n9 2 9\n", "1\n2\n8 30\n"}),
                testing::MatchesRegex(
                    "n int 1..2\nrepeat n\n  m int [^\n]*\n  a\\[m\\] int [^\n]*\nend\n"));
    EXPECT_THAT(inferred({"3\npush 4\npop\npush 9\n", "2\npush 7\npop\n"}),
                HasSubstr("  either\n    a is pop\n    b is push; c int 4..9"));
    EXPECT_THAT(inferred({"5 6\n0 0\n", "1 9\n7 2\n8 8\n0 0\n", "9 9\n3 1\n0 0\n"}),
                testing::MatchesRegex("repeat n:1..3\n[^\n]*\nend\nc int 0; d int 0\n"));
}

TEST(Infer, TakesWordsThatTheReferenceQuotesForKeywords) {
    const Inputs tests{"add 1 2\n", "mul 5 4\n"};
    EXPECT_THAT(inferred(tests, {}, {.reference = R"(op == "add")"}), HasSubstr("a is add mul;"));
}

TEST(Infer, GivesUpOnAGrammarThatItDoesNotKnow) {
    for (const Inputs& tests : {Inputs{"12:30\n", "7:05\n"}, Inputs{"8 + 1\n", "9 - 3 + 2\n"},
                                Inputs{"(a(b))\n", "(c)(d)e\n"}}) {
        EXPECT_EQ(inferred(tests), "none") << tests.front();
    }
}

TEST(Infer, LetsACountBeSmallWhereNoTestIs) {
    const Inputs tests{"5\n9 8 7 9 30\n", "6\n7 7 8 20 9 8\n"};
    EXPECT_THAT(inferred(tests), HasSubstr("n int 2..6\n"));
    EXPECT_THAT(inferred(tests, {}, {.has_validator = true}), HasSubstr("n int 1..6\n"));
}

TEST(Infer, TellsIndicesFromSmallValuesInALongList) {
    EXPECT_THAT(inferred({"90 2\n0 89\n7 3\n", "70 3\n60 5\n0 1\n5 0\n"}),
                HasSubstr("a int 2..90"));
    const auto list = [](size_t count) {
        std::string text = std::to_string(count) + "\n31";
        for (size_t i = 1; i < count; ++i) {
            text += i % 2 == 0 ? " 30" : " 35";
        }
        return text + "\n";
    };
    EXPECT_EQ(inferred({list(100), list(201)}), "n int 2..201\na[n] int 30..35\n");
}

TEST(Infer, TakesOnlyRoundBoundsFromHiddenTests) {
    const Inputs visible{"ab 5\n", "ba 8\n"};
    const Inputs hidden{"xyzzy 31337\n", "a -271\n"};
    EXPECT_EQ(inferred(visible, hidden), "a word 1..5 of ab; b int -200..30000\n");
    EXPECT_THAT(inferred(visible, hidden, {.must_admit_all = true}), HasSubstr("-300..40000"));
    EXPECT_EQ(inferred({}, hidden), "none");
    EXPECT_THAT(inferred({"2\nadd 1\npop\n"}, {"3\nadd 2\nsecret 1 1\npop\n"}),
                Not(HasSubstr("secret")));
}

}  // namespace
}  // namespace judge::input_format
