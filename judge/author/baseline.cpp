#include "author/baseline.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "engine/lab/unmarked_runs.hpp"

namespace judge::author {
namespace {

constexpr int kGlanceFactor = 10;
constexpr Duration kLeastGlance = 50ms;

Duration time_limit_of(const Problem& problem, size_t test) {
    return problem.tests[test].time_limit.value_or(problem.limits.time);
}

}  // namespace

Digest fingerprint_of(const compile::Program& program) {
    const sandbox::Request request = program.request({});
    Hasher hasher;
    hasher.add(program.toolchain().identity).add(hash_of(request.executable));
    for (const NamedBlob& file : request.files) {
        hasher.add(file.name).add(hash_of(file.content));
    }
    return hasher.finish();
}

MeasuredProgram::MeasuredProgram(Revision& revision, const compile::Program& program)
    : revision_(revision),
      runner_(revision.admit(program, /*reuse_results=*/true)),
      results_(revision.engine(),
               key_of("audit", program.key(), revision.tools().checker_key(),
                      revision.rules_hash(program.language())),
               /*recall=*/true) {}

template <typename Run>
engine::TestResult MeasuredProgram::remembered(const Digest& key, Run run) {
    if (std::optional<engine::TestResult> known = results_.find(key)) {
        return std::move(*known);
    }
    engine::TestResult result = run().result;
    results_.record(key, result);
    return result;
}

engine::TestResult MeasuredProgram::on_test(size_t test, Duration time) {
    if (time == time_limit_of(revision_.problem(), test)) {
        return runner_->attempt(test).result;  // shared with `judge all`
    }
    return remembered(key_of(revision_.test_hash(test), time.count()),
                      [&] { return runner_->attempt(revision_.tests().load(test), {}, time); });
}

engine::TestResult MeasuredProgram::among_other_tests(size_t test) {
    return remembered(key_of(revision_.test_hash(test), revision_.tests_hash()), [&] {
        if (together_.empty()) {
            together_ = engine::run_until_failure(revision_, runner_->program(), {});
        }
        return engine::TestRun{together_[test]};
    });
}

engine::TestResult MeasuredProgram::on_input(const engine::TestCase& data) {
    const Duration time = revision_.problem().limits.time;
    return remembered(key_of(data.hash(), time.count()), [&] { return runner_->attempt(data); });
}

Baseline::Baseline(Revision& revision, const AuditProgress& progress)
    : revision_(revision),
      progress_(progress),
      order_(revision.problem().tests.size()),
      reference_times_(order_.size()) {
    const Problem& problem = revision.problem();
    if (order_.empty()) {
        throw JudgeError(say("problem.no_tests", problem.id, problem.tests_folder.string()));
    }
    MeasuredProgram reference(revision, revision.tools().program("reference", problem.reference));
    std::vector<Bytes> sizes(order_.size());
    run_stage(say("audit.stage.tests"), order_.size(), [&](size_t test) {
        if (const std::optional<Text> fault = revision.fault_of_input(test)) {
            throw JudgeError(*fault);
        }
        const engine::TestResult result = reference.on_test(test, limit(test));
        if (result.verdict != Verdict::kAC) {
            throw JudgeError(say("audit.reference_fails", result.name,
                                 problem::code_of(result.verdict), result.message));
        }
        reference_times_[test] = result.cpu;
        const engine::TestCase data = revision.tests().load(test);
        sizes[test] = data.size();
    });
    // By size rather than by time, so that the order is the same in every run.
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, {}, [&](size_t test) { return sizes[test]; });
}

Duration Baseline::limit(size_t test) const {
    return time_limit_of(revision_.problem(), test);
}

Duration Baseline::glance(size_t test) const {
    return std::min(limit(test), std::max(kLeastGlance, kGlanceFactor * reference_times_[test]));
}

Duration Baseline::start_up() const {
    return std::ranges::min(reference_times_);
}

void Baseline::run_stage(const Text& stage, size_t steps,
                         const std::function<void(size_t)>& work) const {
    if (steps == 0) {
        return;
    }
    std::mutex mutex;
    size_t done = 0;
    progress_(0, steps, stage);
    parallel_for(steps, revision_.engine().options.jobs, [&](size_t step) {
        work(step);
        const std::lock_guard lock(mutex);
        progress_(++done, steps, stage);
    });
}

}  // namespace judge::author
