#pragma once

// How the results of tests become a score. A course's groups are the simplest case of the rules of
// the Kattis format: see docs/packages.md.

#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace judge::problem {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

// A folder of tests, and how the results of what it holds become one.
struct Subtask {
    enum class Aggregation { kSum, kMin, kMax, kAverage, kPassFail, kDeduct };
    enum class VerdictRule { kWorstError, kFirstError, kAlwaysAccept };
    struct Part {
        bool is_test = false;
        size_t index = 0;   // into Problem::tests, or else into Scoring::subtasks
        double weight = 1;  // of a test, by which its score is multiplied
    };

    std::string name;  // "secret/group1"; empty for the whole
    std::vector<Part> parts;
    std::optional<size_t> group;  // that shows its score
    Aggregation aggregation = Aggregation::kSum;
    VerdictRule verdict_rule = VerdictRule::kWorstError;
    bool stops_at_rejection = true;
    bool accepts_if_any_accepted = false;
    bool ignores_sample = false;
    double accept_score = 1;  // of each of its own tests
    double reject_score = 0;
    double max_score = kUnbounded;
    std::vector<std::string> require_pass;

    // Whether it can be accepted although a part is not.
    bool is_lenient() const {
        return accepts_if_any_accepted || verdict_rule == VerdictRule::kAlwaysAccept;
    }
};

// Of the scores of a subtask's parts. Pass-fail and deduction have no use for them.
double aggregate(Subtask::Aggregation aggregation, const std::vector<double>& scores);

struct Scoring {
    std::vector<Subtask> subtasks;  // the whole first
    double max_score = 0;
    bool is_all_or_nothing = false;
    bool needs_acceptance = false;  // of the whole, for any points at all
    bool uses_checker_score = false;
};

}  // namespace judge::problem
