#include <gtest/gtest.h>
#include <pugixml.hpp>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/ci/github.hpp"
#include "report/ci/junit.hpp"
#include "report/ci/workflow_guard.hpp"
#include "report/json_report.hpp"
#include "report/terminal/verification_view.hpp"

namespace judge::report {
namespace {

using Status = engine::SolutionCheck::Status;

engine::Verification one_solution(Status status, const std::string& name, const std::string& note) {
    return {.problems = {{.id = "sum", .tests_checked = 1}},
            .solutions = {{.problem = "sum",
                           .solution = {.path = "/repo/course/" + name, .name = name},
                           .status = status,
                           .note = note,
                           .result = {.verdict = Verdict::kWA}}},
            .solutions_in_all_shards = 2};
}

std::string hostile_bytes() {
    std::string bytes = "]]></failure>&\"\xef\xbf\xbe\xed\xa0\x80";
    for (int byte = 0; byte < 256; ++byte) {
        bytes += static_cast<char>(byte);
    }
    return bytes;
}

TEST(Tally, ASkippedSolutionFailsOnlyWhenStrict) {
    const engine::Verification verification = one_solution(Status::kSkipped, "a.py", "no Python");
    EXPECT_TRUE(tally_of(verification, false).ok());
    EXPECT_EQ(tally_of(verification, true).count(Finding::Kind::kFault), 1U);
}

TEST(Tally, AnEmptyShardIsFineButAnEmptyCourseIsNot) {
    EXPECT_TRUE(tally_of({.solutions_in_all_shards = 1}, false).ok());
    EXPECT_FALSE(tally_of({}, false).ok());
    EXPECT_TRUE(contains(junit_report({}, false, Locale::kEnglish), "<failure"));
}

TEST(Junit, HoldsAnyBytesAsText) {
    const std::string bytes = hostile_bytes();
    const std::string xml =
        junit_report(one_solution(Status::kSurprise, bytes, bytes), false, Locale::kEnglish);
    EXPECT_EQ(xml, printable(xml));  // the parser lets illegal characters pass
    EXPECT_FALSE(contains(xml, "&#"));
    pugi::xml_document document;
    ASSERT_TRUE(document.load_string(xml.c_str()));
    const pugi::xml_node suite = document.child("testsuites").child("testsuite");
    EXPECT_EQ(suite.attribute("tests").as_int(), 2);
    EXPECT_EQ(suite.attribute("failures").as_int(), 1);
    EXPECT_EQ(suite.last_child().attribute("name").value(), printable_line(bytes));
    EXPECT_EQ(suite.last_child().child_value("failure"), printable(bytes));
}

TEST(VerificationView, IsPrintableWhateverASolutionSays) {
    const engine::Verification verification =
        one_solution(Status::kSurprise, hostile_bytes(), hostile_bytes());
    const std::string shown = render_verification({}, verification, tally_of(verification, false));
    EXPECT_EQ(shown, printable(shown));
    EXPECT_TRUE(shown.ends_with("✗ 0 of 1 solutions as expected · not as declared: 1\n"));
}

TEST(JsonReport, PrintsWholeScoresAsIntegers) {
    EXPECT_EQ(number_json(100.0 / 7 * 7).dump(), "100");
    EXPECT_EQ(number_json(12.5).dump(), "12.5");
}

TEST(WorkflowGuard, DefusesBothFormsAndLeavesCodeAlone) {
    EXPECT_EQ(WorkflowGuard().defuse("::error::a\n \t::b\n\u3000::c\nx ###[d] std::sort\n"),
              ":\\x3aerror::a\n \t:\\x3ab\n\u3000:\\x3ac\nx ###\\x5bd] std::sort\n");
}

TEST(WorkflowGuard, SeesACommandThatIsSplitOverWrites) {
    WorkflowGuard guard;
    std::string sent;
    for (const char c : std::string_view("::a ##[b")) {
        sent += guard.defuse({&c, 1});
    }
    EXPECT_EQ(sent, ":\\x3aa ##\\x5bb");
}

TEST(GitHub, AnAnnotationIsOneEscapedLine) {
    const engine::Verification verification =
        one_solution(Status::kSurprise, "a,b:c.cpp", "100%0A\r\n::error::x ##[y]");
    EXPECT_EQ(github_annotations(tally_of(verification, false), "/repo", Locale::kEnglish),
              "::error file=course/a%2Cb%3Ac.cpp,title=a%2Cb%3Ac.cpp::"
              "100%250A\\x0d%0A:\\x3aerror::x ##\\x5by]\n");
}

TEST(GitHub, AnnotatesNoMoreThanIsShown) {
    const Tally tally{.findings = std::vector<Finding>(30, {.subject = "sum", .message = "bad"})};
    EXPECT_EQ(split_lines(github_annotations(tally, "/", Locale::kEnglish)).size(), 10U);
}

TEST(GitHub, TheSummaryKeepsASolutionsTextInCode) {
    const engine::Verification verification =
        one_solution(Status::kSurprise, "<b>|`.c", "```\n<img>");
    const std::string summary =
        github_summary(verification, tally_of(verification, false), Locale::kEnglish);
    EXPECT_TRUE(contains(summary, "| `<b>\\x7c\\x60.c` |")) << summary;
    EXPECT_TRUE(contains(summary, "``````\n```\n<img>\n``````\n")) << summary;
}

}  // namespace
}  // namespace judge::report
