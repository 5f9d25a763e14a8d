#pragma once

#include <cstdint>
#include <vector>

#include "problem/verdict.hpp"

namespace judge::term {

// What is happening to a submission now. The store has what is settled.
struct LiveProgress {
    enum class Stage { kIdle, kCompiling, kTesting, kExplaining };  // idle: queued, or all done

    // Grows with each change, to this or to the submission in the store. Read it before the store.
    std::uint64_t version = 0;
    Stage stage = Stage::kIdle;
    std::vector<Verdict>
        verdicts;  // so far, even while it is queued again; in the order of the problem's tests
    size_t total = 0;
};

}  // namespace judge::term
