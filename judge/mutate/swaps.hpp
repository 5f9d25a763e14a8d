#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "mutate/fault_kind.hpp"
#include "syntax/code.hpp"

namespace judge::mutate {

struct Swap {
    FaultKind kind;
    std::string to;
};

// What mutations put in a lexeme's place.
std::vector<Swap> swaps_at(const syntax::Code& code, size_t at);
// What else a beginner may have meant by it.
std::vector<Swap> mix_ups_of(std::string_view lexeme);

}  // namespace judge::mutate
