// Ctrl-C and SIGKILL, at each level of isolation.

#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <fstream>
#include <random>
#include <thread>

#include "base/strings.hpp"
#include "tests/e2e/levels.hpp"
#include "tests/e2e/tiny_course.hpp"
#include "tests/support/skip.hpp"

namespace judge::tests {
namespace {

// Left alone, all that is endless here would go on for at least twice as long.
constexpr Duration kStopPatience = 10s;

const std::string kDeafSpinner = programs::c_main(
    "signal(SIGINT, SIG_IGN); signal(SIGTERM, SIG_IGN); signal(SIGHUP, SIG_IGN); alarm(25);\n"
    "for (volatile unsigned i = 0;; ++i) {}");
const std::string kEndlessToAssemble =
    programs::kRight + R"(__asm__(".rept 100000\n.rept 100000\n.set x, 1\n.endr\n.endr");)";

// Whether a process below `ancestor` has used more CPU time than a small compile does.
bool has_busy_descendant(pid_t ancestor) {
    std::map<pid_t, pid_t> parents;
    std::vector<pid_t> busy;
    for (const auto& entry : fs::directory_iterator("/proc")) {
        std::string line;
        if (std::getline(std::ifstream(entry.path() / "stat"), line) && contains(line, ")")) {
            const Words fields = split_words(line.substr(line.rfind(')') + 1));
            const pid_t pid = std::stoi(line);
            parents[pid] = std::stoi(fields.at(1));
            if (std::stol(fields.at(11)) > ::sysconf(_SC_CLK_TCK) / 8) {
                busy.push_back(pid);
            }
        }
    }
    for (pid_t pid : busy) {
        while (pid != 0) {
            if ((pid = parents[pid]) == ancestor) {
                return true;
            }
        }
    }
    return false;
}

bool reap_all_orphans() {
    pid_t reaped = 0;
    while ((reaped = ::waitpid(-1, nullptr, WNOHANG | __WALL)) > 0) {
    }
    return reaped < 0 && errno == ECHILD;
}

class Stopping : public TinyCourse, public testing::WithParamInterface<std::string> {
protected:
    void SetUp() override {
        if (!machine_offers(GetParam())) {
            SKIP_WITHOUT_ISOLATION("this machine lacks the level");
        }
        // Whatever outlives the judge becomes a child of this process, where it can be counted.
        checked(::prctl(PR_SET_CHILD_SUBREAPER, 1), "adopt orphans");
        configure({{"time_limit_s", 25}});
        set_environment("JUDGE_CACHE_DIR=" + (root() / "cache").string());
        set_environment("TMPDIR=" + temporary_.path().string());
    }
    void TearDown() override { ::prctl(PR_SET_CHILD_SUBREAPER, 0); }

    Process start(Words arguments) const {
        arguments.insert(arguments.end(), {"--isolation", GetParam()});
        return start_judge(arguments);
    }

    // A terminal signals the whole process group, and `kill` the judge alone.
    void expect_clean_stop(const Words& arguments, int signal = SIGINT) const {
        for (const bool whole_group : {false, true}) {
            SCOPED_TRACE(whole_group ? "to the group" : "to the judge");
            Process process = start(arguments);
            ASSERT_TRUE(eventually([&] { return has_busy_descendant(process.pid()); }))
                << process.out() << process.err();
            const auto sent = std::chrono::steady_clock::now();
            checked(::kill(whole_group ? -process.pid() : process.pid(), signal), "signal");
            const ProcessResult result = process.wait();
            EXPECT_TRUE(eventually(reap_all_orphans, kStopPatience));
            EXPECT_LT(std::chrono::steady_clock::now() - sent, kStopPatience);
            EXPECT_EQ(result.signal, signal) << result.out << result.err;
            EXPECT_TRUE(lacks(result.out, "verdict"));
            EXPECT_EQ(leftovers(), Words());
        }
    }

    Words leftovers() const {
        Words files(fs::directory_iterator(temporary_.path()) == fs::directory_iterator() ? 0 : 1,
                    "something in TMPDIR");
        for (const auto& entry : fs::recursive_directory_iterator(root())) {
            if (entry.path().filename().string().starts_with(".staged-")) {
                files.push_back(entry.path());
            }
        }
        return files;
    }

    const Words submit_ = {"submit", "sum", "mine.c", "--json"};

private:
    TempFolder temporary_;
};

TEST_P(Stopping, CtrlCDuringACompile) {
    write("mine.c", kEndlessToAssemble);
    expect_clean_stop(submit_);
}

TEST_P(Stopping, CtrlCOrSigkillDuringARun) {
    write("mine.c", kDeafSpinner);
    expect_clean_stop(submit_);
    expect_clean_stop(submit_, SIGKILL);
}

TEST_P(Stopping, CtrlCDuringAChecker) {
    write("problems/sum/checker.c", kDeafSpinner);
    write("mine.c", programs::kRight);
    expect_clean_stop(submit_);
}

TEST_P(Stopping, CtrlCDuringAll) {
    write("solutions/sum/time_limit_exceeded/spins.c", kDeafSpinner);
    expect_clean_stop({"all", "--json", "--junit", "report.xml"});
    EXPECT_FALSE(exists("report.xml"));
}

TEST_P(Stopping, AfterSigkillAtAnyMomentTheNextRunIsRight) {
    write("solutions/sum/wrong_answer/overflows.c", programs::kOverflows);
    const auto began = std::chrono::steady_clock::now();
    ASSERT_TRUE(ends({start({"all"}).wait()}, 0));
    const auto whole_run = std::chrono::steady_clock::now() - began;

    std::mt19937 random(3);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same moments each time
    for (int round = 0; round < 3; ++round) {
        remove("cache");
        Process process = start({"all"});
        std::this_thread::sleep_for(whole_run * (round * 33 + static_cast<int>(random() % 33)) /
                                    100);
        process.signal(SIGKILL);
        process.wait();
        EXPECT_TRUE(eventually(reap_all_orphans, kStopPatience));
        EXPECT_TRUE(ends({start({"all"}).wait()}, 0));
    }
}

INSTANTIATE_TEST_SUITE_P(Levels, Stopping, testing::Values("full", "reduced", "none"),
                         [](const auto& level) { return level.param; });

}  // namespace
}  // namespace judge::tests
