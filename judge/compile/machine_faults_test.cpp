#include "compile/machine_faults.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"

namespace judge::compile {
namespace {

class MachineFaults : public testing::Test {
protected:
    static sandbox::Facts failure(const std::string& words) {
        return {.exit_status = 1, .error_output = words};
    }

    sandbox::Facts compile_in_turn(const std::vector<sandbox::Facts>& attempts) {
        calls_ = 0;
        return compile_fairly([&] { return attempts.at(calls_++); });
    }

    const sandbox::Facts full_disk_ = failure("as: No space left on device\n");
    size_t calls_ = 0;
};

TEST_F(MachineFaults, OnlyAFailureWithinTheLimitsBlamesTheMachine) {
    EXPECT_TRUE(blames_machine(full_disk_));
    EXPECT_TRUE(blames_machine({.exit_status = 1, .output = Blob::of("insufficient memory")}));
    EXPECT_FALSE(blames_machine(failure("a.c:1: error: expected ';'\n")));
    EXPECT_FALSE(blames_machine({.error_output = "warning: out of memory"}));
    EXPECT_FALSE(
        blames_machine({.breach = sandbox::Breach::kMemory, .error_output = "out of memory"}));
}

TEST_F(MachineFaults, ACompilerIsTriedAgainOnlyIfItBlamesTheMachine) {
    EXPECT_TRUE(compile_in_turn({failure("error: expected ';'")}).exited_with(1));
    EXPECT_EQ(calls_, 1);
    EXPECT_TRUE(compile_in_turn({full_disk_, {}}).exited_with(0));
    EXPECT_EQ(calls_, 2);
}

TEST_F(MachineFaults, WordsThatASourceCanForgeStayItsOwnFault) {
    const sandbox::Facts forged = failure("a.c:1:2: error: #error No space left on device\n");
    EXPECT_EQ(compile_in_turn({forged, forged}).error_output, forged.error_output);
}

TEST_F(MachineFaults, ACompilerThatWasKilledIsTheJudgesFault) {
    const sandbox::Facts killed = failure(
        "g++: fatal error: Killed signal terminated program cc1plus\ncompilation terminated.\n");
    EXPECT_THROW(compile_in_turn({killed, killed}), JudgeError);
    EXPECT_THROW(compile_in_turn({{.breach = sandbox::Breach::kKilled}}), JudgeError);
    EXPECT_THROW(compile_in_turn({{.breach = sandbox::Breach::kStarved}}), JudgeError);
}

}  // namespace
}  // namespace judge::compile
