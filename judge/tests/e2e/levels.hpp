#pragma once

#include <linux/landlock.h>
#include <sys/syscall.h>

#include <string>

#include "tests/support/process.hpp"

namespace judge::tests {

// Asks the kernel and not the judge, so that a broken sandbox fails its tests instead of skipping
// them.
inline bool machine_offers(const std::string& level, bool ordinary_user = false) {
    if (level == "full") {
        return run_process({"unshare", "-rmpnf", "--mount-proc", "true"},
                           {.ordinary_user = ordinary_user})
                   .exit_status == 0;
    }
    return level == "none" ||
           ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION) > 0;
}

}  // namespace judge::tests
