#pragma once

// The problem's code that is built with each solution.

#include "compile/source.hpp"
#include "problem/problem.hpp"

namespace judge::engine {

// The files for a solution in this language; often none.
using Driver = std::vector<compile::SourceFile>;
Driver read_driver(const Problem& problem, const Language& language, const Languages& languages);

// Its files replace the solution's of the same name, and a main file among them starts the program.
Source with_driver(Source source, const Driver& driver, const Languages& languages);

// The same for a library, which the solution calls. The solution's own main file stays.
Driver read_library(const Problem& problem, const Language& language, const Languages& languages);
void add_library(Source& source, const Driver& library, const Languages& languages);
// Its first step: takes out those of a student's files that the library replaces.
void drop_copies_of(const Driver& library, Source& source);

}  // namespace judge::engine
