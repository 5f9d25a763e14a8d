#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "syntax/code.hpp"

namespace judge::mutate {

// One small change to a source.
struct Mutation {
    std::string kind;  // "comparison", "logic", "arithmetic", "constant" or "statement"
    size_t offset = 0;
    std::string from;
    std::string to;
    size_t line = 0;    // from 1
    size_t column = 0;  // from 1, in bytes

    std::string applied_to(std::string_view source) const;
    // The whole of its line, trimmed, once it is applied.
    std::string changed_line(std::string_view source) const;
};

// In the order of the source. `extension` is the usual one of its language; if syntaxes.json has
// no rules for that, there are none.
std::vector<Mutation> mutations_of(std::string_view source, std::string_view extension);

struct Swap {
    std::string kind;
    std::string to;
};

// What mutations put in a lexeme's place.
std::vector<Swap> swaps_at(const syntax::Code& code, size_t at);
// What else a beginner may have meant by it.
std::vector<Swap> mix_ups_of(std::string_view lexeme);

}  // namespace judge::mutate
