#pragma once

#include "compile/language.hpp"
#include "engine/result.hpp"

// From the tests' verdicts to points.

namespace judge::engine {

struct SubtaskResult {
    Verdict verdict = Verdict::kSkip;  // SKIP if it was not reached, or lacks a prerequisite
    double score = 0;
};

// One for each of the problem's subtasks. Throws a JudgeError for a score that cannot be right.
std::vector<SubtaskResult> score_subtasks(const Problem& problem,
                                          const std::vector<TestResult>& tests);

// Fills in the verdict, the score and those of the groups.
void add_up(const Problem& problem, Result& result);

bool takes_language(const Problem& problem, const Language& language, const Languages& languages);

// Allowing for the rounding in sums of shares.
bool is_at_most(double score, double limit);
inline bool is_same_score(double one, double other) {
    return is_at_most(one, other) && is_at_most(other, one);
}

}  // namespace judge::engine
