#pragma once

#include "explain/localize/switched_build.hpp"

namespace judge::explain {

// Tries the edits that a switched build holds on the cases, the failure first, and returns those
// that count, the best first. Of the tests, it knows only the small ones.
std::vector<Repair> filter_edits(const SwitchedBuild& build, std::vector<const mutate::Edit*> edits,
                                 const Cases& cases, const Profile& failing_run,
                                 const Effort& effort, const Deadline& deadline);

}  // namespace judge::explain
