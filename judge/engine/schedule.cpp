#include "engine/schedule.hpp"

#include "base/interrupt.hpp"

namespace judge::engine {

Schedule::Schedule(const Problem& problem, const JudgeOptions& options)
    : problem_(problem),
      options_(options),
      first_failure_(problem.groups.size(), problem.tests.size()) {}

void Schedule::run(const Attempt& attempt, Result& result) {
    result.tests.reserve(problem_.tests.size());
    const std::stop_callback on_stop(options_.stop, [this] { call_off_all(); });
    parallel_for(problem_.tests.size(), options_.jobs, [&](size_t test) {
        std::optional<TestRun> test_run;
        if (const std::optional<std::stop_token> stop = begin(test)) {
            if (options_.before_test) {
                options_.before_test(problem_, test);
            }
            try {
                test_run = attempt(test, *stop);
            } catch (const Interrupted&) {
                if (!stop->stop_requested()) {
                    throw;
                }
            }
        }
        throw_if_interrupted();
        if (options_.stop.stop_requested()) {
            throw Interrupted();
        }
        finish(test, std::move(test_run), result);
    });
}

bool Schedule::is_skipped(size_t test) const {
    const size_t group = problem_.tests[test].group;
    return test > first_failure_[group] && !options_.every_test &&
           !problem_.groups[group].runs_every_test;
}

std::optional<std::stop_token> Schedule::begin(size_t test) {
    const std::lock_guard lock(mutex_);
    if (is_skipped(test) || options_.stop.stop_requested()) {
        return std::nullopt;
    }
    return running_[test].get_token();
}

void Schedule::finish(size_t test, std::optional<TestRun> test_run, Result& result) {
    const std::lock_guard lock(mutex_);
    running_.erase(test);
    if (test_run) {
        test_run->test = {};  // it holds descriptors, and thousands may wait behind a slow test
    }
    if (test_run && test_run->result.verdict == Verdict::kAC) {
        test_run->evidence.reset();
    } else if (test_run && !is_skipped(test)) {
        first_failure_[problem_.tests[test].group] = test;
        for (auto& [other, stop] : running_) {
            if (is_skipped(other)) {
                stop.request_stop();
            }
        }
    }
    waiting_[test] = std::move(test_run).value_or(TestRun());
    report_in_order(result);
}

void Schedule::report_in_order(Result& result) {
    while (auto next = waiting_.extract(result.tests.size())) {
        const size_t test = next.key();
        TestRun test_run = is_skipped(test) ? TestRun() : std::move(next.mapped());
        test_run.result.name = problem_.tests[test].name;
        test_run.result.group = problem_.tests[test].group;
        test_run.result.title = problem_.tests[test].title;
        // A fault spoils the score too, so it outranks an earlier failure of the program.
        const Verdict verdict = test_run.result.verdict;
        const bool has_failed = is_failure(verdict);
        if (has_failed && !problem_.groups[test_run.result.group].hidden &&
            !std::exchange(has_failed_visibly_, true)) {
            result.visible_evidence = test_run.evidence;
        }
        if (has_failed &&
            (!result.first_failure ||
             (verdict == Verdict::kJE && result.tests[*result.first_failure].verdict != verdict))) {
            result.first_failure = test;
            result.evidence = std::move(test_run.evidence);
        }
        result.tests.push_back(std::move(test_run.result));
        if (options_.listener) {
            options_.listener(
                {Event::Kind::kTestJudged, test + 1, problem_.tests.size(), &result.tests.back()});
        }
    }
}

void Schedule::call_off_all() {
    const std::lock_guard lock(mutex_);
    for (auto& [test, stop] : running_) {
        stop.request_stop();
    }
}

}  // namespace judge::engine
