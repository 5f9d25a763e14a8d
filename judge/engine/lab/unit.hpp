#pragma once

#include <span>

#include "base/parallel.hpp"
#include "engine/harness/harness.hpp"
#include "engine/lab/records.hpp"
#include "engine/lab/visible_driver.hpp"

namespace judge::engine {

// How one unit test ended, in a form that holds no descriptor.
struct UnitEnding {
    TestResult result;  // CE if the test needs something that the student's files lack
    LabRecord failure;
    std::string output;
    std::string error_output;
    bool has_started = true;   // false if the program ended while it was being loaded
    bool is_reported = false;  // by the adapter, so the process outlived it
    bool wanted_a_process = false;
};

// A lab: the tests are code for a framework, and a test case's input is the key of one of them.
class UnitHarness : public Harness {
public:
    UnitHarness(Engine& engine, const Problem& problem, Tools& tools);

    const Language& built_as(const Language& language) const override;
    void prepare(Source& whole) const override;
    compile::Build build(const Source& whole) override;
    std::string shown_diagnostics(const Source& solution, std::string diagnostics) override;
    sandbox::Request staged(sandbox::Request request, const TestCase& test) const override;
    TestRun run(const compile::Program& program, const TestCase& test,
                const problem::ProblemLimits& limits, const std::stop_token& stop) override;
    std::unique_ptr<Session> session(const compile::Program& program) override;
    bool accepts(const TestCase& test, const Language& language,
                 const sandbox::Facts& facts) override;
    Text warning() override;

    const Problem& problem() const { return problem_; }
    const compile::Framework& framework() const { return *problem_.lab.framework; }
    // With those that are skipped.
    const std::vector<problem::UnitTest>& listed() const;
    const problem::UnitTest& unit_test(const std::string& key) const;
    // The row of the languages that the lab is for, without the framework.
    const Language& language() const;

    // The driver, less all that only hidden tests use.
    const VisibleDriver& visible_part();
    const Driver& visible_driver() { return visible_part().files; }
    // The same solution as in this program, built with that.
    compile::Build build_visible(const compile::Program& program);

    // As staged(), and the adapter is told which of the source's files are the student's.
    sandbox::Request staged_with(const Source& source, sandbox::Request request,
                                 const TestCase& test) const;
    // Absent if a staged run did not come to the test's end.
    std::optional<UnitEnding> staged_ending(const TestCase& test, const Language& language,
                                            const sandbox::Facts& facts) const;
    // What the adapter reports when it is asked for a list.
    sandbox::Facts ask_for_list(const compile::Program& program) const;
    UnitEnding run_alone(const compile::Program& program, const problem::UnitTest& test,
                         const problem::ProblemLimits& limits, const std::stop_token& stop) const;
    // As the framework runs them by hand. In the order of `tests`. Once a verdict `is_enough`, the
    // rest may be SKIP.
    std::vector<UnitEnding> run_all(const compile::Program& program,
                                    const std::vector<const problem::UnitTest*>& tests,
                                    const std::stop_token& stop,
                                    bool (*is_enough)(Verdict) = nullptr) const;
    Evidence evidence_of(UnitEnding ending, const problem::UnitTest& test) const;
    TestRun with_evidence(UnitEnding ending, const problem::UnitTest& test) const;

private:
    using UnitTests = std::span<const problem::UnitTest* const>;
    using Endings = std::map<const problem::UnitTest*, UnitEnding>;

    sandbox::Request with_files(sandbox::Request request, const TestCase& test) const;
    // Adds those that get an outcome. Returns the one to run alone next, if any: the process ended
    // in it, or only the sandbox can tell whether it passes a limit.
    const problem::UnitTest* run_together(const compile::Program& program, UnitTests tests,
                                          Endings& endings, const std::stop_token& stop) const;

    std::map<std::string, const problem::UnitTest*> by_key_;
    const std::string staged_token_;  // for runs that decide no mark
    Memo<int, VisibleDriver> visible_driver_;
};

}  // namespace judge::engine
