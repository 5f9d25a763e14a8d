#pragma once

namespace judge::problem {

// What a way of running tests allows. engine/harness/ has the code of each, and only it and the
// readers and writers of problems ask which one a problem has.
struct HarnessKind {
    // A test is files, so a program can be run on an input that is no test. Otherwise the tests
    // are code, which is built with the solution.
    bool takes_input = true;
    // The program reads the input itself, and the reference's output on any input is its answer.
    bool has_answers = true;
};

inline constexpr HarnessKind kBatch;
// The checker is an interactor: it talks with the solution while that runs.
inline constexpr HarnessKind kInteractive{.has_answers = false};
// The tests are those that a unit-test framework finds in the driver.
inline constexpr HarnessKind kUnit{.takes_input = false, .has_answers = false};

}  // namespace judge::problem
