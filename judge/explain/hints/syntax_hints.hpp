#pragma once

#include "explain/explanation.hpp"
#include "explain/hints/diagnostics.hpp"

namespace judge::explain {

// A wrong character, or a missing semicolon, colon or brace, if the code bears the errors out.
// There must be at least one error.
std::optional<Hint> syntax_hint(std::string_view source, const std::vector<CompileError>& errors);

}  // namespace judge::explain
