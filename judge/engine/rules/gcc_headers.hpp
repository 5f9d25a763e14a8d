#pragma once

#include "engine/rules/gcc_calls.hpp"

namespace judge::engine {

// Adds the headers whose functions the student's code calls. A program need not include a header
// to use it: <bits/stdc++.h> and the driver bring others along, and C lets it guess a declaration.
// `unresolved` are the functions that it calls with no library's declaration and no definition.
void add_header_uses(const CompiledUnit& compiled, const problem::SourceRules& rules,
                     const std::vector<CodeFacts::Use>& unresolved, CodeFacts& facts);

}  // namespace judge::engine
