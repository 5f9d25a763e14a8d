#include "engine/harness/test_runner.hpp"

#include "engine/harness/memory_check.hpp"
#include "engine/revision.hpp"
#include "problem/course/unit_tests.hpp"

namespace judge::engine {
namespace {

// The two builds' keys add this machine's compilers.
Digest results_key(Revision& revision, const compile::Program& program) {
    Digest key = key_of(revision.rules_hash(program.language()), program.key(),
                        revision.tools().checker_key());
    // What a lab's failure says depends on what is hidden.
    if (revision.problem().lab.listing) {
        key = key_of(key, problem::which_are_hidden(revision.problem()), program.source().name,
                     program.source().hash);
    }
    // Copies share a build, but a leak is told under each one's own names. The reference shows
    // what the driver leaves.
    return revision.problem().checks_memory
               ? key_of(key, program.source().name, program.source().hash,
                        revision.tools().source_key("reference", revision.problem().reference))
               : key;
}

}  // namespace

TestRunner::TestRunner(Revision& revision, compile::Program program, bool reuse_results)
    : revision_(revision),
      problem_(revision.problem()),
      program_(std::move(program)),
      session_(revision.tools().harness().session(program_)),
      results_(revision.engine(), results_key(revision, program_), reuse_results) {}

TestRun TestRunner::attempt(size_t test, const std::stop_token& stop) {
    const Digest key = revision_.test_hash(test);
    // What this very run recorded, for a test with the same content, does not count as reused.
    const std::optional<TestResult> known = results_.find(key);
    TestRun test_run = known && known->reused ? TestRun{*known}
                       : session_             ? with_memory_check(session_->run(test, stop),
                                                                  revision_.tests().load(test), stop)
                                              : attempt(revision_.tests().load(test), stop);
    if (!test_run.result.reused) {
        results_.record(key, test_run.result);
    }
    test_run.result.name = problem_.tests[test].name;
    test_run.result.group = problem_.tests[test].group;
    return test_run;
}

TestRun TestRunner::attempt(const TestCase& data, const std::stop_token& stop,
                            std::optional<Duration> time) {
    problem::ProblemLimits limits = limits_on(problem_, data);
    limits.time = time.value_or(limits.time);
    return with_memory_check(revision_.tools().harness().run(program_, data, limits, stop), data,
                             stop);
}

TestRun TestRunner::with_memory_check(TestRun test_run, const TestCase& data,
                                      const std::stop_token& stop) {
    if (!problem_.checks_memory || test_run.result.verdict != Verdict::kAC) {
        return test_run;
    }
    const std::optional<compile::Program>& checked = for_memory_check_.get(
        0, [&] { return build_for_memory_check(revision_.engine(), program_.source()); });
    if (const Text fault = checked ? memory_fault(revision_, *checked, data, stop) : Text();
        !fault.empty()) {
        test_run.result.verdict = Verdict::kRE;
        test_run.result.message = fault;
    }
    return test_run;
}

}  // namespace judge::engine
