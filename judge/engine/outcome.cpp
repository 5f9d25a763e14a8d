#include "engine/outcome.hpp"

#include <algorithm>
#include <csignal>
#include <cstring>

#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge::engine {
namespace {

// Untouched memory is free, so one request may be larger than the limit. Far larger, and the kernel
// might refuse it, on some machines only.
constexpr Bytes kAllocationFactor = 4;
constexpr Bytes kErrorOutputLimit = 256 * kMiB;
constexpr size_t kExceptionColumns = 200;

bool overflowed_stack(const sandbox::Facts& facts, const Language& language) {
    return shows_any(facts.error_output, language.stack_overflow_signs) ||
           facts.stack > facts.memory / 2;
}

// What follows the language's sign on its line, or else the last line.
std::string uncaught_exception(const sandbox::Facts& facts, const Language& language) {
    const std::string_view text = trim(facts.error_output);
    const size_t at = text.rfind(language.exception_sign);
    if (language.exception_sign.empty() || at == std::string_view::npos) {
        return "";
    }
    const std::string_view rest = text.substr(at + language.exception_sign.size());
    const std::string_view same_line = trim(rest.substr(0, rest.find('\n')));
    const std::string_view words =
        same_line.empty() ? text.substr(text.rfind('\n') + 1) : same_line;
    return cut_to_width(printable_line(words), kExceptionColumns);
}

Text cause_of_signal(const sandbox::Facts& facts) {
    switch (facts.signal) {
        case SIGSEGV:
        case SIGBUS:
            return say(contains(facts.error_output, "*** null pointer ***") ? "run.null"
                                                                            : "run.segfault");
        case SIGFPE:
            return say("run.division");
        case SIGABRT:
            return say(contains(facts.error_output, "Assertion ") ? "run.assertion" : "run.abort");
        case SIGILL:
        case SIGTRAP:
            return say("run.trap");
        default:
            return say("run.signal", facts.signal, ::strsignal(facts.signal));
    }
}

// Empty if nothing was refused that the program itself is likely to have asked for.
Text refusal_of(const sandbox::Facts& facts, const Language& language) {
    switch (facts.refusal) {
        case sandbox::Refusal::kNone:
            return {};
        case sandbox::Refusal::kLocalSocket:  // runtimes try one when they look up the user's name
            return language.is_native() ? say("refused.network") : Text();
        case sandbox::Refusal::kNetwork:
            return say("refused.network");
        case sandbox::Refusal::kProcess:
            return say("refused.process");
        case sandbox::Refusal::kSignal:
            return say("refused.signal");
        case sandbox::Refusal::kTrace:
            return say("refused.trace");
        case sandbox::Refusal::kSharedMemory:
            return say("refused.shared_memory");
        case sandbox::Refusal::kPrivilege:
            return say("refused.privilege");
    }
    return {};
}

Outcome memory_outcome(const sandbox::Facts& facts, const Language& language,
                       const problem::ProblemLimits& limits) {
    // An interpreter counts calls, and may stop them with most of the memory free.
    if (language.interpreted && shows_any(facts.error_output, language.stack_overflow_signs) &&
        facts.memory < limits.memory / 4) {
        return {Verdict::kMLE, say("run.recursion")};
    }
    return {Verdict::kMLE, say(overflowed_stack(facts, language) ? "run.stack" : "run.memory",
                               format_size(limits.memory))};
}

Outcome crash_outcome(const sandbox::Facts& facts, const Language& language,
                      const problem::ProblemLimits& limits) {
    if (overflowed_stack(facts, language) ||
        shows_any(facts.error_output, language.out_of_memory_signs)) {
        return memory_outcome(facts, language, limits);
    }
    const std::string exception = uncaught_exception(facts, language);
    const Text cause = !exception.empty()  ? say("run.exception", exception)
                       : facts.signal != 0 ? cause_of_signal(facts)
                                           : say("run.status", facts.exit_status);
    const Text refusal = refusal_of(facts, language);
    return {Verdict::kRE, refusal.empty() ? cause : say("run.after_refusal", cause, refusal)};
}

}  // namespace

problem::ProblemLimits limits_for(const Language& language, const problem::ProblemLimits& limits) {
    if (!limits.has_language_factors) {
        return limits;
    }
    const auto memory = static_cast<double>(limits.memory) * language.memory_factor;
    return {.time = from_seconds(to_seconds(limits.time) * language.time_factor),
            .memory = static_cast<Bytes>(memory) / kMiB * kMiB,
            .output = limits.output};
}

sandbox::Limits sandbox_limits(const Language& language, const problem::ProblemLimits& limits) {
    return {.cpu = limits.time + limits.time / 4,
            .wall = 2 * limits.time + 1s,
            .memory = limits.memory,
            .output = limits.output,
            .scratch = std::max(sandbox::Limits().scratch, limits.output),
            .error_output = kErrorOutputLimit,
            .allocation = language.is_native() ? kAllocationFactor * limits.memory : 0};
}

bool is_narrow_timeout(const sandbox::Facts& facts, const problem::ProblemLimits& limits) {
    return facts.breach == sandbox::Breach::kNone && facts.cpu > limits.time;
}

bool has_stalled(const TestResult& result, const Language& language,
                 const problem::ProblemLimits& limits) {
    return result.verdict == Verdict::kTLE && result.cpu <= limits_for(language, limits).time;
}

Outcome outcome_of_failed(const compile::Build& build) {
    return build.globals_too_big ? Outcome{Verdict::kMLE, say("run.globals_unlinkable")}
                                 : Outcome{Verdict::kCE, build.limit};
}

bool has_ended_well(const sandbox::Facts& facts, const Language& language,
                    std::optional<int> status) {
    return facts.exited_with(0) || (facts.exited_with(facts.exit_status) && status != 0 &&
                                    (!status || uncaught_exception(facts, language).empty()));
}

Outcome outcome_of(const sandbox::Facts& facts, const Language& language,
                   const problem::ProblemLimits& limits, std::optional<int> status) {
    const sandbox::Limits enforced = sandbox_limits(language, limits);
    switch (facts.breach) {
        case sandbox::Breach::kStarved:
        case sandbox::Breach::kKilled:
            return {Verdict::kJE, say("run.machine")};
        case sandbox::Breach::kMemory:
            return memory_outcome(facts, language, limits);
        case sandbox::Breach::kAllocation:
            return {Verdict::kMLE, say("run.allocation", format_size(facts.allocation),
                                       format_size(limits.memory))};
        case sandbox::Breach::kWall:
            return {Verdict::kTLE, say("run.wall", format_seconds(enforced.wall),
                                       format_seconds(facts.wall), format_seconds(facts.cpu))};
        case sandbox::Breach::kOutput:
            return {Verdict::kOLE, say("run.output", format_size(limits.output))};
        case sandbox::Breach::kErrorOutput:
            return {Verdict::kOLE, say("run.error_output", format_size(enforced.error_output))};
        case sandbox::Breach::kScratch:
            return {Verdict::kOLE,
                    say("run.scratch", format_size(enforced.scratch), sandbox::kMaxScratchFiles)};
        case sandbox::Breach::kTasks:
            return {Verdict::kRE, say("run.tasks", sandbox::kMaxTasks)};
        case sandbox::Breach::kRefusals: {
            const Text refusal = refusal_of(facts, language);
            return {Verdict::kRE,
                    say("run.refusals", refusal.empty() ? say("refused.network") : refusal)};
        }
        case sandbox::Breach::kCpu:
        case sandbox::Breach::kNone:
            break;
    }
    if (facts.breach == sandbox::Breach::kCpu || facts.cpu > limits.time) {
        // Unwinding a full stack can take a runtime longer than the limit.
        return shows_any(facts.error_output, language.stack_overflow_signs)
                   ? memory_outcome(facts, language, limits)
                   : Outcome{Verdict::kTLE, say("run.cpu", format_seconds(limits.time))};
    }
    return has_ended_well(facts, language, status) ? Outcome()
                                                   : crash_outcome(facts, language, limits);
}

bool shows_any(std::string_view error_output, const std::vector<std::string>& signs) {
    return std::ranges::any_of(
        signs, [&](const std::string& sign) { return contains(error_output, sign); });
}

}  // namespace judge::engine
