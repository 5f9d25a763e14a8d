// Programs that wait, spin or will not go.

#include <sched.h>

#include <deque>

#include "base/strings.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

using programs::c_main;
using programs::sum_after;

class Time : public TinyCourse {
protected:
    Time() {
        keep_one_test();
        configure({{"time_limit_s", 0.2}});
    }
};

bool any_process_is_named(const std::string& name) {
    return contains(run_process({"sh", "-c", "cat /proc/[0-9]*/comm"}).out, name);
}

TEST_F(Time, WaitingForEverIsTleThatNamesTheWallClock) {
    const Json result = result_of(c_main("pause();"));
    EXPECT_TRUE(earns(result, "TLE", "wall-clock"));
    EXPECT_TRUE(earns(result, "TLE", "CPU"));
    const Json& test = result.at("tests").at(0);
    EXPECT_GT(test.at("wall_ms"), test.at("cpu_ms"));
}

TEST_F(Time, WaitingForACoreIsNotHeldAgainstAProgram) {
    configure({{"time_limit_s", 0.5}});
    const std::string source = sum_after(
        "while (clock() < CLOCKS_PER_SEC * 0.3) {\n"
        "for (volatile int i = 0; i < 1000000; ++i) {}\n}",
        "#include <time.h>");
    ASSERT_TRUE(earns(result_of(source), "AC"));  // compiles it while the core is still free

    // On one core with eight others, its 0.3 s take longer than the wall-clock limit.
    const std::string core = std::to_string(::sched_getcpu());
    std::deque<Process> busy_loops;
    for (int i = 0; i < 8; ++i) {
        busy_loops.emplace_back(
            Words{"taskset", "-c", core, "prlimit", "--cpu=5", "sh", "-c", "while :; do :; done"});
    }
    launch_through({"taskset", "-c", core});
    EXPECT_TRUE(earns(result_of(source), "AC"));
}

TEST_F(Time, AStubbornProgramGetsAVerdictAndLeavesNothingBehind) {
    const std::string name = "left" + std::to_string(::getpid());
    const std::string source = c_main("prctl(PR_SET_NAME, \"" + name + "\");" + R"(
        signal(SIGTERM, SIG_IGN);
        signal(SIGXCPU, SIG_IGN);
        if (fork() == 0) setsid();
        alarm(20);
        close(1);
        for (volatile unsigned i = 0;; ++i) {})",
                                      "#include <sys/prctl.h>");
    EXPECT_TRUE(earns(result_of(source), "TLE"));
    EXPECT_FALSE(any_process_is_named(name));
}

TEST_F(Time, PrintingForEverEndsPromptly) {
    configure({{"output_limit_mib", 1}});
    EXPECT_TRUE(earns(result_of(c_main("for (;;) puts(\"more and more\");")), "OLE"));

    const Call call = submit(c_main("for (;;) fputs(\"more and more\\n\", stderr);"), {"--json"});
    const std::string verdict = call.json().at("verdict");
    EXPECT_TRUE(verdict == "TLE" || verdict == "OLE") << verdict;
    EXPECT_LT(call.out.size(), 100 * kKiB);
}

}  // namespace
}  // namespace judge::tests
