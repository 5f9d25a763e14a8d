#include "term/view.hpp"

#include <gtest/gtest.h>

#include "base/strings.hpp"
#include "engine/score.hpp"
#include "engine/stored_form.hpp"
#include "problem/course/group_scoring.hpp"
#include "report/html/result_html.hpp"
#include "report/json_report.hpp"
#include "report/terminal/result_view.hpp"
#include "term/test_view.hpp"

namespace judge::report {
namespace {

// The results below were made while nothing was hidden.
Problem problem_now(bool hides = true) {
    return {.groups = {{"open", 40}, {"closed", 60, hides}},
            .tests = {{"open/a", 0}, {"closed/SECRET", 1}, {"closed/SECRET2", 1}}};
}

Result for_student(const Result& result, const Problem& problem = problem_now()) {
    return term::view_for({term::Audience::kStudent, &problem}, explain::ExplainedResult{result})
        ->result;
}

Result result_with_hidden_group(Verdict verdict, size_t first_failure) {
    const Blob secret = Blob::of("SECRET\n");
    Result result{.problem = "x",
                  .verdict = verdict,
                  .message = "SECRET",
                  .evidence = engine::Evidence::of(secret, secret, secret, "SECRET")};
    result.groups = {{{"open", 40}, true, 40}, {{"closed", 60, /*hidden=*/false}}};
    result.tests = {{"open/a", 0, Verdict::kAC, "", 3ms, 3ms, kMiB, 1},
                    {"closed/SECRET", 1, Verdict::kAC, "", 777ms, 777ms, 777 * kMiB, 1},
                    {"closed/SECRET2", 1, Verdict::kAC, "", 777ms, 777ms, 777 * kMiB, 3}};
    result.tests[1].title = result.tests[2].title = "SECRET";
    result.evidence->args = {"SECRET"};
    result.evidence->panes.push_back({engine::Pane::Role::kCommand, secret});
    result.evidence->panes.push_back({engine::Pane::Role::kExpectedFile, secret, {}, "SECRET"});
    result.first_failure = first_failure;
    result.tests[first_failure].verdict = verdict;
    result.tests[first_failure].message = "SECRET";
    return result;
}

std::string every_view_of(const Result& result) {
    return dump_json(engine::stored_form(result)) + render_result({}, result, false) +
           dump_json(result_json(result, Locale::kEnglish)) +
           result_fragment(term::whole_view(result), {}, Locale::kEnglish);
}

TEST(Visibility, LeavesOnlyVerdictsAndScoresOfAHiddenGroup) {
    const Result result = for_student(result_with_hidden_group(Verdict::kWA, 2));
    const std::string shown = every_view_of(result);
    EXPECT_FALSE(contains(shown, "SECRET") || contains(shown, "777")) << shown;
    EXPECT_TRUE(contains(shown, "First failure: closed/#2\n  This test is hidden"));
    EXPECT_EQ(result.tests[2].verdict, Verdict::kWA);
    EXPECT_EQ(result.tests[0].cpu, 3ms);
    EXPECT_EQ(result.groups[0].score, 40);
}

TEST(Visibility, LosesTheCheckersWordsForTheStaffEvenOnAVisibleTest) {
    Result result = result_with_hidden_group(Verdict::kWA, 0);
    result.message = result.tests[0].message = say("checker.silent");
    result.tests[0].staff_message = "FOR STAFF";
    EXPECT_TRUE(contains(every_view_of(result), "FOR STAFF"));
    EXPECT_FALSE(contains(every_view_of(for_student(result)), "FOR STAFF"));
}

TEST(Visibility, KeepsAVisibleFailureUnlessItIsAFault) {
    const Result visible = for_student(result_with_hidden_group(Verdict::kWA, 0));
    EXPECT_TRUE(visible.evidence && visible.message == "SECRET");
    const Result fault = for_student(result_with_hidden_group(Verdict::kJE, 0));
    EXPECT_FALSE(fault.evidence || contains(every_view_of(fault), "SECRET"));
}

TEST(Visibility, GoesByTheProblemAsItIsNow) {
    Result result = result_with_hidden_group(Verdict::kWA, 2);
    result.groups[1].group.hidden = true;
    EXPECT_TRUE(contains(every_view_of(for_student(result, problem_now(false))), "closed/SECRET2"));

    // The test that failed has since been moved into the hidden group.
    Problem moved = problem_now();
    moved.tests[0] = {"closed/a", 1};
    const Result open_failure = result_with_hidden_group(Verdict::kWA, 0);
    EXPECT_FALSE(contains(every_view_of(for_student(open_failure, moved)), "SECRET"));
    EXPECT_FALSE(contains(every_view_of(term::view_for({term::Audience::kStudent, nullptr},
                                                       explain::ExplainedResult{open_failure})
                                            ->result),
                          "SECRET"));
    EXPECT_TRUE(contains(every_view_of(term::view_for({term::Audience::kStaff, &moved},
                                                      explain::ExplainedResult{open_failure})
                                           ->result),
                         "SECRET"));
}

TEST(Visibility, WithholdsAnExplanationThatCameFromAHiddenTest) {
    const Problem problem = problem_now();
    const auto seen = [&](const Explanation& explanation, size_t failure = 2) {
        const Result result = result_with_hidden_group(Verdict::kWA, failure);
        return dump_json(
            engine::stored_form(term::view_for({term::Audience::kStudent, &problem},
                                               explain::ExplainedResult{result, explanation})
                                    ->explanation));
    };
    const auto shrunk_from = [](const char* test) {
        return Explanation{
            explain::Counterexample{.message = "CLUE", .from_test = test}, "", {{"id", "CLUE"}}};
    };
    EXPECT_FALSE(contains(seen(shrunk_from("closed/SECRET")), "CLUE"));
    EXPECT_TRUE(contains(seen(shrunk_from("closed/SECRET")), "now hidden"));
    EXPECT_TRUE(contains(seen(shrunk_from("open/a")), "CLUE"));
    EXPECT_TRUE(contains(seen(shrunk_from("")), "CLUE"));
    const Explanation crash{.crash = explain::Crash{.message = "CLUE"}};
    EXPECT_FALSE(contains(seen(crash), "CLUE"));
    EXPECT_TRUE(contains(seen(crash, 0), "CLUE"));
    const Explanation line{.suspects = {{.kind = FaultKind::kIndex, .message = "CLUE"}}};
    EXPECT_FALSE(contains(seen(line), "CLUE"));
    EXPECT_TRUE(contains(seen(line, 0), "CLUE"));
    const Explanation no_line{.shortfall = explain::Shortfall::kCutShort};
    EXPECT_FALSE(contains(seen(no_line), "cut_short"));
    EXPECT_TRUE(contains(seen(no_line, 0), "cut_short"));
    EXPECT_TRUE(contains(seen({.growth = explain::Growth(),
                               .suspects = {{.kind = FaultKind::kSlow, .message = "CLUE"}}}),
                         "CLUE"));
}

TEST(Visibility, GivesStudentsWhatFeedbackAllowsNowAndStaffAll) {
    const Explanation whole{.counterexample = explain::Counterexample{.message = "EXAMPLE"},
                            .hints = {{"id", "HINT"}, {"trace-id", "CLUE"}},
                            .crash = explain::Crash{.message = "CRASH"},
                            .suspects = {{.message = "LINE", .edit = "EDIT"}},
                            .shortfall = explain::Shortfall::kCutShort};
    const auto seen = [&](term::Audience audience, problem::Feedback feedback) {
        Problem problem = problem_now();
        problem.feedback = feedback;
        const std::string all = dump_json(engine::stored_form(
            term::view_for(
                {audience, &problem},
                explain::ExplainedResult{result_with_hidden_group(Verdict::kWA, 0), whole})
                ->explanation));
        std::string parts;
        for (const std::string part :
             {"EXAMPLE", "HINT", "CLUE", "CRASH", "LINE", "EDIT", "cut_short", "turned off"}) {
            parts += contains(all, part) ? part + " " : "";
        }
        return parts;
    };
    for (const term::Audience student : {term::Audience::kStudent, term::Audience::kLocalStudent}) {
        EXPECT_EQ(seen(student, problem::Feedback::kLine),
                  "EXAMPLE HINT CLUE CRASH LINE cut_short ");
        EXPECT_EQ(seen(student, problem::Feedback::kExample), "EXAMPLE HINT ");
        EXPECT_EQ(seen(student, problem::Feedback::kVerdict), "turned off ");
    }
    EXPECT_EQ(seen(term::Audience::kStaff, problem::Feedback::kVerdict),
              "EXAMPLE HINT CLUE CRASH LINE EDIT cut_short ");
    EXPECT_EQ(
        term::view_for({term::Audience::kStudent, nullptr}, explain::ExplainedResult{{}, whole})
            ->explanation.suspects.at(0)
            .edit,
        "");
}

static_assert(!std::is_constructible_v<term::ResultView, explain::ExplainedResult> &&
              !std::is_default_constructible_v<term::ResultView>);

TEST(Visibility, GivesSamplesInFullAndOfTheRestVerdictsIfThatIsTheFeedback) {
    for (const std::string group : {"open", "sample"}) {
        Problem problem = problem_now();
        Result result = result_with_hidden_group(Verdict::kWA, 0);
        problem.groups[0].name = result.groups[0].group.name = group;
        problem.tests[0].name = result.tests[0].name = group + "/a";
        const Result by_assignment =
            term::view_for({term::Audience::kStudent, &problem, {problem::Feedback::kVerdict}},
                           explain::ExplainedResult{result})
                ->result;
        problem.feedback = problem::Feedback::kVerdict;
        for (const Result& seen : {by_assignment, for_student(result, problem)}) {
            EXPECT_EQ(seen.verdict, Verdict::kWA);
            EXPECT_EQ(contains(every_view_of(seen), "SECRET"), group == "sample");
        }
    }
}

// "second" requires "first". A fault on a hidden test leaves the stored result without scores.
TEST(Visibility, LetsNoRequirementTellOfAHeldResult) {
    Problem problem{.groups = {{"first", 10}, {.name = "second", .points = 30}, {"last", 60}},
                    .tests = {{"first/a", 0}, {"second/a", 1}, {"last/a", 2}}};
    const auto judged = [&](Verdict first, Verdict last) {
        problem.scoring = problem::scoring_by_groups(problem);
        Result result{
            .tests = {{"first/a", 0, first}, {"second/a", 1, Verdict::kAC}, {"last/a", 2, last}}};
        for (const problem::Group& group : problem.groups) {
            result.groups.push_back({group});
        }
        result.first_failure = last != Verdict::kAC ? 2 : 0;
        engine::add_up(problem, result);
        return result;
    };
    const auto held = [&](const Result& result) {
        return every_view_of(
            term::view_for({term::Audience::kStudent, &problem, {.holds_hidden = true}},
                           explain::ExplainedResult{result})
                ->result);
    };
    problem.groups[1].required = {"first"};
    problem.groups[2].hidden = true;
    EXPECT_EQ(held(judged(Verdict::kWA, Verdict::kJE)), held(judged(Verdict::kWA, Verdict::kWA)));

    // It required a group that has been hidden since.
    problem.groups[1].required = {"last"};
    problem.groups[2].hidden = false;
    const Result passed = judged(Verdict::kWA, Verdict::kAC);
    const Result failed = judged(Verdict::kWA, Verdict::kWA);
    problem.groups[1].required.clear();
    problem.groups[2].hidden = true;
    problem.scoring = problem::scoring_by_groups(problem);
    EXPECT_EQ(held(passed), held(failed));
}

TEST(Visibility, NeverGivesAStudentTheInteractorsAnswer) {
    Result result = result_with_hidden_group(Verdict::kWA, 0);
    result.evidence = engine::from_stored_form<engine::Evidence>(
        Json::parse(R"({"dialogue": true, "input": {"kept": "THE RANGE"},
                        "answer": {"kept": "THE NUMBER"}, "output": {}})"));
    EXPECT_TRUE(contains(every_view_of(for_student(result)), "THE RANGE"));
    EXPECT_FALSE(contains(every_view_of(for_student(result)), "THE NUMBER"));
}

}  // namespace
}  // namespace judge::report
