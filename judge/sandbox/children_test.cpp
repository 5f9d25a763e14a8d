// The processes of a lab's run can signal each other, and are measured together.

#include <csignal>

#include "sandbox/probe/fixture.hpp"

namespace judge::sandbox {
namespace {

using Children = SandboxTest;
SANDBOX_SUITE(Children, Policy::kLab);

TEST_P(Children, CanSignalThemselves) {
    const Facts facts = probe({"abort-in-child"});
    EXPECT_EQ(facts.output.text(), std::to_string(SIGABRT));
    EXPECT_EQ(facts.refusal, Refusal::kNone);
    const std::string kill = std::to_string(SIGKILL);
    EXPECT_EQ(probe({"raise-in-child", kill}).output.text(), kill);
}

TEST_P(Children, CanBeSignalledUntilTheyAreReaped) {
    for (const int signal : {SIGTERM, SIGKILL}) {
        const Facts facts = probe({"signal-child", std::to_string(signal)});
        EXPECT_EQ(facts.output.text(), std::to_string(signal));
        EXPECT_TRUE(facts.exited_with(ESRCH)) << facts.exit_status;
    }
}

TEST_P(Children, CannotPassAKillOffAsTheMachinesFault) {
    const Facts facts = probe({"kill-from-child"});
    EXPECT_EQ(facts.signal, SIGKILL);
    EXPECT_EQ(facts.breach, Breach::kNone);
    EXPECT_EQ(probe({"kill-by-ending", "1"}).breach, Breach::kNone);
}

TEST_P(Children, MemoryThatTheyShareWithTheParentCountsOnce) {
    limits_.memory = 16 * kMiB;
    EXPECT_TRUE(probe({"fork-with-memory", "12"}).exited_with(0));
    EXPECT_TRUE(probe({"vfork-with-memory", "12"}).exited_with(0));
}

TEST_P(Children, TheirDeletedFilesCount) {
    limits_.scratch = kMiB;
    if (level() == Isolation::kFull) {
        GTEST_SKIP() << "there the kernel holds the folder to its size";
    }
    EXPECT_EQ(probe({"hold-deleted-in-child", "5", "256"}).breach, Breach::kScratch);
}

}  // namespace
}  // namespace judge::sandbox
