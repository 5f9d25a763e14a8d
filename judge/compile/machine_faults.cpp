#include "compile/machine_faults.hpp"

#include <algorithm>
#include <fstream>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "compile/invocation.hpp"
#include "sandbox/host_limits.hpp"

namespace judge::compile {
namespace {

constexpr std::string_view kPassKilled = "Killed signal terminated program";
constexpr std::string_view kComplaints[] = {
    "signal terminated program",
    "terminated with signal",
    "internal compiler error",
    "No space left on device",
    "Disk quota exceeded",
    "Input/output error",
    "File too large",
    "Too many open files",
    "Resource temporarily unavailable",
    "Cannot allocate memory",
    "out of memory",
    "memory exhausted",
    "OutOfMemoryError",
    "insufficient memory",
};

// The line that counts the processes killed for lack of memory. Empty if the kernel has none.
std::string kills_for_memory() {
    std::ifstream counters("/proc/vmstat");
    for (std::string line; std::getline(counters, line);) {
        if (line.starts_with("oom_kill ")) {
            return line;
        }
    }
    return "";
}

// A message that a source causes has more in it: a place, or words of the compiler's own.
bool says_only_that_a_pass_was_killed(const sandbox::Facts& facts) {
    // "g++: fatal error: Killed signal terminated program cc1plus\ncompilation terminated.\n"
    constexpr size_t kWords = 10;
    return split_words(facts.error_output).size() == kWords &&
           contains(facts.error_output, ": fatal error: " + std::string(kPassKilled)) &&
           facts.error_output.ends_with("\ncompilation terminated.\n");
}

}  // namespace

bool blames_machine(const sandbox::Facts& facts) {
    if (facts.breach != sandbox::Breach::kNone || facts.exited_with(0)) {
        return false;
    }
    const std::string said = facts.output.text(16 * kKiB) + facts.error_output;
    return std::ranges::any_of(kComplaints,
                               [&](std::string_view words) { return contains(said, words); });
}

sandbox::Facts compile_fairly(const std::function<sandbox::Facts()>& compile) {
    sandbox::Facts facts = compile();
    bool was_killed = false;
    if (blames_machine(facts)) {
        sandbox::require_ample_limits(kCompileLimits, sandbox::Policy::kTool);
        const std::string kills_before = kills_for_memory();
        facts = compile();
        was_killed =
            blames_machine(facts) && contains(facts.error_output, kPassKilled) &&
            (kills_for_memory() != kills_before || says_only_that_a_pass_was_killed(facts));
    }
    if (was_killed || facts.breach == sandbox::Breach::kStarved ||
        facts.breach == sandbox::Breach::kKilled) {
        throw JudgeError(say("run.machine"));
    }
    return facts;
}

}  // namespace judge::compile
