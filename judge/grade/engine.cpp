#include "grade/engine.hpp"

namespace judge {
namespace {

SandboxOptions sandbox_options(const EngineOptions& options, const Cache& cache) {
    SandboxOptions sandbox{.isolation = options.isolation, .secret = options.secret};
    sandbox.secret.push_back(cache.folder());
    if (!options.course_root.empty()) {
        sandbox.secret.push_back(options.course_root);
    }
    return sandbox;
}

}  // namespace

Engine::Engine(EngineOptions chosen, Cache shared)
    : options(std::move(chosen)),
      cache(std::move(shared)),
      languages(options.course_root),
      sandbox(sandbox_options(options, cache)),
      compiler(sandbox, cache) {}

}  // namespace judge
