#pragma once

#include <optional>
#include <string_view>

#include "base/text.hpp"

namespace judge::problem {

enum class Verdict { kAC, kWA, kTLE, kMLE, kOLE, kRE, kCE, kJE, kSkip };

constexpr bool is_failure(Verdict verdict) {
    return verdict != Verdict::kAC && verdict != Verdict::kSkip;
}

// "WA"
std::string_view code_of(Verdict verdict);
// "Wrong answer"
Text name_of(Verdict verdict);
// Both take any letter case.
std::optional<Verdict> parse_verdict(std::string_view code);
std::optional<Verdict> verdict_of_folder(std::string_view folder);
// "wrong_answer"; empty for JE and SKIP, which no solution may declare.
std::string_view folder_of(Verdict verdict);

}  // namespace judge::problem

namespace judge {
using problem::Verdict;
}
