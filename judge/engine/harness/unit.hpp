#pragma once

#include "engine/harness/harness.hpp"

namespace judge::engine {

// One GoogleTest test, which the input names. The other half is compile/support/unit_main.cpp.
class UnitHarness : public Harness {
public:
    using Harness::Harness;

    TestRun run(const compile::Program& program, const TestCase& test,
                const problem::ProblemLimits& limits, const std::stop_token& stop) override;
    void prepare(Source& whole) const override;
};

}  // namespace judge::engine
