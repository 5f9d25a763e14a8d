#pragma once

#include "base/json.hpp"
#include "grade/similarity.hpp"
#include "problem/problem.hpp"

namespace judge::grade {

// The problem's starters and driver, in every language.
std::vector<intake::SubmittedFile> given_code(const Problem& problem);

int percent_of(double share);

struct ComparedWork {
    std::string name;
    Submission submission;
    Similarity::Lines lines;
};

// Side by side, with the matches marked. It is for staff.
std::string pair_fragment(const ComparedWork& first, const ComparedWork& second, double share,
                          Locale locale);

}  // namespace judge::grade
