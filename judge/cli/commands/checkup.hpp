#pragma once

// What `judge doctor` examines. Each check tries the real thing, and none throws for a fault.

#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "problem/course/course.hpp"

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
// Each language with a framework that one of the course's labs uses.
std::vector<const Language*> languages_of_labs(const Course& course, const Languages& languages);
// Only those, and the first language, the default, must be there. `course` may be null.
std::vector<Checkup> check_toolchains(Engine& engine, const Course* course);
Checkup check_cache(const Cache& cache);

}  // namespace judge::cli
