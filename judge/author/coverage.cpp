#include "author/coverage.hpp"

#include "grade/sources.hpp"

#include <algorithm>

#include "grade/outcome.hpp"

namespace judge {
namespace {

// Two, so that it is known whether a single test catches a solution.
constexpr size_t kFullTimeouts = 2;
constexpr size_t kMostLongRuns = 3;

void note_time(AuditedSolution& audited, size_t test, Duration cpu) {
    if (cpu > audited.slowest) {
        audited.slowest = cpu;
        audited.slowest_test = test;
    }
}

// Gives the tests on which it was stopped, the cheapest first.
std::vector<size_t> run_every_test(const ProvingGround& ground, Examinee& examinee,
                                   AuditedSolution& audited) {
    std::vector<size_t> stopped;
    audited.verdicts.resize(ground.cheapest_first().size());
    for (const size_t test : ground.cheapest_first()) {
        const Duration time = stopped.size() < kFullTimeouts ? ground.limit() : ground.glance(test);
        const TestResult result = examinee.on_test(test, time);
        const bool is_slow = result.verdict == Verdict::kTLE;
        audited.verdicts[test] = is_slow && time < ground.limit() ? Verdict::kSkip : result.verdict;
        note_time(audited, test, result.cpu);
        if (is_slow) {
            stopped.push_back(test);
        }
    }
    return stopped;
}

void measure_beyond_limit(const ProvingGround& ground, Examinee& examinee,
                          std::vector<size_t> stopped, AuditedSolution& audited) {
    std::ranges::reverse(stopped);
    stopped.resize(std::min(stopped.size(), kMostLongRuns));
    for (const size_t test : stopped) {
        const TestResult result = examinee.on_test(test, kAuditReach * ground.limit());
        if (result.verdict == Verdict::kTLE) {
            audited.slowest = kAuditReach * audited.limit;
            audited.slowest_test = test;
            audited.out_of_reach = true;
            return;
        }
        note_time(audited, test, result.cpu);
    }
}

void audit_solution(const ProvingGround& ground, AuditedSolution& audited) try {
    Jury& jury = ground.jury();
    const KnownSolution& known = audited.solution;
    const Build build =
        jury.build(read_solution(jury.problem(), known.path, known.hints, jury.engine().languages));
    if (!build.program) {
        audited.note = say("author.does_not_compile");
        return;
    }
    audited.limit = limits_for(build.program->language(), ground.jury().problem().limits).time;
    Examinee examinee(ground.jury(), *build.program);
    std::vector<size_t> stopped = run_every_test(ground, examinee, audited);
    if (audited.solution.expected == Verdict::kTLE) {
        measure_beyond_limit(ground, examinee, std::move(stopped), audited);
    }
} catch (const MissingToolchain& missing) {
    audited.skipped = true;
    audited.note = missing.text();
} catch (const UserError& unreadable) {
    audited.note = unreadable.text();
}

}  // namespace

std::vector<size_t> AuditedSolution::caught_by() const {
    std::vector<size_t> tests;
    for (size_t test = 0; test < verdicts.size(); ++test) {
        if (verdicts[test] != Verdict::kAC && verdicts[test] != Verdict::kSkip) {
            tests.push_back(test);
        }
    }
    return tests;
}

bool AuditedSolution::is_as_declared() const {
    return skipped || (!verdicts.empty() && is_faulty() != caught_by().empty());
}

std::vector<AuditedSolution> audit_solutions(const ProvingGround& ground) {
    std::vector<AuditedSolution> all;
    for (const KnownSolution& solution : ground.jury().problem().solutions) {
        if (solution.expected != Verdict::kCE && !solution.is_stray_link) {
            all.push_back({.solution = solution});
        }
    }
    ground.run_stage(say("audit.stage.solutions"), all.size(),
                     [&](size_t index) { audit_solution(ground, all[index]); });
    return all;
}

}  // namespace judge
