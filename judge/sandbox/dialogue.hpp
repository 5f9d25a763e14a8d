#pragma once

#include <functional>

#include "sandbox/sandbox.hpp"

namespace judge::sandbox {

struct Dialogue {
    Facts solution;  // its output is all that it said
    Facts interactor;
    // The side that failed first has its facts whole. The other may have been cut short.
    enum class Failure { kNone, kSolution, kInteractor } first_failure = Failure::kNone;
};

// Runs two programs at once, each in its own sandbox, with one's stdout as the other's stdin.
// Neither sees the end of its input before the other has ended, so the order of their endings tells
// cause from effect. `accepts` says whether the interactor ended content.
Dialogue run_dialogue(Sandbox& sandbox, Request solution, Request interactor,
                      const std::function<bool(const Facts&)>& accepts,
                      const std::stop_token& stop = {});

}  // namespace judge::sandbox
