#include "report/tally.hpp"

#include <algorithm>

#include "report/wording.hpp"

namespace judge::report {

size_t Tally::count(Finding::Kind kind) const {
    return static_cast<size_t>(std::ranges::count(findings, kind, &Finding::kind));
}

bool Tally::ok() const {
    return !nothing_to_judge && std::ranges::none_of(findings, &Finding::is_failure);
}

std::optional<Finding> finding_of(const engine::SolutionCheck& check, bool strict) {
    using Status = engine::SolutionCheck::Status;
    if (check.status == Status::kAsExpected) {
        return std::nullopt;
    }
    Finding finding{
        .subject = check.solution.name, .file = check.solution.path, .message = check.note};
    if (check.status == Status::kSurprise) {
        finding.kind = Finding::Kind::kSurprise;
    } else if (check.status == Status::kSkipped && !strict) {
        finding.kind = Finding::Kind::kSkipped;
    }
    if (check.result.verdict == Verdict::kCE && !check.result.diagnostics.empty()) {
        constexpr size_t kCompilerLines = 10;
        finding.message =
            finding.message + "\n" + first_lines(check.result.diagnostics, kCompilerLines);
    }
    return finding;
}

Tally tally_of(const engine::Verification& verification, bool strict) {
    Tally tally{.solutions = verification.solutions.size()};
    for (const engine::ProblemCheck& problem : verification.problems) {
        tally.tests_checked += problem.tests_checked;
        for (const Text& fault : problem.faults) {
            tally.findings.push_back({.subject = problem.id, .message = fault});
        }
        for (const Text& warning : problem.warnings) {
            tally.findings.push_back(
                {.kind = Finding::Kind::kWarning, .subject = problem.id, .message = warning});
        }
        for (const Text& reason : problem.skipped) {
            tally.findings.push_back(
                {.kind = strict ? Finding::Kind::kFault : Finding::Kind::kSkipped,
                 .subject = problem.id,
                 .message = reason});
        }
    }
    size_t skipped = 0;
    for (const engine::SolutionCheck& check : verification.solutions) {
        if (std::optional<Finding> finding = finding_of(check, strict)) {
            tally.findings.push_back(std::move(*finding));
        } else {
            ++tally.as_expected;
        }
        skipped += check.status == engine::SolutionCheck::Status::kSkipped ? 1 : 0;
        for (const engine::TestResult& test : check.result.tests) {
            tally.results += test.verdict != Verdict::kSkip ? 1 : 0;
            tally.reused += test.reused ? 1 : 0;
        }
    }
    // One shard of many may well be empty. Tests alone make a problem, if it has no solution at
    // all.
    tally.nothing_to_judge = skipped == verification.solutions_in_all_shards &&
                             (skipped != 0 || tally.tests_checked == 0);
    std::ranges::stable_sort(tally.findings, {}, &Finding::kind);
    return tally;
}

Text conclusion_of(const Tally& tally) {
    Text counts = tally.nothing_to_judge
                      ? say("all.nothing")
                      : say("all.as_expected", tally.as_expected, tally.solutions);
    for (const auto& [kind, key] : {std::pair(Finding::Kind::kSurprise, "all.surprises"),
                                    {Finding::Kind::kFault, "all.faults"},
                                    {Finding::Kind::kSkipped, "all.skipped"},
                                    {Finding::Kind::kWarning, "all.warnings"}}) {
        if (const size_t count = tally.count(kind); count != 0) {
            counts = counts + " · " + say(key, count);
        }
    }
    return (tally.ok() ? "✓ " : "✗ ") + counts;
}

}  // namespace judge::report
