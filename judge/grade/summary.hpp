#pragma once

// What is kept of each student once the evidence is gone.

#include <optional>
#include <string>
#include <vector>

#include "explain/explanation.hpp"
#include "report/excerpt.hpp"

namespace judge::grade {

// As much of a counterexample as can be shown in a lecture.
struct SmallExample {
    struct Pane {
        Text caption;
        report::Excerpt excerpt;
        std::string command;  // in place of that
        bool is_bytes = false;
    };

    std::vector<Pane> panes;
    Bytes size = 0;  // of what the program is given
    bool is_cropped = false;
    Text remark;  // if its validity is only inferred
    Text message;
    explain::Picture picture;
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
    std::vector<explain::Suspect> suspects;  // with their edits, so for staff
};

ResultSummary summarize(const Result& result, const Explanation& explanation);

// "WA", or "UNJUDGED".
std::string verdict_code(const ResultSummary& mark);

}  // namespace judge::grade
