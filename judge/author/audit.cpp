#include "author/audit.hpp"

#include <algorithm>

#include "author/coverage.hpp"
#include "author/proposals.hpp"
#include "base/strings.hpp"

namespace judge::author {
namespace {

// "mutant-line-37-comparison", with a number after it if a test has that name.
std::string name_for(const Mutant& mutant, const Problem& problem) {
    const std::string stem = "mutant-line-" + std::to_string(mutant.line()) + "-" + mutant.kind();
    std::string name = stem;
    const auto has_name = [&](const problem::Test& test) {
        return to_lower(test.name).ends_with("/" + name);
    };
    for (size_t number = 2; std::ranges::any_of(problem.tests, has_name); ++number) {
        name = stem + "-" + std::to_string(number);
    }
    return name;
}

}  // namespace

Text AuditedSolution::time_warning(const std::string& name, const Problem& problem) const {
    constexpr double kSafeRatio = 2;  // between the limit and the solutions on either side of it
    const bool is_slow = solution.expected.verdict == Verdict::kTLE;
    if (verdicts.empty() || (is_faulty() && !is_slow)) {
        return {};
    }
    const double share = to_seconds(slowest) / to_seconds(limit);
    return (is_slow ? share < kSafeRatio : share > 1 / kSafeRatio)
               ? say(is_slow ? "audit.barely_slow" : "audit.barely_fast", name,
                     problem.tests[slowest_test].name)
               : Text();
}

Text Mutant::in_words() const {
    return say("audit.place", line(),
               drops_statement() || to().empty() ? say("audit.dropped", from)
                                                 : say("audit.changed", from, to()));
}

size_t Audit::count(Mutant::Fate fate) const {
    return static_cast<size_t>(std::ranges::count(mutants, fate, &Mutant::fate));
}

bool Audit::ok() const {
    return std::ranges::all_of(solutions, &AuditedSolution::is_as_declared) &&
           std::ranges::all_of(proposals, [](const Proposal& p) { return p.added.has_value(); });
}

Audit audit_tests(Engine& engine, const Problem& problem, const AuditProgress& progress) {
    if (problem.harness->takes_input && !problem.harness->has_answers) {
        throw UserError(say("interactive.no_audit", problem.id));
    }
    Revision revision(engine, problem);
    const Baseline baseline(revision, progress);
    Audit audit{.problem = revision.problem(), .solutions = audit_solutions(baseline)};
    MutantTrials trials = try_mutants(baseline);
    audit.proposals =
        problem.harness->has_answers ? propose_tests(baseline, trials) : std::vector<Proposal>();
    audit.mutants = std::move(trials.mutants);
    return audit;
}

void add_proposals(Engine& engine, const Course& course, const std::optional<std::string>& group,
                   Audit& audit, const AuditProgress& progress) {
    const std::string& id = audit.problem.id;
    for (size_t done = 0; done < audit.proposals.size(); ++done) {
        progress(done, audit.proposals.size(), say("audit.stage.adding"));
        Proposal& proposal = audit.proposals[done];
        const std::string name = name_for(audit.mutants[proposal.mutants.front()], course.load(id));
        proposal.added = add_test(engine, course, id,
                                  {.input = {name, proposal.input}, .naming = {group, name}});
    }
}

}  // namespace judge::author
