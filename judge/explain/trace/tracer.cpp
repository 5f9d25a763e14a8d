#include "explain/trace/tracer.hpp"

#include <fmt/format.h>

#include "base/strings.hpp"
#include "engine/lab/unmarked_runs.hpp"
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
bool outputs_differ(const Trace& trace, const sandbox::Facts& plain, Verdict verdict) {
    const std::string output = plain.output.text(kTracedOutput);
    // Two builds do not run out of stack at the very same call.
    const bool is_plain_cut =
        verdict == Verdict::kMLE || plain.signal != 0 || plain.breach != sandbox::Breach::kNone;
    const bool is_trace_cut = trace.was_stopped || trace.output.size() == kTracedOutput;
    return output != trace.output && !(is_plain_cut && trace.output.starts_with(output)) &&
           !(is_trace_cut && output.starts_with(trace.output));
}

// A framework takes what is printed, so a unit test is held to its report and its outcome.
void hold_against_unit_test(Trace& trace, const sandbox::Facts& traced,
                            const EditableSource& solution, const compile::Program& plain,
                            const engine::TestCase& test, const std::stop_token& stop) {
    const engine::UnitHarness& lab = engine::lab_of(solution.revision());
    const engine::UnitEnding usual =
        lab.run_alone(plain, lab.unit_test(test.input.text()), lab.problem().limits, stop);
    const Verdict verdict = usual.result.verdict;
    if (verdict == Verdict::kJE) {
        throw JudgeError(usual.result.message);
    }
    trace.ending = verdict == Verdict::kWA ? Text() : usual.result.message;
    const std::optional<engine::UnitEnding> ending =
        lab.staged_ending(test, solution.language(), traced);
    if (ending && usual.is_reported) {
        const bool takes_output = lab.framework().shares_process;
        trace.differs =
            ending->failure["kind"] != usual.failure["kind"] ||
            !(ending->output + (takes_output ? "" : trace.output)).starts_with(usual.output);
    } else {
        trace.differs = usual.is_reported && !trace.was_stopped;
    }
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
    sandbox::Limits limits =
        engine::sandbox_limits(language, engine::limits_on(revision.problem(), test, language));
    sandbox::Request request =
        solution_.is_lab()
            ? engine::lab_of(revision).staged_with(solution_.whole(), program.request(limits), test)
            : revision.tools().harness().staged(program.request(limits), test);
    // A tracer tells how much was read by its place in a file.
    request.is_typed = false;
    if (window == nullptr) {
        return revision.engine().sandbox.run(std::move(request), stop);
    }
    request.limits.cpu =
        window->time + kSpareTime + (solution_.is_lab() ? language.framework->start : Duration());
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
    // A folder comes back even from a run that passes a limit, but a lab has files in two.
    request.collect = solution_.is_lab() ? "" : "support/out";
    if (solution_.is_lab()) {
        request.wanted = {"support/out/trace", "out/report"};
    }
    sandbox::Facts facts = revision.engine().sandbox.run(std::move(request), stop);
    for (NamedBlob& file : facts.files) {
        file.name = fs::path(file.name).filename().string();
    }
    return facts;
}

Trace Tracer::record(const engine::TestCase& test, const Window& window,
                     const std::stop_token& stop, sandbox::Facts* kept) const {
    if (test.input.size() > kMaxTracedInput) {
        throw UserError(say("trace.long_input", format_size(kMaxTracedInput)));
    }
    const sandbox::Facts facts = run(program_, test, &window, stop);
    constexpr const char* kDialects[] = {"c", "cpp", "java", "python"};
    const syntax::CodeDialect dialect = solution_.files().front().read.code.dialect();
    Recording recording{.language = kDialects[static_cast<size_t>(dialect)],
                        .input = solution_.is_lab() ? "" : test.input.text(),
                        .output = facts.output.text(kTracedOutput)};
    for (const EditableSource::File& file : solution_.files()) {
        recording.files.push_back({file.name, std::string(file.read.code.source())});
    }
    if (const Blob* records = find_blob(facts.files, "trace")) {
        recording.records = records->text(4 * kRecordBytes);
        // A mapped file has room to spare.
        recording.records.resize(std::min(recording.records.find('\0'), recording.records.size()));
    }
    if (kept != nullptr) {
        *kept = facts;
    }
    return trace_of(std::move(recording));
}

Trace Tracer::glance(const engine::TestCase& test, size_t steps,
                     const std::stop_token& stop) const {
    return record(test, {steps, kMostStepsAtGlance + 1, kMostStepsAtGlance, kGlanceTime}, stop);
}

Trace Tracer::trace(const engine::TestCase& test, const std::stop_token& stop) const {
    sandbox::Facts facts;
    Trace trace = record(test, {kHeadSteps, kMostSteps + 1, kMostSteps, kTraceTime}, stop, &facts);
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
    if (solution_.is_lab()) {
        hold_against_unit_test(trace, facts, solution_, build.program.value(), test, stop);
        return trace;
    }
    const sandbox::Facts plain = run(build.program.value(), test, nullptr, stop);
    const Language& language = solution_.language();
    const engine::Outcome outcome = engine::outcome_of(
        plain, language, engine::limits_on(solution_.revision().problem(), test, language),
        test.status);
    if (outcome.verdict == Verdict::kJE) {
        throw JudgeError(outcome.message);
    }
    trace.ending = outcome.verdict == Verdict::kWA ? Text() : outcome.message;
    trace.differs = outputs_differ(trace, plain, outcome.verdict);
    return trace;
}

}  // namespace judge::explain
