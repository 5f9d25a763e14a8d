#pragma once

#include "explain/counterexample/probe.hpp"

namespace judge::explain {

struct Shrunk {
    engine::TestRun end;
    std::vector<engine::TestCase> trail;  // from the start to the end: the first of each size
    bool is_minimal = false;
    bool ran_out_of_time = false;

    bool has_moved() const { return trail.size() > 1; }
};

// Takes the first simplification that fails in the same way, until none does.
Shrunk shrink(const Probe& probe, const engine::TestRun& start, const Deadline& deadline);

}  // namespace judge::explain
