#pragma once

#include <set>

#include "compile/source.hpp"

namespace judge::engine {

// A student's header is compiled inside the instructor's tests, where its macros could change what
// those mean. So after each #include of one, the names that the tests or the framework rely on get
// their meaning back. `known` is what `g++ -dM` prints for the framework. The names in `allowed`
// are the student's to define.
void guard_macros(Source& whole, std::string_view known, const std::set<std::string>& allowed);

// Of a reference, what is allowed: its macros, and as "name()" those of its functions that the
// tests call, which a student may write as macros if they are plain arithmetic.
std::set<std::string> own_macros(const Source& whole);

}  // namespace judge::engine
