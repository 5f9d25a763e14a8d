#pragma once

// The work of `judge audit`: are a problem's tests strong enough?

#include <functional>

#include "author/additions.hpp"
#include "mutate/edit.hpp"

namespace judge::author {

// How many times the time limit a slow solution is measured for.
constexpr int kAuditReach = 3;

// A known solution, on every test.
struct AuditedSolution {
    problem::KnownSolution solution;
    bool skipped = false;  // for want of its toolchain
    Text note;             // why it was not run
    // By test; empty if it was not run. SKIP where a solution that had timed out enough was stopped
    // early.
    std::vector<Verdict> verdicts;
    Duration limit{};  // of its slowest test, with its language's factor
    size_t slowest_test = 0;
    Duration slowest{};
    bool out_of_reach = false;  // it was stopped at kAuditReach times the limit

    bool is_faulty() const { return solution.expected.verdict != Verdict::kAC; }
    std::vector<size_t> caught_by() const;
    // Some test catches it if it is faulty, and none if it is not.
    bool is_as_declared() const;
    // Empty unless it is right or slow, and too near the time limit.
    Text time_warning(const std::string& name, const Problem& problem) const;
};

struct Mutant {
    enum class Fate { kCaught, kNotCompiling, kSameProgram, kSurvived };

    size_t line() const { return edit.lines.front(); }
    const std::string& to() const { return edit.patches.front().text; }
    bool drops_statement() const { return edit.kind == FaultKind::kExtra; }
    std::string kind() const { return drops_statement() ? "statement" : code_of(edit.kind); }

    Text in_words() const;

    mutate::Edit edit;
    size_t column = 0;  // from 1, in bytes
    std::string from;
    std::string changed_line;
    Fate fate = Fate::kSurvived;
    Verdict verdict = Verdict::kAC;  // on the test that caught it, or on its counterexample
    size_t caught_by = 0;
    std::optional<size_t> counterexample;  // an index into Audit::proposals
    bool search_cut_short = false;
    std::string file;  // of the reference solution
};

// An input that tells survivors from the reference solution.
struct Proposal {
    Blob input;
    std::vector<size_t> mutants;     // those whose counterexample it is
    std::optional<AddedTest> added;  // once it is a test
};

struct Audit {
    Problem problem;
    std::vector<AuditedSolution> solutions;
    std::vector<Mutant> mutants;
    std::vector<Proposal> proposals;  // none of which the others make needless

    size_t count(Mutant::Fate fate) const;
    bool ok() const;
};

// Called by one thread at a time: with 0 as a stage begins, and after each of its steps.
using AuditProgress = std::function<void(size_t done, size_t total, const Text& stage)>;

// Changes nothing. A fault of the problem is a JudgeError.
Audit audit_tests(Engine& engine, const Problem& problem, const AuditProgress& progress);

// Stores each proposal as a test, named for its first mutant.
void add_proposals(Engine& engine, const Course& course, const std::optional<std::string>& group,
                   Audit& audit, const AuditProgress& progress);

}  // namespace judge::author
