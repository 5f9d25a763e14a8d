#pragma once

#include <set>

#include "compile/source.hpp"

namespace judge::engine {

// A student's header is compiled inside the instructor's tests, where its macros could change what
// those mean. So after each #include of one, the names that the tests or the framework rely on get
// their meaning back. `known` is what `g++ -dM` prints for the framework. The names in `allowed`
// are the student's to define.
void guard_macros(Source& whole, std::string_view known, const std::set<std::string>& allowed);

// The names that the student's files may define or undefine, and perhaps a few more.
std::set<std::string> own_macros(const Source& whole);

}  // namespace judge::engine
