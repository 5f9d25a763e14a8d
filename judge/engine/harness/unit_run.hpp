#pragma once

// One test of a lab. The other half is compile/support/unit_main.cpp.

#include "engine/outcome.hpp"

namespace judge::engine {

class UnitRun {
public:
    UnitRun();

    sandbox::Request prepared(sandbox::Request request) const;
    // Of a run that ended well. A JudgeError if the program has no such test.
    Outcome outcome(const sandbox::Facts& facts) const;

private:
    std::string token_;  // new for each run, so that no report can be written ahead
};

}  // namespace judge::engine
