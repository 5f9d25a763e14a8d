#pragma once

#include "explain/localize/edit_filter.hpp"

namespace judge::explain {

// Searches for small edits that mend a failing program, the likeliest first. What it returns is
// proved, and the best first; no two point at the same line. `edits` must outlive it.
std::vector<Repair> find_repairs(const EditableSource& editable,
                                 const std::vector<mutate::Edit>& edits, const Cases& cases,
                                 const Result& result, const Effort& effort);

}  // namespace judge::explain
