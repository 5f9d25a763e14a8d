#include "term/marks.hpp"

#include "base/strings.hpp"

namespace judge::term {
namespace {

bool uses_an_attempt(const StoredSubmission& submission) {
    const Verdict verdict = submission.standing ? submission.standing->verdict : Verdict::kSkip;
    return !submission.is_spared && verdict != Verdict::kCE && verdict != Verdict::kJE;
}

// Of two that rank alike, the later counts.
double rank_of(const Standing& standing, double percent_off, bool last_counts) {
    if (last_counts) {
        return standing.verdict != Verdict::kCE ? 1 : 0;
    }
    return standing.score * (100 - percent_off) / 100;
}

}  // namespace

Text why_not_counted(Counting counting) {
    switch (counting) {
        case Counting::kTooLate:
            return say("site.late_note");
        case Counting::kPractice:
            return say("term.not_counted.practice");
        case Counting::kPastAttempts:
            return say("term.not_counted.attempts");
        case Counting::kCounts:
            break;
    }
    return {};
}

std::optional<double> Mark::hand_points() const {
    if (!by_hand || !by_hand->points || !hand_percent_off) {
        return std::nullopt;
    }
    return *by_hand->points * (100 - *hand_percent_off) / 100;
}

Marking Mark::marking() const {
    if (submission == 0) {
        return Marking::kNothingToMark;
    }
    if (!by_hand || !by_hand->is_done) {
        return Marking::kUnmarked;
    }
    if (by_hand->submission != submission || latest > by_hand->latest) {
        return Marking::kOlderWork;
    }
    return by_hand->fits_rubric ? Marking::kMarked : Marking::kOtherRubric;
}

std::optional<double> Mark::score() const {
    std::optional<double> total =
        submission == 0 ? std::nullopt : std::optional(earned() + hand_points().value_or(0));
    for (const Decision& decision : decisions) {
        if (decision.kind == Decision::Kind::kSet) {
            total = decision.points;
        } else if (decision.kind == Decision::Kind::kAdd) {
            total = std::max(0.0, total.value_or(0) + decision.points);
        }
    }
    return total;
}

bool Mark::is_set() const {
    return std::ranges::count(decisions, Decision::Kind::kSet, &Decision::kind) != 0;
}

bool Mark::has_stale_decision() const {
    bool is_found = false;
    for (const Decision& decision : decisions) {
        is_found = decision.old_maximum != 0 || (is_found && decision.kind != Decision::Kind::kSet);
    }
    return is_found;
}

Text Mark::reckoning() const {
    const Text plain = format_points(standing.score);
    Text words = percent_off > 0 ? say(days_late == 1 ? "term.less_one" : "term.less", plain,
                                       format_points(percent_off), days_late)
                                 : plain;
    if (const std::optional<double> points = hand_points()) {
        words = *hand_percent_off > 0 ? say("marking.plus_late", words, format_points(*points),
                                            format_points(*hand_percent_off))
                                      : say("marking.plus", words, format_points(*points));
    }
    for (const Decision& decision : decisions) {
        const std::string points = format_points(std::abs(decision.points));
        if (decision.kind == Decision::Kind::kSet) {
            words = say("term.set", points, decision.reason);
        } else if (decision.kind == Decision::Kind::kAdd) {
            words = say(decision.points < 0 ? "term.minus" : "term.plus", words, points,
                        decision.reason);
        }
    }
    return words != plain                     ? words
           : left_out != 0                    ? say("term.left_out", left_out)
           : submission == 0 && too_late != 0 ? say("term.too_late", too_late)
                                              : Text();
}

Marks::Marks(const MarkingPolicy& policy, const Ledger& ledger, IsStale is_stale)
    : policy_(policy), is_stale_(std::move(is_stale)) {
    for (const HandMark& given : ledger.hand_marks) {
        slot(given.user, given.problem).by_hand = given;
    }
    for (const Decision& decision : ledger.decisions) {
        if (!decision.is_withdrawn) {
            slot(decision.user, decision.problem).decisions.push_back(decision);
        }
    }
}

Mark& Marks::slot(Id user, const std::string& problem) {
    const size_t place = places_.try_emplace(user, places_.size()).first->second;
    std::vector<Mark>& marks = marks_[problem];
    if (place >= marks.size()) {
        marks.resize(places_.size());
    }
    return marks[place];
}

Counting Marks::admit(const StoredSubmission& submission, const Terms& terms, Mark& mark) {
    const auto is_decided = [&](Decision::Kind kind) {
        return std::ranges::any_of(mark.decisions, [&](const Decision& decision) {
            return decision.kind == kind && decision.submission == submission.id;
        });
    };
    const size_t attempts = terms.rules->attempts;
    const bool is_past = attempts != 0 && mark.attempts_used >= attempts;
    if ((is_past || (submission.is_practice && !is_decided(Decision::Kind::kAdmit))) &&
        !is_decided(Decision::Kind::kCount)) {
        mark.left_out = submission.id;
        return left_out_[submission.id] = is_past ? Counting::kPastAttempts : Counting::kPractice;
    }
    mark.attempts_used += uses_an_attempt(submission) ? 1 : 0;
    return Counting::kCounts;
}

void Marks::add(const StoredSubmission& submission) {
    const Terms& terms = policy_.terms(submission.user, submission.problem);
    const std::optional<int> days = terms.days_late(submission.time);
    Mark& mark = slot(submission.user, submission.problem);
    if (!days) {
        mark.too_late = submission.id;
        return;
    }
    if (admit(submission, terms, mark) != Counting::kCounts) {
        return;
    }
    mark.latest = submission.id;
    if (mark.by_hand && mark.by_hand->submission == submission.id) {
        mark.hand_percent_off = terms.percent_off(*days);
    }
    const bool last_counts = terms.rules->last_counts;
    if (!submission.standing || submission.standing->verdict == Verdict::kJE) {
        mark.unjudged = submission.id;
    } else {
        const Standing& standing = *submission.standing;
        const bool is_stale = is_stale_ && is_stale_(submission);
        const double percent_off = terms.percent_off(*days);
        mark.has_stale_rival |= is_stale && !last_counts;
        if (mark.submission == 0 || rank_of(standing, percent_off, last_counts) >=
                                        rank_of(mark.standing, mark.percent_off, last_counts)) {
            mark.submission = submission.id;
            mark.standing = standing;
            mark.days_late = *days;
            mark.percent_off = percent_off;
            mark.is_stale = is_stale;
        }
        if (last_counts && standing.verdict != Verdict::kCE) {
            mark.unjudged = 0;
        }
    }
    // A submission that does not count may come to, unless the mark is full already.
    const bool is_full = mark.submission != 0 && mark.earned() >= mark.standing.max_score;
    mark.is_stale |= mark.has_stale_rival && !is_full;
    if (is_full && !last_counts) {
        mark.unjudged = 0;
    }
}

Marks& Marks::add_all(std::vector<StoredSubmission> submissions) {
    std::ranges::sort(submissions, {}, &StoredSubmission::id);
    std::ranges::for_each(submissions, [this](const StoredSubmission& one) { add(one); });
    return *this;
}

const Mark& Marks::of(Id user, const std::string& problem) const {
    static const Mark kNoMark;
    const auto all = marks_.find(problem);
    const auto place = places_.find(user);
    return all == marks_.end() || place == places_.end() || place->second >= all->second.size()
               ? kNoMark
               : all->second[place->second];
}

std::optional<double> Marks::sum(Id user, std::span<const std::string> problems) const {
    std::optional<double> total;
    for (const std::string& problem : problems) {
        if (const std::optional<double> score = of(user, problem).score()) {
            total = total.value_or(0) + *score;
        }
    }
    return total;
}

Counting Marks::counting(const StoredSubmission& submission) const {
    if (!policy_.terms(submission.user, submission.problem).days_late(submission.time)) {
        return Counting::kTooLate;
    }
    const auto found = left_out_.find(submission.id);
    return found == left_out_.end() ? Counting::kCounts : found->second;
}

std::set<std::string> Marks::problems() const {
    std::set<std::string> problems;
    for (const auto& [problem, marks] : marks_) {
        problems.insert(problem);
    }
    return problems;
}

std::set<Id> Marks::practice() const {
    std::set<Id> ids;
    for (const auto& [id, counting] : left_out_) {
        if (counting == Counting::kPractice) {
            ids.insert(id);
        }
    }
    return ids;
}

}  // namespace judge::term
