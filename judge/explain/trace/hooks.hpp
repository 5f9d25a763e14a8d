#pragma once

// A source of C or C++ with a hook at each statement. The other half is in compile/support/trace.

#include <set>

#include "syntax/parts.hpp"

namespace judge::explain {

struct HookedText {
    std::string text;
    // For each of its lines, from 1, the statement that it was written for. So a compiler's error
    // names what to leave out.
    std::vector<size_t> statements;
};

// `file` is its number in the trace. The statements in `left_out` get no hooks.
HookedText with_hooks(const syntax::ReadCode& read, size_t file, const std::set<size_t>& left_out);

}  // namespace judge::explain
