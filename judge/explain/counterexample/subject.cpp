#include "explain/counterexample/subject.hpp"

namespace judge::explain {
namespace {

constexpr int kBriefShare = 25;
constexpr Duration kLeastBrief = 30ms;

}  // namespace

Subject::Subject(Inputs& inputs, const compile::Program& program, Duration start_up)
    : inputs_(inputs), runner_(inputs.revision().admit(program)), start_up_(start_up) {}

Duration Subject::limit_on(const engine::TestCase& test) const {
    return engine::limits_on(inputs_.revision().problem(), test).time;
}

Duration Subject::brief_on(const engine::TestCase& test) const {
    // The language's factor is applied to this later.
    const Duration to_start = from_seconds(3 * to_seconds(start_up_) / language().time_factor);
    return std::min(limit_on(test),
                    std::max({limit_on(test) / kBriefShare, kLeastBrief, to_start}));
}

std::optional<engine::TestRun> Subject::run(const engine::TestCase& candidate,
                                            const Effort& effort) const {
    return run_for(limit_on(candidate), candidate, effort);
}

std::optional<engine::TestRun> Subject::run_briefly(const engine::TestCase& candidate,
                                                    const Effort& effort) const {
    return run_for(brief_on(candidate), candidate, effort);
}

std::optional<engine::TestRun> Subject::run_for_share(double share_of_limit,
                                                      const engine::TestCase& candidate,
                                                      const Effort& effort) const {
    const Duration share = from_seconds(share_of_limit * to_seconds(limit_on(candidate)));
    return run_for(std::max(brief_on(candidate), share), candidate, effort);
}

engine::TestRun Subject::run_on(const engine::TestCase& test, const Effort& effort,
                                bool is_brief) const {
    return runner_->attempt(test, effort.stop, is_brief ? brief_on(test) : limit_on(test));
}

std::optional<engine::TestRun> Subject::run_for(Duration time, const engine::TestCase& candidate,
                                                const Effort& effort) const {
    const std::optional<engine::TestCase> data = inputs_.with_answer(candidate);
    return data ? std::optional(runner_->attempt(*data, effort.stop, time)) : std::nullopt;
}

}  // namespace judge::explain
