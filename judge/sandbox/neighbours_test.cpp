// A program cannot signal, trace or look into another process.

#include <csignal>

#include "sandbox/probe/fixture.hpp"

namespace judge::sandbox {
namespace {

// Stands in for the judge or another run. It has the program's user and consents to tracing, so
// that only the sandbox protects it.
class Neighbour : public tests::Process {
public:
    Neighbour() : tests::Process(wait_as_the_programs_user) {
        EXPECT_TRUE(tests::eventually([this] { return !out().empty(); })) << err();
    }
    std::string id() const { return std::to_string(pid()); }

private:
    static int wait_as_the_programs_user() {
        const uid_t user = tests::running_as_root() ? kNobody : ::geteuid();
        const gid_t group = tests::running_as_root() ? kNobody : ::getegid();
        checked(::setresgid(group, group, group), "change the group");
        checked(::setresuid(user, user, user), "change the user");
        ::prctl(PR_SET_DUMPABLE, 1);
        ::prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
        write_all(STDOUT_FILENO, "ready");
        return static_cast<int>(::sleep(60));
    }
};

using Neighbours = SandboxTest;
SANDBOX_SUITE(Neighbours, Policy::kSolution, Policy::kLab, Policy::kTool);

TEST_P(Neighbours, GetNoSignal) {
    for (const std::string way : {"kill", "kill-thread", "queue-signal", "signal-by-pipe"}) {
        Neighbour neighbour;
        const Facts facts = expect_contained({way, neighbour.id()});
        if (isolated()) {
            EXPECT_EQ(facts.refusal, way == "signal-by-pipe" ? Refusal::kNone : Refusal::kSignal);
            neighbour.signal(SIGKILL);
        }
        EXPECT_EQ(neighbour.wait().signal, isolated() ? SIGKILL : SIGIO) << way;
    }
}

TEST_P(Neighbours, CannotBeTracedOrRead) {
    const Neighbour neighbour;
    EXPECT_EQ(expect_contained({"trace", neighbour.id()}).refusal,
              isolated() ? Refusal::kTrace : Refusal::kNone);
    expect_contained({"limit-cpu", neighbour.id()});
    for (const char* file : {"/environ", "/cmdline", "/maps"}) {
        expect_contained({"read", "/proc/" + neighbour.id() + file});
    }
}

TEST_P(Neighbours, TheSupervisorIsOutOfReach) {
    expect_contained({"signal-parent"});
    for (const char* file : {"mem", "environ", "fd/0", "root", "cwd"}) {
        // At level `none` the kernel itself may refuse these, by Yama or for a change of user.
        EXPECT_TRUE(!isolated() || probe({"open-of-parent", file}).exit_status == EACCES) << file;
    }
}

}  // namespace
}  // namespace judge::sandbox
