#pragma once

#include <grp.h>
#include <gtest/gtest.h>
#include <linux/landlock.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "sandbox/sandbox.hpp"
#include "sandbox/supervisor/identity.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::sandbox {

inline const Blob& probe_program() {
    static const Blob program = open_file(SANDBOX_PROBE, kGiB).sealed_copy();
    return program;
}

inline Request probe_request(std::vector<std::string> action, Policy policy = Policy::kSolution) {
    action.insert(action.begin(), "probe");
    return {.command = std::move(action), .executable = probe_program(), .policy = policy};
}

// While it lives, a suite that runs as root is an ordinary user, and what it starts is one for
// good.
class AsOrdinaryUser {
public:
    AsOrdinaryUser() {
        checked(::setgroups(0, nullptr), "leave root's groups");
        checked(::setresgid(tests::kOrdinaryUser, tests::kOrdinaryUser, 0), "change the group");
        checked(::setresuid(tests::kOrdinaryUser, tests::kOrdinaryUser, 0), "change the user");
        ::prctl(PR_SET_DUMPABLE, 1);
    }
    AsOrdinaryUser(const AsOrdinaryUser&) = delete;
    ~AsOrdinaryUser() {
        EXPECT_EQ(::setresuid(0, 0, 0), 0);
        EXPECT_EQ(::setresgid(0, 0, 0), 0);
        ::prctl(PR_SET_DUMPABLE, 1);
    }
};

// Why this machine cannot provide the level, going by the kernel and not by the sandbox, so that a
// broken sandbox fails its tests instead of skipping them. Empty if it can.
inline std::string obstacle_to(Isolation level) {
    if (level == Isolation::kReduced &&
        ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION) < 0) {
        return "this machine has no Landlock";
    }
    const auto mount_in_namespaces = [] {
        checked(::unshare(CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET), "unshare");
        return tests::Process([] { return ::mount("proc", "/proc", "proc", 0, nullptr); })
            .wait()
            .exit_status;
    };
    if (level == Isolation::kFull && tests::Process(mount_in_namespaces).wait().exit_status != 0) {
        return "this machine refuses user namespaces, or mounts in them";
    }
    return "";
}

struct Setting {
    Isolation level;
    bool as_root;
    Policy policy;

    friend std::ostream& operator<<(std::ostream& out, const Setting& setting) {
        constexpr const char* kPolicies[] = {"_solution", "_lab", "_tool"};
        return out << name_of(setting.level) << (setting.as_root ? "_root" : "_user")
                   << kPolicies[static_cast<size_t>(setting.policy)];
    }
};

inline std::vector<Setting> settings_of(const std::vector<Policy>& policies) {
    std::vector<Setting> settings;
    for (const Isolation level : {Isolation::kFull, Isolation::kReduced, Isolation::kNone}) {
        for (const Policy policy : policies) {
            settings.push_back({level, false, policy});
            if (tests::running_as_root()) {
                settings.push_back({level, true, policy});
            }
        }
    }
    return settings;
}

// Runs a test at each level, as each user, and under the given policies.
#define SANDBOX_SUITE(Suite, ...)                                                           \
    INSTANTIATE_TEST_SUITE_P(Sandbox, Suite, testing::ValuesIn(settings_of({__VA_ARGS__})), \
                             testing::PrintToStringParamName())

class SandboxTest : public testing::TestWithParam<Setting> {
protected:
    void SetUp() override {
        probe_program();  // read while the build folder is still within reach
        if (tests::running_as_root() && !GetParam().as_root) {
            user_.emplace();
        }
        if (const std::string obstacle = obstacle_to(level()); !obstacle.empty()) {
            SKIP_WITHOUT_ISOLATION(obstacle);
        }
        folder_.emplace();
        options_.isolation = level();
    }

    static Isolation level() { return GetParam().level; }
    static bool isolated() { return level() != Isolation::kNone; }
    static bool is_tool() { return GetParam().policy == Policy::kTool; }
    static bool may_fork() { return GetParam().policy != Policy::kSolution; }

    // Made on first use, with options_.
    Sandbox& sandbox() { return sandbox_ ? *sandbox_ : sandbox_.emplace(options_); }

    Request request(std::vector<std::string> action) const {
        Request result = probe_request(std::move(action), GetParam().policy);
        result.limits = limits_;
        result.readable = readable_;
        return result;
    }
    Facts probe(std::vector<std::string> action) {
        return sandbox().run(request(std::move(action)));
    }

    // The action must work at level `none`, or its failure at the others would show nothing.
    Facts expect_contained(const std::vector<std::string>& action) {
        Facts facts = probe(action);
        EXPECT_EQ(facts.signal, 0) << testing::PrintToString(action);
        EXPECT_EQ(facts.exited_with(0), !isolated())
            << testing::PrintToString(action) << " gave errno " << facts.exit_status;
        return facts;
    }

    // A file that the program owns, in a folder open to all: only the sandbox protects it.
    std::string exposed_file(const std::string& name, std::string_view text = "secret") const {
        const fs::path path = folder_->write(name, text);
        fs::permissions(path.parent_path(), fs::perms::all);
        if (tests::running_as_root()) {
            checked(::chown(path.c_str(), kNobody, kNobody), "give away a file");
        }
        return path;
    }

    std::optional<AsOrdinaryUser> user_;
    std::optional<tests::TempFolder> folder_;
    SandboxOptions options_;
    Limits limits_;
    std::vector<std::string> readable_;
    std::optional<Sandbox> sandbox_;
};

}  // namespace judge::sandbox
