// The level is chosen by trying, on machines that refuse one thing or another.

#include <seccomp.h>

#include <fstream>

#include "sandbox/probe/fixture.hpp"

namespace judge::sandbox {
namespace {

// Makes this process, and all that it starts, see a machine that answers a call in this way.
void answer_call(std::uint32_t action, int call, std::initializer_list<scmp_arg_cmp> when = {}) {
    const std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(SCMP_ACT_ALLOW),
                                                                   seccomp_release);
    checked(seccomp_rule_add_array(filter.get(), action, call, static_cast<unsigned>(when.size()),
                                   when.begin()),
            "add a rule");
    checked(seccomp_load(filter.get()), "load a filter");
}

void deny_namespaces() {
    answer_call(SCMP_ACT_ERRNO(EPERM), SYS_unshare);
    answer_call(SCMP_ACT_ERRNO(EPERM), SYS_clone,
                {{0, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER}});
}

void deny_both_levels() {
    deny_namespaces();
    answer_call(SCMP_ACT_ERRNO(ENOSYS), SYS_landlock_create_ruleset);
}

class Choice : public testing::TestWithParam<bool> {
protected:
    void SetUp() override {
        probe_program();
        for (const Isolation level : {Isolation::kFull, Isolation::kReduced}) {
            const auto find_obstacle = [&] {
                return std::fputs(obstacle_to(level).c_str(), stdout);
            };
            const std::string obstacle = tests::Process(find_obstacle, as_user()).wait().out;
            if (!obstacle.empty() && level == Isolation::kReduced) {
                SKIP_WITHOUT_ISOLATION(obstacle);
            }
            has_namespaces_ = has_namespaces_ && obstacle.empty();
        }
    }

    static tests::ProcessOptions as_user() { return {.ordinary_user = !GetParam()}; }

    // Prints the level, whether a file stayed secret, and why better levels were passed over.
    tests::ProcessResult choose_after(void (*change_machine)(),
                                      std::optional<Isolation> wanted = {}) {
        const std::string secret = folder_.write("answer", "secret");
        const auto choose = [&] {
            change_machine();
            Sandbox sandbox({.isolation = wanted});
            const bool read = sandbox.run(probe_request({"read", secret})).exited_with(0);
            std::string report = std::string(name_of(sandbox.isolation())) + (read ? ", open" : "");
            for (const auto& [level, reason] : sandbox.failed_levels()) {
                report.append("; ").append(reason);
            }
            write_all(STDOUT_FILENO, report);
            return 0;
        };
        return tests::Process(choose, as_user()).wait();
    }

    tests::TempFolder folder_;
    bool has_namespaces_ = true;
};
INSTANTIATE_TEST_SUITE_P(Sandbox, Choice,
                         testing::ValuesIn(tests::running_as_root() ? std::vector{false, true}
                                                                    : std::vector{false}),
                         [](const auto& as_root) { return as_root.param ? "root" : "user"; });

TEST_P(Choice, FullWhereItWorksEvenOnAKernelBeforeMountSetattr) {
    if (!has_namespaces_) {
        SKIP_WITHOUT_ISOLATION("this machine refuses user namespaces");
    }
    EXPECT_EQ(choose_after([] {}).out, "full");
    EXPECT_EQ(choose_after([] { answer_call(SCMP_ACT_ERRNO(ENOSYS), SYS_mount_setattr); }).out,
              "full");
}

TEST_P(Choice, ReducedWithoutNamespaces) {
    EXPECT_EQ(choose_after(deny_namespaces).out,
              "reduced; sandbox: make namespaces: Operation not permitted");
}

TEST_P(Choice, ReducedIfNamespacesAreGrantedButMountsRefused) {
    if (!has_namespaces_) {
        SKIP_WITHOUT_ISOLATION("this machine refuses user namespaces");
    }
    EXPECT_EQ(choose_after([] { answer_call(SCMP_ACT_ERRNO(EACCES), SYS_mount); }).out,
              "reduced; sandbox: make mounts private: Permission denied");
}

TEST_P(Choice, ALevelThatWasAskedForIsNotSwapped) {
    const tests::ProcessResult result = choose_after(deny_namespaces, Isolation::kFull);
    EXPECT_EQ(result.out, "");
    EXPECT_TRUE(contains(result.err, "\"full\" does not work here")) << result.err;
}

TEST_P(Choice, NoneOnlyOnRequest) {
    const auto deny_filters = [] { answer_call(SCMP_ACT_ERRNO(ENOSYS), SYS_seccomp); };
    for (void (*const change_machine)() : {deny_both_levels, +deny_filters}) {
        const tests::ProcessResult result = choose_after(change_machine);
        EXPECT_EQ(result.out, "");
        for (const char* words :
             {"\"full\" does not", "\"reduced\" does not", "--isolation none"}) {
            EXPECT_TRUE(contains(result.err, words)) << result.err;
        }
        EXPECT_EQ(choose_after(change_machine, Isolation::kNone).out, "none, open");
    }
}

TEST_P(Choice, WorksWhereTheSeccompListenerIsTaken) {
    const tests::ProcessResult result =
        choose_after([] { answer_call(SCMP_ACT_NOTIFY, SYS_acct); }, Isolation::kReduced);
    EXPECT_EQ(result.out, "reduced") << result.err;
}

TEST_P(Choice, WorksWhereSeccompTakesNoFlagsAsUnderGvisor) {
    const auto open_socket = [] {
        answer_call(SCMP_ACT_ERRNO(EINVAL), SYS_seccomp, {{1, SCMP_CMP_NE, 0}});
        seccomp_api_set(1);  // what the library would have found there
        return Sandbox({}).run(probe_request({"local-socket", "nowhere"})).exit_status;
    };
    const tests::ProcessResult result = tests::Process(open_socket, as_user()).wait();
    EXPECT_EQ(result.exit_status, EPERM) << result.err;
}

// In a mount namespace of this process's own.
void mount_small_disk(const fs::path& path) {
    const std::string user = std::to_string(::geteuid());
    const std::string group = std::to_string(::getegid());
    checked(::unshare(CLONE_NEWUSER | CLONE_NEWNS), "unshare");
    std::ofstream("/proc/self/setgroups") << "deny";
    std::ofstream("/proc/self/uid_map") << user + " " + user + " 1";
    std::ofstream("/proc/self/gid_map") << group + " " + group + " 1";
    checked(::mount("small", path.c_str(), "tmpfs", 0, "size=20m"), "mount a small disk");
}

TEST(SandboxDisk, AFullDiskIsNotTheProgramsFault) {
    const tests::TempFolder disk;
    const Request fill = probe_request({"files", "30", "1024"});
    const auto run_on_small_disk = [&] {
        if (!obstacle_to(Isolation::kFull).empty()) {
            return ENOTSUP;
        }
        mount_small_disk(disk.path());
        Sandbox sandbox({.isolation = Isolation::kNone});
        write_all(STDOUT_FILENO,
                  std::to_string(sandbox.run(probe_request({"exit", "7"})).exit_status));
        return sandbox.run(fill).exit_status;
    };
    const tests::ProcessResult result =
        tests::Process(run_on_small_disk,
                       {.environment = {"TMPDIR=" + disk.path().string()}, .ordinary_user = true})
            .wait();
    if (result.exit_status == ENOTSUP) {
        SKIP_WITHOUT_ISOLATION("this machine refuses user namespaces");
    }
    EXPECT_EQ(result.out, "7");
    EXPECT_TRUE(contains(result.err, "is full; free some space or set TMPDIR")) << result.err;
}

}  // namespace
}  // namespace judge::sandbox
