#pragma once

#include <cstdint>
#include <vector>

#include "sandbox/protocol.hpp"

namespace judge::sandbox {

// The file rules of level `reduced`. Rights that the kernel's Landlock is too old to know are
// left out; the seccomp filter refuses what they would have.
class Landlock {
public:
    // Opens the view's paths, so it can be made before the supervisor gives up being root.
    Landlock(const std::vector<VisiblePath>& view, int newest_version);

    UniqueFd make_ruleset(const Request& request, int scratch) const;

    // For the new process, which may not allocate or throw. False means that errno is set.
    static bool allow_reading(int ruleset, int folder);
    static bool enforce(int ruleset);

private:
    struct Rule {
        UniqueFd path;
        std::uint64_t rights;
    };

    int version_;
    std::vector<Rule> rules_;
};

}  // namespace judge::sandbox
