#pragma once

// How a class did on one problem, as data and as HTML.

#include <span>

#include "grade/summary.hpp"

namespace judge::grade {

struct ClassMember {
    std::string name;
    std::string url;  // of the student's own page; may be empty
    ResultSummary mark;
    Text note;
    bool is_provisional = false;  // the explanation is still to come, so the mistake may change
};

struct Overview {
    struct TestCount {
        std::string name;
        size_t failed = 0;
        size_t reached = 0;  // a group may end at its first failure, and skip the rest
    };
    struct MistakeGroup {
        Mistake mistake;              // with the group's smallest example
        std::vector<size_t> members;  // indices
    };

    size_t scored = 0;
    size_t accepted = 0;
    double mean = 0;
    double median = 0;
    std::map<double, size_t> scores;     // how many earned each
    std::vector<TestCount> tests;        // in judging order
    std::vector<MistakeGroup> mistakes;  // the commonest first
};

Overview overview_of(const Problem& problem, std::span<const ClassMember> members);
// One sentence, with the counts, the mean and the median.
Text summary_of(const Overview& overview, size_t students);

// For the body of a page. It names students and hidden tests, so it is for staff.
std::string overview_fragment(const Problem& problem, std::span<const ClassMember> members,
                              Locale locale);

}  // namespace judge::grade
