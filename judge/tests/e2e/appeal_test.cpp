// What an appeal leans on: the stated limits, the rerun rule, the record and `judge doctor`.

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <algorithm>
#include <thread>

#include "base/units.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

class Appeal : public TinyCourse {
protected:
    Appeal() { keep_one_test(); }

    // Sparse, and too large for a judge that read it all ever to finish.
    void make_huge(const fs::path& file, const std::string& start) const {
        fs::resize_file(write(file, start), 1024 * kGiB);
    }

    Json first_test_after_spending(const std::string& seconds) const {
        const std::string spend = "while (clock() < CLOCKS_PER_SEC * " + seconds +
                                  ") for (volatile int i = 0; i < 100000; ++i) {}";
        return result_of(programs::sum_after(spend, "#include <time.h>")).at("tests").at(0);
    }
};

TEST_F(Appeal, ASourceMayBe256KiB) {
    std::string source = programs::kRight;
    source.resize(256 * kKiB, '\n');
    EXPECT_TRUE(ends(submit(source), 0));
    make_huge("mine.c", source + "\n");
    EXPECT_TRUE(ends(judge({"submit", "sum", "mine.c"}), 2, {"mine.c", "256 KiB"}));
}

TEST_F(Appeal, ATestFileMayBe1GiB) {
    for (const std::string name : {"01.in", "01.ans"}) {
        write_test("sample/01", "1 2\n", "3\n");
        make_huge("testcases/sum/sample/" + name, "");
        EXPECT_TRUE(ends(submit(programs::kRight), 3, {name, "1 GiB"}));
    }
}

TEST_F(Appeal, SettingsMayBe4MiB) {
    std::string settings = read("problems/sum/problem.json");
    settings.resize(4 * kMiB, ' ');
    write("problems/sum/problem.json", settings);
    EXPECT_TRUE(ends(submit(programs::kRight), 0));
    make_huge("problems/sum/problem.json", settings);
    EXPECT_TRUE(ends(submit(programs::kRight), 3, {"problem.json", "4 MiB"}));
}

TEST_F(Appeal, AHardLimitOnTheStackChangesNoVerdict) {
    const std::string deep = programs::sum_after(
        "volatile char big[32 << 20];\nfor (int i = sizeof big; i > 0; i -= 4096) big[i - 1] = 1;");
    launch_through({"prlimit", "--stack=8388608"});
    EXPECT_TRUE(earns(result_of(deep), "AC"));
    EXPECT_TRUE(earns(result_of(programs::kCrashes), "RE"));
}

TEST_F(Appeal, OnlyANarrowTimeoutRunsAgain) {
    configure({{"time_limit_s", 0.3}});
    const Json tests = {first_test_after_spending("0"), first_test_after_spending("0.31"),
                        first_test_after_spending("5")};
    EXPECT_EQ(column(tests, "verdict"), (Words{"AC", "TLE", "TLE"}));
    EXPECT_EQ(tests[0].at("runs"), 1);
    EXPECT_EQ(tests[1].at("runs"), 3);
    EXPECT_EQ(tests[2].at("runs"), 1);
}

TEST_F(Appeal, ARerunWithinTheLimitCounts) {
    // Only without isolation can a run leave word for the next.
    fs::permissions(write("notes/.keep", "").parent_path(), fs::perms::all);
    const std::string slow_at_first =
        programs::sum_after("if (fopen(\"" + (root() / "notes/ran").string() +
                                "\", \"wx\")) while (clock() < CLOCKS_PER_SEC * 0.53) {}",
                            "#include <time.h>");
    const Json result = submit(slow_at_first, {"--json", "--isolation", "none"}).json();
    EXPECT_TRUE(earns(result, "AC"));
    EXPECT_EQ(result.at("tests").at(0).at("runs"), 2);
    EXPECT_LT(result.at("tests").at(0).at("cpu_ms"), 500);
}

TEST_F(Appeal, TheRecordIdentifiesTheSourceAndTheTests) {
    const Json first = result_of(programs::kRight).at("record");
    EXPECT_EQ(first.at("limits").at("time_limit_s"), 0.5);
    EXPECT_FALSE(first.at("flags").empty());
    EXPECT_NE(first.at("compiler"), "");
    EXPECT_TRUE(has(judge({"--version"}).out, first.at("judge_version")));

    const std::string edited = "\xEF\xBB\xBF// as saved on Windows\r\n" + programs::kRight;
    const Json second = result_of(edited).at("record");
    EXPECT_EQ(second.at("source_hash"),
              run_process({"b2sum", "-l", "256"}, {.input = edited}).out.substr(0, 64));
    EXPECT_NE(second.at("source_hash"), first.at("source_hash"));
    EXPECT_EQ(second.at("tests_hash"), first.at("tests_hash"));

    write_test("sample/01", "2 1\n", "3\n");
    const Json new_input = result_of(edited).at("record").at("tests_hash");
    EXPECT_NE(new_input, first.at("tests_hash"));
    write_test("sample/01", "2 1\n", "4\n");
    EXPECT_NE(result_of(edited).at("record").at("tests_hash"), new_input);
}

TEST_F(Appeal, DoctorSaysHowToGetAMissingToolchain) {
    lose_python();
    write_script("bin/java", "exit 127");  // it would be slow to probe
    write_script("bin/javac", "exit 127");
    const Call call = judge({"doctor", "--json"});
    ASSERT_TRUE(ends(call, 0));
    const Json checks = call.json().at("checks");
    const auto python = std::find_if(checks.begin(), checks.end(), [](const Json& check) {
        return check.at("name") == "python";
    });
    ASSERT_NE(python, checks.end());
    EXPECT_EQ(python->at("status"), "warning");
    EXPECT_TRUE(has(python->at("message"), "install"));
}

// As in an old container: from now on this process can have neither mounts nor Landlock.
void lose_both_levels() {
    sock_filter rules[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                           BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mount, 2, 0),
                           BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_landlock_create_ruleset, 1, 0),
                           BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
                           BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM)};
    const sock_fprog filter{std::size(rules), rules};
    checked(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "give up privileges");
    checked(::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter), "load a filter");
}

TEST_F(Appeal, WithNoLevelWorkingTheJudgeRefusesAndSaysWhatToDo) {
    // The filter binds only this thread and what it starts.
    std::thread([&] {
        lose_both_levels();
        const Words advice = {"namespaces", "landlock", "--isolation none"};
        EXPECT_TRUE(ends(judge({"doctor"}), 3, advice));
        EXPECT_TRUE(ends(submit(programs::kRight), 3, advice));
        EXPECT_TRUE(ends(submit(programs::kRight, {"--isolation", "none"}), 0));
    }).join();
}

}  // namespace
}  // namespace judge::tests
