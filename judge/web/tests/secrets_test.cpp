// What a student gets does not depend on what they may not see.

#include <random>
#include <regex>

#include "engine/schedule.hpp"
#include "engine/score.hpp"
#include "term/times.hpp"
#include "web/exam_clock.hpp"
#include "web/tests/site.hpp"

namespace judge::web {
namespace {

// A site with a course that is drawn from two seeds: one for all that a student may see, and one
// for the rest. The judging is the engine's, on verdicts that are drawn too.
class DrawnSite : public SiteTest {
public:
    DrawnSite(unsigned shared_seed, unsigned secret_seed)
        : shared_(shared_seed), secret_(secret_seed), is_held_(shared_seed % 4 != 0) {
        store->put("secret", "of both sites");
        write_problems();
    }
    void TestBody() override {}

    // Every answer that a student gets, from before a submission's verdict to after its
    // explanation.
    std::vector<std::string> transcript() {
        for (int round = 0; round < 2; ++round) {
            store->add_submission({ann.user.id, "sum", {{{"a.c", "int x;"}}}, time_now(), "c"});
            const Result result = draw_result();
            show_progress(result);
            visit("GET", Access::kSignedIn);
            judging.live = {.version = judging.live.version + result.tests.size()};
            finish_next(result);
            visit("GET", Access::kSignedIn);
            explain_all(result);
            mark_in_private();
        }
        add_hidden_test();
        visit("GET", Access::kInstructor);
        visit("POST", Access::kInstructor);
        return lines_;
    }

private:
    static unsigned draw(std::mt19937& random, unsigned count) {
        return static_cast<unsigned>(random() % count);
    }
    // Without a hold, a student sees how many hidden tests there are, and their verdicts.
    std::mt19937& hidden_verdicts() { return is_held_ ? secret_ : shared_; }

    void write_test(const std::string& name, unsigned number) {
        folder.write("testcases/" + name + ".in", std::to_string(number) + " 0\n");
        folder.write("testcases/" + name + ".ans", std::to_string(number) + "\n");
    }

    void write_problems() {
        fs::remove_all(folder.path() / "solutions");  // so that a reload runs nothing
        Json manifest = Json::parse(folder.read("problems/sum/problem.json"));
        const Json open{{"name", "open"},
                        {"points", 30},
                        {"scoring", draw(shared_, 2) == 0 ? "all" : "each"},
                        {"requires", {"sample"}}};
        manifest["groups"][1]["requires"] = {"open"};
        manifest["rubric"] = {{{"id", "style"}, {"points", 10}}};
        folder.write("testcases/sum/open/0.files/given.txt", "for all to see");
        manifest["groups"].insert(manifest["groups"].begin() + 1 + draw(shared_, 2), open);
        folder.write("problems/sum/problem.json", manifest.dump());
        for (unsigned test = 0; test < 3; ++test) {
            write_test("sum/open/" + std::to_string(test), draw(shared_, 1000));
        }
        for (unsigned test = draw(hidden_verdicts(), 4); test > 0; --test) {
            const std::string name = "sum/final/" + std::to_string(secret_());
            const std::string word = std::to_string(secret_());
            write_test(name, draw(secret_, 1000));
            folder.write(
                "testcases/" + name + ".json",
                Json{{"args", {word}}, {"title", word}, {"status", draw(secret_, 3)}}.dump());
            folder.write(fs::path("testcases/" + name + ".expected") / word, word);
        }
        const std::array feedback{"line", "example", "verdict"};
        Json assignments{{{"id", "week"},
                          {"problems", {"sum"}},
                          {"due", "2999-01-01T08:00"},
                          {"attempts", 2 + draw(shared_, 2)},
                          {"hold_hidden", is_held_},
                          {"feedback", feedback.at(draw(shared_, 3))}}};
        if (!is_held_ && draw(shared_, 2) == 0) {
            assignments = Json::array();
        }
        // The exam is a draft, or is not open yet, or is not there.
        if (const unsigned kind = draw(secret_, 3); kind != 0) {
            manifest["title"] = std::to_string(secret_());
            manifest["draft"] = kind == 1;
            folder.write("problems/exam/problem.json", manifest.dump());
            for (const std::string group : {"sample", "open", "final"}) {
                write_test("exam/" + group + "/1", draw(secret_, 1000));
            }
            if (kind == 2) {
                assignments.push_back(
                    {{"id", "exam"}, {"problems", {"exam"}}, {"opens", "2998-01-01T08:00"}});
            }
        }
        // Of a quiz that they have not started, they know only that it is there.
        manifest["title"] = std::to_string(secret_());
        manifest["draft"] = false;
        folder.write("problems/quiz/problem.json", manifest.dump());
        for (const std::string group : {"sample", "open", "final"}) {
            write_test("quiz/" + group + "/1", draw(secret_, 1000));
        }
        assignments.push_back({{"id", "timed"}, {"problems", {"quiz"}}, {"minutes", 60}});
        set_access_code(*store, "timed", std::to_string(secret_()));
        folder.write("course.json", Json{{"schema", 1}, {"assignments", assignments}}.dump());
        EXPECT_EQ(judging.revisions().reload("sum"), Text());
    }

    // Marks and comments that are not released.
    void mark_in_private() {
        const Id submission = store->submissions({.limit = 1}).at(0).id;
        if (draw(secret_, 3) == 0) {
            return;
        }
        const std::string words = std::to_string(secret_());
        store->save_review({ann.user.id,
                            "sum",
                            submission,
                            submission,
                            {{"style", {static_cast<double>(draw(secret_, 10)), 10}}},
                            words,
                            teacher.user.id,
                            1,
                            draw(secret_, 2) == 0});
        const Id saved = store->save_comment({0, "sum", words, "style", -1, teacher.user.id});
        store->add_comment(
            {0, submission, "a.c", 1, words, "Teacher", teacher.user.id, true, saved});
    }

    // While results are held, the student is not even told that the hidden tests have changed.
    void add_hidden_test() {
        if (is_held_ && draw(secret_, 2) == 0) {
            write_test("sum/final/added", 5);
            EXPECT_EQ(judging.revisions().reload("sum"), Text());
        }
    }

    Result draw_result() {
        using enum Verdict;
        const std::shared_ptr<Revision> revision = judging.revisions().current("sum");
        const Problem& problem = revision->problem();
        Result result = result_of(kAC);
        result = {.problem = "sum", .max_score = problem.max_score(), .record = result.record};
        for (const problem::Group& group : problem.groups) {
            result.groups.push_back({group});
        }
        std::vector<engine::TestRun> runs;
        for (const problem::Test& test : problem.tests) {
            const bool is_hidden = problem.groups[test.group].hidden;
            const Verdict verdict =
                is_hidden ? std::array{kAC, kAC, kWA, kTLE, kJE}.at(draw(hidden_verdicts(), 5))
                          : std::array{kAC, kAC, kAC, kAC, kAC, kAC, kWA, kRE}.at(draw(shared_, 8));
            const std::string text = std::to_string(is_hidden ? secret_() : shared_());
            const Blob blob = Blob::of(text);
            runs.push_back({{.verdict = verdict,
                             .message = text,
                             .cpu = text.back() * 1ms,
                             .memory = kMiB,
                             .runs = 1},
                            engine::Evidence::of(blob, blob, blob, text)});
            runs.back().result.title = test.title;
            runs.back().evidence->args = {text};
            for (const auto role : {engine::Pane::Role::kCommand, engine::Pane::Role::kGivenFile,
                                    engine::Pane::Role::kExpectedFile}) {
                runs.back().evidence->panes.push_back({role, blob, {}, text});
            }
        }
        const engine::JudgeOptions options;
        engine::Schedule(problem, options)
            .run([&](size_t test, const std::stop_token&) { return runs[test]; }, result);
        engine::add_up(problem, result);
        return result;
    }

    // All the visible tests have ended, and some of the hidden ones after them.
    void show_progress(const Result& result) {
        std::vector<Verdict> verdicts;
        std::ranges::transform(result.tests, std::back_inserter(verdicts),
                               &engine::TestResult::verdict);
        if (result.groups.back().group.hidden) {
            verdicts.resize(verdicts.size() - draw(hidden_verdicts(), 2));
        }
        judging.live = {judging.live.version + verdicts.size(), term::LiveProgress::Stage::kTesting,
                        verdicts, result.tests.size()};
    }

    // As a worker does. While results are held, nothing of the whole explanation may be shown.
    void explain_all(const Result& result) {
        while (const std::optional<store::Job> job = store->claim()) {
            auto visible = worker::find_visible_explanation(*store, job->submission);
            if (visible && !visible->is_finished()) {
                visible->explanation.hints = {{"hint", "FROM VISIBLE TESTS"}};
                visible->finish(store->submission(job->submission).value());
                worker::keep_visible_explanation(*store, job->submission, *visible);
                store->finish_unexplained(*job);
            } else {
                const Text words =
                    is_held_ ? result.tests.back().name + std::to_string(secret_()) : "WHOLE";
                store->finish(*job, Explanation{.hints = {{"hint", words}}},
                              problem::Feedback::kLine);
            }
        }
    }

    void visit(const std::string& method, Access most) {
        for (const Route& route : all_routes()) {
            if (route.method != method || route.access > most) {
                continue;
            }
            std::set<std::string> paths;
            for (const auto& [problem, id] :
                 {std::pair("sum", "1"), std::pair("exam", "2"), std::pair("quiz", "timed")}) {
                paths.insert(replace_all(
                    replace_all(route.pattern, "problems/*", std::string("problems/") + problem),
                    "*", id));
            }
            for (const std::string& path : paths) {
                call(method, path);
            }
        }
    }

    void call(const std::string& method, const std::string& path) {
        // An earlier route may have ended the last ones.
        const std::string key = key_of(lines_.size());
        const Visitor student{.session = key, .token = key_of(key)};
        store->add_credential({path.starts_with("/api/") ? store::Credential::Kind::kToken
                                                         : store::Credential::Kind::kSession,
                               hash_of(path.starts_with("/api/") ? student.token : student.session),
                               ann.user.id});
        HttpRequest request = request_of(student, method, path, {{"language", "c"}, {"data", "1"}});
        request.query["name"] = "a.c";
        request.body = "int y;";
        if (method == "POST") {
            request.form["source"].value = request.body;
        }
        request.waited_out = true;
        const HttpResponse response = app.handle(request);
        EXPECT_LT(response.status, 500) << path << response.body;
        const std::string place = header_of(response, "Location");
        lines_.push_back(method + " " + path + " " + std::to_string(response.status) + " " +
                         (place.starts_with("/kept/") ? "" : place) + "\n" +
                         without_ids_and_times(response.body));
    }

    std::string without_ids_and_times(std::string body) {
        static const std::regex kTime(R"(\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d)?)");
        const std::string year = term::iso_time(time_now()).substr(0, 2);
        for (size_t at = 0; (at = body.find(year, at)) != std::string::npos; ++at) {
            const std::string part = body.substr(at, 19);
            body.replace(at, part.size(), std::regex_replace(part, kTime, "TIME"));
        }
        const std::string form_id = R"(name="once" value=")";
        for (size_t at = 0; (at = body.find(form_id, at)) != std::string::npos;) {
            at += form_id.size();
            body.erase(at, body.find('"', at) - at);
        }
        if (const std::string token = "JUDGE_TOKEN="; contains(body, token)) {
            body = replace_all(body, text_between(body, token, '\n'), "");
        }
        // An appeal needs the ids of the tests that were used.
        if (const engine::Record record = result_of(Verdict::kAC).record; !is_held_) {
            body = replace_all(replace_all(body, record.tests_hash, ""), record.revision, "");
        }
        return body;
    }

    std::mt19937 shared_;
    std::mt19937 secret_;
    bool is_held_;
    std::vector<std::string> lines_;
};

TEST(Secrets, CoursesThatDifferOnlyInThemGiveAStudentTheSameBytesOnEveryRoute) {
    std::string all;
    for (unsigned seed = 1; seed <= 8; ++seed) {
        const std::vector<std::string> one = DrawnSite(seed, 100 + seed).transcript();
        const std::vector<std::string> other = DrawnSite(seed, 200 + seed).transcript();
        ASSERT_EQ(one.size(), other.size());
        for (size_t i = 0; i < one.size(); ++i) {
            const auto same =
                static_cast<size_t>(std::ranges::mismatch(one[i], other[i]).in1 - one[i].begin());
            const size_t from = same - std::min<size_t>(same, 100);
            ASSERT_EQ(one[i].substr(from, 300), other[i].substr(from, 300))
                << "seed " << seed << ", answer " << i << ": "
                << one[i].substr(0, one[i].find('\n'));
            all += one[i];
        }
    }
    for (const char* part :
         {"FROM VISIBLE TESTS", "WHOLE", "Accepted", "Wrong answer", "final/#1"}) {
        EXPECT_TRUE(contains(all, part)) << part;
    }
}

class Held : public SiteTest {
protected:
    void set_rules(const std::string& rules) {
        folder.write("course.json",
                     R"({"schema": 1, "assignments": [{"id": "exam", "problems": ["sum"], )" +
                         rules + "}]}");
    }

    // With real workers, which have no course where the store can be shared.
    Json settled(const Visitor& visitor, Id id) {
        const std::string path = "/api/submissions/" + std::to_string(id);
        const worker::Revisions published(judging.engine(), &judging.course(),
                                          folder.path() / "server", store.get());
        const auto workers = worker::start_judging(*store, judging.engine(),
                                                   store->is_shared() ? nullptr : &judging.course(),
                                                   folder.path() / "workers", {});
        for (;; std::this_thread::sleep_for(20ms)) {
            if (Json answer = Json::parse(get(visitor, path).body); answer.at("state") == "done") {
                return answer.at("result");
            }
            workers->wake();
        }
    }

    Id submit_printing(const std::string& value) {
        return submit_as(
            ann, "a.c",
            "#include <stdio.h>\nint main(void) {\n    int a, b;\n"
            "    if (scanf(\"%d %d\", &a, &b) != 2) return 1;\n    printf(\"%d\\n\", " +
                value + ");\n}\n");
    }

    static constexpr const char* kHold = R"("due": "2999-01-01T08:00", "hold_hidden": true)";
};

// Both print -1 for the sample. Once `-` is `+`, only the first passes the hidden test, which has
// an input that nothing else comes near.
TEST_F(Held, ASuspectDoesNotTellWhichProgramIsRightOnHiddenTests) {
    folder.write("testcases/sum/final/SECRET.in", "70707 7\n");
    folder.write("testcases/sum/final/SECRET.ans", "70714\n");
    judging.revisions().reload("sum");
    const Id near = submit_printing("a == 70708 ? 0 : a - b");
    const Id far = submit_printing("a == 70707 ? 0 : a - b");
    const auto said = [&](auto& reader, Id id) {
        const Json suspects = settled(reader, id).at("suspects");
        std::string sentences;
        for (const Json& suspect : suspects) {
            sentences += suspect.at("message").get<std::string>();
        }
        return sentences;
    };
    const Json whole = settled(ann, far).at("suspects");
    const std::string with_hidden = said(ann, far);
    ASSERT_NE(said(ann, near), with_hidden);

    set_rules(kHold);
    EXPECT_NE(said(ann, near), "");
    EXPECT_EQ(said(ann, near), said(ann, far));
    EXPECT_EQ(said(teacher, far), with_hidden);

    set_rules(R"("due": "2001-01-01T08:00", "hold_hidden": true)");
    EXPECT_EQ(settled(ann, far).at("suspects"), whole);
}

TEST_F(Held, AFaultInAHiddenTestShowsOnlyOnceTheHoldHasEnded) {
    set_rules(std::string(kHold) + R"(, "feedback": "example")");
    Result fault = result_of(Verdict::kJE);
    fault.tests[0].verdict = Verdict::kWA;
    const Id id = submit_printing("a - b");
    finish_next(fault);
    const Json held = settled(ann, id);
    EXPECT_EQ(held.at("verdict"), "WA");
    EXPECT_EQ(held.at("tests").size(), 1U);
    EXPECT_FALSE(held.at("counterexample").is_null());
    set_rules(R"("due": "2001-01-01T08:00", "hold_hidden": true)");
    EXPECT_EQ(settled(ann, id).at("verdict"), "JE");
}

TEST_F(Held, AFailedSampleIsShownInFullThoughAHiddenTestFailedBeforeIt) {
    Json manifest = Json::parse(folder.read("problems/sum/problem.json"));
    std::swap(manifest["groups"][0], manifest["groups"][1]);
    folder.write("problems/sum/problem.json", manifest.dump());
    judging.revisions().reload("sum");
    set_rules(std::string(kHold) + R"(, "feedback": "verdict")");
    EXPECT_EQ(settled(ann, submit_printing("a * 1111")).at("verdict"), "WA");
    const Json data = Json::parse(get(ann, "/api/submissions/1", {{"data", "1"}}).body).at("data");
    EXPECT_EQ(data.at("evidence").at("panes").back().at("text").at("kept"), "1111\n");
    EXPECT_FALSE(contains(data.dump(), "77770"));
}

TEST_F(Held, TheWholeExplanationComesWhenTheHoldEnds) {
    set_rules(kHold);
    const Id id = submit_printing("a == 70 ? 0 : a + b");
    get(ann, "/submissions/1");
    EXPECT_EQ(settled(ann, id).at("verdict"), "AC");
    set_rules(R"("due": "2001-01-01T08:00", "hold_hidden": true)");
    const Json whole = settled(ann, id);
    EXPECT_EQ(whole.at("verdict"), "WA");
    EXPECT_FALSE(whole.value("note", "").empty() && whole.at("counterexample").is_null());
}

TEST_F(Held, ARequestWaitsThroughNewsOfHiddenTests) {
    set_rules(kHold);
    submit_as(ann);
    judging.live = {7, term::LiveProgress::Stage::kTesting, {Verdict::kAC}, 2};
    const HttpRequest::Values after{
        {"after", Json::parse(get(ann, "/api/submissions/1").body).at("version").dump()}};
    judging.live = {8, term::LiveProgress::Stage::kTesting, {Verdict::kAC, Verdict::kWA}, 2};
    EXPECT_TRUE(get(ann, "/api/submissions/1", after).parking);
    finish_next(result_of(Verdict::kWA));
    EXPECT_TRUE(shows(get(ann, "/api/submissions/1", after), 200, R"("state":"done")"));
}

TEST_F(Held, WorkThatDoesNotCountSaysSoAndGetsNoPraise) {
    submit_as(ann);
    finish_next(result_of(Verdict::kAC));
    EXPECT_TRUE(shows(get(ann, "/submissions/1"), 200, "Well done!"));
    set_rules(R"("due": "2001-01-01T08:00")");
    for (const char* path : {"/submissions/1", "/submissions/1/news"}) {
        EXPECT_TRUE(shows(get(ann, path), 200, "does not count"));
        EXPECT_FALSE(contains(get(ann, path).body, "Well done!"));
    }
}

}  // namespace
}  // namespace judge::web
