#include "engine/harness/memory_check.hpp"

#include "base/strings.hpp"
#include "engine/frames.hpp"
#include "engine/pattern.hpp"
#include "engine/revision.hpp"

namespace judge::engine {
namespace {

// It is built without optimisation, and every block gets guards and stays after it is freed.
constexpr int kTimeFactor = 30;
constexpr Bytes kMemoryFactor = 4;
constexpr Bytes kExtraMemory = 512 * kMiB;
constexpr std::string_view kEndOfRun = "\n==LEFT OVER\n";
constexpr std::string_view kAllocated = "allocated by thread";

// Of the trace that the text starts with.
Text first_place_in(const Source& source, std::string_view text) {
    const std::vector<Frame> frames = own_frames(source, text.substr(0, text.find("\n\n")));
    return frames.empty() ? Text()
                          : say("memory.place", frames.front().line, frames.front().file.name);
}

Text bad_access(const Source& source, std::string_view report) {
    const std::string_view kind =
        find_pattern(report, "Sanitizer: {} ").value_or(Captures{""}).front();
    const std::string what = contains(kind, "use-after")  ? "freed"
                             : kind == "attempting"       ? "bad_free"
                             : contains(kind, "mismatch") ? "mismatch"
                             : contains(kind, "buffer-")  ? "outside"
                                                          : "other";
    const Text place = first_place_in(source, report);
    const Text origin = first_place_in(source, after_last(report, kAllocated));
    return say("memory." + what, place.empty() ? say("memory.elsewhere") : place) +
           (origin.empty() ? Text() : say("memory.origin", origin));
}

// What only the driver or the test framework allocated is not the student's to free.
Text first_leak(const Source& source, std::string_view left_over) {
    while (contains(left_over, kAllocated)) {
        left_over.remove_prefix(left_over.find(kAllocated) + kAllocated.size());
        if (const Text place = first_place_in(source, left_over); !place.empty()) {
            return say("memory.leak", place);
        }
    }
    return {};
}

}  // namespace

std::optional<compile::Program> build_for_memory_check(Engine& engine, Source source) {
    if (!source.language->is_native()) {
        return std::nullopt;
    }
    const std::string name = source.language->name;
    source.language = source.language->memory.get();
    compile::Build build =
        source.language != nullptr ? engine.compiler.build(source) : compile::Build();
    if (!build.program) {
        throw JudgeError(say("memory.no_build", name));
    }
    return std::move(build.program);
}

Text memory_fault(Revision& revision, const compile::Program& checked, const TestCase& test,
                  const std::stop_token& stop) {
    const problem::ProblemLimits limits = limits_on(revision.problem(), test);
    sandbox::Request request = revision.tools().harness().staged(
        checked.request({.cpu = kTimeFactor * limits.time,
                         .wall = 2 * kTimeFactor * limits.time,
                         .memory = kMemoryFactor * limits.memory + kExtraMemory,
                         .output = limits.output + kMiB}),
        test);
    request.environment.emplace_back("JUDGE_LEAKS=1");
    const sandbox::Facts facts = revision.engine().sandbox.run(std::move(request), stop);
    const std::string output = sanitizer_output(facts.output);
    const std::string_view report = after_last(output, "==ERROR: Address");
    // Its frames are far larger than those of the real run.
    if (facts.breach != sandbox::Breach::kNone || report.starts_with("Sanitizer: stack-overflow")) {
        throw JudgeError(say("memory.no_room"));
    }
    if (!facts.exited_with(test.status.value_or(facts.exit_status)) ||
        (facts.exit_status != 0 && !report.empty())) {
        return report.empty() ? say("memory.other", say("memory.elsewhere"))
                              : bad_access(checked.source(), report);
    }
    return contains(output, kEndOfRun) ? first_leak(checked.source(), after_last(output, kEndOfRun))
                                       : say("memory.cut_short");
}

}  // namespace judge::engine
