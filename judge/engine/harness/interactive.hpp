#pragma once

#include "engine/harness/harness.hpp"

namespace judge::engine {

// The program talks with the problem's interactor, which alone gets the input and the answer.
class InteractiveHarness : public Harness {
public:
    using Harness::Harness;

    TestRun run(const compile::Program& program, const TestCase& test,
                const problem::ProblemLimits& limits, const std::stop_token& stop) override;
    Text fault_of_test(const problem::Test& test, const TestResult& reference,
                       const Language& language) const override;
};

}  // namespace judge::engine
