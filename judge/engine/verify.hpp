#pragma once

// The work of `judge all`: are the problems sound, and does each solution earn what it declares?

#include <functional>
#include <string>
#include <vector>

#include "engine/judge.hpp"
#include "problem/course/course.hpp"

namespace judge::engine {

struct SolutionCheck {
    enum class Status { kAsExpected, kSurprise, kSkipped, kFault };

    std::string problem;
    problem::KnownSolution solution;
    Status status = Status::kFault;
    Text note;      // the surprise, the reason for skipping, or the fault
    Result result;  // without evidence; its verdict is SKIP if the solution was skipped
};

struct ProblemCheck {
    std::string id;
    size_t tests_checked = 0;
    std::vector<Text> faults;   // each names its test or file
    std::vector<Text> skipped;  // parts of a package that could not be used, and why
    std::vector<Text> warnings;
};

struct Verification {
    std::vector<ProblemCheck> problems;
    std::vector<SolutionCheck> solutions;  // by problem, in the order of Problem::solutions
    size_t solutions_in_all_shards = 0;
};

// Takes every `count`th test and solution, starting with number `index`, from 1.
struct Shard {
    size_t index = 1;
    size_t count = 1;
};

struct VerifyOptions {
    Shard shard;
    // Called by one thread at a time. `step` names a problem or a solution that is done.
    std::function<void(size_t done, size_t total, const std::string& step)> on_progress;
};

// A problem that does not load is a fault in the result. An unknown id is a UserError.
Verification verify(Engine& engine, const std::function<Problem(const std::string& id)>& load,
                    const std::vector<std::string>& ids, const VerifyOptions& options = {});

// Judges one of the problem's solutions against its declaration.
SolutionCheck check_solution(Revision& revision, const problem::KnownSolution& solution,
                             unsigned jobs);

}  // namespace judge::engine
