#pragma once

#include "compile/source.hpp"
#include "explain/explanation.hpp"

namespace judge::explain {

// The usual beginner's causes that the compiler's words show. It runs nothing.
std::vector<Hint> compile_hints(const Source& source, std::string_view diagnostics);

}  // namespace judge::explain
