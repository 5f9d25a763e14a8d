#include "explain/trace/tracer.hpp"

#include <fmt/format.h>

#include "base/strings.hpp"
#include "engine/outcome.hpp"
#include "explain/trace/traced_build.hpp"

namespace judge::explain {
namespace {

constexpr size_t kHeadSteps = 4000;
constexpr size_t kTailSteps = 1000;
constexpr Bytes kRecordBytes = 2 * kMiB;  // for each end of a run
constexpr Bytes kTracedOutput = 256 * kKiB;
constexpr size_t kMostSteps = 5'000'000;
constexpr size_t kMostStepsAtGlance = 200'000;
constexpr Duration kTraceTime = 2s;
constexpr Duration kGlanceTime = 1s;
// For a runtime to start, and for a line that takes no steps and never ends.
constexpr Duration kSpareTime = 2s;
constexpr Bytes kTracerMemory = 256 * kMiB;

// Where a run was cut short, it is enough that the outputs agree as far as both go.
bool outputs_differ(const Trace& trace, const sandbox::Facts& plain) {
    const std::string output = plain.output.text(kTracedOutput);
    const bool is_plain_cut = plain.signal != 0 || plain.breach != sandbox::Breach::kNone;
    const bool is_trace_cut = trace.was_stopped || trace.output.size() == kTracedOutput;
    return output != trace.output && !(is_plain_cut && trace.output.starts_with(output)) &&
           !(is_trace_cut && output.starts_with(trace.output));
}

}  // namespace

struct Tracer::Window {
    size_t head = 0;
    size_t from = 0;  // where the tail starts
    size_t most_steps = 0;
    Duration time{};
};

Tracer::Tracer(const EditableSource& solution)
    : solution_(solution), program_(build_traced(solution)) {}

sandbox::Facts Tracer::run(const compile::Program& program, const engine::TestCase& test,
                           const Window* window, const std::stop_token& stop) const {
    Revision& revision = solution_.revision();
    const Language& language = solution_.language();
    sandbox::Limits limits = engine::sandbox_limits(
        language, engine::limits_for(language, engine::limits_on(revision.problem(), test)));
    sandbox::Request request = revision.tools().harness().staged(program.request(limits), test);
    // A tracer tells how much was read by its place in a file.
    request.is_typed = false;
    if (window == nullptr) {
        return revision.engine().sandbox.run(std::move(request), stop);
    }
    request.limits.cpu = window->time + kSpareTime;
    request.limits.wall = 2 * request.limits.cpu;
    request.limits.memory += kTracerMemory;
    request.limits.output = std::max(limits.output, 4 * kRecordBytes);
    request.limits.scratch += 4 * kRecordBytes;
    request.environment.insert(
        request.environment.end(),
        {fmt::format("JUDGE_TRACE={} {} {}", window->head, window->from, kRecordBytes),
         fmt::format("JUDGE_STEPS={}", window->most_steps),
         fmt::format("JUDGE_MILLISECONDS={}", window->time / 1ms),
         fmt::format("JUDGE_OUTPUT={}", kTracedOutput)});
    if (!language.interpreted) {
        request.files.push_back({kTracedPaths, Blob::of(traced_paths(solution_))});
    }
    request.wanted.emplace_back("support/out/trace");
    return revision.engine().sandbox.run(std::move(request), stop);
}

Trace Tracer::record(const engine::TestCase& test, const Window& window,
                     const std::stop_token& stop) const {
    if (test.input.size() > kMaxTracedInput) {
        throw UserError(say("trace.long_input", format_size(kMaxTracedInput)));
    }
    const sandbox::Facts facts = run(program_, test, &window, stop);
    Recording recording{.language = solution_.language().id,
                        .input = test.input.text(),
                        .output = facts.output.text(kTracedOutput)};
    for (const EditableSource::File& file : solution_.files()) {
        recording.files.push_back({file.name, std::string(file.read.code.source())});
    }
    if (const Blob* records = find_blob(facts.files, "support/out/trace")) {
        recording.records = records->text(4 * kRecordBytes);
        // A mapped file has room to spare.
        recording.records.resize(std::min(recording.records.find('\0'), recording.records.size()));
    }
    return trace_of(std::move(recording));
}

Trace Tracer::glance(const engine::TestCase& test, size_t steps,
                     const std::stop_token& stop) const {
    return record(test, {steps, kMostStepsAtGlance + 1, kMostStepsAtGlance, kGlanceTime}, stop);
}

Trace Tracer::trace(const engine::TestCase& test, const std::stop_token& stop) const {
    Trace trace = record(test, {kHeadSteps, kMostSteps + 1, kMostSteps, kTraceTime}, stop);
    const size_t total = trace.counts.steps;
    const auto shown = static_cast<size_t>(std::ranges::count_if(
        trace.steps, [](const Step& step) { return step.kind != Step::Kind::kResume; }));
    // Only now is it known where the end starts. If its steps hold too much, fewer must do.
    for (size_t tail = kTailSteps; shown < total && tail != 0; tail /= 16) {
        const size_t from = total - std::min(tail, total - shown);
        const size_t most = trace.was_stopped ? total : kMostSteps;
        Trace whole = record(test, {shown, from, most, 2 * kTraceTime}, stop);
        if (whole.reaches_end) {
            trace = std::move(whole);
            break;
        }
    }
    const compile::Build build = solution_.revision().engine().compiler.build(solution_.whole());
    const sandbox::Facts plain = run(build.program.value(), test, nullptr, stop);
    const Language& language = solution_.language();
    const engine::Outcome outcome = engine::outcome_of(
        plain, language,
        engine::limits_for(language, engine::limits_on(solution_.revision().problem(), test)),
        test.status);
    if (outcome.verdict == Verdict::kJE) {
        throw JudgeError(outcome.message);
    }
    trace.ending = outcome.verdict == Verdict::kWA ? Text() : outcome.message;
    trace.differs = outputs_differ(trace, plain);
    return trace;
}

}  // namespace judge::explain
