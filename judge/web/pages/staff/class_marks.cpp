#include "web/pages/staff/class_marks.hpp"

#include "store/change.hpp"
#include "worker/staleness.hpp"

namespace judge::web {

std::vector<term::User> students_of(const RequestContext& context, const std::string& section) {
    std::vector<term::User> students = context.site.store.users();
    std::erase_if(students, [&](const term::User& user) {
        return user.role != term::Role::kStudent || !user.is_active || !context.oversees(user) ||
               (!section.empty() && !user.sections.contains(section));
    });
    return students;
}

Json section_options(const RequestContext& context, const std::string& chosen) {
    std::set<std::string> sections = context.user->sections;
    for (const term::User& student :
         context.is_instructor() ? students_of(context) : std::vector<term::User>()) {
        sections.insert(student.sections.begin(), student.sections.end());
    }
    Json options = Json::array();
    for (const std::string& section : sections) {
        options.push_back(option_data(section, section, chosen));
    }
    return options;
}

ClassMarks::ClassMarks(const RequestContext& context, const std::optional<std::string>& only)
    : ClassMarks(context, only ? std::optional(std::vector{*only}) : std::nullopt, std::nullopt) {}

ClassMarks::ClassMarks(const RequestContext& context,
                       const std::optional<std::vector<std::string>>& problems,
                       const std::optional<std::vector<Id>>& students)
    : rules_(context.rules),
      problems_(context.site.judging.course().problem_ids()),
      marks_(context.policy(), store::read_ledger(context.site.store, *context.rules),
             worker::staleness(context.site.judging.revisions())) {
    const auto add = [this](const term::StoredSubmission& submission) { marks_.add(submission); };
    if (!problems) {
        context.site.store.each_submission({.among = students}, add);
    }
    for (const std::string& problem : problems.value_or(std::vector<std::string>())) {
        context.site.store.each_submission({.problem = problem, .among = students}, add);
    }
    missing_ = marks_.problems();
    for (const term::Assignment& assignment : context.rules->calendar.assignments) {
        missing_.insert(assignment.problems.begin(), assignment.problems.end());
    }
    for (const std::string& problem : problems_) {
        missing_.erase(problem);
    }
    problems_.insert(problems_.end(), missing_.begin(), missing_.end());
}

bool ClassMarks::awaits_marking(const term::User& student, const std::string& problem) const {
    const term::Mark& mark = of(student, problem);
    return !rules_->rubric_of(problem).empty() && mark.marking() != term::Marking::kMarked &&
           mark.marking() != term::Marking::kNothingToMark && !mark.is_set();
}

MarkColumn column_of(const RequestContext& context, const std::string& problem) {
    const std::shared_ptr<Revision> revision = context.site.judging.revisions().find(problem);
    return {problem,
            revision ? revision->problem().title : problem,
            {problem},
            revision ? revision->problem().max_mark() : 0};
}

MarkColumn column_of(const RequestContext& context, const term::Assignment& assignment) {
    MarkColumn column{assignment.id, assignment.title, assignment.problems, 0, true};
    for (const std::string& problem : assignment.problems) {
        column.max_score += column_of(context, problem).max_score;
    }
    return column;
}

std::vector<MarkColumn> columns_for(const RequestContext& context, const ClassMarks& marks,
                                    const std::string& assignment) {
    const term::Calendar& calendar = context.policy().calendar();
    const term::Assignment* chosen = calendar.named(assignment);
    std::vector<MarkColumn> columns;
    for (const term::Assignment& each :
         std::span(calendar.assignments)
             .first(chosen != nullptr ? 0 : calendar.assignments.size())) {
        columns.push_back(column_of(context, each));
    }
    for (const std::string& problem : chosen != nullptr ? chosen->problems : marks.problems()) {
        if (calendar.of_problem(problem) == chosen) {
            columns.push_back(column_of(context, problem));
        }
    }
    return columns;
}

}  // namespace judge::web
