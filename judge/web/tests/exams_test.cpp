#include <gtest/gtest.h>

#include "web/exam_clock.hpp"
#include "web/routes.hpp"
#include "web/tests/site.hpp"

namespace judge::web {
namespace {

class Exams : public SiteTest {
protected:
    Exams() {
        folder.write("problems/old/problem.json",
                     replace_all(folder.read("problems/sum/problem.json"), "Sum", "Lesson"));
        folder.write("testcases/old/sample/01.in", "1\n");
        folder.write("testcases/old/sample/01.ans", "1\n");
    }

    HttpResponse start(const Visitor& student, const std::string& code = "") {
        return post(student, "/exams/week/start", {{"code", code}});
    }

    void move_start(const Visitor& student, std::chrono::minutes earlier) {
        term::Sitting sitting = store->exam_records(student.user.id).sittings.at(0);
        sitting.started -= earlier;
        store->save_sitting(sitting);
    }

    std::int64_t minutes_left(const Visitor& student) {
        return (Json::parse(get(student, "/exams/week/time").body)
                    .at("left_ms")
                    .get<std::int64_t>() +
                30'000) /
               60'000;
    }

    void finish(const Visitor& student) {
        post(student, "/exams/week/finish");
        std::this_thread::sleep_for(2ms);
    }

    // As if its 60 minutes had just run out.
    void end_now(const Visitor& student) {
        term::Sitting sitting = store->exam_records(student.user.id).sittings.at(0);
        sitting.started = time_now() - 60min;
        store->save_sitting(sitting);
        std::this_thread::sleep_for(2ms);
    }

    std::string path_of_drafts() const {
        return "/staff/people/" + std::to_string(ann.user.id) + "/draft";
    }
    std::string drafts_shown() { return get(teacher, path_of_drafts(), {{"problem", "sum"}}).body; }

    void type(const Visitor& student, int version, const std::string& text,
              const std::string& language = "c") {
        EXPECT_EQ(post(student, "/problems/sum/draft",
                       {{"language", language},
                        {"base", std::to_string(version)},
                        {"files", Json::array({{{"name", "sum.c"}, {"text", text}}}).dump()}})
                      .status,
                  200);
    }

    std::string grades() { return get(teacher, "/grades.csv").body; }
};

TEST_F(Exams, TheClockStartsWithTheRightCodeAndOnlyOnce) {
    ASSERT_EQ(assign({{"minutes", "60"}, {"code", "Maple"}}).status, 303);
    EXPECT_FALSE(contains(folder.read("course.json"), "Maple") ||
                 contains(get(teacher, "/staff/log").body, "Maple"));
    EXPECT_TRUE(shows(start(ann, "oak"), 400, "not the access code"));
    EXPECT_EQ(get(ann, "/problems/sum").status, 404);
    EXPECT_EQ(start(ann, " maple").status, 303);
    move_start(ann, 20min);
    start(ann, "maple");
    EXPECT_EQ(minutes_left(ann), 40);
    EXPECT_TRUE(shows(get(ann, "/problems/sum"), 200, R"(id="clock")"));
    EXPECT_EQ(get(bob, "/problems/sum").status, 404);
    EXPECT_TRUE(
        shows(get(teacher, "/staff/exams/week"), 200, "Not started: 1. Sitting it now: 1."));
}

TEST_F(Exams, WhoeverMissedItSeesNothingUntilAnExtensionLetsThemStart) {
    assign({{"minutes", "60"}, {"due", minute_in(-1h)}});
    EXPECT_TRUE(shows(start(ann), 403, "has closed"));
    EXPECT_EQ(get(ann, "/problems/sum").status, 404);
    change(teacher, "/staff/extensions",
           {{"subject", "week"}, {"login", "ann"}, {"due", minute_in(5h)}});
    EXPECT_EQ(start(ann).status, 303);
    EXPECT_EQ(minutes_left(ann), 60);
}

TEST_F(Exams, ExtraTimeAddsUpAndBringsLateWorkIn) {
    assign({{"minutes", "60"}});
    start(ann);
    move_start(ann, 65min);
    submit_as(ann);
    finish_next(result_of(Verdict::kAC));
    EXPECT_TRUE(contains(grades(), "Ann Example,,,0"));
    const HttpResponse question =
        post(teacher, "/staff/exams/week", {{"minutes", "10"}, {"everyone", "yes"}});
    EXPECT_TRUE(shows(question, 200, "no mark to 100"));
    answer(teacher, question);
    change(teacher, "/staff/exams/week", {{"minutes", "15"}, {"section", "A"}});
    change(teacher, "/staff/exams/week", {{"minutes", "30"}, {"login", "bob"}});
    start(bob);
    EXPECT_EQ(minutes_left(ann), 20);
    EXPECT_EQ(minutes_left(bob), 100);
    EXPECT_TRUE(
        shows(post(teacher, "/staff/exams/week", {{"withdraw", "2"}}), 200, "end sooner for"));
}

TEST_F(Exams, HiddenResultsWaitForThoseWhoStillSit) {
    assign({{"minutes", "60"}, {"due", minute_in(5h)}, {"hold", "on"}});
    start(ann);
    submit_as(ann);
    finish_next(result_of(Verdict::kAC));
    post(ann, "/exams/week/finish");
    EXPECT_EQ(minutes_left(ann), 0);
    EXPECT_EQ(Json::parse(get(ann, "/api/submissions/1").body).at("score"), 40);
}

TEST_F(Exams, AnExclusiveOneShutsOutAllEarlierWorkOnEveryRoute) {
    store->add_submission({ann.user.id, "old", {{{"a.c", "int EARLIER;"}}}, time_now() - 1h});
    store->add_submission({ann.user.id, "sum", {{{"a.c", "int EARLIER;"}}}, time_now() - 1h});
    type(ann, 0, "int EARLIER;");
    assign({{"minutes", "60"}, {"exclusive", "on"}});
    start(ann);
    submit_as(ann);
    for (const Route& route : all_routes()) {
        for (const char* problem : {"old", "sum"}) {
            for (const char* id : {"1", "2", "3"}) {
                const std::string path = replace_all(
                    replace_all(route.pattern, "problems/*", std::string("problems/") + problem),
                    "*", id);
                for (const HttpRequest::Values& query :
                     {HttpRequest::Values(), {{"from", id}, {"since", "2"}, {"start", "aside"}}}) {
                    const std::string body =
                        route.method == "GET" ? get(ann, path, query).body : "";
                    EXPECT_FALSE(contains(body, "EARLIER") || contains(body, "Lesson")) << path;
                }
            }
        }
    }
    EXPECT_EQ(post(ann, "/problems/old", {{"language", "c"}, {"source", "int x;"}}).status, 404);
    EXPECT_TRUE(shows(get(ann, "/api/problems"), 403, "only the browser"));
    finish(ann);
    EXPECT_TRUE(shows(get(ann, "/problems/sum"), 200, "EARLIER"));
    EXPECT_TRUE(shows(get(ann, "/api/problems"), 200, "Lesson"));
}

TEST_F(Exams, AnExclusiveOneHasOneSession) {
    assign({{"minutes", "60"}, {"exclusive", "on"}});
    const Visitor at_home{.session = "signed in before"};
    store->add_credential(
        {store::Credential::Kind::kSession, hash_of(at_home.session), ann.user.id});
    start(ann);
    EXPECT_EQ(get(at_home, "/problems/sum").status, 303);
    EXPECT_EQ(get(ann, "/problems/sum").status, 200);
    const Visitor again{.session =
                            text_between(header_of(sign_in_as("ann", ann.password), "Set-Cookie"),
                                         "judge_session=", ';')};
    EXPECT_EQ(get(again, "/problems/sum").status, 200);
    EXPECT_EQ(get(ann, "/problems/sum").status, 303);
    EXPECT_TRUE(shows(get(teacher, "/staff/exams/week"), 200,
                      "signed in again during week, from 10.0.0.1"));
}

TEST_F(Exams, EachLanguagesDraftAtTheEndOutlastsPracticeAndIsFlaggedUntilItIsDecided) {
    assign({{"minutes", "60"}});
    start(ann);
    type(ann, 0, "int main(void) { return 0; }  // in time");
    type(ann, 0, "# a stray key", "python");
    finish(ann);
    type(ann, 1, "int main(void) { return 0; }  // afterwards");
    EXPECT_TRUE(contains(drafts_shown(), "// in time") && contains(drafts_shown(), "a stray key"));
    EXPECT_TRUE(contains(grades(), "total,draft\r\nann,Ann Example,,,,sum"));
    for (int click = 0; click < 2; ++click) {
        EXPECT_EQ(change(teacher, path_of_drafts(), {{"problem", "sum"}, {"language", "c"}}).status,
                  303);
    }
    ASSERT_EQ(store->submissions({}).size(), 1U);
    finish_next(result_of(Verdict::kWA));
    change(teacher, "/staff/exams/week/drafts", {{"leave", "yes"}});
    EXPECT_TRUE(contains(grades(), "Ann Example,,40,40\r\n"));
}

TEST_F(Exams, TheDraftIsThatOfTheEndWhichHoldsNow) {
    assign({{"minutes", "60"}});
    start(ann);
    type(ann, 0, "first");
    end_now(ann);
    type(ann, 1, "while waiting");
    change(teacher, "/staff/exams/week", {{"minutes", "10"}, {"everyone", "yes"}});
    const term::Sitting reopened = store->exam_records().sittings.at(0);
    finish(ann);
    type(ann, 2, "practice");
    EXPECT_TRUE(contains(drafts_shown(), "while waiting"));
    store->save_sitting(reopened);
    type(ann, 3, "in the extra time");
    change(teacher, "/staff/exams/week", {{"withdraw", "1"}});
    EXPECT_TRUE(contains(drafts_shown(), "first"));
}

TEST_F(Exams, WhereTheLastCountsNoDraftReplacesLaterWork) {
    assign({{"minutes", "60"}, {"counts", "last"}});
    start(ann);
    type(ann, 0, "an early try");
    submit_as(ann);
    finish(ann);
    EXPECT_FALSE(contains(drafts_shown(), "an early try"));
}

TEST_F(Exams, WorkSentWhileTheClockStoodCountsOnlyIfStaffSaySo) {
    assign({{"minutes", "60"}, {"exclusive", "on"}});
    start(ann);
    finish(ann);
    post(ann, "/problems/sum", {{"language", "c"}, {"source", "int main(void) {}"}});
    finish_next(result_of(Verdict::kAC));
    const HttpResponse question =
        post(teacher, "/staff/exams/week", {{"reopen", std::to_string(ann.user.id)}});
    EXPECT_TRUE(shows(question, 200, "Count that work too"));
    answer(teacher, question);
    EXPECT_TRUE(contains(grades(), "Ann Example,,,0"));
}

TEST_F(Exams, WhereTheLastCountsTheMarkThatADraftWouldReplaceIsNamed) {
    assign({{"minutes", "60"}, {"counts", "last"}});
    start(ann);
    submit_as(ann);
    finish_next(result_of(Verdict::kAC));
    std::this_thread::sleep_for(2ms);
    type(ann, 0, "int main(void) { return 0; }");
    finish(ann);
    EXPECT_TRUE(shows(post(teacher, "/staff/exams/week/drafts"), 200, "(ann) has 100 on sum"));
}

TEST_F(Exams, AMergeKeepsWorkThatWasInTimeInEitherSitting) {
    assign({{"minutes", "60"}});
    start(bob);
    finish(bob);
    start(ann);
    submit_as(ann);
    finish_next(result_of(Verdict::kAC));
    change(teacher, "/staff/people/" + std::to_string(bob.user.id) + "/merge", {{"into", "ann"}});
    EXPECT_FALSE(store->user(bob.user.id).value().is_active);
    EXPECT_TRUE(contains(grades(), "Ann Example,,100,100")) << grades();
    EXPECT_EQ(minutes_left(ann), 60);
}

TEST_F(Exams, ARestartCostsNobodyTime) {
    assign({{"minutes", "60"}});
    start(ann);
    start(bob);
    move_start(ann, 70min);
    move_start(bob, 100min);
    store->put("passing/exam_time",
               std::to_string((time_now() - 25min).time_since_epoch().count()));
    App restarted(*store, judging);
    restarted.keep_time();
    EXPECT_EQ(minutes_left(ann), 15);
    EXPECT_EQ(minutes_left(bob), 0);
    EXPECT_TRUE(shows(get(teacher, "/"), 200, "clocks stood still"));
}

TEST_F(Exams, AFormThatCouldNotWorkIsRefused) {
    EXPECT_TRUE(shows(assign({{"code", "maple"}}), 400, "Only an exam"));
    EXPECT_TRUE(shows(assign({{"exclusive", "on"}}), 400, "never end"));
    EXPECT_TRUE(shows(assign({{"minutes", "5"}, {"days", "2"}}), 400, "no late days"));
    assign({{"minutes", "5"}});
    EXPECT_TRUE(shows(post(teacher, "/staff/assignment", assignment_form({})), 200,
                      "kept_form"));  // it opens
}

}  // namespace
}  // namespace judge::web
