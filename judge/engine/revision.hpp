#pragma once

#include <memory>

#include "engine/test_runner.hpp"

namespace judge {

// A problem made ready for judging. Any number of threads may use it. It assumes that the
// problem's files stay as they are; after a change, make a new one.
class Revision {
public:
    // For a package this may measure the time limit, and throw: see ready_for_judging().
    Revision(Engine& engine, Problem problem);

    Engine& engine() const { return engine_; }
    const Problem& problem() const { return problem_; }
    Tools& tools() { return tools_; }
    TestSet& tests() { return tests_; }

    // With the problem's included files.
    Build build(const Source& solution);
    std::unique_ptr<TestRunner> admit(Program program, bool reuse_results = false);

    // What is wrong with a test: it is missing, the validator refuses its input, or the reference
    // solution's output disagrees with its answer. Asked before a failure counts against anyone.
    std::optional<Text> fault_of(size_t test);
    std::optional<Text> fault_of_input(size_t test);

private:
    std::optional<Text> fault_of_answer(size_t test);
    std::optional<Text> fault_of_package_answer(size_t test);

    Engine& engine_;
    const Problem problem_;
    Tools tools_;
    TestSet tests_;
    Memo<int, std::unique_ptr<TestRunner>> reference_;
    Memo<size_t, std::unique_ptr<TestRunner>> models_;  // null for one that cannot run
    Memo<size_t, std::optional<Text>> faults_;
};

}  // namespace judge
