#pragma once

#include "base/json.hpp"
#include "grade/download.hpp"
#include "grade/similarity.hpp"
#include "problem/problem.hpp"

namespace judge::grade {

// The problem's starters and driver, in every language.
std::vector<intake::SubmittedFile> given_code(const Problem& problem);

// The students' works in a folder or a zip.
std::vector<StudentWork> works_in(const fs::path& download, const Problem& problem,
                                  const Languages& languages, const std::string& encoding);

struct EarlierWork {
    std::string name;  // "ann (2026.zip)"
    Submission submission;
};

// Adds an earlier year's works to `similarity`, and returns them. Those who have no one program
// join `left_out`. A UserError if all do.
std::vector<EarlierWork> add_earlier_works(Similarity& similarity, std::vector<StudentWork> works,
                                           const std::string& source,
                                           std::vector<std::string>& left_out);

Text comparison_in_words(size_t works, size_t earlier_works);

// "identical", or "97%".
Text likeness(double share);

// Of all the works that each side of a pair stands for. `names` has one for each work.
std::array<std::string, 2> names_in_pair(const Similarity& similarity, const Similarity::Pair& pair,
                                         const std::vector<std::string>& names);

struct ComparedWork {
    std::string name;
    Submission submission;
    Similarity::Lines lines;
};

// Side by side, with the matches marked. It is for staff.
std::string pair_fragment(const ComparedWork& first, const ComparedWork& second, double share,
                          Locale locale);

}  // namespace judge::grade
