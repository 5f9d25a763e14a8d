#include "author/coverage.hpp"

#include "engine/sources.hpp"

#include <algorithm>

#include "engine/outcome.hpp"

namespace judge::author {
namespace {

// Two, so that it is known whether a single test catches a solution.
constexpr size_t kFullTimeouts = 2;
constexpr size_t kMostLongRuns = 3;

Duration limit_in(const Language& language, const Baseline& baseline, size_t test) {
    problem::ProblemLimits limits = baseline.revision().problem().limits;
    limits.time = baseline.limit(test);
    return engine::limits_for(language, limits).time;
}

// The slowest run is the one that takes the largest share of its own limit.
void note_time(AuditedSolution& audited, size_t test, Duration cpu, Duration limit) {
    if (audited.limit == Duration() ||
        to_seconds(cpu) / to_seconds(limit) >
            to_seconds(audited.slowest) / to_seconds(audited.limit)) {
        audited.slowest = cpu;
        audited.slowest_test = test;
        audited.limit = limit;
    }
}

// Gives the tests on which it was stopped, the cheapest first.
std::vector<size_t> run_every_test(const Baseline& baseline, MeasuredProgram& measured,
                                   AuditedSolution& audited) {
    std::vector<size_t> stopped;
    audited.verdicts.resize(baseline.cheapest_first().size());
    for (const size_t test : baseline.cheapest_first()) {
        const Duration time =
            stopped.size() < kFullTimeouts ? baseline.limit(test) : baseline.glance(test);
        const engine::TestResult result = measured.on_test(test, time);
        const bool is_slow = result.verdict == Verdict::kTLE;
        audited.verdicts[test] =
            is_slow && time < baseline.limit(test) ? Verdict::kSkip : result.verdict;
        note_time(audited, test, result.cpu, limit_in(measured.language(), baseline, test));
        if (is_slow) {
            stopped.push_back(test);
        }
    }
    return stopped;
}

void measure_beyond_limit(const Baseline& baseline, MeasuredProgram& measured,
                          std::vector<size_t> stopped, AuditedSolution& audited) {
    std::ranges::reverse(stopped);
    stopped.resize(std::min(stopped.size(), kMostLongRuns));
    for (const size_t test : stopped) {
        const engine::TestResult result =
            measured.on_test(test, kAuditReach * baseline.limit(test));
        if (result.verdict == Verdict::kTLE) {
            audited.limit = limit_in(measured.language(), baseline, test);
            audited.slowest = kAuditReach * audited.limit;
            audited.slowest_test = test;
            audited.out_of_reach = true;
            return;
        }
        note_time(audited, test, result.cpu, limit_in(measured.language(), baseline, test));
    }
}

void audit_solution(const Baseline& baseline, AuditedSolution& audited) try {
    Revision& revision = baseline.revision();
    const problem::KnownSolution& known = audited.solution;
    const compile::Build build = revision.build(
        engine::read_solution(revision.problem(), known, revision.engine().languages));
    if (!build.program) {
        audited.note = say("author.does_not_compile");
        return;
    }
    MeasuredProgram measured(baseline.revision(), *build.program);
    std::vector<size_t> stopped = run_every_test(baseline, measured, audited);
    if (audited.solution.expected.verdict == Verdict::kTLE) {
        measure_beyond_limit(baseline, measured, std::move(stopped), audited);
    }
} catch (const compile::MissingToolchain& missing) {
    audited.skipped = true;
    audited.note = missing.text();
} catch (const UserError& unreadable) {
    audited.note = unreadable.text();
}

}  // namespace

std::vector<size_t> AuditedSolution::caught_by() const {
    std::vector<size_t> tests;
    for (size_t test = 0; test < verdicts.size(); ++test) {
        if (is_failure(verdicts[test])) {
            tests.push_back(test);
        }
    }
    return tests;
}

bool AuditedSolution::is_as_declared() const {
    return skipped || (!verdicts.empty() && is_faulty() != caught_by().empty());
}

std::vector<AuditedSolution> audit_solutions(const Baseline& baseline) {
    std::vector<AuditedSolution> all;
    for (const problem::KnownSolution& solution : baseline.revision().problem().solutions) {
        if (solution.expected.verdict != Verdict::kCE && solution.unusable.empty()) {
            all.push_back({.solution = solution});
        }
    }
    baseline.run_stage(say("audit.stage.solutions"), all.size(),
                       [&](size_t index) { audit_solution(baseline, all[index]); });
    return all;
}

}  // namespace judge::author
