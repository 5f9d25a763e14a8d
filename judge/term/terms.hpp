#pragma once

// Who has until when, and on what rules: a pure function of the calendar and the staff's decisions.

#include <deque>
#include <span>
#include <unordered_map>

#include "term/calendar.hpp"
#include "term/exams.hpp"
#include "term/records.hpp"

namespace judge::term {

// One person's, on one problem.
struct Terms {
    const Assignment* rules = nullptr;  // never null: a problem in none has the defaults
    std::vector<Timestamp> ends;        // when it is due, and then when each late day ends
    bool is_extended = false;
    std::optional<ExamClock> clock;  // in an exam

    std::optional<Timestamp> due() const {
        return ends.empty() ? std::nullopt : std::optional(ends.front());
    }
    bool is_late(Timestamp time) const { return !ends.empty() && time > ends.front(); }
    // The days that have started since it was due. Absent if work no longer counts.
    std::optional<int> days_late(Timestamp time) const;
    double percent_off(int days) const { return std::min(100.0, days * rules->percent_per_day); }
    // In an exam, for as long as others may sit it.
    bool holds_hidden(Timestamp now) const {
        return rules->holds_hidden &&
               (days_late(now) || (clock && now <= clock->ends_for_all.value_or(now)));
    }
    // Work that is sent then is practice, even if more time is given later.
    bool has_shown_held(Timestamp now) const { return rules->holds_hidden && !holds_hidden(now); }
    bool awaits_start() const { return rules->is_exam() && !(clock && clock->sitting); }
};

class MarkingPolicy {
public:
    // It knows the extensions and the clocks of `people` only.
    explicit MarkingPolicy(std::shared_ptr<const Calendar> calendar,

                           std::span<const Extension> extensions = {},
                           std::span<const User> people = {}, const ExamRecords& exams = {});
    MarkingPolicy(const MarkingPolicy&) = delete;

    const Calendar& calendar() const { return *calendar_; }
    const Terms& terms(Id user, const std::string& problem) const;
    // Null if it is no exam, or has no problems.
    const ExamClock* clock(Id user, const Assignment& exam) const;
    // One that the user sits now: an exclusive one, if there is a choice. Else null.
    const Assignment* running_exam(Id user, Timestamp now) const;
    // False before its exam is started, and during another that is exclusive.
    bool exams_admit(Id user, const std::string& problem, Timestamp now) const;
    // Whether any of them holds its results back from the user.
    bool holds_hidden(Id user, const std::vector<std::string>& problems, Timestamp now) const {
        return std::ranges::any_of(
            problems, [&](const std::string& one) { return terms(user, one).holds_hidden(now); });
    }

private:
    using TermsByProblem = std::unordered_map<std::string, const Terms*>;

    const Terms& make(const Assignment* rules, std::optional<Timestamp> due, bool is_extended);
    void extend(const Extension& extension, std::span<const User> people);
    void set_clocks(const Assignment& exam, std::span<const User> people, const ExamRecords& exams);

    std::shared_ptr<const Calendar> calendar_;
    Assignment defaults_;
    Terms unlimited_{&defaults_};
    std::deque<Terms> made_;
    TermsByProblem usual_;
    std::unordered_map<Id, TermsByProblem> extended_;
};

}  // namespace judge::term
