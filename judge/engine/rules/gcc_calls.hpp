#pragma once

#include "engine/rules/gcc_symbols.hpp"

namespace judge::engine {

struct CompiledUnit {
    GccUnit unit;
    GccSymbols symbols;
};

// Who calls whom, across the units. A variable counts as a function that calls what it points to.
std::vector<CodeFacts::Function> link_functions(const std::vector<CompiledUnit>& units);

}  // namespace judge::engine
