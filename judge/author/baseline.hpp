#pragma once

#include "author/audit.hpp"

namespace judge::author {

// Of what runs, so it is the same for two sources that compile to the same program.
Digest fingerprint_of(const compile::Program& program);

// A program whose results are remembered, under any time limit and on any input.
class MeasuredProgram {
public:
    MeasuredProgram(Revision& revision, const compile::Program& program);

    const Language& language() const { return runner_->program().language(); }

    // `time` replaces the test's time limit.
    engine::TestResult on_test(size_t test, Duration time);
    // For a lab whose tests share a process. After a failure, the other tests may be SKIP.
    engine::TestResult among_other_tests(size_t test);
    engine::TestResult on_input(const engine::TestCase& data);

private:
    template <typename Run>
    engine::TestResult remembered(const Digest& key, Run run);

    Revision& revision_;
    std::unique_ptr<engine::TestRunner> runner_;
    engine::ResultCache results_;
    std::vector<engine::TestResult> together_;
};

// A problem whose tests were found sound, and what the reference solution took on them.
class Baseline {
public:
    // Throws a JudgeError for a faulty test, or a reference solution that fails one.
    Baseline(Revision& revision, const AuditProgress& progress);

    Revision& revision() const { return revision_; }
    Duration limit(size_t test) const;
    const std::vector<size_t>& cheapest_first() const { return order_; }
    // Ample for a program that works like the reference. To pass it proves nothing.
    Duration glance(size_t test) const;
    // The reference solution's least time on any test.
    Duration start_up() const;

    // Runs the steps of a stage side by side, and reports on them.
    void run_stage(const Text& stage, size_t steps, const std::function<void(size_t)>& work) const;

private:
    Revision& revision_;
    const AuditProgress& progress_;
    std::vector<size_t> order_;
    std::vector<Duration> reference_times_;
};

}  // namespace judge::author
