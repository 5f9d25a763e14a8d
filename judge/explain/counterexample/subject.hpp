#pragma once

#include "explain/counterexample/inputs.hpp"
#include "explain/effort.hpp"

namespace judge::explain {

// A program under study, on inputs that are not tests. Any number of threads may use it.
class Subject {
public:
    // `start_up` is its least CPU time on any test.
    Subject(Inputs& inputs, const compile::Program& program, Duration start_up);

    Inputs& inputs() const { return inputs_; }

    const Language& language() const { return runner_->program().language(); }

    engine::TestRun run_on(const engine::TestCase& test, const Effort& effort, bool is_brief) const;
    // These are empty for a candidate that Inputs::with_answer() turns down.
    std::optional<engine::TestRun> run(const engine::TestCase& candidate,
                                       const Effort& effort) const;
    // With a small share of the time limit, so that hundreds of tries stay cheap. Any verdict but
    // TLE is the true one.
    std::optional<engine::TestRun> run_briefly(const engine::TestCase& candidate,
                                               const Effort& effort) const;
    std::optional<engine::TestRun> run_for_share(double share_of_limit,
                                                 const engine::TestCase& candidate,
                                                 const Effort& effort) const;

private:
    Duration limit_on(const engine::TestCase& test) const;
    Duration brief_on(const engine::TestCase& test) const;
    std::optional<engine::TestRun> run_for(Duration time, const engine::TestCase& candidate,
                                           const Effort& effort) const;

    Inputs& inputs_;
    std::unique_ptr<engine::TestRunner> runner_;
    Duration start_up_;
};

}  // namespace judge::explain
