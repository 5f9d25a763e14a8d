#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge {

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

}  // namespace judge
