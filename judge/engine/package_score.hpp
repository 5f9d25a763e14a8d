#pragma once

#include "engine/result.hpp"

namespace judge {

struct SubtaskResult {
    Verdict verdict = Verdict::kSkip;  // SKIP if it was not reached, or lacks a prerequisite
    double score = 0;
};

// One for each of the package's subtasks. Throws a JudgeError for a score that cannot be right.
std::vector<SubtaskResult> score_subtasks(const Problem& problem,
                                          const std::vector<TestResult>& tests);

// Replaces the scores and the verdict of a course's rules with the package's.
void apply_package_rules(const Problem& problem, Result& result);

// Allowing for the rounding in sums of shares.
bool is_at_most(double score, double limit);

}  // namespace judge
