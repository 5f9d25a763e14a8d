#pragma once

// The marking function: from the rules, the staff's decisions and the submissions, to marks.

#include <functional>
#include <span>

#include "term/reviews.hpp"
#include "term/terms.hpp"

namespace judge::term {

// Whether a submission can count, or why not.
enum class Counting { kCounts, kTooLate, kPractice, kPastAttempts };

// For the student. Empty if it can count.
Text why_not_counted(Counting counting);

// All that the staff have said on marks.
struct Ledger {
    std::vector<Decision> decisions;  // in order
    std::vector<HandMark> hand_marks;
};

// How far marking by hand has come.
enum class Marking { kNothingToMark, kUnmarked, kOlderWork, kOtherRubric, kMarked };

// What a user has on a problem. Of the submissions that can count, are judged and are not JE, it
// rests on the latest that earns the most; or, where the last counts, on the latest that compiles.
// A stale one goes on counting.
struct Mark {
    Id submission = 0;  // 0 if none counts
    Standing standing;  // of that one
    int days_late = 0;
    double percent_off = 0;
    std::vector<Decision> decisions;  // that are in force, in order
    std::optional<HandMark> by_hand;
    // What lateness takes off the submission that was marked by hand. Absent if that cannot count.
    std::optional<double> hand_percent_off;
    Id latest = 0;  // that can count
    // CE and JE use none. One that still waits does, until it turns out to be either.
    size_t attempts_used = 0;
    Id too_late = 0;        // the latest that came after the last late day
    Id left_out = 0;        // the latest that came in time, and is practice or past the attempts
    Id unjudged = 0;        // the latest that may come to change the mark: it waits, or met JE
    bool is_stale = false;  // a rejudge could change it
    bool has_stale_rival = false;

    double earned() const { return standing.score * (100 - percent_off) / 100; }
    // After lateness. Absent if none count.
    std::optional<double> hand_points() const;
    // For a problem that has a rubric.
    Marking marking() const;
    // Absent if nothing counts, and the staff have given no points.
    std::optional<double> score() const;
    // By the staff, so that no verdict and no rubric can move it.
    bool is_set() const;
    // Whether it rests on points that the staff gave out of another maximum.
    bool has_stale_decision() const;
    // How it came about, such as "90, less 20% for 2 days". Empty if it is simply the score.
    Text reckoning() const;
};

using IsStale = std::function<bool(const StoredSubmission&)>;

class Marks {
public:
    explicit Marks(const MarkingPolicy& policy, const Ledger& ledger = {}, IsStale is_stale = {});

    // A person's submissions to a problem must come the oldest first, since they use up attempts.
    void add(const StoredSubmission& submission);
    // In any order.
    Marks& add_all(std::vector<StoredSubmission> submissions);

    // One with no score if there is none.
    const Mark& of(Id user, const std::string& problem) const;
    // Absent if none of them has a score.
    std::optional<double> sum(Id user, std::span<const std::string> problems) const;
    // Of a submission that was added.
    Counting counting(const StoredSubmission& submission) const;
    // Those that have a submission or a decision.
    std::set<std::string> problems() const;
    // The submissions that came in time, and are left out only as practice.
    std::set<Id> practice() const;

private:
    Mark& slot(Id user, const std::string& problem);
    Counting admit(const StoredSubmission& submission, const Terms& terms, Mark& mark);

    const MarkingPolicy& policy_;
    IsStale is_stale_;
    std::unordered_map<Id, size_t> places_;  // of users in each problem's marks
    std::unordered_map<std::string, std::vector<Mark>> marks_;
    std::unordered_map<Id, Counting> left_out_;
};

}  // namespace judge::term
