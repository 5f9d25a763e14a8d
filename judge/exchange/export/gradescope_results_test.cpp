#include "exchange/export/gradescope_results.hpp"

#include <gmock/gmock.h>

namespace judge::exchange {
namespace {

using testing::HasSubstr;
using testing::Not;

class GradescopeResults : public testing::Test {
protected:
    Json graded() const {
        return graded_results(problem_, {result_, explanation_}, files_, Locale::kEnglish);
    }
    std::string output() const { return graded().at("output"); }

    Problem problem_{.groups = {{"open", 40}, {"closed", 60, true}},
                     .tests = {{"open/1", 0}, {"closed/tricky", 1}}};
    Result result_{
        .source_name = "mine.c",
        .verdict = Verdict::kWA,
        .message = "expected 1234",
        .score = 40,
        .max_score = 100,
        .groups = {{problem_.groups[0], true, 40}, {problem_.groups[1], false, 0}},
        .tests = {{"open/1", 0, Verdict::kAC}, {"closed/tricky", 1, Verdict::kWA, "expected 1234"}},
        .first_failure = 1};
    Explanation explanation_;
    std::vector<intake::ShownFile> files_{{"mine.c", "int a;\nif (a < 3)\n"}};
};

TEST_F(GradescopeResults, HaveARowForEachGroupAndOnlyTheScoreOfAHiddenOne) {
    const Json results = graded();
    EXPECT_EQ(results.at("score"), 40);
    EXPECT_EQ(results.at("extra_data").at("graded"), true);
    ASSERT_EQ(results.at("tests").size(), 2);
    EXPECT_EQ(results["tests"][0].at("status"), "passed");
    EXPECT_EQ(results["tests"][1].at("status"), "failed");
    EXPECT_EQ(results["tests"][1].at("max_score"), 60);
    EXPECT_THAT(results.dump(), Not(testing::ContainsRegex("tricky|1234")));
}

TEST_F(GradescopeResults, TellWhatFailedInAnOpenGroup) {
    problem_.groups[1].hidden = false;
    EXPECT_THAT(graded()["tests"][1].at("output").get<std::string>(), HasSubstr("expected 1234"));
}

TEST_F(GradescopeResults, ExplainAnOpenFailureAsFarAsFeedbackAllowsAndKeepTheEdit) {
    explanation_ = {
        .counterexample = explain::Counterexample{.message = "EXAMPLE"},
        .suspects = {{"mine.c", 2, FaultKind::kComparison, "if (a < 3)", "Look.", "a <= 3"}}};
    EXPECT_THAT(output(), Not(testing::ContainsRegex("EXAMPLE|Look")));
    problem_.groups[1].hidden = false;
    EXPECT_THAT(output(), HasSubstr("    1 │ int a;\n  > 2 │ if (a < 3)\n  Look.\n"));
    EXPECT_THAT(graded().dump(), Not(HasSubstr("a <= 3")));
    problem_.feedback = problem::Feedback::kExample;
    EXPECT_THAT(output(), testing::AllOf(HasSubstr("EXAMPLE"), Not(HasSubstr("Look"))));
    problem_.feedback = problem::Feedback::kVerdict;
    EXPECT_THAT(output(), Not(HasSubstr("EXAMPLE")));
}

TEST_F(GradescopeResults, ShowTheCompilersWordsAsPlainText) {
    result_ = {.verdict = Verdict::kCE, .diagnostics = "error: vector<int> is unknown\n"};
    EXPECT_THAT(graded().at("output").get<std::string>(), HasSubstr("vector<int>"));
    EXPECT_EQ(graded().at("output_format"), "text");
}

TEST_F(GradescopeResults, GiveNoMarkForAFaultAndKeepItForStaff) {
    result_.verdict = Verdict::kJE;
    const Json results = graded();
    EXPECT_EQ(results.at("extra_data").at("graded"), false);
    EXPECT_THAT(results.at("output").get<std::string>(), Not(HasSubstr("1234")));
    EXPECT_EQ(results["tests"][0].at("visibility"), "hidden");
    EXPECT_THAT(results["tests"][0].at("output").get<std::string>(), HasSubstr("1234"));
}

TEST_F(GradescopeResults, TellAStudentWhyAnUploadIsRefused) {
    const Json results = refused_results("two programs", Locale::kEnglish);
    EXPECT_EQ(results.at("extra_data").at("graded"), false);
    EXPECT_THAT(results.at("output").get<std::string>(), HasSubstr("two programs"));
}

}  // namespace
}  // namespace judge::exchange
