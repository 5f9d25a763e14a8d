#include "problem/expectation.hpp"

#include <fnmatch.h>

#include "base/files.hpp"
#include "base/strings.hpp"

namespace judge::problem {

bool Expectation::counts_as(Verdict earned, const std::set<Verdict>& declared) const {
    using enum Verdict;
    return declared.contains(earned) ||
           (is_coarse && (earned == kMLE || earned == kOLE) && declared.contains(kRE)) ||
           (is_coarse && earned == kOLE && declared.contains(kWA));
}

bool Expectation::allows(Verdict earned) const {
    return counts_as(earned, {verdict}) || counts_as(earned, {also.begin(), also.end()});
}

std::string Expectation::codes() const {
    std::string all(code_of(verdict));
    for (const Verdict other : also) {
        all.append("/").append(code_of(other));
    }
    return all;
}

bool glob_covers(const std::string& glob, const std::string& path) {
    // fnmatch() writes {a,b} as @(a|b).
    const std::string pattern =
        replace_all(replace_all(replace_all(glob, "{", "@("), "}", ")"), ",", "|");
    for (fs::path at = path; !at.empty(); at = at.parent_path()) {
        if (::fnmatch(pattern.c_str(), at.c_str(), FNM_PATHNAME | FNM_EXTMATCH) == 0) {
            return true;
        }
    }
    return glob.empty();
}

}  // namespace judge::problem
