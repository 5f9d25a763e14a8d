#pragma once

#include <memory>
#include <stop_token>

#include "compile/program.hpp"
#include "engine/engine.hpp"
#include "engine/result.hpp"
#include "engine/test_case.hpp"

namespace judge::engine {

class Tools;

struct TestRun {
    TestResult result;
    std::optional<Evidence> evidence;  // absent if the result was reused
    TestCase test;                     // as it was run; empty if the result was reused
};

// One program facing the problem's tests, where those have something in common, such as a process.
class Session {
public:
    virtual ~Session() = default;
    virtual TestRun run(size_t test, const std::stop_token& stop) = 0;
};

// How a problem's tests are run and judged. Any number of threads may use it. A fault of the judge
// or the problem causes a JudgeError.
class Harness {
public:
    static std::unique_ptr<Harness> of(Engine& engine, const Problem& problem, Tools& tools);

    Harness(Engine& engine, const Problem& problem, Tools& tools)
        : engine_(engine), problem_(problem), tools_(tools) {}
    Harness(const Harness&) = delete;
    virtual ~Harness() = default;

    // The variant of a language in which solutions are built.
    virtual const Language& built_as(const Language& language) const { return language; }
    // Adds what it needs to a solution that has its driver.
    virtual void prepare(Source& /*whole*/) const {}
    virtual compile::Build build(const Source& whole) { return engine_.compiler.build(whole); }
    // What a student may see of what the compiler said of this solution.
    virtual std::string shown_diagnostics(const Source& /*solution*/, std::string diagnostics) {
        return diagnostics;
    }
    // Null if each test stands alone. The program must outlive it.
    virtual std::unique_ptr<Session> session(const compile::Program& /*program*/) {
        return nullptr;
    }
    // Gives any build of a solution the test's arguments, input and files.
    virtual sandbox::Request staged(sandbox::Request request, const TestCase& test) const;

    virtual TestRun run(const compile::Program& program, const TestCase& test,
                        const problem::ProblemLimits& limits, const std::stop_token& stop) = 0;
    // Runs it under the test's limits. AC means only that it ended well.
    TestResult try_out(const compile::Program& program, const TestCase& test,
                       const std::stop_token& stop) const;
    // Whether a staged run of any build gave what the test expects.
    virtual bool accepts(const TestCase& test, const Language& language,
                         const sandbox::Facts& facts);

    // The test, expecting what the reference solution gives on it: its output, and the contents of
    // the files that the test names. The reference must end with the test's status.
    virtual TestCase solve(TestCase test);
    // The same, expecting whatever status the reference ends with, and every file that it writes.
    virtual TestCase record(TestCase test) { return solve(std::move(test)); }

    // What a reference solution's failure says against the test. Empty if it is the solution's own.
    virtual Text fault_of_test(const problem::Test& test, const TestResult& reference,
                               const Language& language) const;
    // What `judge all` should tell of the tests as a whole, though it harms no verdict.
    virtual Text warning() { return {}; }

protected:
    using Run = std::function<sandbox::Facts(const sandbox::Request&)>;
    struct Ending {
        TestResult result;  // AC means only that it ended well
        sandbox::Facts facts;
    };
    // Runs it again if it misses the time limit narrowly.
    Ending run_within(const problem::ProblemLimits& limits, const compile::Program& program,
                      const TestCase& test, const Run& run) const;
    // With more time than a student gets: an answer is wanted even from a slow machine.
    problem::ProblemLimits limits_for_solving(const TestCase& test) const;
    const compile::Program& reference() const;
    [[noreturn]] static void fail_to_solve(const Text& message);

    Engine& engine_;
    const Problem& problem_;
    Tools& tools_;
};

// The problem's, but where the test has its own.
problem::ProblemLimits limits_on(const Problem& problem, const TestCase& test);
// With the language's factors.
problem::ProblemLimits limits_on(const Problem& problem, const TestCase& test,
                                 const Language& language);
void take_judgement(TestResult& result, check::Judgement judgement);

}  // namespace judge::engine
