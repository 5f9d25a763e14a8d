#pragma once

#include "explain/hints/observation.hpp"

namespace judge::explain {

// How a wrong output stands to the answer, where that shows a usual slip. It needs no problem: the
// two texts are the whole evidence.
// Where a driver prints too, `own_prints` has the lines of the student's code that print.
std::optional<Observation> observe_output(std::string_view output, std::string_view answer,
                                          bool has_fixed_width_ints, bool counts_case = false,
                                          bool allows_prompts = false,
                                          std::optional<std::string_view> own_prints = {});

}  // namespace judge::explain
