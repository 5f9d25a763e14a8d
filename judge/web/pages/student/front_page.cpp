// The list of problems.

#include "report/wording.hpp"
#include "web/coursework.hpp"
#include "web/handlers.hpp"
#include "web/listing.hpp"

namespace judge::web::handlers {
namespace {

// What work that is handed in now, or late, would earn.
Text lateness_of(const term::Terms& terms, Timestamp now) {
    const std::optional<int> days = terms.days_late(now);
    if (terms.ends.empty() || (terms.ends.size() == 1 && days)) {
        return {};
    }
    if (!days) {
        return say("site.submit.late");
    }
    return *days == 0 ? say("term.late_rule", format_points(terms.rules->percent_per_day),
                            terms.rules->late_days)
                      : say("term.still_earns", format_points(100 - terms.percent_off(*days)));
}

}  // namespace

Json listed_data(const RequestContext& context, const ListedProblem& problem) {
    const Timestamp now = time_now();
    const term::Terms& terms = *problem.terms;
    const term::Mark& mark = problem.mark;
    const std::optional<Timestamp> due = terms.due();
    const std::optional<double> score = mark.score();
    const auto days = static_cast<size_t>(terms.days_late(now).value_or(0));
    Json facts = Json::array();
    const auto add_if = [&](bool applies, const Text& words) {
        if (applies) {
            facts.push_back(context.words(words));
        }
    };
    add_if(terms.is_extended, say("term.extended"));
    add_if(problem.attempts_left.has_value(),
           say("term.attempts_left", problem.attempts_left.value_or(0), terms.rules->attempts));
    add_if(problem.rubric_points != 0,
           say("marking.by_hand", format_points(problem.rubric_points)));
    add_if(mark.by_hand && mark.marking() == term::Marking::kOlderWork,
           say("marking.of_older", mark.by_hand ? mark.by_hand->submission : 0));
    add_if(terms.rules->last_counts, say("term.counts.last"));
    add_if(problem.is_held, say("term.held"));
    add_if(!context.rules->is_open(problem.id, now), say("term.not_open"));
    return {{"id", problem.id},
            {"problem_path", url_path(problem.id)},
            {"name", context.words(problem.title)},
            {"broken", !problem.max_score},
            {"deadline", due ? Json{{"time", time_data(*due)}, {"passed", *due < now}} : Json()},
            {"lateness", context.words(lateness_of(terms, now))},
            {"until", days > 0 ? time_data(terms.ends[days]) : Json()},
            {"facts", facts},
            {"best", mark.submission != 0 ? Json(mark.submission) : Json()},
            {"standing", mark.submission != 0
                             ? standing_data({mark.standing.verdict, score.value_or(0),
                                              mark.standing.max_score + problem.rubric_points},
                                             context.locale)
                             : Json()},
            {"set_score", score && mark.submission == 0
                              ? report::format_score(*score, problem.max_score.value_or(0))
                              : ""},
            {"reckoning", context.words(mark.reckoning())}};
}

HttpResponse problems(RequestContext& context) {
    return front_page(context, {});
}

HttpResponse front_page(const RequestContext& context, const Text& error) {
    const term::Calendar& calendar = context.policy().calendar();
    const Timestamp now = time_now();
    std::vector<ListedProblem> all = problems_of(context, context.user->id);
    // What still counts comes first, the soonest due on top; then what has no assignment, and the
    // past.
    const auto place_of = [&](const ListedProblem& problem) {
        const term::Assignment& rules = *problem.terms->rules;
        const auto counts = [&](const std::string& id) {
            return context.own_terms(id).days_late(now).has_value();
        };
        const int part = rules.id.empty()                              ? 1
                         : !rules.is_open(now)                         ? 2
                         : std::ranges::any_of(rules.problems, counts) ? 0
                                                                       : 3;
        const std::int64_t due = rules.due.value_or(Timestamp::max()).time_since_epoch().count();
        return std::tuple(part, part == 3 ? -due : due, rules.id,
                          std::ranges::find(rules.problems, problem.id) - rules.problems.begin());
    };
    std::ranges::stable_sort(all, {}, place_of);
    Json data{{"course", context.words(calendar.title)},
              {"error", context.words(error)},
              {"exams", exams_data(context)},
              {"unread", unread_data(context)}};
    const bool has_assignments = std::ranges::any_of(
        all, [](const ListedProblem& problem) { return !problem.terms->rules->id.empty(); });
    const ListedProblem* next = nullptr;
    const term::Assignment* open_list = nullptr;
    for (const ListedProblem& problem : all) {
        const term::Assignment* rules = problem.terms->rules;
        if (std::exchange(open_list, rules) != rules) {
            data["lists"].push_back(
                {{"proctor", context.is_staff() && rules->is_exam() ? url_path(rules->id) : ""},
                 {"heading", context.words(!rules->id.empty() ? rules->title
                                           : !has_assignments ? Text()
                                                              : say("term.others"))}});
        }
        data["lists"].back()["rows"].push_back(listed_data(context, problem));
        const bool is_done =
            problem.max_score && problem.mark.score() >= *problem.max_score - problem.rubric_points;
        if (const auto due = problem.terms->due(); due && !rules->is_exam() && *due >= now &&
                                                   !is_done && rules->is_open(now) &&
                                                   (next == nullptr || due < next->terms->due())) {
            next = &problem;
        }
    }
    data["next"] = next != nullptr ? listed_data(context, *next) : Json();
    add_file_alerts(context, context.site.judging.course().problem_ids(), data);
    add_rule_alerts(context, data);
    return context.page("problems", say("site.problems"), std::move(data));
}

}  // namespace judge::web::handlers
