// However a run or the judge ends, no process and no folder is left.

#include <csignal>
#include <fstream>
#include <future>

#include "base/interrupt.hpp"
#include "sandbox/probe/fixture.hpp"

namespace judge::sandbox {
namespace {

fs::path folder_of(pid_t process) {
    return "/proc/" + std::to_string(process);
}

// Empty once the process has ended.
std::string program_name_of(pid_t process) {
    std::ifstream command(folder_of(process) / "cmdline");
    std::string name;
    std::getline(command, name, '\0');
    return name;
}

std::vector<pid_t> descendants_of(pid_t ancestor) {
    std::vector<pid_t> found{ancestor};
    for (size_t i = 0; i < found.size(); ++i) {
        std::error_code gone;
        for (const auto& task : fs::directory_iterator(folder_of(found[i]) / "task", gone)) {
            std::ifstream children(task.path() / "children");
            for (pid_t child = 0; children >> child;) {
                found.push_back(child);
            }
        }
    }
    return {found.begin() + 1, found.end()};
}

std::vector<pid_t> probes_under(pid_t ancestor) {
    std::vector<pid_t> probes = descendants_of(ancestor);
    std::erase_if(probes, [](pid_t process) { return program_name_of(process) != "probe"; });
    return probes;
}

class Lifetime : public SandboxTest {
protected:
    Request long_run() const { return request({"hold-processes", may_fork() ? "3" : "0"}); }

    static bool await_long_run(pid_t ancestor) {
        return tests::eventually(
            [&] { return probes_under(ancestor).size() == (may_fork() ? 4 : 1); });
    }

    // Returns how the judge ended.
    tests::ProcessResult expect_nothing_left_after(int signal) {
        const fs::path temporary = folder_->path();
        fs::permissions(temporary, fs::perms::all);
        const auto judge_until_stopped = [&] {
            catch_interrupts();
            try {
                Sandbox(options_).run(long_run());
                return 1;
            } catch (const Interrupted&) {
                return 0;
            }
        };
        tests::Process judge(judge_until_stopped,
                             {.environment = {"TMPDIR=" + temporary.string()}});
        EXPECT_TRUE(await_long_run(judge.pid())) << judge.err();
        EXPECT_EQ(fs::is_empty(temporary), level() == Isolation::kFull);
        const std::vector<pid_t> started = descendants_of(judge.pid());

        judge.signal(signal);
        tests::ProcessResult result = judge.wait();
        for (const pid_t process : started) {
            EXPECT_TRUE(tests::eventually([&] { return program_name_of(process).empty(); }));
        }
        EXPECT_TRUE(fs::is_empty(temporary));
        return result;
    }
};
SANDBOX_SUITE(Lifetime, Policy::kSolution, Policy::kLab, Policy::kTool);

TEST_P(Lifetime, NoProcessOutlivesItsRun) {
    EXPECT_TRUE(probe({may_fork() ? "processes" : "threads", "5"}).exited_with(0));
    EXPECT_TRUE(probes_under(::getpid()).empty());
    sandbox_.reset();
    EXPECT_TRUE(descendants_of(::getpid()).empty());
}

TEST_P(Lifetime, ARunCanBeCalledOff) {
    std::stop_source stop;
    auto run = std::async(std::launch::async, [&] { sandbox().run(long_run(), stop.get_token()); });
    EXPECT_TRUE(await_long_run(::getpid()));
    stop.request_stop();
    EXPECT_EQ(run.wait_for(limits_.wall / 2), std::future_status::ready);
    EXPECT_THROW(run.get(), Interrupted);
    EXPECT_TRUE(probes_under(::getpid()).empty());

    EXPECT_THROW(sandbox().run(request({"nothing"}), stop.get_token()), Interrupted);
    EXPECT_TRUE(probe({"sleep", "20"}).exited_with(0));
}

TEST_P(Lifetime, AKillFromOutsideIsNotTheProgramsFault) {
    auto run = std::async(std::launch::async, [&] { return sandbox().run(long_run()); });
    ASSERT_TRUE(await_long_run(::getpid()));
    ::kill(probes_under(::getpid()).at(0), SIGKILL);
    // With no filter, it cannot be told from a program that kills itself.
    EXPECT_EQ(run.get().breach, isolated() ? Breach::kKilled : Breach::kNone);
}

TEST_P(Lifetime, ALostSupervisorIsAFaultAndTakesItsProgramAlong) {
    sandbox();
    auto run = std::async(std::launch::async, [&] { sandbox().run(long_run()); });
    ASSERT_TRUE(await_long_run(::getpid()));
    std::vector<pid_t> supervisors = descendants_of(::getpid());
    std::erase_if(supervisors, [](pid_t process) { return probes_under(process).empty(); });
    const std::vector<pid_t> started = descendants_of(supervisors.at(0));
    ::kill(supervisors.at(0), SIGTERM);
    EXPECT_THROW(run.get(), JudgeError);
    for (const pid_t process : started) {
        EXPECT_TRUE(tests::eventually([&] { return program_name_of(process).empty(); }));
    }
    EXPECT_TRUE(probe({"nothing"}).exited_with(0));
}

TEST_P(Lifetime, NothingIsLeftAfterCtrlC) {
    EXPECT_EQ(expect_nothing_left_after(SIGINT).exit_status, 0);
}

TEST_P(Lifetime, NothingIsLeftAfterTheJudgeIsKilled) {
    EXPECT_EQ(expect_nothing_left_after(SIGKILL).signal, SIGKILL);
}

}  // namespace
}  // namespace judge::sandbox
