#pragma once

// What is kept of each student once the evidence is gone.

#include <optional>
#include <string>
#include <vector>

#include "explain/explanation.hpp"

namespace judge {

// A counterexample that is small enough to show in a lecture.
struct SmallExample {
    std::string input;
    std::string answer;
    std::string output;
    Text message;
    Picture picture;
};

struct Mistake {
    std::string id;  // shared by all who made it: "hint:path-reversed"
    Text title;
    Text advice;
    std::optional<SmallExample> small_example;
};

struct ResultSummary {
    std::optional<Verdict> verdict;  // absent if there was nothing to judge
    std::optional<double> score;     // absent then too, and after JE
    Text fault;                      // after JE
    std::vector<Verdict> tests;      // one per test of the problem, or none
    size_t tests_run = 0;            // now, and not reused
    std::optional<Mistake> mistake;
};

ResultSummary summarize(const Result& result, const Explanation& explanation);

// "WA", or "UNJUDGED".
std::string verdict_code(const ResultSummary& mark);

}  // namespace judge
