#include "report/html/result_html.hpp"

#include <gtest/gtest.h>

#include "base/strings.hpp"
#include "term/test_view.hpp"

namespace judge::report {
namespace {

class ResultPage : public testing::Test {
protected:
    using Role = engine::Pane::Role;

    bool says(std::string_view part) const {
        return contains(
            result_fragment(term::whole_view(result_, explanation_), {}, Locale::kEnglish), part);
    }

    Result result_{.verdict = Verdict::kWA,
                   .groups = {{.group = {"all", 100}}},
                   .tests = {{"all/1", 0, Verdict::kWA}, {"all/2", 0, Verdict::kAC}},
                   .first_failure = 0};
    Explanation explanation_;
};

TEST_F(ResultPage, SaysThatAGroupStopsOnlyIfOneDid) {
    EXPECT_FALSE(says("stops at"));
    result_.tests[1].verdict = Verdict::kSkip;
    EXPECT_TRUE(says("stops at"));
}

TEST_F(ResultPage, PutsTextFilesSideBySideAndBytesOneUnderTheOther) {
    for (const bool is_bytes : {false, true}) {
        result_.evidence =
            engine::Evidence{{{Role::kExpectedFile, Blob::of("00\n"), {}, "out", is_bytes},
                              {Role::kWrittenFile, Blob::of("01\n"), {}, "out", is_bytes}}};
        EXPECT_EQ(says(R"(class="wide")"), is_bytes);
        EXPECT_EQ(says(R"(class="half")"), !is_bytes);
    }
}

TEST_F(ResultPage, GivesTheReasonBeforeTheInput) {
    result_.message = "the reason";
    result_.evidence = engine::Evidence{{{Role::kInput, Blob::of("the rows\n")}}};
    const std::string page = result_fragment(term::whole_view(result_, {}), {}, Locale::kEnglish);
    EXPECT_TRUE(contains(page.substr(page.find("the reason")), "the rows"));
}

TEST_F(ResultPage, SaysHowARunThatIsNoTestCameFromOne) {
    explain::Counterexample& example = explanation_.counterexample.emplace(explain::Counterexample{
        .evidence = {{{Role::kCommand, Blob::of("./a 1")}}}, .from_test = "all/1"});
    EXPECT_TRUE(says("It comes from the test all/1."));
    example.is_inferred = true;
    EXPECT_TRUE(says("It was shrunk from the test all/1."));
    example.evidence.panes.push_back({Role::kInput, Blob::of("7\n")});
    EXPECT_TRUE(says("It was made by changing the test all/1."));
}

}  // namespace
}  // namespace judge::report
