#include "explain/counterexample/subject.hpp"

namespace judge::explain {
namespace {

constexpr int kBriefShare = 25;
constexpr Duration kLeastBrief = 30ms;

Duration brief_time(const Problem& problem, const Language& language, Duration start_up) {
    // The language's factor is applied to this later.
    const Duration to_start = from_seconds(3 * to_seconds(start_up) / language.time_factor);
    return std::min(problem.limits.time,
                    std::max({problem.limits.time / kBriefShare, kLeastBrief, to_start}));
}

}  // namespace

Subject::Subject(Inputs& inputs, const compile::Program& program, Duration start_up)
    : inputs_(inputs),
      runner_(inputs.revision().admit(program)),
      brief_(brief_time(inputs.revision().problem(), program.language(), start_up)) {}

std::optional<engine::TestRun> Subject::run(const Blob& input, const Effort& effort) const {
    return run_for(inputs_.revision().problem().limits.time, input, effort);
}

std::optional<engine::TestRun> Subject::run_briefly(const Blob& input, const Effort& effort) const {
    return run_for(brief_, input, effort);
}

std::optional<engine::TestRun> Subject::run_for_share(double share_of_limit, const Blob& input,
                                                      const Effort& effort) const {
    const Duration limit = inputs_.revision().problem().limits.time;
    return run_for(std::max(brief_, from_seconds(share_of_limit * to_seconds(limit))), input,
                   effort);
}

engine::TestRun Subject::run_on(const engine::TestCase& test, const Effort& effort,
                                bool is_brief) const {
    return runner_->attempt(test, effort.stop, is_brief ? std::optional(brief_) : std::nullopt);
}

std::optional<engine::TestRun> Subject::run_for(Duration time, const Blob& input,
                                                const Effort& effort) const {
    const std::optional<engine::TestCase> data = inputs_.with_answer(input);
    return data ? std::optional(runner_->attempt(*data, effort.stop, time)) : std::nullopt;
}

}  // namespace judge::explain
