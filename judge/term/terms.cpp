#include "term/terms.hpp"

namespace judge::term {

std::optional<int> Terms::days_late(Timestamp time) const {
    const auto end = std::ranges::lower_bound(ends, time);
    return !ends.empty() && end == ends.end() ? std::nullopt
                                              : std::optional(static_cast<int>(end - ends.begin()));
}

MarkingPolicy::MarkingPolicy(std::shared_ptr<const Calendar> calendar,
                             std::span<const Extension> extensions, std::span<const User> people,
                             const ExamRecords& exams)
    : calendar_(std::move(calendar)) {
    for (const auto* list : {&calendar_->assignments, &calendar_->retired}) {
        for (const Assignment& assignment : *list) {
            for (const std::string& problem : assignment.problems) {
                usual_[problem] = &make(&assignment, assignment.due, false);
            }
        }
    }
    for (const Extension& extension : extensions) {
        if (extension.is_for_everyone()) {
            const std::string problem = extension.subject.substr(1);
            usual_[problem] = &make(terms(0, problem).rules, extension.due, false);
        }
    }
    for (const Extension& extension : extensions) {
        if (!extension.is_for_everyone()) {
            extend(extension, people);
        }
    }
    for (const auto* list : {&calendar_->assignments, &calendar_->retired}) {
        for (const Assignment& exam : *list) {
            if (exam.is_exam()) {
                set_clocks(exam, people, exams);
            }
        }
    }
}

void MarkingPolicy::set_clocks(const Assignment& exam, std::span<const User> people,
                               const ExamRecords& exams) {
    std::unordered_map<Id, const Sitting*> sittings;
    for (const Sitting& sitting : exams.sittings) {
        if (sitting.exam == exam.id) {
            sittings[sitting.user] = &sitting;
        }
    }
    const Timestamp now = time_now();
    for (const User& person : people) {
        for (const std::string& problem : exam.problems) {
            Terms& own = made_.emplace_back(terms(person.id, problem));
            const ExamClock clock =
                exam_clock(exam, own.due(), person, sittings[person.id], exams, now);
            if (const std::optional<Timestamp> end = clock.sitting ? clock.ends : clock.closes) {
                own.ends = {*end};
            }
            own.clock = clock;
            extended_[person.id][problem] = &own;
        }
    }
}

const ExamClock* MarkingPolicy::clock(Id user, const Assignment& exam) const {
    // An extension on one problem may make that one's the longest.
    const ExamClock* longest = nullptr;
    for (const std::string& problem : exam.problems) {
        const std::optional<ExamClock>& own = terms(user, problem).clock;
        longest = own && (longest == nullptr || own->closes > longest->closes) ? &*own : longest;
    }
    return longest;
}

const Assignment* MarkingPolicy::running_exam(Id user, Timestamp now) const {
    const Assignment* first = nullptr;
    for (const Assignment& exam : calendar_->assignments) {
        const ExamClock* own = exam.is_exam() ? clock(user, exam) : nullptr;
        if (own != nullptr && own->is_running(now) &&
            (first == nullptr || (exam.is_exclusive && !first->is_exclusive))) {
            first = &exam;
        }
    }
    return first;
}

bool MarkingPolicy::exams_admit(Id user, const std::string& problem, Timestamp now) const {
    const Terms& own = terms(user, problem);
    if (own.awaits_start()) {
        return false;
    }
    // Extra time can make two run at once, and the student must then reach both.
    const Assignment* running = running_exam(user, now);
    return running == nullptr || !running->is_exclusive || own.rules == running ||
           (own.clock && own.clock->is_running(now));
}

const Terms& MarkingPolicy::make(const Assignment* rules, std::optional<Timestamp> due,
                                 bool is_extended) {
    Terms& terms = made_.emplace_back(Terms{rules, {}, is_extended});
    for (int day = 0; due && day <= terms.rules->late_days; ++day) {
        terms.ends.push_back(day == 0 ? *due : calendar_->zone.days_after(*due, day));
    }
    return terms;
}

// Of several that apply, the latest holds, and none takes time away.
void MarkingPolicy::extend(const Extension& extension, std::span<const User> people) {
    std::vector<std::string> problems;
    for (const auto& [problem, usual] : usual_) {
        if (extension.subject.starts_with('/')
                ? std::string_view(extension.subject).substr(1) == problem
                : extension.subject == usual->rules->id) {
            problems.push_back(problem);
        }
    }
    std::map<std::string, const Terms*> longer;
    for (const User& person : people) {
        if (extension.user != 0 ? person.id != extension.user
                                : !person.sections.contains(extension.section)) {
            continue;
        }
        for (const std::string& problem : problems) {
            if (terms(person.id, problem).is_late(extension.due)) {
                const Terms*& made = longer[problem];
                extended_[person.id][problem] = made =
                    made != nullptr ? made : &make(terms(0, problem).rules, extension.due, true);
            }
        }
    }
}

const Terms& MarkingPolicy::terms(Id user, const std::string& problem) const {
    if (const auto own = extended_.find(user); own != extended_.end()) {
        if (const auto found = own->second.find(problem); found != own->second.end()) {
            return *found->second;
        }
    }
    const auto found = usual_.find(problem);
    return found != usual_.end() ? *found->second : unlimited_;
}

}  // namespace judge::term
