#pragma once

#include <optional>
#include <vector>

#include "base/cache.hpp"
#include "compile/compiler.hpp"
#include "sandbox/sandbox.hpp"

namespace judge::engine {

struct EngineOptions {
    fs::path course_root;  // may be empty
    std::optional<sandbox::Isolation> isolation;
    unsigned jobs = 1;
    // Whether a test's result may come from an earlier run in which nothing differed.
    bool reuse_results = false;
    // Kept from programs, as the course and the cache are: where submissions lie, say.
    std::vector<fs::path> secret;
};

// What all judging shares. It must outlive every Revision and Program that came from it.
struct Engine {
    // Throws a JudgeError if no allowed isolation level works.
    explicit Engine(EngineOptions chosen, Cache shared = Cache::from_environment());

    const EngineOptions options;
    const Cache cache;
    const Languages languages;
    Sandbox sandbox;
    compile::Compiler compiler;
};

}  // namespace judge::engine

namespace judge {
using engine::Engine;
}
