#include "problem/package_rules.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <numeric>

#include "base/strings.hpp"

namespace judge {

double aggregate(Subtask::Aggregation aggregation, const std::vector<double>& scores) {
    if (scores.empty()) {
        return 0;
    }
    const double sum = std::accumulate(scores.begin(), scores.end(), 0.0);
    switch (aggregation) {
        case Subtask::Aggregation::kMin:
            return std::ranges::min(scores);
        case Subtask::Aggregation::kMax:
            return std::ranges::max(scores);
        case Subtask::Aggregation::kAverage:
            return sum / static_cast<double>(scores.size());
        default:
            return sum;
    }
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

}  // namespace judge
