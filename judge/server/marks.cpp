#include "server/marks.hpp"

#include <set>

namespace judge {

bool is_late(const StoredSubmission& submission, const Deadlines& deadlines) {
    const auto deadline = deadlines.find(submission.problem);
    return deadline != deadlines.end() && submission.time > deadline->second;
}

Marks marks_of(std::span<const StoredSubmission> submissions, const Deadlines& deadlines,
               const IsStale& is_stale) {
    Marks marks;
    std::set<Mark*> with_stale_rival;
    for (const StoredSubmission& submission : submissions) {
        const std::optional<Standing>& standing = submission.standing;
        if (!standing || standing->verdict == Verdict::kJE || is_late(submission, deadlines)) {
            continue;
        }
        const Mark candidate{submission.id, *standing, is_stale && is_stale(submission)};
        Mark& mark =
            marks.try_emplace({submission.user, submission.problem}, candidate).first->second;
        if (std::pair(standing->score, submission.id) >
            std::pair(mark.standing.score, mark.submission)) {
            mark = candidate;
        }
        if (candidate.is_stale) {
            with_stale_rival.insert(&mark);
        }
    }
    // A stale submission that does not count may come to, unless the mark is full already.
    for (Mark* mark : with_stale_rival) {
        mark->is_stale |= mark->standing.score < mark->standing.max_score;
    }
    return marks;
}

RejudgePreview preview_rejudge(std::span<const StoredSubmission> present,
                               std::span<const StoredSubmission> rejudged,
                               const Deadlines& deadlines) {
    RejudgePreview preview;
    std::map<Id, Standing> fresh;
    for (const StoredSubmission& submission : rejudged) {
        if (const Standing standing = submission.standing.value_or(Standing());
            standing.verdict == Verdict::kJE) {
            ++preview.faults;
        } else {
            fresh[submission.id] = standing;
        }
    }
    std::vector<StoredSubmission> after(present.begin(), present.end());
    for (StoredSubmission& submission : after) {
        const auto found = fresh.find(submission.id);
        if (found != fresh.end() && submission.standing != found->second) {
            ++preview.changed;
            submission.standing = found->second;
        }
    }
    // No mark is lost, since a JE replaces nothing.
    const Marks before = marks_of(present, deadlines);
    for (const auto& [key, mark] : marks_of(after, deadlines)) {
        const auto old = before.find(key);
        const auto standing =
            old == before.end() ? std::nullopt : std::optional(old->second.standing);
        if (standing != mark.standing) {
            preview.changes.push_back({key.first, standing, mark.standing});
        }
    }
    return preview;
}

}  // namespace judge
