// System calls beyond the allowed ones fail, and the facts say what they were for.

#include "sandbox/probe/fixture.hpp"

namespace judge::sandbox {
namespace {

class Calls : public SandboxTest {
protected:
    void expect_refused(const std::vector<std::string>& action, Refusal purpose) {
        const Facts facts = expect_contained(action);
        EXPECT_EQ(facts.refusal, isolated() ? purpose : Refusal::kNone) << action[0];
        EXPECT_EQ(facts.exit_status, isolated() ? EPERM : 0) << action[0];
    }
};
SANDBOX_SUITE(Calls, Policy::kSolution, Policy::kLab, Policy::kTool);

TEST_P(Calls, AnUnlistedOneFailsWithEnosys) {
    for (const char* action : {"unlisted-call", "leave-group"}) {
        const Facts facts = probe({action});
        EXPECT_TRUE(facts.exited_with(isolated() ? ENOSYS : 0)) << action;
        EXPECT_EQ(facts.refusal, Refusal::kNone);
    }
}

TEST_P(Calls, RefusalsAreNamed) {
    expect_refused({"memory-file"}, Refusal::kSharedMemory);
    if (isolated()) {  // a container may refuse it at level `none` too
        expect_refused({"unshare"}, Refusal::kPrivilege);
    }
    if (may_fork()) {
        EXPECT_TRUE(probe({"processes", "1"}).exited_with(0));
    } else {
        expect_refused({"processes", "1"}, Refusal::kProcess);
    }
    if (!is_tool()) {
        expect_refused({"share-memory", "1"}, Refusal::kSharedMemory);
    }
}

TEST_P(Calls, InsistingEndsTheRun) {
    EXPECT_EQ(probe({"insist"}).breach, isolated() ? Breach::kRefusals : Breach::kNone);
}

TEST_P(Calls, AProgramHasNoCapabilities) {
    const auto expect_none = [&] {
        EXPECT_TRUE(contains(probe({"read", "/proc/self/status"}).output.text(),
                             "CapPrm:\t0000000000000000\n"));
    };
    expect_none();
    // A toolchain in a private home, for which a program may keep user id 0.
    readable_ = {folder_->write("home/tool", "text")};
    fs::permissions(folder_->path() / "home", fs::perms::owner_all);
    expect_none();
    EXPECT_EQ(probe({"read", readable_[0]}).output.text(), "text");
}

}  // namespace
}  // namespace judge::sandbox
