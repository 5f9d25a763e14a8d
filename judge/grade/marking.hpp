#pragma once

#include <functional>

#include "engine/revision.hpp"
#include "grade/download.hpp"
#include "grade/summary.hpp"

namespace judge::grade {

struct MarkingProgress {
    size_t submission = 0;  // the one that is done
    const ResultSummary* mark = nullptr;
    size_t done = 0;
    size_t total = 0;
    std::optional<Duration> time_left;
};

struct MarkingOptions {
    unsigned jobs = 1;
    bool explain = true;
    // Both are called by one thread at a time, once for each submission that has a source. The
    // result is not yet fit for a student's eyes.
    std::function<void(size_t submission, const Result&, const Explanation&)> on_result;
    std::function<void(const MarkingProgress&)> on_progress;
};

// One mark per submission. Identical sources are judged once, and a fault with one is its JE.
std::vector<ResultSummary> mark_class(Revision& revision,
                                      const std::vector<StudentWork>& submissions,
                                      const MarkingOptions& options);

}  // namespace judge::grade
