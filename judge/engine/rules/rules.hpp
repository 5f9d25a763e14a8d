#pragma once

// A problem's rules about the source: see docs/rules.md. A toolchain is asked for CodeFacts, and a
// pure function finds the breaches in those.

#include "compile/program.hpp"
#include "engine/engine.hpp"
#include "problem/problem.hpp"

namespace judge::engine {

// A line for each rule that the program breaks; empty if it keeps them all, or there are none.
// `solution` is the program as it was handed in, which knows the names of its files. It throws a
// JudgeError if the rules cannot be decided.
Text broken_rules(Engine& engine, const Problem& problem, const compile::Program& program,
                  const Source& solution);

inline bool keeps_rules(Engine& engine, const Problem& problem, const compile::Program& program) {
    return broken_rules(engine, problem, program, program.source()).empty();
}

// Empty unless the problem has rules, and they cannot be decided in this language.
Text fault_of_rules(const Problem& problem, const Language& language);

}  // namespace judge::engine
