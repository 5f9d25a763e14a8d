// Run in a lab, and what a student is shown of its tests.

#include "engine/judge.hpp"
#include "engine/stored_form.hpp"
#include "explain/explain.hpp"
#include "problem/driven.hpp"
#include "web/tests/site.hpp"
#include "worker/runs.hpp"

namespace judge::web {
namespace {

const std::string kWrongTwice = "def twice(n):\n    return n * n\n";

class LabSite : public SiteTest {
protected:
    // It takes the place of the course's only problem.
    LabSite() {
        fs::remove_all(folder.path() / "testcases/sum");
        fs::remove(folder.path() / "solutions/sum/reference.c");
        fs::remove(folder.path() / "problems/sum/starter.cpp");
        folder.write("problems/sum/starter.py", "def twice(n):\n    pass\n");
        folder.write("solutions/sum/reference.py", "def twice(n):\n    return 2 * n\n");
        folder.write("problems/sum/driver/twice_test.py",
                     "from twice import twice\n"
                     "def test_eleven():\n    assert twice(11) == 22\n"
                     "def test_two():\n    assert twice(2) == 4\n"
                     "def test_SECRET():\n    assert twice(31337) == 62674\n");
        configure(/*hides_open=*/false, "line");
    }

    void configure(bool hides_open, const std::string& feedback) {
        Json settings = Json::parse(R"({
            "schema": 1, "title": "Twice", "time_limit_s": 1, "memory_limit_mib": 128,
            "submit": ["twice.py"], "unit_tests": "pytest",
            "groups": [{"name": "open", "points": 30, "tests": ["*eleven"]},
                       {"name": "easy", "points": 10, "tests": ["*two"]},
                       {"name": "final", "points": 60, "tests": ["*SECRET"], "hidden": true}]})");
        settings["groups"][0]["hidden"] = hides_open;
        settings["feedback"] = feedback;
        folder.write("problems/sum/problem.json", settings.dump());
        EXPECT_EQ(judging.revisions().reload("sum").english(), "");
    }

    // Gives the run's address.
    std::string run_wrong(const std::string& source = kWrongTwice) {
        const HttpResponse sent =
            post(ann, "/problems/sum/runs",
                 {{"language", "python"}, {"part", "news"}, {"source", source}});
        const store::Job job = store->claim().value();
        const auto request = engine::from_stored_form<worker::RunRequest>(
            unpack_json(store->run(job.run).value().request));
        store->finish_run(job,
                          pack_json(engine::stored_form(
                              worker::carry_out(*judging.revisions().current("sum"), request, {}))),
                          1ms);
        return header_of(sent, "Location");
    }

    HttpResponse run_by_api(const HttpRequest::Values& query) {
        HttpRequest request = request_of(ann, "POST", "/api/problems/sum/runs");
        request.query = query;
        request.query["name"] = "twice.py";
        request.body = kWrongTwice;
        return app.handle(request);
    }

    void expect_nothing_of(const std::string& path, std::initializer_list<const char*> secrets) {
        for (const std::string& body : {get(ann, path).body, get(ann, "/api" + path).body}) {
            for (const char* secret : secrets) {
                EXPECT_FALSE(contains(body, secret)) << secret << " is in " << body;
            }
        }
    }
};

TEST_F(LabSite, RunShowsTheVisibleTestsAndLaterNoMoreThanIsThenAllowed) {
    const HttpResponse page = get(ann, "/problems/sum");
    EXPECT_TRUE(shows(page, 200, "Run the visible tests"));
    EXPECT_FALSE(contains(page.body, R"(id="own")"));
    const std::string run = run_wrong();
    for (const char* part : {"Passed 1 of 2", "open/test_eleven", "twice(11) == 22", "121"}) {
        EXPECT_TRUE(shows(get(ann, run), 200, part));
    }
    EXPECT_TRUE(store->submissions({}).empty());
    expect_nothing_of(run, {"SECRET", "31337"});

    configure(/*hides_open=*/false, "verdict");
    EXPECT_TRUE(shows(get(ann, run), 200, "open/#1"));
    expect_nothing_of(run, {"eleven", "twice("});
    EXPECT_EQ(run_by_api({{"sample", "test_eleven"}}).status, 400);

    configure(/*hides_open=*/true, "line");
    EXPECT_TRUE(shows(get(ann, run), 200, "Passed 1 of 1"));
    expect_nothing_of(run, {"eleven", "twice(11)"});
}

TEST_F(LabSite, RunNamesTheLineOfACrashWhileItsTestIsVisible) {
    const std::string run = run_wrong("def twice(n):\n    return {2: 4}[n]\n");
    EXPECT_TRUE(shows(get(ann, run), 200, "&quot;line&quot;:2"));
    EXPECT_TRUE(shows(get(ann, "/api" + run), 200, "missing-key"));
    configure(/*hides_open=*/true, "line");
    expect_nothing_of(run, {"missing-key", "&quot;line&quot;:2"});
}

TEST_F(LabSite, TheApiRunsOnlyVisibleTestsAndNoInput) {
    EXPECT_EQ(Json::parse(get(ann, "/api/problems").body).at("problems").at(0).at("lab"), true);
    EXPECT_EQ(run_by_api({{"sample", "test_eleven"}}).status, 201);
    EXPECT_TRUE(shows(run_by_api({{"input_bytes", "0"}}), 400, "reads no input"));
    EXPECT_EQ(run_by_api({{"sample", "test_SECRET"}}).status, 400);
    EXPECT_FALSE(contains(run_by_api({{"sample", "test_SECRE"}}).body, "SECRET"));
}

TEST_F(LabSite, MistakesShowsAVisibleAssertionThoughAHiddenTestFailedFirst) {
    configure(/*hides_open=*/true, "line");
    const std::shared_ptr<Revision> revision = judging.revisions().current("sum");
    const std::string text = "def twice(n):\n    return n\n";
    submit_as(ann, "twice.py", text);
    finish_next(engine::judge_solution(
        *revision, problem::source_for(revision->problem(), {{{"twice.py", text}}},
                                       judging.engine().languages)));
    const HttpResponse page = get(teacher, "/class/sum");
    EXPECT_TRUE(shows(page, 200, "twice(2) == 4"));
    EXPECT_FALSE(contains(page.body, "twice(11)"));
}

TEST_F(LabSite, HidingAGroupHidesItsSourceValuesAndLineInWhatWasStored) {
    const std::shared_ptr<worker::ServedProblem> served = judging.revisions().served("sum");
    const std::string crashing = "def twice(n):\n    return {2: 4}[n]\n";
    for (const std::string& text : {kWrongTwice, crashing}) {
        const Source source = problem::source_for(
            served->revision.problem(), {{{"twice.py", text}}}, judging.engine().languages);
        const Result result = engine::judge_solution(served->revision, source);
        submit_as(ann, "twice.py", text);
        finish_next(result);
        store->finish(
            store->claim().value(),
            explain::explain(served->inputs, source, result, explain::Reader::kStudent, {}),
            problem::Feedback::kLine);
    }
    EXPECT_TRUE(shows(get(ann, "/submissions/1"), 200, "twice(11) == 22"));
    EXPECT_TRUE(shows(get(ann, "/api/submissions/2"), 200, "missing-key"));
    expect_nothing_of("/submissions/1", {"SECRET", "31337"});
    configure(/*hides_open=*/true, "line");
    for (const char* path : {"/submissions/1", "/submissions/2"}) {
        expect_nothing_of(path, {"eleven", "twice(11)", "KeyError", "missing-key", "on this line"});
    }
}

}  // namespace
}  // namespace judge::web
