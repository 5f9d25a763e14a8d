#include "web/listing.hpp"

#include "store/change.hpp"
#include "web/coursework.hpp"

namespace judge::web {

term::Marks marks_seen(const RequestContext& context, Id person,
                       const std::optional<std::string>& only) {
    const term::Ledger ledger =
        store::read_ledger(context.site.store, *context.rules, person,
                           context.is_staff() ? term::Audience::kStaff : term::Audience::kStudent);
    term::Marks marks(context.policy(), ledger);
    const std::vector<term::SubmissionView> seen =
        submissions_seen(context, {.user = person, .problem = only, .limit = store::kAll});
    marks.add_all({seen.begin(), seen.end()});
    return marks;
}

std::vector<ListedProblem> problems_of(const RequestContext& context, Id person,
                                       const std::optional<std::string>& only) {
    Site& site = context.site;
    const term::Marks marks = marks_seen(context, person, only);
    std::vector<ListedProblem> problems;
    for (const std::string& id : only ? std::vector{*only} : site.judging.course().problem_ids()) {
        if (!context.may_see(id)) {
            continue;
        }
        ListedProblem& listed = problems.emplace_back(
            ListedProblem{id, id, {}, &context.policy().terms(person, id), marks.of(person, id)});
        if (const size_t attempts = listed.terms->rules->attempts; attempts != 0) {
            listed.attempts_left = attempts - std::min(attempts, listed.mark.attempts_used);
        }
        listed.is_held = context.rules->is_held_from(context.policy(), person, id, time_now());
        // If it is broken its own page says so, and the others stay usable.
        if (const std::shared_ptr<Revision> revision = site.judging.revisions().find(id)) {
            listed.title = revision->problem().title;
            listed.max_score = revision->problem().max_mark();
            listed.rubric_points = revision->problem().rubric_points();
        }
    }
    return problems;
}

Text title_of_problem(const RequestContext& context, const std::string& id) {
    const std::shared_ptr<Revision> revision = context.site.judging.revisions().find(id);
    return revision ? revision->problem().title : id;
}

}  // namespace judge::web
