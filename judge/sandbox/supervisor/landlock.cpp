#include "sandbox/supervisor/landlock.hpp"

#include <linux/landlock.h>
#include <sys/syscall.h>

namespace judge::sandbox {
namespace {

// Spelled out, because the headers of older systems lack the newer ones.
constexpr std::uint64_t kRefer = 1U << 13;          // version 2
constexpr std::uint64_t kTruncate = 1U << 14;       // version 3
constexpr std::uint64_t kAnyTcp = 0b11;             // version 4
constexpr std::uint64_t kSocketsAndSignals = 0b11;  // version 6

constexpr std::uint64_t kReadFile = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;
constexpr std::uint64_t kReadFolder = kReadFile | LANDLOCK_ACCESS_FS_READ_DIR;

constexpr std::uint64_t kSolutionScratch =
    kReadFolder | LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG | kTruncate |
    LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_MAKE_DIR |
    kRefer;
constexpr std::uint64_t kToolScratch = kSolutionScratch | LANDLOCK_ACCESS_FS_MAKE_SYM;

std::uint64_t known_file_rights(int version) {
    return (kRefer - 1) | (version >= 2 ? kRefer : 0) | (version >= 3 ? kTruncate : 0);
}

long add_rule(int ruleset, int path, std::uint64_t rights) {
    const landlock_path_beneath_attr rule{.allowed_access = rights, .parent_fd = path};
    return ::syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
}

int kernel_landlock_version() {
    return static_cast<int>(
        checked(::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION),
                "use Landlock"));
}

}  // namespace

Landlock::Landlock(const std::vector<VisiblePath>& view, int newest_version)
    : version_(std::min(kernel_landlock_version(), newest_version)) {
    for (const VisiblePath& entry : view) {
        if (!entry.link_target.empty()) {
            continue;
        }
        UniqueFd path(
            checked(::open(entry.path.c_str(), O_PATH | O_CLOEXEC), "open " + entry.path));
        struct stat status {};
        checked(::fstat(path.get(), &status), "look at " + entry.path);
        const std::uint64_t writing = entry.path == "/dev/null" ? LANDLOCK_ACCESS_FS_WRITE_FILE : 0;
        rules_.push_back(
            {std::move(path), writing | (S_ISDIR(status.st_mode) ? kReadFolder : kReadFile)});
    }
}

UniqueFd Landlock::make_ruleset(const Request& request, int scratch) const {
    // An older kernel accepts the longer structure as long as the fields new to it are zero.
    const struct {
        std::uint64_t files, network, scopes;
    } handled{known_file_rights(version_), version_ >= 4 ? kAnyTcp : 0,
              version_ >= 6 ? kSocketsAndSignals : 0};
    UniqueFd ruleset(static_cast<int>(
        checked(::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0),
                "make a Landlock ruleset")));

    const auto allow = [&](int path, std::uint64_t rights) {
        checked(add_rule(ruleset.get(), path, rights & handled.files), "add a Landlock rule");
    };
    for (const Rule& rule : rules_) {
        allow(rule.path.get(), rule.rights);
    }
    for (const NamedBlob& link : request.links) {
        if (!is_sealed(link.content.fd())) {  // Landlock does not cover files in memory
            allow(link.content.fd(), LANDLOCK_ACCESS_FS_READ_FILE);
        }
    }
    allow(scratch, request.policy == Policy::kTool ? kToolScratch : kSolutionScratch);
    return ruleset;
}

bool Landlock::allow_reading(int ruleset, int folder) {
    return add_rule(ruleset, folder, LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR) ==
           0;
}

bool Landlock::enforce(int ruleset) {
    return ::syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
}

}  // namespace judge::sandbox
