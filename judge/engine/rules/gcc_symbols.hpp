#pragma once

#include "engine/rules/gcc_unit.hpp"

namespace judge::engine {

// A function or a variable of one unit, from GCC's call graph, control flow graph and assembly.
struct GccSymbol {
    struct VirtualCall {
        std::string type;  // without its scope
        size_t slot = 0;
    };

    bool is_defined = false;
    bool is_function = false;
    bool is_global = false;
    std::optional<GccUnit::Spot> spot;  // of a function's definition, or else its declaration
    std::string alias_of;
    std::optional<CodePlace> loop;
    // The symbols in a function's code, or each word of a variable's value.
    std::vector<std::string> references;
    std::map<std::string, std::optional<CodePlace>>
        calls;                  // direct ones, each with its first place
    size_t indirect_calls = 0;  // the virtual ones too
    std::vector<VirtualCall> virtual_calls;
};

using GccSymbols = std::map<std::string, GccSymbol, std::less<>>;

// Inline functions that nothing uses take as long again, most of them being the library's.
GccSymbols symbols_of(const GccUnit& unit, bool with_unused);

}  // namespace judge::engine
