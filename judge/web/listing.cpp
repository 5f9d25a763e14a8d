#include "web/listing.hpp"

#include "web/coursework.hpp"

namespace judge::web {

std::vector<ListedProblem> problems_of(const RequestContext& context, Id person,
                                       const std::optional<std::string>& only) {
    Site& site = context.site;
    std::map<std::string, std::vector<term::StoredSubmission>> own;
    term::Marks marks(context.policy());
    marks.add_all(site.store.overrides(person));
    for (const term::StoredSubmission& stored :
         submissions_seen(context, {.user = person, .problem = only, .limit = store::kAll})) {
        marks.add(own[stored.problem].emplace_back(stored));
    }
    std::vector<ListedProblem> problems;
    for (const std::string& id : only ? std::vector{*only} : site.judging.course().problem_ids()) {
        if (!context.may_see(id)) {
            continue;
        }
        ListedProblem& listed = problems.emplace_back(
            ListedProblem{id, id, {}, &context.policy().terms(person, id), marks.of(person, id)});
        if (const size_t attempts = listed.terms->rules->attempts; attempts != 0) {
            listed.attempts_left = attempts - std::min(attempts, term::attempts_used(own[id]));
        }
        // If it is broken its own page says so, and the others stay usable.
        if (const std::shared_ptr<Revision> revision = site.judging.revisions().find(id)) {
            listed.title = revision->problem().title;
            listed.max_score = revision->problem().max_score();
        }
    }
    return problems;
}

Text title_of_problem(const RequestContext& context, const std::string& id) {
    const std::shared_ptr<Revision> revision = context.site.judging.revisions().find(id);
    return revision ? revision->problem().title : id;
}

}  // namespace judge::web
