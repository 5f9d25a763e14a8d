#include "term/marks.hpp"

#include "base/strings.hpp"

namespace judge::term {

std::optional<double> Mark::score() const {
    if (!decision) {
        return submission == 0 ? std::nullopt : std::optional(earned());
    }
    return decision->kind == Override::Kind::kScore ? decision->points
                                                    : std::max(0.0, earned() + decision->points);
}

Text Mark::reckoning() const {
    if (decision && decision->kind == Override::Kind::kScore) {
        return say("term.set", format_points(decision->points), decision->reason);
    }
    Text words = format_points(standing.score);
    if (percent_off > 0) {
        words = say(days_late == 1 ? "term.less_one" : "term.less", words,
                    format_points(percent_off), days_late);
    }
    if (decision) {
        return say(decision->points < 0 ? "term.minus" : "term.plus", words,
                   format_points(std::abs(decision->points)), decision->reason);
    }
    return percent_off > 0                    ? words
           : submission == 0 && too_late != 0 ? say("site.late_note")
                                              : Text();
}

Mark& Marks::slot(Id user, const std::string& problem) {
    return marks_[problem][user];
}

void Marks::add(const StoredSubmission& submission) {
    const Terms& terms = policy_.terms(submission.user, submission.problem);
    const std::optional<int> days = terms.days_late(submission.time);
    Mark& mark = slot(submission.user, submission.problem);
    if (!days) {
        mark.too_late = std::max(mark.too_late, submission.id);
    }
    if (!days) {
        return;
    }
    if (!submission.standing || submission.standing->verdict == Verdict::kJE) {
        mark.unjudged = std::max(mark.unjudged, submission.id);
        return;
    }
    const bool last_counts = terms.rules->last_counts;
    const auto rank = [&](const Mark& one) {
        return std::pair(
            last_counts ? (one.standing.verdict != Verdict::kCE ? 1.0 : 0.0) : one.earned(),
            one.submission);
    };
    const bool is_stale = is_stale_ && is_stale_(submission);
    mark.has_stale_rival |= is_stale && !last_counts;
    const Mark candidate{
        submission.id, *submission.standing, *days,    terms.percent_off(*days), mark.decision,
        mark.too_late, mark.unjudged,        is_stale, mark.has_stale_rival};
    if (mark.submission == 0 || rank(candidate) > rank(mark)) {
        mark = candidate;
    }
    // A stale submission that does not count may come to, unless the mark is full already.
    mark.is_stale |= mark.has_stale_rival && mark.earned() < mark.standing.max_score;
}

void Marks::add(const Override& decision) {
    slot(decision.user, decision.problem).decision = std::make_shared<const Override>(decision);
}

const Mark& Marks::of(Id user, const std::string& problem) const {
    static const Mark kNoMark;
    const auto all = marks_.find(problem);
    if (all == marks_.end()) {
        return kNoMark;
    }
    const auto found = all->second.find(user);
    return found == all->second.end() ? kNoMark : found->second;
}

size_t attempts_used(std::span<const StoredSubmission> submissions) {
    return static_cast<size_t>(std::ranges::count_if(submissions, [](const StoredSubmission& one) {
        return !one.standing ||
               (one.standing->verdict != Verdict::kCE && one.standing->verdict != Verdict::kJE);
    }));
}

RejudgePreview preview_rejudge(std::span<const StoredSubmission> present,
                               std::span<const StoredSubmission> rejudged,
                               const MarkingPolicy& policy,
                               const std::vector<Override>& overrides) {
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
    Marks before(policy);
    Marks after(policy);
    before.add_all(overrides);
    after.add_all(overrides);
    std::set<Id> users;
    for (StoredSubmission submission : present) {
        before.add(submission);
        const auto found = fresh.find(submission.id);
        if (found != fresh.end() && submission.standing != found->second) {
            ++preview.changed;
            submission.standing = found->second;
            users.insert(submission.user);
        }
        after.add(submission);
    }
    for (const Id user : users) {
        const auto standing_in = [&](const Marks& marks) {
            const Mark& mark = marks.of(user, present.front().problem);
            const std::optional<double> score = mark.score();
            return score ? std::optional(
                               Standing{mark.standing.verdict, *score, mark.standing.max_score})
                         : std::nullopt;
        };
        if (standing_in(before) != standing_in(after)) {
            preview.changes.push_back({user, standing_in(before), standing_in(after)});
        }
    }
    return preview;
}

}  // namespace judge::term
