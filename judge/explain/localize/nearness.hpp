#pragma once

#include "check/compare.hpp"
#include "engine/test_case.hpp"

namespace judge::explain {

// How near a wrong output is to the answer. It lets an edit count beside another bug.
struct Nearness {
    size_t first_wrong_line = 0;  // of the answer
    size_t line_gap = 0;          // how many lines it has too many or too few
    bool has_form = false;        // only its numbers are wrong
    size_t stray_characters = 0;  // but for numbers and blanks, those that the answer lacks
};

Nearness nearness_of(std::string_view output, std::string_view answer,
                     const check::CompareOptions& options);

// Empty for a long output, and where more decides than the text of one answer.
std::optional<Nearness> nearness_of(const Problem& problem, const engine::TestCase& test,
                                    const Blob& output);

}  // namespace judge::explain
