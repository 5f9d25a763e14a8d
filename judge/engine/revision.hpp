#pragma once

#include <set>

#include "engine/harness/test_runner.hpp"

namespace judge::engine {

// One state of a problem, made ready for judging. Any number of threads may use it. Each file is
// read once, or else checked for having stayed as it was: after a change, make a new Revision.
class Revision {
public:
    // It may have to list a lab's tests or measure the time limit, and throw a JudgeError.
    Revision(Engine& engine, Problem problem);

    Engine& engine() const { return engine_; }
    const Problem& problem() const { return problem_; }
    Tools& tools() { return tools_; }
    TestSet& tests() { return tests_; }

    // Names all that decides the score of a solution in this language, and nothing else: not the
    // id, the title, the statement or which groups are hidden. It is made of the next two and the
    // points.
    const Digest& hash(const Language& language);
    // Whether a result with this revision_of() was earned on this revision. An earlier judge's hash
    // holds the name that the checker's folder had then, which may be among `former_ids`.
    bool is(const Digest& revision, const Language& language,
            const std::set<std::string>& former_ids = {});
    // What holds on every test: the limits, the checker, the driver and the language's commands.
    const Digest& rules_hash(const Language& language);
    Digest test_hash(size_t test);
    // Of every test's name, input and answer.
    const Digest& tests_hash();

    // With the problem's driver.
    compile::Build build(const Source& solution);
    // Absent if the solution is optional, and cannot be built here.
    std::optional<compile::Program> build_if_possible(const problem::KnownSolution& solution);
    std::unique_ptr<TestRunner> admit(compile::Program program, bool reuse_results = false);

    // What is wrong with a test: it is missing, the validator refuses its input, or the reference
    // solution's output disagrees with its answer. Asked before a failure counts against anyone.
    std::optional<Text> fault_of(size_t test);
    std::optional<Text> fault_of_input(size_t test);

private:
    std::optional<Text> fault_of_answer(size_t test);
    // As if the checker's folder had this name.
    Digest rules_hash(const Language& language, const std::string& folder);
    const Digest& hash(const Language& language, const std::string& folder);

    Engine& engine_;
    Problem problem_;
    Tools tools_;
    TestSet tests_;
    Memo<std::string, Digest> hashes_;
    Memo<size_t, std::unique_ptr<TestRunner>> references_;  // null for one that cannot run
    Memo<size_t, std::optional<Text>> faults_;
};

// The hash that a result names. For one that is older than revisions, it is made from what the
// result recorded: the tests, the limits and the points. Empty if nothing is known, as after a JE.
Digest revision_of(const Result& result);

}  // namespace judge::engine

namespace judge {
using engine::Revision;
}
