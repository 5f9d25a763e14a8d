#include "explain/localize/checked_run.hpp"

#include "engine/outcome.hpp"

namespace judge::explain {
namespace {

constexpr Duration kCheckedCpu = 3s;
constexpr Bytes kSanitizerMemory = 256 * kMiB;
constexpr Bytes kSanitizerOutput = 256 * kKiB;

}  // namespace

compile::Build build_checked(Engine& engine, Source source) {
    source.language = source.language->checked.get();
    try {
        return engine.compiler.build(source);
    } catch (const JudgeError&) {
        return {};  // the sanitizers' runtime is not installed, or cannot run here
    }
}

std::optional<sandbox::Facts> run_with_room(Revision& revision, const Language& language,
                                            sandbox::Request request, const engine::TestCase& test,
                                            const std::stop_token& stop) {
    const problem::ProblemLimits limits = engine::limits_on(revision.problem(), test, language);
    request = revision.tools().harness().staged(std::move(request), test);
    request.limits = {.cpu = kCheckedCpu,
                      .wall = 2 * kCheckedCpu,
                      .memory = 2 * limits.memory + kSanitizerMemory,
                      .output = limits.output + kSanitizerOutput,
                      .stack = limits.memory};
    try {
        return revision.engine().sandbox.run(std::move(request), stop);
    } catch (const JudgeError&) {
        return std::nullopt;
    }
}

}  // namespace judge::explain
