#pragma once

#include "compile/compiler.hpp"
#include "intake/intake.hpp"
#include "problem/problem.hpp"

// From a problem's files to what the compiler takes.

namespace judge::engine {

// These throw a UserError if it is no program or must be skipped, and MissingToolchain if the hints
// name a language that the judge lacks.
Source read_solution(const Problem& problem, const problem::KnownSolution& solution,
                     const Languages& languages);
Source read_tool(const Problem& problem, const problem::ProgramFiles& files,
                 const Languages& languages);

std::vector<compile::SourceFile> all_files_in(const Problem& problem, const fs::path& folder,
                                              const Languages& languages);

// Throws a UserError if the source, or what the compiler said of it, shows that it is Python 2.
void refuse_python2(const Source& source, const std::string& diagnostics = "");

// Throws a JudgeError if one of the problem's programs did not build. `role` is as in "checker".
compile::Program program_or_fault(compile::Build build, const std::string& role);

}  // namespace judge::engine
