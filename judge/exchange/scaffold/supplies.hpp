#pragma once

// What a student needs beside a solution, to build it and to run the samples without the judge.

#include "compile/language.hpp"
#include "problem/problem.hpp"

namespace judge::exchange {

// The library's files for the language, the problem's files and the samples'. Where two of a name
// differ, the later sample's files all go in a folder that is named for it.
std::vector<NamedBlob> supplies_for(const Problem& problem, const Language& language,
                                    const Languages& languages);

}  // namespace judge::exchange
