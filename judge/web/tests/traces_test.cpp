// "Step through", with the real tracer of Python.

#include "engine/stored_form.hpp"
#include "web/tests/site.hpp"
#include "worker/trace_job.hpp"

namespace judge::web {
namespace {

const std::string kSubtracting = "a, b = map(int, input().split())\ntotal = a - b\nprint(total)\n";

class StepThrough : public SiteTest {
protected:
    void work() {
        const store::Job job = store->claim().value();
        ASSERT_EQ(job.kind, store::Job::Kind::kRun);
        Revision& revision = *judging.revisions().current("sum");
        const std::string request = store->run(job.run).value().request;
        store->finish_run(
            job,
            worker::is_trace_request(request)
                ? worker::carry_out_trace(revision, request, {})
                : pack_json(engine::stored_form(worker::carry_out(
                      revision, engine::from_stored_form<worker::RunRequest>(unpack_json(request)),
                      {}))),
            1ms);
    }

    // These give an address.
    std::string done(const HttpResponse& sent) {
        EXPECT_EQ(sent.status, 303) << sent.body;
        work();
        return header_of(sent, "Location");
    }
    std::string run(HttpRequest::Values fields = {}) {
        fields.insert({{"language", "python"}, {"part", "news"}, {"source", kSubtracting}});
        return done(post(ann, "/problems/sum/runs", fields));
    }

    Json answer_at(const std::string& path, const Visitor& visitor) {
        return Json::parse(get(visitor, "/api" + path).body);
    }
    Json trace_at(const std::string& path) { return answer_at(path, ann).at("trace"); }

    void set_rules(const std::string& rules) {
        folder.write("course.json", R"({"schema": 1, "assignments": [{"id": "week",
            "problems": ["sum"], "due": "2999-01-01T08:00", )" +
                                        rules + "}]}");
    }

    // It fails the hidden test.
    void submit_explained(const std::string& from_test, const std::string& output = "2\n") {
        submit_as(ann, "mine.py", kSubtracting);
        finish_next(result_of(Verdict::kWA));
        const auto evidence =
            engine::Evidence::of(Blob::of("6 4\n"), Blob::of("10\n"), Blob::of(output));
        store->finish(
            store->claim().value(),
            Explanation{explain::Counterexample{.evidence = evidence, .from_test = from_test},
                        "",
                        {{"id", "Look here.", 1}}},
            problem::Feedback::kLine);
    }
};

TEST_F(StepThrough, EachTrialOfARunIsTracedOnTheCodeThatWasRun) {
    post(ann, "/problems/sum/tests", {{"input", "9 5\n"}});
    const std::string ran = run();
    EXPECT_TRUE(shows(get(ann, ran), 200, R"(name="trial" value="personal-1")"));
    post(ann, "/problems/sum/draft",
         {{"language", "python"},
          {"base", "0"},
          {"files", R"([{"name": "sum.py", "text": "pass"}])"}});

    const Json sample = trace_at(done(post(ann, ran + "/traces", {{"trial", "sample/01"}})));
    EXPECT_EQ(sample.at("test"), "sample/01");
    EXPECT_EQ(sample.at("steps").at(sample.at("first_wrong").at("step").get<size_t>()).at("line"),
              3);
    const std::string own = done(post(ann, ran + "/traces", {{"trial", "personal-1"}}));
    EXPECT_EQ(trace_at(own).at("output"), "4\n");
    EXPECT_EQ(trace_at(own).at("expected"), "14\n");
    EXPECT_TRUE(shows(get(ann, own), 200, "trace-player"));
    EXPECT_EQ(get(bob, own).status, 404);
    EXPECT_EQ(get(ann, replace_all(own, "traces", "runs")).status, 404);
    EXPECT_EQ(get(ann, replace_all(ran, "runs", "traces")).status, 404);
    for (const char* trial : {"final/SECRET", "personal-2", "own", ""}) {
        EXPECT_EQ(post(ann, ran + "/traces", {{"trial", trial}}).status, 400);
    }

    // It is held to the rules as they are when it is read.
    set_rules(R"("hold_hidden": true)");
    EXPECT_EQ(trace_at(own).at("output"), "4\n");
    for (const char* key : {"expected", "verdict", "first_wrong"}) {
        EXPECT_EQ(trace_at(own).at(key), nullptr) << key;
    }
    set_rules(R"("feedback": "verdict")");
    EXPECT_TRUE(shows(get(ann, own), 200, "turned off"));
    EXPECT_EQ(trace_at(own), nullptr);
    EXPECT_FALSE(contains(get(ann, ran).body, "Step through"));
    EXPECT_TRUE(shows(post(ann, ran + "/traces", {{"trial", "sample/01"}}), 400, "turned off"));
}

TEST_F(StepThrough, TracesUseTheTurnsOfRunsAndLeaveTheirRunInPlace) {
    const std::string ran = run();
    int taken = 0;
    while (taken < 100 && post(ann, ran + "/traces", {{"trial", "sample/01"}}).status == 303) {
        ++taken;
    }
    EXPECT_TRUE(taken >= 19 && taken < 100) << taken;
    EXPECT_TRUE(shows(get(ann, ran), 200, "Sample 1"));
    EXPECT_TRUE(shows(get(ann, "/traces/2"), 404, "no longer kept"));
}

TEST_F(StepThrough, AHintOpensTheCounterexampleAtItsStepThoughTheOutputWasCut) {
    submit_explained("", std::string(100'000, '\n'));
    EXPECT_TRUE(shows(get(ann, "/submissions/1"), 200, R"(name="step" value="2")"));
    EXPECT_EQ(header_of(post(ann, "/submissions/1/traces", {{"step", "2"}}), "Location"),
              "/traces/1?step=2");
    EXPECT_EQ(header_of(get(ann, "/traces/1", {{"step", "2"}}), "Refresh"),
              "0; url=/traces/1?wait=1&step=2");
    EXPECT_TRUE(get(ann, "/traces/1", {{"step", "2"}, {"wait", "1"}}).parking);
    work();
    EXPECT_EQ(header_of(get(ann, "/traces/1", {{"step", "2"}, {"wait", "1"}}), "Location"),
              "/traces/1#step=2");
    EXPECT_EQ(trace_at("/traces/1").at("input"), "6 4\n");
    EXPECT_EQ(trace_at("/traces/1").at("expected"), "10\n");
    EXPECT_EQ(trace_at("/traces/1").at("hints").at(0).at("message"), "Look here.");

    // Hidden tests went into the search for it.
    set_rules(R"("hold_hidden": true)");
    EXPECT_EQ(trace_at("/traces/1"), nullptr);
}

TEST_F(StepThrough, NobodyGetsAHiddenTestOrWhatWasMadeFromOne) {
    submit_explained("final/SECRET");
    for (const Visitor& visitor : {ann, teacher}) {
        EXPECT_EQ(post(visitor, "/submissions/1/traces", {{"test", "final/SECRET"}}).status, 400);
        const std::string traced = done(post(visitor, "/submissions/1/traces"));
        EXPECT_EQ(answer_at(traced, visitor).at("trace").at("input"), "1 2\n");
    }
    // The test was hidden while the job waited.
    const Json request = worker::stored_request(
        {{.submission = {{{"mine.py", kSubtracting}}}, .sample = "final/SECRET"}});
    EXPECT_THROW(
        worker::carry_out_trace(*judging.revisions().current("sum"), pack_json(request), {}),
        UserError);
}

TEST_F(StepThrough, TheApiTakesCodeAndAnInputAsForARun) {
    HttpRequest request = request_of(ann, "POST", "/api/problems/sum/traces");
    request.query = {{"name", "mine.py"}, {"input_bytes", "4"}};
    request.body = "8 0\n" + kSubtracting;
    EXPECT_TRUE(shows(app.handle(request), 201, R"("id":1)"));
    EXPECT_TRUE(get(ann, "/api/traces/1").parking);
    work();
    EXPECT_EQ(trace_at("/traces/1").at("verdict"), "AC");
    EXPECT_TRUE(contains(trace_at("/traces/1").at("steps").dump(), R"("changes":{"total":8})"));
}

}  // namespace
}  // namespace judge::web
