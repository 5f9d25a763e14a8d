// A problem changes under a running course.

#include "store/database.hpp"
#include "tests/support/process.hpp"
#include "web/tests/site.hpp"

namespace judge::web {
namespace {

class Changes : public SiteTest {
protected:
    Changes() {
        submit_as(ann);
        finish_next(result_of(Verdict::kAC));
    }

    void edit_manifest(const std::string& from, const std::string& to) {
        const char* file = "problems/sum/problem.json";
        folder.write(file, replace_all(folder.read(file), from, to));
    }

    HttpResponse reload() { return change(teacher, "/class/sum/reload"); }
    std::string sheet() { return get(teacher, "/grades.csv").body.substr(kByteOrderMark.size()); }

    HttpRequest::Values preview() {
        post(teacher, "/class/sum/rejudge");
        return {{"rejudge", std::to_string(store->rejudge_of("sum").value().id)}};
    }
};

TEST_F(Changes, AStaleMarkIsFlaggedEverywhereAndCountsUntilARejudge) {
    folder.write("testcases/sum/final/SECRET.in", "69 8\n");
    EXPECT_TRUE(shows(get(teacher, "/class"), 200, "/class/sum/reload"));
    EXPECT_TRUE(shows(get(ann, "/api/submissions/1"), 200, R"("stale":false)"));
    EXPECT_EQ(judging.revisions().current("sum")->tests().load(1).input.text(), "70 7\n");

    EXPECT_EQ(reload().status, 303);
    EXPECT_TRUE(shows(get(teacher, "/class"), 200, R"(href="/class/sum/rejudge")"));
    EXPECT_TRUE(shows(get(ann, "/api/submissions"), 200, R"("stale":true)"));
    EXPECT_TRUE(shows(get(ann, "/submissions/1"), 200, "has changed since"));
    EXPECT_EQ(
        sheet(),
        "login,name,sum,total,stale\r\nann,Ann Example,100,100,sum\r\nbob,Bob Example,,0,\r\n");

    const HttpRequest::Values staged = preview();
    finish_next(result_of(Verdict::kWA));
    EXPECT_EQ(change(teacher, "/class/sum/rejudge/commit", staged).status, 303);
    EXPECT_TRUE(sheet().starts_with("login,name,sum,total\r\nann,Ann Example,40,40\r\n"));
    EXPECT_TRUE(shows(get(ann, "/api/submissions/1"), 200, R"("state":"explaining")"));
}

TEST_F(Changes, AnOutdatedPreviewIsRefusedAndMadeAgain) {
    const HttpRequest::Values staged = preview();
    finish_next(result_of(Verdict::kWA));
    edit_manifest("\"points\": 60", "\"points\": 50");
    EXPECT_TRUE(shows(post(teacher, "/class/sum/rejudge/commit", staged), 409, "Press Reload"));
    reload();
    EXPECT_TRUE(shows(post(teacher, "/class/sum/rejudge/commit", staged), 409, "a new one"));
    EXPECT_EQ(store->rejudge_of("sum").value().left, 1);
    EXPECT_TRUE(contains(sheet(), "Ann Example,100"));
}

TEST_F(Changes, ARejudgeOfNothingButFaultsSaysThatNothingChangedAndWhy) {
    const HttpRequest::Values staged = preview();
    finish_next({.message = "the checker crashed"});
    EXPECT_EQ(header_of(post(teacher, "/class/sum/rejudge/commit", staged), "Location"),
              "/class/sum/rejudge?done=unchanged");
    const HttpResponse page = get(teacher, "/class/sum/rejudge", {{"done", "unchanged"}});
    EXPECT_TRUE(shows(page, 200, "Nothing changed"));
    EXPECT_TRUE(shows(page, 200, "the checker crashed"));
}

TEST_F(Changes, HidingAGroupHidesWhatWasShownOfItAndMakesNothingStale) {
    edit_manifest("\"hidden\": true", "\"hidden\": false");
    reload();
    submit_as(bob);
    finish_next(result_of(Verdict::kWA));
    store->finish(store->claim().value(),
                  Explanation{explain::Counterexample{
                      .evidence = engine::Evidence::of(Blob::of("70 7\n"), {}, {}),
                      .from_test = "final/SECRET"}},
                  problem::Feedback::kLine);
    EXPECT_TRUE(shows(get(bob, "/submissions/2"), 200, "final/SECRET"));

    edit_manifest("\"hidden\": false", "\"hidden\": true");
    reload();
    for (const char* path : {"/submissions/2", "/api/submissions/2"}) {
        const std::string body = get(bob, path, {{"data", "1"}}).body;
        EXPECT_FALSE(contains(body, "SECRET") || contains(body, "70 7")) << body;
    }
    EXPECT_FALSE(contains(sheet(), "stale"));
}

TEST_F(Changes, TheLastGoodRevisionServesEvenAfterARestart) {
    edit_manifest("\"schema\"", "schema");
    EXPECT_TRUE(shows(reload(), 409, "broken: problems/sum/problem.json"));
    for (const char* path : {"/", "/class", "/class/sum"}) {
        EXPECT_TRUE(shows(get(teacher, path), 200, "last good revision"));
    }
    EXPECT_TRUE(shows(get(ann, "/problems/sum"), 200, "Sum"));
    EXPECT_FALSE(contains(get(ann, "/").body, "problem.json"));

    worker::Revisions restarted(judging.engine(), &judging.course(), judging.snapshots());
    EXPECT_EQ(restarted.current("sum")->problem().max_score(), 100);
    EXPECT_FALSE(restarted.status("sum").fault.empty());
}

TEST_F(Changes, AProblemThatHasLostItsTestsIsBroken) {
    fs::rename(folder.path() / "testcases/sum", folder.path() / "testcases/add");
    EXPECT_TRUE(shows(reload(), 409, "no tests"));
    EXPECT_TRUE(shows(get(teacher, "/class"), 200, "last good revision"));
    EXPECT_FALSE(contains(sheet(), "stale"));
}

TEST_F(Changes, ARevisionInUseOutlivesAReloadAndThenGoes) {
    std::shared_ptr<Revision> old = judging.revisions().current("sum");
    folder.write("testcases/sum/sample/01.in", "2 2\n");
    folder.write("testcases/sum/sample/01.ans", "4\n");
    reload();
    EXPECT_EQ(old->tests().load(0).answer.text(), "3\n");
    EXPECT_EQ(judging.revisions().current("sum")->tests().load(0).answer.text(), "4\n");
    old.reset();
    EXPECT_EQ(list_folder(judging.snapshots() / "sum").size(), 1);
}

TEST_F(Changes, TheMarksOfAMissingProblemStayAndCanBeMoved) {
    for (const char* part : {"problems", "solutions", "testcases"}) {
        fs::rename(folder.path() / part / "sum", folder.path() / part / "add");
    }
    EXPECT_TRUE(sheet().starts_with(
        "login,name,add,sum,total,missing\r\nann,Ann Example,,100,100,sum\r\n"));
    EXPECT_TRUE(shows(get(teacher, "/class"), 200, "sum is missing"));
    EXPECT_TRUE(shows(get(teacher, "/class/sum"), 200, R"(<option value="add">)"));
    EXPECT_FALSE(contains(get(ann, "/api/submissions/1").body, "SECRET"));
    EXPECT_EQ(post(teacher, "/class/sum/move", {{"to", "nothing"}}).status, 409);
    EXPECT_EQ(post(teacher, "/class/add/move", {{"to", "add"}}).status, 409);
    EXPECT_EQ(change(teacher, "/class/sum/move", {{"to", "add"}}).status, 303);
    EXPECT_TRUE(sheet().starts_with("login,name,add,total\r\nann,Ann Example,100,100\r\n"));
}

TEST_F(Changes, ADamagedResultIsNamedAndCanBeJudgedAgain) {
    store::connect_test_database(folder.path() / "judge.db")
        ->run("UPDATE results SET data = ?", store::RawBytes{"\xA1"});
    for (const char* path : {"/submissions/1", "/api/submissions/1"}) {
        EXPECT_TRUE(shows(get(teacher, path), 200, "submission 1 is damaged"));
    }
    EXPECT_TRUE(shows(get(teacher, "/class/sum"), 200, "Damaged result"));
    EXPECT_TRUE(contains(sheet(), "Ann Example,100"));
    EXPECT_EQ(post(teacher, "/class/submissions/1/retry").status, 303);
    finish_next(result_of(Verdict::kAC));
    post(teacher, "/class/sum/rejudge/commit", {{"rejudge", "1"}});
    EXPECT_TRUE(shows(get(ann, "/submissions/1"), 200, "Accepted"));
}

TEST_F(Changes, AVerdictThatDisagreesWithItsResultIsDamage) {
    store::connect_test_database(folder.path() / "judge.db")
        ->run("UPDATE submissions SET verdict = 'ZZ'");
    EXPECT_TRUE(shows(get(teacher, "/submissions/1"), 200, "submission 1 is damaged"));
}

TEST_F(Changes, AJobThatKeepsKillingTheServerEndsAsAFault) {
    const fs::path file = folder.path() / "other.db";
    std::unique_ptr<Store> other = store::open_sqlite_store(file);
    const Id user = other->save_users({{.login = "cy"}}).front().id;
    const Id id = other->add_submission({user, "sum", {{{"a.c", "int x;"}}}, time_now()});
    for (int deaths = 0; deaths < 5; ++deaths) {
        ASSERT_TRUE(other->claim());
        other.reset();
        other = store::open_sqlite_store(file);
    }
    const auto workers = worker::start_judging(*other, judging.engine(), &judging.course(),
                                               folder.path() / "copies", {});
    ASSERT_TRUE(tests::eventually([&] { return other->result(id).has_value(); }));
    EXPECT_EQ(other->result(id).value().result.message, say("serve.kills", 5));
}

}  // namespace
}  // namespace judge::web
