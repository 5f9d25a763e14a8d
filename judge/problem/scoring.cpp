#include "problem/scoring.hpp"

#include <algorithm>
#include <numeric>

namespace judge::problem {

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

}  // namespace judge::problem
