#pragma once

// A build in which a test that does not compile costs only itself.

#include "compile/compiler.hpp"
#include "problem/problem.hpp"

namespace judge::engine {

// It takes out the tests in which the compiler finds errors, and else their files, until the rest
// builds. There is no program if the student's own files are at fault, or no test is left.
compile::Build build_what_compiles(compile::Compiler& compiler, Source whole,
                                   const std::vector<problem::UnitTest>& tests);

// By the tests' keys, the error for which each was taken out of a program's source.
std::map<std::string, std::string> tests_taken_out(const Source& built);
// Forgets those, for a source whose tests have been put back.
void forget_tests_taken_out(Source& built);

}  // namespace judge::engine
