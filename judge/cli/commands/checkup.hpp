#pragma once

// What `judge doctor` examines. Each check tries the real thing, and none throws for a fault.

#include <string>
#include <vector>

#include "engine/engine.hpp"

namespace judge::cli {

enum class Health { kGood, kWarning, kBad };

struct Checkup {
    std::string id;  // for scripts
    Text subject;
    Health health = Health::kBad;
    Text detail;
};

Checkup check_isolation(const Sandbox& sandbox);
// A program must fail to read a file that lies outside its sandbox.
Checkup check_confinement(Sandbox& sandbox);
// The hard limits that the judge was started with must leave room for a compiler and a solution.
Checkup check_host_limits();
// So must the disk that holds their files.
Checkup check_scratch(Sandbox& sandbox);
// A small program must get AC for a right answer and WA for a wrong one.
Checkup check_verdicts(Engine& engine);
// Only the first language, the default, must be there.
std::vector<Checkup> check_toolchains(Engine& engine);
Checkup check_cache(const Cache& cache);

}  // namespace judge::cli
