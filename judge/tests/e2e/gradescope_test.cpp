#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

// A mock of /autograder, which any user can reach, as on the service.
class Gradescope : public TinyCourse {
protected:
    void deploy(Words options = {}) {
        configure(Json::parse(R"({"groups": [{"name": "sample", "points": 0},
            {"name": "small", "points": 40}, {"name": "large", "points": 60, "hidden": true}]})"));
        options.insert(options.end(),
                       {"export", "sum", "--format", "gradescope", "--out", "a.zip"});
        ASSERT_TRUE(ends(judge(options), 0, {"a.zip", "100"}));
        fs::create_directories(at("source"));
        ASSERT_TRUE(ends({run_process({JUDGE_CMAKE, "-E", "tar", "xf", root() / "a.zip"},
                                      {.folder = at("source")})},
                         0));
        fs::copy(at("source/run_autograder"), at("run_autograder"));
        set_environment("AUTOGRADER_ROOT=" + mock_.path().string());
    }

    fs::path at(const fs::path& path) const { return mock_.path() / path; }

    Call run_script(const fs::path& script) {
        launch_through({at(script)});
        return judge({});
    }

    Json results_for(const std::map<std::string, std::string>& uploads) {
        fs::remove_all(at("submission"));
        fs::remove_all(at("results"));
        fs::create_directories(at("submission"));
        for (const auto& [name, text] : uploads) {
            mock_.write("submission/" + name, text);
        }
        EXPECT_TRUE(ends(run_script("run_autograder"), 0));
        Json results = Json::parse(mock_.read("results/results.json"));
        EXPECT_EQ(results.at("output_format"), "text");
        return results;
    }

    void expect_score(const std::map<std::string, std::string>& uploads, int score,
                      const std::string& part) {
        const Json results = results_for(uploads);
        EXPECT_EQ(results.at("score"), score) << results;
        EXPECT_EQ(results.at("extra_data").at("graded"), true) << results;
        EXPECT_TRUE(has(dump_json(results), part));
    }

    void expect_refused(const std::map<std::string, std::string>& uploads,
                        const std::string& reason) {
        const Json results = results_for(uploads);
        EXPECT_TRUE(has(results.at("output"), reason));
        EXPECT_EQ(results.at("extra_data").at("graded"), false);
        EXPECT_EQ(column(results.at("tests"), "visibility"), Words{"hidden"});
    }

    void expect_ungraded(const std::string& source, const std::string& cause) {
        const Json results = results_for({{"a.c", source}});
        EXPECT_TRUE(has(results.at("output"), "NOT GRADED"));
        EXPECT_TRUE(lacks(results.at("output"), cause));
        EXPECT_EQ(results.at("extra_data").at("graded"), false);
        ASSERT_EQ(column(results.at("tests"), "visibility"), Words{"hidden"});
        EXPECT_TRUE(has(results.at("tests").at(0).at("output"), cause));
    }

    void expect_folders_closed() {
        const std::string look = "if (fopen(\"" + at("source/settings.sh").string() +
                                 "\", \"r\") || fopen(\"" + at("results/results.json").string() +
                                 "\", \"r\")) return 1;";
        expect_score({{"a.c", programs::sum_after(look)}}, 100, "100 / 100");
    }

    TempFolder mock_;
};

TEST_F(Gradescope, GradesWhateverIsUploaded) {
    ASSERT_NO_FATAL_FAILURE(deploy());
    remove("testcases");  // the zip must need nothing outside it
    expect_score({{"作业/My Sum.c", programs::kRight},
                  {"__MACOSX/作业/._My Sum.c", "junk"},
                  {"notes.txt", "hello"}},
                 100, "My Sum.c");
    expect_score({{"a.c", programs::kOffByOne}}, 0, "small/01");
    expect_score({{"a.c", programs::kDoesNotCompile}}, 0, "undeclared_total");
    expect_refused({}, "submission is empty");
    expect_refused({{"a.c", ""}}, "a.c is empty");
    expect_refused({{"a.c", programs::kRight}, {"b.c", programs::kOffByOne}}, "a.c, b.c");
    expect_score({{"a.c", programs::kOffByOne}, {"Sum.c", programs::kRight}}, 100, "Sum.c");
    expect_folders_closed();

    // Two ways to fail in the hidden group read alike.
    const Json wrong = results_for({{"a.c", programs::kOverflows}});
    EXPECT_EQ(wrong.at("score"), 40);
    EXPECT_EQ(wrong, results_for({{"a.c", programs::sum_after("if (a > 4500000000) abort();")}}));
    EXPECT_TRUE(lacks(dump_json(wrong), "large/"));
}

TEST_F(Gradescope, AFaultIsNeverAnEarnedZero) {
    write("problems/sum/checker.c", programs::kChecker);
    write_test("large/02", "1 1\n", "the checker fails on this\n");
    ASSERT_NO_FATAL_FAILURE(deploy());
    expect_ungraded(programs::kRight, "checker");
    expect_ungraded(programs::sum_after("if (a == 2) ++a;"), "checker");  // after a wrong answer

    mock_.write("source/course/problems/sum/problem.json", "{");
    expect_ungraded(programs::kRight, "problem.json");
    mock_.write("source/runtime/loader", "#!/bin/sh\nprintf '{\"sco'\nkill -KILL $$\n");
    expect_ungraded(programs::kRight, "stopped");
}

TEST_F(Gradescope, SetupWarmsTheCacheAndPermissionsGuardWithoutASandbox) {
    ASSERT_NO_FATAL_FAILURE(deploy({"--isolation", "none"}));
    write_script("bin/apt-get", "echo apt-get \"$@\"");
    put_on_path("bin");
    // Those two take many seconds, and have tests of their own.
    const std::string skip_slow_steps = R"sh(
        eval "real_$(declare -f judge)"
        judge() { [[ $1 == doctor || $1 == cache ]] || real_judge "$@"; })sh";
    mock_.write("source/judge.sh", mock_.read("source/judge.sh") + skip_slow_steps);
    EXPECT_TRUE(ends(run_script("source/setup.sh"), 0, {"g++", "python3", "reference.c"}));
    EXPECT_FALSE(fs::is_empty(at("source/cache")));
    if (running_as_root()) {
        expect_folders_closed();
    }
}

TEST_F(Gradescope, ExportRefusesABrokenProblemAndSparesOtherFiles) {
    const Words call{"export", "sum", "--format", "gradescope", "--out", "notes.txt"};
    write("notes.txt", "mine");
    EXPECT_TRUE(ends(judge(call), 2, {"not a zip"}));
    EXPECT_EQ(read("notes.txt"), "mine");
    remove("notes.txt");
    remove("testcases/sum/small/01.ans");
    EXPECT_TRUE(ends(judge(call), 3, {"small/01"}));
    EXPECT_FALSE(exists("notes.txt"));
}

}  // namespace
}  // namespace judge::tests
