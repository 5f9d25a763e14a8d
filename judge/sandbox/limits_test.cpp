// A program cannot exhaust the machine's time, memory, processes or disk. Limits hold at every
// level, `none` included.

#include <csignal>

#include "sandbox/probe/fixture.hpp"

namespace judge::sandbox {
namespace {

using Limit = SandboxTest;
SANDBOX_SUITE(Limit, Policy::kSolution, Policy::kLab, Policy::kTool);

TEST_P(Limit, Cpu) {
    limits_.cpu = 30ms;
    const Facts facts = probe({"spin", "5000"});
    EXPECT_EQ(facts.breach, Breach::kCpu);
    EXPECT_GT(facts.cpu, limits_.cpu);
    EXPECT_EQ(facts.signal, SIGKILL);
}

TEST_P(Limit, Wall) {
    limits_.wall = 100ms;
    EXPECT_EQ(probe({"raise", std::to_string(SIGSTOP)}).breach, Breach::kWall);
    const Facts facts = probe({"drain-stderr"});
    EXPECT_EQ(facts.breach, Breach::kWall);
    EXPECT_EQ(facts.signal, SIGKILL);
}

TEST_P(Limit, Memory) {
    limits_.memory = 16 * kMiB;
    EXPECT_TRUE(probe({"use-memory", "12"}).exited_with(0));
    EXPECT_EQ(probe({"use-memory", "18"}).breach, Breach::kMemory);
    EXPECT_EQ(probe({"hold-memory", "32"}).breach, Breach::kMemory);
}

TEST_P(Limit, TheStackMayTakeAllTheMemory) {
    limits_.memory = 16 * kMiB;
    EXPECT_TRUE(probe({"recurse", "12"}).exited_with(0));
    EXPECT_EQ(probe({"recurse", "64"}).signal, SIGSEGV);
    const Facts facts = probe({"hold-memory-and-stack", "12"});
    EXPECT_EQ(facts.breach, Breach::kMemory);
    EXPECT_GT(facts.stack, 4 * kMiB);
    EXPECT_LT(facts.stack, 14 * kMiB);
}

TEST_P(Limit, Output) {
    limits_.output = 64 * kKiB;
    limits_.error_output = 64 * kKiB;
    EXPECT_TRUE(probe({"stdout", "64"}).exited_with(0));
    const Facts facts = probe({"stdout", "10000"});
    EXPECT_EQ(facts.breach, Breach::kOutput);
    EXPECT_LE(facts.output.size(), limits_.output + 1);
    EXPECT_TRUE(probe({"stderr", "63"}).exited_with(0));
    EXPECT_EQ(probe({"stderr", "10000"}).breach, Breach::kErrorOutput);
}

TEST_P(Limit, Disk) {
    limits_.scratch = kMiB;
    limits_.output = 512 * kKiB;
    EXPECT_TRUE(probe({"files", "4", "256"}).exited_with(0));
    EXPECT_EQ(probe({"files", "5", "256"}).breach, Breach::kScratch);
    EXPECT_EQ(probe({"files", "1", "600"}).breach, Breach::kScratch);
    EXPECT_EQ(probe({"files", "1100", "0"}).breach, Breach::kScratch);
    EXPECT_FALSE(probe({"hidden-files", "5", "256"}).exited_with(0));
    expect_contained({"unnamed-file"});
    if (level() != Isolation::kFull) {  // there the folder's own size ends it
        EXPECT_EQ(probe({"hold-deleted", "5", "256"}).breach, Breach::kScratch);
    }
}

TEST_P(Limit, Threads) {
    EXPECT_TRUE(probe({"threads", "20"}).exited_with(0));
    EXPECT_EQ(probe({"hold-threads", "300"}).breach, Breach::kTasks);
}

using FamilyLimit = SandboxTest;
SANDBOX_SUITE(FamilyLimit, Policy::kLab, Policy::kTool);

TEST_P(FamilyLimit, ChildrenCount) {
    EXPECT_EQ(probe({"hold-processes", "300"}).breach, Breach::kTasks);
    limits_.memory = 16 * kMiB;
    EXPECT_EQ(probe({"hold-memory-in-child", "32"}).breach, Breach::kMemory);
    limits_.cpu = 30ms;
    EXPECT_EQ(probe({"spin-in-child", "5000"}).breach, Breach::kCpu);
}

using SolutionLimit = SandboxTest;
SANDBOX_SUITE(SolutionLimit, Policy::kSolution, Policy::kLab);

TEST_P(SolutionLimit, OneHugeRequest) {
    limits_.allocation = 64 * kMiB;
    EXPECT_TRUE(probe({"allocate", "64"}).exited_with(0));
    EXPECT_TRUE(probe({"reserve", "65"}).exited_with(0));
    const Facts facts = probe({"allocate", "65"});
    EXPECT_EQ(facts.breach, isolated() ? Breach::kAllocation : Breach::kNone);
    EXPECT_EQ(facts.allocation, isolated() ? 65 * kMiB : 0);
}

}  // namespace
}  // namespace judge::sandbox
