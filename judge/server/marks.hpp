#pragma once

#include <functional>
#include <span>

#include "store/store.hpp"

// The marking policy, as pure functions of what the store holds.

namespace judge {

// By the problem's deadline as it is now.
bool is_late(const StoredSubmission& submission, const Deadlines& deadlines);

// What a user has earned on a problem: the latest submission with the highest score, of those that
// are judged, on time and not JE. A stale one goes on counting.
struct Mark {
    Id submission = 0;
    Standing standing;
    bool is_stale = false;  // a rejudge could change it
};

using Marks = std::map<std::pair<Id, std::string>, Mark>;  // by user and problem
using IsStale = std::function<bool(const StoredSubmission&)>;

Marks marks_of(std::span<const StoredSubmission> submissions, const Deadlines& deadlines,
               const IsStale& is_stale = {});

struct RejudgePreview {
    struct Change {
        Id user = 0;
        std::optional<Standing> before;  // of the mark
        std::optional<Standing> after;
    };

    size_t faults = 0;   // JE this time: those submissions keep their results
    size_t changed = 0;  // submissions with another verdict or score
    std::vector<Change> changes;
};

// Both lists are of one problem.
RejudgePreview preview_rejudge(std::span<const StoredSubmission> present,
                               std::span<const StoredSubmission> rejudged,
                               const Deadlines& deadlines);

}  // namespace judge
