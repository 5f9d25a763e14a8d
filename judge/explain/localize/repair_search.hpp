#pragma once

#include "explain/localize/edit_filter.hpp"

namespace judge::explain {

struct FoundRepairs {
    // Proved, and the best first. No two point at the same line. If one passes all the tests, so do
    // the others.
    std::vector<Repair> repairs;
    bool was_cut_short = false;  // by the clock, with no edit that passes all the tests
};

// Searches for small edits that mend a failing program, or else one of its bugs, the likeliest
// first. `edits` must outlive the result.
FoundRepairs find_repairs(const EditableSource& editable, const std::vector<mutate::Edit>& edits,
                          const Cases& cases, const Result& result, const Effort& effort);

}  // namespace judge::explain
