#include "engine/engine.hpp"

namespace judge::engine {
namespace {

sandbox::SandboxOptions sandbox_options(const EngineOptions& options, const Cache& cache) {
    sandbox::SandboxOptions sandbox{.isolation = options.isolation, .secret = options.secret};
    sandbox.secret.push_back(cache.folder());
    if (!options.course_root.empty()) {
        sandbox.secret.push_back(options.course_root);
    }
    // The judge's own file holds the built-in exercises. Cutting it out of /usr/bin would cost a
    // mount for every other program there, so it is installed elsewhere.
    std::error_code unknown;
    const fs::path program = fs::read_symlink("/proc/self/exe", unknown);
    if (program.filename() == "judge" && program.parent_path() != "/usr/bin") {
        sandbox.secret.push_back(program);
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

}  // namespace judge::engine
