#include "problem/course/shared_tests.hpp"
#include "web/handlers.hpp"
#include "web/pages/staff/editing/editor.hpp"

namespace judge::web::handlers {

void add_file_alerts(const RequestContext& context, const std::vector<std::string>& problems,
                     Json& data) {
    if (!context.is_instructor()) {
        return;
    }
    const problem::SharedTests shared(context.site.judging.course());
    for (const std::string& problem : problems) {
        const auto [has_changed, fault] = context.site.judging.revisions().status(problem, shared);
        const auto rules = context.rules->problems.find(problem);
        // Under Edit, a draft says for itself what it lacks.
        const bool is_being_written = rules != context.rules->problems.end() &&
                                      rules->second.is_draft && !fault.empty() &&
                                      problems.size() > 1;
        if ((!has_changed && fault.empty()) || is_being_written) {
            continue;
        }
        const Text words = fault.empty()
                               ? say("site.reload.changed", problem)
                               : say(has_changed ? "site.reload.broken" : "site.reload.never_good",
                                     problem, fault);
        data["alerts"].push_back(
            {{"words", context.words(without_folder(words, context.site.judging.course().root()))},
             {"bad", !fault.empty()},
             {"alert_path", url_path(problem)},
             {"link", nullptr}});
    }
}

HttpResponse staff_page(const RequestContext& context, const Problem& problem,
                        const std::string& tab, Json data) {
    data["problem"] = problem.id;
    data["problem_path"] = url_path(problem.id);
    data["on_" + tab] = true;
    data["has_marking"] = !problem.rubric.empty();
    add_file_alerts(context, {problem.id}, data);
    return context.page(tab, say("site.tab." + tab) + " · " + problem.title, std::move(data));
}

}  // namespace judge::web::handlers
