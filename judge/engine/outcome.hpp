#pragma once

#include "compile/compiler.hpp"
#include "engine/result.hpp"
#include "problem/problem.hpp"
#include "sandbox/request.hpp"

namespace judge::engine {

struct Outcome {
    Verdict verdict = Verdict::kAC;
    Text message;
};

problem::ProblemLimits limits_for(const Language& language, const problem::ProblemLimits& limits);

// What the sandbox is to enforce. It lets a program pass the time limit by a quarter, so that a
// result near the limit can be told from a hopeless one.
sandbox::Limits sandbox_limits(const Language& language, const problem::ProblemLimits& limits);

// Whether the run passed the time limit so narrowly that it earns another try.
bool is_narrow_timeout(const sandbox::Facts& facts, const problem::ProblemLimits& limits);

// Whether it ran out of time by waiting, rather than by working.
bool has_stalled(const TestResult& result, const Language& language,
                 const problem::ProblemLimits& limits);

// For a build that gave no program.
Outcome outcome_of_failed(const compile::Build& build);

// Where a test expects a status other than 0, another one is a wrong answer rather than a crash.
// But an uncaught exception never passes for that status. With no `status`, any will do.
bool has_ended_well(const sandbox::Facts& facts, const Language& language,
                    std::optional<int> status);

// The one place where facts become a verdict. AC means that what it gave is still to be checked.
Outcome outcome_of(const sandbox::Facts& facts, const Language& language,
                   const problem::ProblemLimits& limits, std::optional<int> status = 0);

// `signs` are a language's, such as those of a stack overflow.
bool shows_any(std::string_view error_output, const std::vector<std::string>& signs);

}  // namespace judge::engine
