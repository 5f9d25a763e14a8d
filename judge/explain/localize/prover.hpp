#pragma once

#include "explain/localize/editable_source.hpp"
#include "explain/localize/repair.hpp"

namespace judge::explain {

// Builds an edited program as a submission is built, and judges it. Any number of threads may use
// it.
class Prover {
public:
    Prover(const EditableSource& editable, const Cases& cases, const Case& failure,
           const Result& result, const Deadline& deadline);

    // `filtered` has what a switched build saw of the edit, or else no input at all. Empty unless
    // the edit counts.
    std::optional<Repair> prove(const Repair& filtered, const Effort& effort);

private:
    TrialOutcome outcome_of(engine::TestRunner& runner, const engine::TestCase& data,
                            const Effort& effort) const;
    TrialOutcome unedited_outcome(const engine::TestCase& data, const Effort& effort);
    std::optional<size_t> first_failing(engine::TestRunner& runner,
                                        const std::vector<size_t>& tests,
                                        const Effort& effort) const;
    Repair with_fresh_inputs(Repair repair, engine::TestRunner& runner, const Effort& effort) const;
    Repair on_the_cases(const mutate::Edit* edit, engine::TestRunner& runner,
                        const TrialOutcome& on_failure, const Effort& effort);

    const EditableSource& editable_;
    Revision& revision_;
    const Cases& cases_;
    const Case& failure_;
    const Result& result_;
    const Deadline& deadline_;
    const bool runs_quickly_;
    std::vector<size_t> passed_tests_;
    std::vector<size_t> other_tests_;
    Memo<int, std::unique_ptr<engine::TestRunner>> unedited_;
    Memo<Digest, TrialOutcome> unedited_outcomes_;
};

}  // namespace judge::explain
