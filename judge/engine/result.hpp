#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/judgement.hpp"
#include "engine/evidence.hpp"
#include "problem/problem.hpp"
#include "sandbox/request.hpp"

namespace judge::engine {

// Messages and diagnostics hold a program's bytes as they came. Whatever shows them escapes them.

struct TestResult {
    std::string name;
    size_t group = 0;  // an index into Result::groups
    Verdict verdict = Verdict::kSkip;
    Text message;
    Duration cpu{};
    Duration wall{};
    Bytes memory = 0;
    int runs = 0;  // more than 1 near the time limit
    bool reused = false;
    std::optional<check::Score> score;  // if the checker gave one
    std::string staff_message;          // the checker's; never for a student
    bool is_withheld = false;           // view_for() left only its verdict
    Text title;

    // "large/03 (a long corridor)"
    Text name_and_title() const { return title.empty() ? Text(name) : name + " (" + title + ")"; }
};

struct GroupResult {
    problem::Group group;
    bool passed = false;
    double score = 0;
    std::string blocked_by;  // a group that it requires, for whose sake it earned nothing
};

// What an appeal needs, beside the isolation level.
struct Record {
    std::string judge_version;
    std::string language;
    Digest source_hash;
    Digest tests_hash;  // of every test's name, input and answer
    Digest revision;    // see Revision::hash(); empty if the result is older than revisions
    std::string compiler;
    std::string flags;
    problem::ProblemLimits limits;  // with the language's factors applied
    bool has_test_limits = false;   // some tests have their own
};

struct Result {
    std::string problem;
    std::string source_name;
    Verdict verdict = Verdict::kJE;
    Text message;  // the deciding test's; for CE a limit that was passed, if any; for JE the fault
    double score = 0;
    double max_score = 0;
    sandbox::Isolation isolation = sandbox::Isolation::kNone;
    std::string diagnostics;  // the compiler's: warnings too
    std::vector<GroupResult> groups;
    std::vector<TestResult> tests;        // empty after CE, or a JE that came before any test
    std::optional<size_t> first_failure;  // the test that decided the verdict
    std::optional<Evidence> evidence;     // of that test, unless its result was reused
    Record record;
    // Of first_visible_failure(), unless that test decided. It is shown while results are held.
    std::optional<Evidence> visible_evidence;

    // A lab may run those of its tests that compile.
    bool has_compile_errors() const {
        return verdict == Verdict::kCE || diagnostics.find(" error: ") != std::string::npos;
    }

    // The first test that failed outside the hidden groups.
    std::optional<size_t> first_visible_failure() const {
        for (size_t test = 0; test < tests.size(); ++test) {
            if (is_failure(tests[test].verdict) && !groups.at(tests[test].group).group.hidden) {
                return test;
            }
        }
        return std::nullopt;
    }
};

}  // namespace judge::engine

namespace judge {
using engine::Result;
}
