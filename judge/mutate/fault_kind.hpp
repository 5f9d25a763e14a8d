#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace judge::mutate {

// What is wrong with a line: what an edit would mend, and what a suspect is suspected of.
enum class FaultKind {
    kComparison,
    kLogic,
    kArithmetic,
    kConstant,
    kIndex,
    kVariable,
    kType,
    kSize,
    kFormat,
    kOutput,  // text that is printed
    kJump,
    kReset,    // a value that is not set afresh
    kStart,    // a first value
    kBlock,    // braces
    kExtra,    // a statement too many
    kMissing,  // a statement too few
    kOrder,    // of statements
    kCrash,    // no edit has this kind: a sanitizer or a trace stops there
    kSlow,     // nor this: the time goes there
};

// As JSON and stored explanations spell them, in the same order.
constexpr auto kFaultCodes = std::to_array<std::string_view>(
    {"comparison", "logic", "arithmetic", "constant", "index", "variable", "type", "size", "format",
     "output", "jump", "reset", "start", "block", "extra", "missing", "order", "crash", "slow"});
static_assert(kFaultCodes.size() == static_cast<size_t>(FaultKind::kSlow) + 1);

inline std::string code_of(FaultKind kind) {
    return std::string(kFaultCodes.at(static_cast<size_t>(kind)));
}

inline std::optional<FaultKind> parse_fault_kind(std::string_view code) {
    const auto* found = std::ranges::find(kFaultCodes, code);
    return found == kFaultCodes.end()
               ? std::nullopt
               : std::optional(static_cast<FaultKind>(found - kFaultCodes.begin()));
}

}  // namespace judge::mutate

namespace judge {
using mutate::FaultKind;
}
