// Which folder of submissions/ a judged solution belongs in.

#include <algorithm>

#include "exchange/export/kattis_parts.hpp"

namespace judge::exchange {
namespace {

// Empty if the format has no word for it.
std::string kattis_folder(Verdict verdict) {
    if (verdict == Verdict::kOLE || verdict == Verdict::kCE) {
        return "";
    }
    return std::string(problem::folder_of(verdict == Verdict::kMLE ? Verdict::kRE : verdict));
}

// Every test must agree with the folder.
std::string folder_in_2025(const Result& result) {
    std::set<std::string> folders;
    for (const engine::TestResult& test : result.tests) {
        if (test.verdict != Verdict::kAC) {
            folders.insert(kattis_folder(test.verdict));
        }
    }
    if (folders.empty()) {
        return kattis_folder(result.verdict);
    }
    return folders.size() > 1 || folders.contains("") ? "rejected" : *folders.begin();
}

// One group that passes makes it "accepted", and the samples do not count.
std::string folder_by_legacy_score(const std::vector<size_t>& groups, const Result& result) {
    if (result.score > 0) {
        return result.score < result.max_score ? "partially_accepted" : "";
    }
    std::vector<Verdict> failures;  // the first of each group
    for (const size_t group : groups) {
        const auto failed = std::ranges::find_if(result.tests, [&](const engine::TestResult& test) {
            return test.group == group && test.verdict != Verdict::kAC;
        });
        if (failed == result.tests.end()) {
            return "";
        }
        failures.push_back(failed->verdict);
    }
    const std::string folder = kattis_folder(failures.front());
    return folder == kattis_folder(result.verdict) ? folder : "";
}

// DOMjudge takes a folder's name for the expected verdict, and has two more of them.
std::string domjudge_folder(Verdict verdict) {
    if (verdict == Verdict::kCE) {
        return "compiler_error";
    }
    return verdict == Verdict::kOLE ? "output_limit" : kattis_folder(verdict);
}

}  // namespace

std::string submission_folder(Dialect dialect, const std::vector<size_t>& scored_groups,
                              const Result& result) {
    if (dialect == Dialect::k2025) {
        return folder_in_2025(result);
    }
    if (dialect == Dialect::kDomjudge) {
        return domjudge_folder(result.verdict);
    }
    return scored_groups.empty() || result.verdict == Verdict::kAC
               ? kattis_folder(result.verdict)
               : folder_by_legacy_score(scored_groups, result);
}

}  // namespace judge::exchange
