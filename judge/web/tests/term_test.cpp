// Assignments, late work, people and marks, on the site.

#include "base/archive.hpp"
#include "report/html/html.hpp"
#include "term/times.hpp"
#include "web/tests/site.hpp"

namespace judge::web {
namespace {

class Term : public SiteTest {
protected:
    void earn(const Visitor& student, Verdict verdict) {
        submit_as(student);
        finish_next(result_of(verdict));
        while (const std::optional<store::Job> job = store->claim()) {
            store->finish(*job, Explanation{.hints = {{"hint", "A CLUE"}}},
                          problem::Feedback::kLine);
        }
    }

    HttpResponse hand_in(const std::string& source, const std::string& once = "") {
        return post(ann, "/problems/sum", {{"language", "c"}, {"source", source}, {"once", once}});
    }
};

TEST_F(Term, AnAssignmentIsSavedInTheCoursesFileOrNotAtAll) {
    folder.write("course.json", "\xEF\xBB\xBF{\"schema\": 1,\r\n \"encoding\": \"GBK\"}");
    EXPECT_TRUE(shows(assign({{"due", "soon"}, {"heading", "Kept"}}), 400, "value=\"Kept\""));
    EXPECT_EQ(assign({{"due", "2999-03-08T23:59"}, {"percent", "10"}, {"days", "3"}}).status, 303);
    EXPECT_EQ(Json::parse(folder.read("course.json")),
              Json::parse(R"({"schema": 1, "encoding": "GBK", "assignments": [{"id": "week",
        "problems": ["sum"], "due": "2999-03-08T23:59", "late": {"percent_per_day": 10, "days": 3}}]})"));
    EXPECT_TRUE(shows(assign({{"known", ""}}), 409, "already"));
    EXPECT_EQ(
        change(teacher, "/staff/course", {{"heading", "Algorithms"}, {"zone", "Asia/Shanghai"}})
            .status,
        303);
    EXPECT_TRUE(shows(get(ann, "/api/problems"), 200, "2999-03-08T15:59:59Z"));
    EXPECT_TRUE(shows(get(ann, "/"), 200, "Next:"));
}

TEST_F(Term, LateWorkLosesItsShareUntilAnExtensionGivesItBack) {
    assign({{"due", minute_in(-30h)}, {"percent", "10"}, {"days", "3"}});
    EXPECT_TRUE(shows(get(ann, "/"), 200, "it earns 80% of its score"));
    earn(ann, Verdict::kAC);
    earn(bob, Verdict::kAC);
    EXPECT_TRUE(shows(get(ann, "/"), 200, "100, less 20% for 2 days"));
    EXPECT_TRUE(shows(get(teacher, "/staff/people/1"), 200, "100, less 20% for 2 days"));
    EXPECT_TRUE(shows(get(ann, "/api/problems"), 200, R"("best_score":80)"));
    EXPECT_TRUE(shows(post(teacher, "/staff/extensions",
                           {{"subject", "week"}, {"section", "A"}, {"due", minute_in(-40h)}}),
                      400, "not after"));
    change(teacher, "/staff/extensions",
           {{"subject", "week"}, {"section", "A"}, {"due", minute_in(1h)}});
    EXPECT_TRUE(shows(get(teacher, "/staff/marks.csv"), 200,
                      "week,total\r\n,Maximum,,100,100\r\nann,Ann Example,A,100,100\r\nbob,Bob "
                      "Example,,80,80\r\n"));
    assign({{"due", minute_in(-30h)}});
    EXPECT_TRUE(shows(get(teacher, "/class"), 200, "–</span> <span class=\"verdict late\">"));
}

TEST_F(Term, AttemptsAreLimitedButNotUsedByCompileErrorsFaultsOrASecondClick) {
    assign({{"attempts", "2"}});
    earn(ann, Verdict::kCE);
    earn(ann, Verdict::kJE);
    EXPECT_EQ(header_of(hand_in("int a;", "form"), "Location"), "/submissions/3");
    EXPECT_EQ(header_of(hand_in("int a;", "form"), "Location"), "/submissions/3");
    EXPECT_EQ(header_of(hand_in("int b;", "form"), "Location"), "/submissions/4");
    EXPECT_TRUE(shows(hand_in("int c;"), 403, "int c;"));
    EXPECT_TRUE(shows(get(ann, "/api/problems"), 200, R"("attempts_left":0)"));
}

TEST_F(Term, WhileHiddenResultsAreHeldBackAPassAndAFailureLookTheSame) {
    assign({{"due", minute_in(1h)}, {"hold", "on"}});
    earn(ann, Verdict::kWA);
    for (const char* path : {"/", "/problems/sum", "/submissions", "/submissions/1",
                             "/api/problems", "/api/submissions", "/api/submissions/1"}) {
        const HttpResponse page = get(ann, path, {{"data", "1"}});
        EXPECT_EQ(page.status, 200);
        for (const char* sign : {"WA", "Wrong", "final", "CLUE"}) {
            EXPECT_FALSE(contains(page.body, sign)) << path << sign;
        }
    }
    earn(bob, Verdict::kAC);
    EXPECT_TRUE(shows(get(bob, "/api/problems"), 200, R"("best_score":40)"));
    EXPECT_TRUE(shows(get(bob, "/submissions/2"), 200, "40 / 40"));
    EXPECT_TRUE(shows(get(teacher, "/grades.csv"), 200, "Bob Example,100"));
    assign({{"due", minute_in(-1h)}, {"hold", "on"}});
    EXPECT_TRUE(shows(get(ann, "/submissions/1"), 200, "Wrong answer"));
}

TEST_F(Term, AnAssignmentLowersFeedback) {
    submit_as(ann);
    finish_next({.problem = "sum", .verdict = Verdict::kCE});
    store->finish(store->claim().value(), Explanation{.hints = {{"hint", "A CLUE"}}},
                  problem::Feedback::kLine);
    EXPECT_TRUE(shows(get(ann, "/submissions/1"), 200, "A CLUE"));
    assign({{"feedback", "verdict"}});
    EXPECT_FALSE(contains(get(ann, "/submissions/1").body, "A CLUE"));
}

TEST_F(Term, AnAssistantsMarksAndCommentsSurviveARejudgeAndAreLogged) {
    const Visitor assistant = assistant_of("A");
    earn(ann, Verdict::kWA);
    HttpRequest::Values form{
        {"once", "1"}, {"problem", "sum"}, {"kind", "adjust"}, {"points", "5"}};
    EXPECT_TRUE(shows(post(assistant, "/staff/people/1/override", form), 400, "Give a reason"));
    form["reason"] = "<b>neat";
    for (int click = 0; click < 2; ++click) {
        change(assistant, "/staff/people/1/override", form);
        post(assistant, "/staff/submissions/1/comments",
             {{"line", "1"}, {"source", "Name it better"}});
    }
    EXPECT_EQ(post(assistant, "/staff/submissions/1/comments",
                   {{"line", "2"}, {"source", "No such line"}})
                  .status,
              400);
    EXPECT_EQ(store->log_entries({}, 9).size(), 2);
    post(teacher, "/class/sum/rejudge");
    finish_next(result_of(Verdict::kAC));
    change(teacher, "/class/sum/rejudge/commit", {{"rejudge", "1"}});
    EXPECT_TRUE(shows(get(ann, "/"), 200, "100, plus 5 from the staff: &lt;b&gt;neat"));
    EXPECT_TRUE(shows(get(ann, "/submissions/1"), 200, "Name it better"));
    EXPECT_TRUE(shows(get(teacher, "/staff/log"), 200, "Assistant (taA)"));
    EXPECT_EQ(get(assistant, "/grades.csv").body,
              "\xEF\xBB\xBFlogin,name,sum,total\r\nann,Ann Example,105,105\r\n");
    change(teacher, "/staff/people/2/override",
           {{"problem", "sum"}, {"kind", "set"}, {"points", "70"}, {"reason", "on paper"}});
    EXPECT_TRUE(shows(get(bob, "/"), 200, "70 / 100"));
}

TEST_F(Term, PeopleAreRenamedMergedAndDeactivated) {
    earn(bob, Verdict::kAC);
    EXPECT_TRUE(shows(post(teacher, "/staff/people/1", {{"login", "BOB"}, {"active", "on"}}), 400,
                      "is taken"));
    change(teacher, "/staff/people/1", {{"login", "007"}, {"name", "Ann"}, {"active", "on"}});
    change(teacher, "/staff/people/2/merge", {{"into", "007"}});
    EXPECT_EQ(get(teacher, "/grades.csv").body,
              "\xEF\xBB\xBFlogin,name,sum,total\r\n007,Ann,100,100\r\n");
    EXPECT_EQ(get(bob, "/").status, 303);
    EXPECT_TRUE(shows(sign_in_as("bob", bob.password), 403, "no longer active"));
    EXPECT_EQ(sign_in_as("007", ann.password).status, 303);
    EXPECT_TRUE(shows(post(teacher, "/staff/people/3",
                           {{"login", "teacher"}, {"role", "student"}, {"active", "on"}}),
                      400, "must stay"));
    std::string sheet;
    walk_zip(Blob::of(get(teacher, "/staff/marks.xlsx").body), "marks", {},
             [&](ZipEntry& entry) { sheet += entry.text(kMiB); });
    EXPECT_TRUE(contains(sheet, "<t>007</t>"));
}

TEST_F(Term, StaffViewTheSiteAsAStudentAndCanChangeNothing) {
    earn(ann, Verdict::kWA);
    const auto as_ann = [&](const Visitor& visitor, const char* method, const char* path) {
        HttpRequest request =
            request_of(visitor, method, path, {{"source", "int a;"}, {"language", "c"}});
        request.cookies["judge_as"] = "1";
        return app.handle(request);
    };
    EXPECT_TRUE(shows(as_ann(teacher, "GET", "/submissions/1"), 200, "as Ann Example (ann) does"));
    EXPECT_FALSE(contains(as_ann(teacher, "GET", "/submissions/1").body, "SECRET"));
    EXPECT_EQ(as_ann(teacher, "POST", "/problems/sum").status, 403);
    EXPECT_EQ(as_ann(teacher, "POST", "/stop-viewing").status, 303);
    EXPECT_EQ(as_ann(bob, "GET", "/submissions/1").status, 404);
    EXPECT_EQ(as_ann(assistant_of("B"), "GET", "/submissions/1").status, 404);
}

TEST_F(Term, AGradebookIsFilledAndTheSourcesThatCountAreZipped) {
    submit_as(ann, "best.c");
    finish_next(result_of(Verdict::kAC));
    earn(ann, Verdict::kWA);
    HttpRequest request = request_of(teacher, "POST", "/staff/gradebook", {{"subject", "/sum"}});
    request.form["file"] = {
        "Student,ID,SIS Login ID,Section,Sum (7)\nPoints Possible,,,,10\n\"Example, A\",5,ann,A,\n",
        "canvas.csv"};
    EXPECT_TRUE(shows(app.handle(request), 200,
                      report::data_url("text/csv",
                                       "Student,ID,SIS Login ID,Section,Sum (7)\r\nPoints "
                                       "Possible,,,,10\r\n\"Example, A\",5,ann,A,10\r\n")));
    std::string names;
    walk_zip(Blob::of(get(teacher, "/class/sum/sources.zip").body), "sources", {},
             [&](ZipEntry& entry) { names += entry.name() + " "; });
    EXPECT_EQ(names, "ann/ ann/best.c ");
}

TEST_F(Term, SimilarWorkIsShownSideBySide) {
    submit_as(ann, "a.c",
              "int main() {\n int sum = 3;\n while (sum < 99) sum *= 7;\n return sum % 5;\n}");
    submit_as(bob, "b.c",
              "int main()\n{ /* mine */ int x = 3; while (x < 99) { x *= 7; }\n return x % 5; }");
    finish_next(result_of(Verdict::kAC));
    finish_next(result_of(Verdict::kAC));
    post(teacher, "/class/sum/similar");
    EXPECT_TRUE(shows(get(teacher, "/class/sum/similar", {{"pair", "1-2"}}), 200, "line marked"));
    EXPECT_TRUE(shows(get(teacher, "/class/sum/similar"), 200, R"(href="/submissions/2"><time)"));

    const auto compare_with = [&](const std::string& zip) {
        HttpRequest request = request_of(teacher, "POST", "/class/sum/similar");
        request.form["earlier"] = {zip, "2026.zip"};
        return app.handle(request);
    };
    EXPECT_EQ(compare_with(get(teacher, "/class/sum/sources.zip").body).status, 303);
    const HttpResponse years = get(teacher, "/class/sum/similar", {{"pair", "1-e0"}});
    EXPECT_TRUE(shows(years, 200, "ann (2026.zip): identical"));
    EXPECT_TRUE(shows(years, 200, "<details open>"));
    EXPECT_TRUE(shows(compare_with("no zip"), 400, "2026.zip cannot be read"));
}

TEST_F(Term, NextYearsCopyHasLaterDatesAndNoStudentsWork) {
    folder.write("course.json", R"({"schema": 1, "assignments": [
        {"id": "a", "problems": ["sum"], "due": "2027-03-08T23:59"}]})");
    folder.write("solutions/sum/ann.c", "int x;");
    std::map<std::string, std::string> files;
    walk_zip(Blob::of(post(teacher, "/staff/course/copy", {{"days", "364"}}).body), "copy", {},
             [&](ZipEntry& entry) { files[entry.name()] = entry.text(kMiB); });
    EXPECT_TRUE(contains(files.at("course/course.json"), "2028-03-06T23:59"));
    EXPECT_EQ(files.at("course/problems/sum/problem.json"),
              folder.read("problems/sum/problem.json"));
    EXPECT_FALSE(files.contains("course/solutions/sum/ann.c"));
    EXPECT_TRUE(shows(post(teacher, "/staff/course/copy", {{"days", "-1"}}), 400, "whole number"));
}

TEST_F(Term, TheStatusTellsOfJobsThatNoWorkerTakes) {
    hand_in("int a;");
    hand_in("int b;");
    EXPECT_TRUE(shows(get(ann, "/submissions/2"), 200, "behind about 1"));
    EXPECT_TRUE(shows(get(teacher, "/staff/status"), 200, "no worker takes. Language: c"));
    EXPECT_TRUE(
        shows(get(teacher, "/metrics"), 200, "judge_jobs{kind=\"verdict\",state=\"waiting\"} 2\n"));
    EXPECT_TRUE(shows(get(guest, "/healthz"), 200, "ok"));
}

}  // namespace
}  // namespace judge::web
