#pragma once

// What a Kattis package says beyond the problems of a course. See docs/packages.md.

#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"
#include "problem/verdict.hpp"

namespace judge {

using Args = std::vector<std::string>;

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

// A folder of data/, and how the results of what it holds become one.
struct Subtask {
    enum class Aggregation { kSum, kMin, kMax, kAverage, kPassFail };
    enum class VerdictRule { kWorstError, kFirstError, kAlwaysAccept };
    struct Part {
        bool is_test = false;
        size_t index = 0;  // into Problem::tests, or else into PackageRules::subtasks
    };

    std::string name;  // "secret/group1"; empty for data/ itself
    std::vector<Part> parts;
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

// Of the scores of a subtask's parts. Pass-fail has no use for them.
double aggregate(Subtask::Aggregation aggregation, const std::vector<double>& scores);

// What a solution must earn on some of the tests. The verdicts are AC, WA, TLE and RE.
struct Expectation {
    std::string tests;            // a glob; empty for all
    std::set<Verdict> permitted;  // on every test; empty for any
    std::set<Verdict> required;   // on at least one test; empty for any
    std::optional<std::pair<double, double>> score;
    bool is_partial = false;  // some points, and not all
    std::string message;      // part of some test's judgemessage.txt
    bool bounds_time_limit = false;
};

// Whether the glob, with `*` and braces, matches the path or a folder above it.
bool glob_covers(const std::string& glob, const std::string& path);

// The slowest run of the solutions that must be in time, multiplied and rounded up.
struct TimeRule {
    double multiplier = 1;
    Duration resolution = 1s;
};

struct PackageRules {
    fs::path location;  // the folder or the zip, as its owner has it
    bool is_legacy = true;
    bool is_scoring = false;
    bool scores_like_legacy = true;  // by testdata.yaml, as the draft may too
    bool uses_checker_score = false;
    std::vector<Subtask> subtasks;  // data/ first
    double max_score = 0;
    std::optional<TimeRule> time_rule;         // if the package states no time limit
    std::vector<std::string> languages;        // Kattis codes; empty for all
    std::map<Locale, std::string> statements;  // as Markdown
    std::vector<Text> unsupported;             // with any of these, nothing can be judged
    std::vector<Text> skipped;                 // what is left out without harm to a verdict
    std::vector<std::shared_ptr<const fs::path>> copies;  // folders that last as long as this
};

}  // namespace judge
