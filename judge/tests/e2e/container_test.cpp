// The image's `judge` command, among real mounts and in a network of its own.

#include <csignal>

#include "base/strings.hpp"
#include "tests/e2e/tiny_course.hpp"
#include "tests/support/skip.hpp"

namespace judge::tests {
namespace {

class Container : public TinyCourse {
protected:
    void SetUp() override {
        if (run_process({"unshare", "-rmn", "mount", "-nB", root(), root()}).exit_status != 0) {
            SKIP_WITHOUT_ISOLATION("this machine refuses a private mount");
        }
        fs::create_directory(root() / "course");
        fs::create_directory(root() / "volume");
        set_environment("JUDGE_VOLUME=" + (root() / "volume").string());
        mount("course volume");
    }

    void mount(const std::string& folders) {
        launch_through({"unshare", "-rmn", "sh", "-ec",
                        "for each in " + folders +
                            "; do mount -nB $each $each; done; cd course\n"
                            "JUDGE_PROGRAM=$1; export JUDGE_PROGRAM; shift; exec \"$0\" \"$@\"",
                        std::string(JUDGE_CHECKOUT) + "/scripts/container/judge"});
    }

    // What the server announces before it is stopped.
    Json serve(Words options = {}) {
        options.insert(options.begin(), {"serve", "--json"});
        Process server = start_judge(options);
        EXPECT_TRUE(eventually([&] { return contains(server.out(), "\n"); })) << server.err();
        server.signal(SIGTERM);
        return Json::parse(server.wait().out);
    }
};

TEST_F(Container, StartsACourseInAnEmptyFolderAndKeepsItsDataOnTheVolume) {
    write("course/.DS_Store", "");
    const Json first = serve();
    EXPECT_EQ(first.at("url"), "http://127.0.0.1:8080");
    EXPECT_TRUE(first.at("instructor").contains("password"));
    EXPECT_TRUE(exists("course/problems/min-steps/problem.json"));
    EXPECT_TRUE(exists("volume/server/judge.db"));
    EXPECT_FALSE(exists("course/server-data"));
    EXPECT_TRUE(serve().at("instructor").is_null());
    EXPECT_TRUE(ends(judge({"backup", "monday.db"}), 0));
    EXPECT_TRUE(ends(judge({"list"}), 0, {"min-steps"}));
}

TEST_F(Container, RefusesWhatWouldLoseWorkOrTheSandbox) {
    mount("course");
    EXPECT_TRUE(ends(judge({"serve"}), 2, {"-v judge-data:"}));
    EXPECT_TRUE(ends(judge({"serve", "--help"}), 0, {"--port"}));
    mount("volume");
    EXPECT_TRUE(ends(judge({"serve"}), 2, {"There is no course"}));
    mount("course volume");
    write("course/thesis.tex", "");
    EXPECT_TRUE(ends(judge({"serve"}), 2, {"not empty"}));
    EXPECT_FALSE(exists("course/problems"));

    fs::copy(root() / "problems", root() / "course/problems", fs::copy_options::recursive);
    EXPECT_TRUE(ends(judge({"serve", "--isolation", "none"}), 2, {"isolation"}));
    write_script("bin/findmnt", "echo virtiofs");
    put_on_path("bin");
    EXPECT_TRUE(ends(judge({"serve"}), 2, {"named volume"}));
}

TEST_F(Container, TakesOverTheDataOfACourseOnlyWhenTold) {
    EXPECT_FALSE(serve({"--data=server-data"}).at("instructor").is_null());
    EXPECT_TRUE(ends(judge({"serve"}), 2, {"restore server-data/judge.db"}));
    ASSERT_TRUE(ends(judge({"restore", "server-data/judge.db"}), 0));
    EXPECT_TRUE(serve().at("instructor").is_null());
}

}  // namespace
}  // namespace judge::tests
