#include "explain/localize/crash.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "engine/frames.hpp"
#include "engine/lab/unmarked_runs.hpp"
#include "engine/outcome.hpp"
#include "engine/pattern.hpp"
#include "explain/counterexample/given.hpp"
#include "explain/localize/checked_run.hpp"
#include "explain/localize/crash_causes.hpp"
#include "syntax/code.hpp"

namespace judge::explain {
namespace {

constexpr Bytes kTinyInput = 4 * kKiB;
// A runtime that is told of this much memory keeps its stack small.
constexpr Bytes kSmallMemory = 32 * kMiB;
constexpr const char* kStackOverflow = "stack-overflow";

Crash crash_at(const engine::Frame& frame, const Hint& cause) {
    return {cause.id, frame.line, std::string(engine::line_at(frame.file.text, frame.line)),
            cause.message, std::string(frame.file.is_main ? "" : frame.file.name)};
}

// The innermost frame is wherever the stack happened to end; the call that repeats is the cause.
Crash stack_overflow(const std::vector<engine::Frame>& frames) {
    const auto repeats = [&](const engine::Frame& frame) {
        return std::ranges::count(frames, frame);
    };
    const engine::Frame& frame = *std::ranges::max_element(frames, {}, repeats);
    return crash_at(frame, repeats(frame) > 1
                               ? Hint{kStackOverflow, say("crash.recursion", frame.function)}
                               : Hint{"huge-local", say("crash.locals", frame.function)});
}

std::optional<Crash> crash_in_trace(const Source& source, std::string_view error_output) {
    std::string_view trace = engine::after_last(error_output, source.language->exception_sign);
    if (const std::string_view cause = engine::after_last(trace, "\nCaused by: "); !cause.empty()) {
        trace = cause;
    }
    const std::vector<engine::Frame> frames = engine::own_frames(source, trace);
    if (frames.empty()) {
        return std::nullopt;
    }
    if (engine::shows_any(trace, source.language->stack_overflow_signs)) {
        const engine::Frame& call = frames[frames.size() / 2];
        return crash_at(call, {kStackOverflow, say("crash.recursion", call.function)});
    }
    // Frames are indented, and the exception is not.
    for (const std::string_view line : split_lines(trace)) {
        if (!line.empty() && !is_blank(line.front()) && !line.starts_with("[...")) {
            return crash_at(frames.front(), cause_of_exception(line));
        }
    }
    return std::nullopt;
}

// Java's launcher says this of a main method whose form it does not take, and names no line.
std::optional<Crash> main_that_cannot_start(const Source& source, std::string_view error_output) {
    if (!error_output.starts_with("Error: Main method ")) {
        return std::nullopt;
    }
    std::vector<Crash> mains;
    for (const engine::StudentFile& file : engine::student_files(source)) {
        const auto code = syntax::Code::of(file.text, source.language->extensions.front());
        for (size_t at = 1; code && at < code->size(); ++at) {
            if ((*code)[at] == "main" && (*code)[at + 1] == "(" &&
                code->is(code->next(at + 1), {"{", "throws"})) {
                mains.push_back(
                    crash_at({file, code->line(at)}, {"no-main", say("crash.no_main")}));
            }
        }
    }
    return mains.size() == 1 ? std::optional(mains.front()) : std::nullopt;
}

std::optional<Crash> crash_in_report(const Source& source, const sandbox::Facts& facts) {
    const std::string tail = engine::sanitizer_output(facts.output);
    const std::string_view report = engine::after_last(tail, "==ERROR: Address");
    // Later stacks tell where the memory came from.
    const std::vector<engine::Frame> frames =
        engine::own_frames(source, report.substr(0, report.find("\n\n")));
    if (facts.exited_with(0) || frames.empty()) {
        return std::nullopt;
    }
    if (report.starts_with("Sanitizer: stack-overflow")) {
        return stack_overflow(frames);
    }
    // Only an abort has its reason written before the report.
    const std::optional<Hint> cause = cause_in_report(
        report.starts_with("Sanitizer: ABRT") ? facts.error_output + "\n" + tail : report);
    return cause ? std::optional(crash_at(frames.front(), *cause)) : std::nullopt;
}

// A framework catches every exception, so only throw_trace.cpp can tell where it came from.
std::optional<Crash> last_throw(const Source& source, const sandbox::Facts& facts,
                                const std::string& exception) {
    const std::string tail = engine::sanitizer_output(facts.output);
    const std::vector<engine::Frame> frames =
        engine::own_frames(source, engine::after_last(tail, "#0 "));
    return frames.empty() || exception.empty()
               ? std::nullopt
               : std::optional(crash_at(frames.front(), cause_of_exception(exception)));
}

// The sanitizers do not see these, and the compiler says "is used" only when it is certain.
std::optional<Crash> uninitialised_read(const Source& source, std::string_view diagnostics) {
    const std::string plain = engine::with_plain_quotes(diagnostics);
    const std::optional<engine::Captures> found =
        engine::find_pattern(plain, "{}:{}: warning: '{}' is used uninitialized");
    const auto file = found ? engine::student_file_at(source, found->at(0)) : std::nullopt;
    if (!found || !file) {
        return std::nullopt;
    }
    return crash_at({*file, engine::line_number(found->at(1))},
                    {"uninitialised", say("crash.uninitialised", found->at(2))});
}

// One look at one failure.
struct CrashSearch {
    Revision& revision;
    const Source& source;
    const engine::TestCase& test;
    const std::string& error_output;
    const Effort& effort;

    sandbox::Facts rerun(sandbox::Request request) const {
        return run_with_room(revision, *source.language, std::move(request), test, effort.stop)
            .value_or(sandbox::Facts());
    }

    // A rerun has larger frames or a smaller stack, so it may overflow where the real run does not.
    bool overflow_is_real() const {
        if (engine::shows_any(error_output, source.language->stack_overflow_signs)) {
            return true;
        }
        const compile::Build build = revision.build(source);
        return given_size(test) <= kTinyInput && build.program &&
               revision.tools().harness().try_out(*build.program, test, effort.stop).verdict !=
                   Verdict::kAC;
    }

    // `exception` is what a lab's framework caught, if anything.
    std::optional<Crash> from_checked_build(Source whole, const std::string& exception = "") const {
        effort.report(say("crash.checking"));
        if (!exception.empty()) {
            compile::trace_throws(whole);
        }
        const compile::Build build = build_checked(revision.engine(), std::move(whole));
        if (!build.program) {
            return std::nullopt;
        }
        const sandbox::Facts facts = rerun(build.program->request({}));
        std::optional<Crash> crash = crash_in_report(source, facts);
        crash = crash ? crash : last_throw(source, facts, exception);
        if (crash && (crash->id != kStackOverflow || overflow_is_real())) {
            return crash;
        }
        return uninitialised_read(source, build.diagnostics);
    }

    // Runaway recursion can pass the memory limit before the runtime has written its trace.
    std::optional<Crash> from_small_stack() const {
        const compile::Build build = revision.build(source);
        if (given_size(test) > kTinyInput || !build.program) {
            return std::nullopt;
        }
        const sandbox::Facts facts = rerun(build.program->request({.memory = kSmallMemory}));
        const std::optional<Crash> crash = crash_in_trace(source, facts.error_output);
        return crash && crash->id == kStackOverflow && overflow_is_real() ? crash : std::nullopt;
    }
};

}  // namespace

void prepare_to_locate_crash(Engine& engine, const Source& source) {
    if (source.language->checked) {
        build_checked(engine, source);
    }
}

std::optional<Crash> locate_crash(Revision& revision, const Source& source,
                                  const engine::TestCase& test, const std::string& error_output,
                                  const Effort& effort) {
    const CrashSearch search{revision, source, test, error_output, effort};
    if (source.language->checked) {
        return search.from_checked_build(revision.tools().with_driver(source));
    }
    std::optional<Crash> crash = crash_in_trace(source, error_output);
    crash = crash ? crash : main_that_cannot_start(source, error_output);
    return crash ? crash : search.from_small_stack();
}

std::optional<Crash> locate_crash_in_lab(Revision& revision, const Source& solution,
                                         const compile::Program& program, size_t test,
                                         const Effort& effort) {
    const engine::UnitHarness& lab = engine::lab_of(revision);
    const Problem& problem = revision.problem();
    const engine::UnitEnding ending = lab.run_alone(
        program, lab.unit_test(problem.tests[test].unit_key), problem.limits, effort.stop);
    if (ending.result.verdict == Verdict::kCE) {
        return std::nullopt;  // it needs something that is missing
    }
    const std::string& sign = solution.language->exception_sign;
    if (!program.language().checked) {
        // Java has its sign only before an exception that ends the program.
        return crash_in_trace(solution, sign + ending.failure["trace"]);
    }
    const engine::TestCase data = revision.tests().load(test);
    return CrashSearch{revision, solution, data, ending.error_output, effort}.from_checked_build(
        program.source(), ending.failure["kind"] == "error" ? ending.failure["message"] : "");
}

}  // namespace judge::explain
