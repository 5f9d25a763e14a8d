#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "problem/verdict.hpp"

namespace judge::problem {

// What a solution must earn on some of the tests. The verdicts are AC, WA, TLE and RE.
struct TestRule {
    std::string tests;            // a glob; empty for all
    std::set<Verdict> permitted;  // on every test; empty for any
    std::set<Verdict> required;   // on at least one test; empty for any
    std::optional<std::pair<double, double>> score;
    bool is_partial = false;  // some points, and not all
    std::string message;      // part of some test's judgemessage.txt
    bool bounds_time_limit = false;
};

// What a known solution is declared to earn.
struct Expectation {
    Verdict verdict = Verdict::kAC;
    std::vector<Verdict> also;                       // tolerated instead
    std::optional<std::vector<std::string>> passes;  // exactly these groups
    std::vector<TestRule> rules;   // another verdict is fine too, if it meets them
    bool verdict_suffices = true;  // or must it meet the rules in any case?
    bool is_coarse = false;        // RE stands for MLE and OLE too, and WA for OLE

    bool counts_as(Verdict earned, const std::set<Verdict>& declared) const;
    bool allows(Verdict earned) const;
    // "TLE/MLE"
    std::string codes() const;
};

// Whether the glob, with `*` and braces, matches the path or a folder above it.
bool glob_covers(const std::string& glob, const std::string& path);

}  // namespace judge::problem
