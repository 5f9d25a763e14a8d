#include "engine/harness/memory_check.hpp"

#include <sstream>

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
constexpr std::string_view kError = "==ERROR: Address";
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
    const std::string what = contains(kind, "use-after")                                ? "freed"
                             : kind == "attempting"                                     ? "bad_free"
                             : contains(kind, "mismatch")                               ? "mismatch"
                             : contains(kind, "-overflow") || contains(kind, "buffer-") ? "outside"
                                                                                        : "other";
    const Text place = first_place_in(source, report);
    const Text origin = first_place_in(source, after_last(report, kAllocated));
    return say("memory." + what, place.empty() ? say("memory.elsewhere") : place) +
           (origin.empty() ? Text() : say("memory.origin", origin));
}

struct CheckedRun {
    sandbox::Facts facts;
    std::string report;
};

CheckedRun run_checked(Revision& revision, const compile::Program& checked, const TestCase& test,
                       const std::stop_token& stop) {
    const problem::ProblemLimits limits = limits_on(revision.problem(), test);
    sandbox::Request request = revision.tools().harness().staged(
        checked.request({.cpu = kTimeFactor * limits.time,
                         .wall = 2 * kTimeFactor * limits.time,
                         .memory = kMemoryFactor * limits.memory + kExtraMemory,
                         .output = limits.output + kMiB,
                         .scratch = std::max(sandbox::Limits().scratch, limits.output) + kMiB}),
        test);
    // A lab returns a whole folder, and names its files from there.
    const bool is_collected = !request.collect.empty();
    const std::string name = is_collected ? "memory_report" : "support/memory_report";
    request.environment.push_back("JUDGE_REPORT=" + (fs::path(request.collect) / name).string());
    if (!is_collected) {
        request.wanted.push_back(name);
    }
    CheckedRun run{revision.engine().sandbox.run(std::move(request), stop)};
    if (const Blob* report = find_blob(run.facts.files, name)) {
        run.report = report->text();
    }
    return run;
}

// Empty if even the leanest build runs out of time, memory or stack.
std::optional<CheckedRun> run_with_room(Revision& revision, const compile::Program& checked,
                                        const TestCase& test, const std::stop_token& stop) {
    CheckedRun run = run_checked(revision, checked, test, stop);
    if (run.facts.breach == sandbox::Breach::kNone &&
        !after_last(run.report, kError).starts_with("Sanitizer: stack-overflow")) {
        return run;
    }
    // Its frames are far larger than those of the real run. An optimised build's are not.
    const std::optional<compile::Program> leaner =
        checked.language().memory ? build_for_memory_check(revision.engine(), checked.source())
                                  : std::nullopt;
    return leaner ? run_with_room(revision, *leaner, test, stop) : std::nullopt;
}

// What was never freed. A list or a container is one structure, however many blocks it has.
struct Leftovers {
    size_t blocks = 0;
    size_t structures = 0;
};

Leftovers leftovers_in(std::string_view list) {
    Leftovers left;
    std::istringstream(std::string(list.substr(0, list.find('\n')))) >> left.blocks >>
        left.structures;
    return left;
}

// What the driver and the framework leave, as a run of the reference shows. Empty if no reference
// has the same driver, or if it leaves blocks of its own, whose number is its own choice.
std::optional<Leftovers> left_by_driver(Revision& revision, const Source& checked,
                                        const TestCase& test, const std::stop_token& stop) {
    const Problem& problem = revision.problem();
    if (problem.submit.empty() || !problem.reference) {
        return std::nullopt;
    }
    const Source& source = revision.tools().source("reference", *problem.reference);
    const std::optional<compile::Program> reference =
        source.language->memory.get() == checked.language
            ? build_for_memory_check(revision.engine(), source)
            : std::nullopt;
    if (!reference) {
        return std::nullopt;
    }
    const Digest key = key_of(reference->key(), test.hash(), revision.tools().common_files().hash);
    std::optional<std::string> report = revision.engine().cache.get_text("leftovers", key);
    if (!report) {
        const std::optional<CheckedRun> run = run_with_room(revision, *reference, test, stop);
        if (!run || !contains(run->report, kEndOfRun)) {
            return std::nullopt;
        }
        report = run->report;
        revision.engine().cache.put_text("leftovers", key, *report);
    }
    const std::string_view list = after_last(*report, kEndOfRun);
    return first_place_in(source, list).empty() ? std::optional(leftovers_in(list)) : std::nullopt;
}

// A function may free what the driver allocated, and return blocks that the driver never frees.
Text leak_in(std::string_view list, Revision& revision, const Source& checked, const TestCase& test,
             const std::stop_token& stop) {
    const Leftovers left = leftovers_in(list);
    const std::optional<Leftovers> usual =
        left.blocks == 0 ? std::nullopt : left_by_driver(revision, checked, test, stop);
    if (usual && left.blocks <= usual->blocks) {
        return {};
    }
    if (const Text place = first_place_in(checked, list); !place.empty()) {
        return say("memory.leak", place);
    }
    // An object that the driver never destroys may still hold what it was given.
    return usual && left.structures > usual->structures ? say("memory.leak_of_given") : Text();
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
    const std::optional<CheckedRun> run = run_with_room(revision, checked, test, stop);
    if (!run) {
        throw JudgeError(say("memory.no_room"));
    }
    const auto& [facts, report] = *run;
    const std::string_view error = after_last(report, kError);
    if (!facts.exited_with(test.status.value_or(facts.exit_status)) ||
        (facts.exit_status != 0 && !error.empty())) {
        return error.empty() ? say("memory.other", say("memory.elsewhere"))
                             : bad_access(checked.source(), error);
    }
    // Else a program could skip its work, and so its leaks. A terminal's run is staged otherwise.
    if (!revision.problem().is_on_terminal &&
        !revision.tools().harness().accepts(test, checked.language(), facts)) {
        return say("memory.differs");
    }
    if (!contains(report, kEndOfRun)) {
        return say("memory.cut_short");
    }
    return leak_in(after_last(report, kEndOfRun), revision, checked.source(), test, stop);
}

}  // namespace judge::engine
