// What the sandbox reports of a run, and what goes in and comes out.

#include <csignal>

#include "sandbox/probe/fixture.hpp"

namespace judge::sandbox {
namespace {

using Reports = SandboxTest;
SANDBOX_SUITE(Reports, Policy::kSolution, Policy::kLab, Policy::kTool);

TEST_P(Reports, HowTheProgramEnded) {
    EXPECT_TRUE(probe({"nothing"}).exited_with(0));
    EXPECT_TRUE(probe({"exit", "255"}).exited_with(255));
    EXPECT_EQ(probe({"abort"}).signal, SIGABRT);
    for (const int signal : {SIGHUP, SIGFPE, SIGKILL, SIGUSR1, SIGSEGV, SIGTERM, SIGSYS, 40, 64}) {
        const Facts facts = probe({"raise", std::to_string(signal)});
        EXPECT_EQ(facts.signal, signal);
        EXPECT_EQ(facts.breach, Breach::kNone) << signal;
    }
}

TEST_P(Reports, AProgramCannotPassItsDeathOffAsTheMachinesFault) {
    EXPECT_EQ(probe({"raise", std::to_string((1L << 32) + SIGKILL)}).breach, Breach::kNone);
    expect_contained({"limit-cpu", "0"});
}

TEST_P(Reports, CpuAndWallTime) {
    const Facts busy = probe({"spin", "30"});
    EXPECT_GE(busy.cpu, 29ms);
    const Facts idle = probe({"sleep", "60"});
    EXPECT_GE(idle.wall, 60ms);
    EXPECT_LT(idle.cpu, idle.wall / 2);
}

TEST_P(Reports, PeakMemoryOfEachRunAlone) {
    const Facts facts = probe({"use-memory", "20"});
    EXPECT_GE(facts.memory, 19 * kMiB);
    EXPECT_LT(facts.memory, 25 * kMiB);
    EXPECT_LT(probe({"reserve", "1000"}).memory, 5 * kMiB);
}

TEST_P(Reports, InputAndOutput) {
    const std::string bytes = std::string(300'000, 'a') + '\0' + "\r\n\xff";
    Request echo = request({"echo"});
    for (const Blob& input : {Blob::of(bytes), open_file(folder_->write("in", bytes), kMiB), {}}) {
        echo.input = input;
        EXPECT_TRUE(sandbox().run(echo).output.text() == input.text());
        EXPECT_EQ(sandbox().run(echo).output.size(), input.size());
    }
}

TEST_P(Reports, BothEndsOfStderr) {
    EXPECT_EQ(probe({"stderr", "0"}).error_output, "startend");
    const std::string kept = probe({"stderr", "1024"}).error_output;
    EXPECT_TRUE(kept.starts_with("start") && kept.ends_with("end") && contains(kept, "bytes ..."));
    EXPECT_LT(kept.size(), 33 * kKiB);
}

TEST_P(Reports, FilesGoInAndComeOut) {
    Request read = request({"read"});
    read.files = {{"a/copied", Blob::of("1")}};
    read.links = {{"b/sealed", Blob::of("2")},
                  {"on-disk", open_file(folder_->write("file", "3"), kKiB)},
                  {"empty", Blob::of("")}};
    for (const auto& [name, content] :
         {std::pair("a/copied", "1"), {"b/sealed", "2"}, {"on-disk", "3"}, {"empty", ""}}) {
        read.command = {"probe", "read", name};
        const Facts facts = sandbox().run(read);
        EXPECT_TRUE(facts.exited_with(0)) << name;
        EXPECT_EQ(facts.output.text(), content);
    }

    Request write = request({"write-unreadable", "out/result"});
    write.collect = "out";
    const Facts facts = sandbox().run(write);
    ASSERT_EQ(facts.files.size(), 1U);
    EXPECT_EQ(facts.files[0].name, "result");
    EXPECT_EQ(facts.files[0].content.text(), std::string(kKiB, 'x'));
}

TEST_P(Reports, AProgramThatCannotStartIsTheSandboxsFault) {
    EXPECT_THROW(sandbox().run({.command = {"/no/such/program"}}), JudgeError);
    EXPECT_TRUE(probe({"nothing"}).exited_with(0));
}

TEST_P(Reports, RunsAtOnceDoNotMix) {
    Sandbox& shared = sandbox();
    parallel_for(24, 4, [&](size_t i) {
        Request echo = request({"echo"});
        echo.input = Blob::of(std::to_string(i));
        EXPECT_EQ(shared.run(echo).output.text(), std::to_string(i));
    });
}

TEST(SandboxMemory, TheJudgesOwnIsNotCounted) {
    const std::vector<char> held(500 * kMiB, 1);
    for (const Isolation level : {Isolation::kFull, Isolation::kReduced, Isolation::kNone}) {
        if (obstacle_to(level).empty()) {
            const Facts facts = Sandbox({.isolation = level}).run(probe_request({"nothing"}));
            EXPECT_GT(facts.memory, 0U);
            EXPECT_LT(facts.memory, 5 * kMiB) << name_of(level);
        }
    }
}

}  // namespace
}  // namespace judge::sandbox
