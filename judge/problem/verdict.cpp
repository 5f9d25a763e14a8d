#include "problem/verdict.hpp"

#include "base/strings.hpp"

namespace judge::problem {
namespace {

struct VerdictNames {
    Verdict verdict;
    std::string_view code;
    std::string_view folder;
};

constexpr VerdictNames kVerdictNames[] = {
    {Verdict::kAC, "AC", "accepted"},
    {Verdict::kWA, "WA", "wrong_answer"},
    {Verdict::kTLE, "TLE", "time_limit_exceeded"},
    {Verdict::kMLE, "MLE", "memory_limit_exceeded"},
    {Verdict::kOLE, "OLE", "output_limit_exceeded"},
    {Verdict::kRE, "RE", "run_time_error"},
    {Verdict::kCE, "CE", "compile_error"},
    {Verdict::kJE, "JE", ""},
    {Verdict::kSkip, "SKIP", ""},
};

std::optional<Verdict> find_verdict(std::string_view VerdictNames::*field, std::string_view name) {
    for (const VerdictNames& names : kVerdictNames) {
        if (!name.empty() && to_lower(names.*field) == to_lower(name)) {
            return names.verdict;
        }
    }
    return std::nullopt;
}

}  // namespace

std::string_view code_of(Verdict verdict) {
    return kVerdictNames[static_cast<size_t>(verdict)].code;
}

std::string_view folder_of(Verdict verdict) {
    return kVerdictNames[static_cast<size_t>(verdict)].folder;
}

Text name_of(Verdict verdict) {
    return say("verdict." + std::string(code_of(verdict)));
}

std::optional<Verdict> parse_verdict(std::string_view code) {
    return find_verdict(&VerdictNames::code, code);
}

std::optional<Verdict> verdict_of_folder(std::string_view folder) {
    return find_verdict(&VerdictNames::folder, folder);
}

}  // namespace judge::problem
