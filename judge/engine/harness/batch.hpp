#pragma once

#include "engine/harness/harness.hpp"

namespace judge::engine {

// The program runs alone. Then its output, its files and its exit status are judged, in that order.
class BatchHarness : public Harness {
public:
    using Harness::Harness;

    TestRun run(const compile::Program& program, const TestCase& test,
                const problem::ProblemLimits& limits, const std::stop_token& stop) override;
    void prepare(Source& whole) const override;
    bool accepts(const TestCase& test, const Language& language,
                 const sandbox::Facts& facts) override;
    TestCase solve(TestCase test) override;
    TestCase record(TestCase test) override;
    Text fault_of_test(const problem::Test& test, const TestResult& reference,
                       const Language& language) const override;

private:
    struct Review {
        check::Judgement judgement{.accepted = true};
        Blob output;                      // less its prompts
        const NamedBlob* file = nullptr;  // the expected one that the judgement is about
    };
    Review review(const TestCase& test, const sandbox::Facts& facts);
    Review review_output(const TestCase& test, const sandbox::Facts& facts);
    check::Judgement review_file(const TestCase& test, const NamedBlob& expected,
                                 const sandbox::Facts& facts);
    // If the test shows all files, the facts have those that it wrote or changed.
    Ending run_alone(const compile::Program& program, const TestCase& test,
                     const problem::ProblemLimits& limits, const std::stop_token& stop) const;
    // Sets the test's answer.
    sandbox::Facts run_reference(TestCase& test) const;
};

}  // namespace judge::engine
