#pragma once

// From a problem's files to what the compiler takes.

#include "compile/source.hpp"
#include "problem/problem.hpp"

namespace judge {

// A file or a folder. Throws a UserError if it is no program, and MissingToolchain if the hints
// name a language that the judge lacks.
Source read_solution(const Problem& problem, const fs::path& path, const SourceHints& hints,
                     const Languages& languages);
Source read_tool(const Problem& problem, const ProgramFiles& files, const Languages& languages);

// With the problem's included files for its language, if there are any.
Source with_includes(const Problem& problem, Source source, const Languages& languages);

}  // namespace judge
