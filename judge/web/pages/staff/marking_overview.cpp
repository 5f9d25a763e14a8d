// How far a problem's marking has come, its saved comments, and releasing it.

#include <algorithm>

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "web/change.hpp"
#include "web/handlers.hpp"
#include "web/pages/comments.hpp"
#include "web/pages/staff/marking_form.hpp"
#include "web/pages/staff/marking_queue.hpp"

namespace judge::web::handlers {
namespace {

bool awaits_release(const WorkToMark& work) {
    return work.mark.by_hand && work.mark.by_hand->is_done && !work.mark.by_hand->is_released;
}

Digest stamp_of_comment(const term::SavedComment& comment) {
    return key_of(comment.words, comment.item, format_points(comment.points));
}

bool may_correct(const RequestContext& context, const term::SavedComment& comment) {
    return context.is_instructor() || comment.author == context.user->id;
}

Json saved_comments_data(const RequestContext& context, const Problem& problem) {
    Json rows = Json::array();
    for (const term::SavedComment& one : context.site.store.saved_comments(problem.id)) {
        const bool was_sent = parse_id(context.field("comment")) == one.id;
        Json row{{"comment", one.id},
                 {"words", one.words},
                 {"seen", stamp_of_comment(one)},
                 {"is_open", was_sent},
                 {"worth", context.words(points_in_words(one.item, one.points, problem.rubric))},
                 {"uses", context.words(say("marking.uses", one.uses))},
                 {"may_correct", may_correct(context, one)},
                 {"source", textarea_html(was_sent ? context.field("source") : one.words)},
                 {"typed_worth", was_sent          ? context.field("worth")
                                 : one.points == 0 ? ""
                                                   : (one.points > 0 ? "+" : "") +
                                                         format_points(std::abs(one.points))}};
        for (const problem::RubricItem& item : problem.rubric) {
            row["item_options"].push_back(option_data(item.id, context.words(item.title),
                                                      was_sent ? context.field("item") : one.item));
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

HttpResponse overview_of_marking(const RequestContext& context, const Text& error) {
    const std::shared_ptr<Revision> revision = context.revision();
    const Problem& problem = revision->problem();
    const MarkingQueue queue(context, problem.id);
    const std::map<Id, std::string> claims = queue.claims(context.site.store);
    const auto unreleased = std::ranges::count_if(queue.all(), awaits_release);
    Json data{{"error", context.words(error)},
              {"has_rubric", !problem.rubric.empty()},
              {"hides_names", queue.hides_names()},
              {"left", context.words(say("marking.left", queue.left(), queue.all().size()))},
              {"has_left", queue.left() != 0},
              {"done", std::to_string(queue.all().size() - queue.left())},
              {"total", std::max<size_t>(1, queue.all().size())},
              {"release", unreleased == 0 ? "" : context.words(say("marking.release", unreleased))},
              {"saved", saved_comments_data(context, problem)},
              {"ways", Json::array()}};
    data["has_saved"] = !data["saved"].empty();
    const WorkToMark* last = nullptr;
    for (const WorkToMark& work : queue.all()) {
        if (last == nullptr || last->mistake.id != work.mistake.id) {
            data["ways"].push_back({{"way", context.words(work.mistake.title)}});
        }
        last = &work;
        const term::HandMark given = work.mark.by_hand.value_or(term::HandMark());
        const auto claim = claims.find(work.mark.submission);
        data["ways"].back()["rows"].push_back(
            {{"id", work.mark.submission},
             {"who", context.words(queue.label(work))},
             {"state", context.words(work.state())},
             {"needs_marker", work.needs_marker()},
             {"points", given.points ? format_points(*given.points) + " / " +
                                           format_points(problem.rubric_points())
                                     : ""},
             {"claimed",
              claim == claims.end() ? "" : context.words(say("marking.claimed", claim->second))}});
    }
    return staff_page(context, problem, "marking", std::move(data));
}

store::Deed release(const RequestContext& context, Store& store, const std::string& problem) {
    size_t count = 0;
    size_t unfinished = 0;
    for (const term::Review& review : store.reviews({}, problem)) {
        if (review.is_done && !review.is_released) {
            store.release_review(review.user, problem);
            ++count;
        }
        unfinished += review.is_done || review.is_released ? 0 : 1;
    }
    if (count == 0) {
        return {};
    }
    store::Deed deed{say("marking.log.released", problem, count),
                     {say("marking.effect.released", count, problem)}};
    if (unfinished != 0) {
        deed.notes.push_back(say("marking.effect.unfinished", unfinished));
    }
    if (context.rules->is_held_from(context.policy(), 0, problem, time_now())) {
        deed.notes.push_back(say("marking.effect.held"));
    }
    return deed;
}

store::Deed correct_comment(const RequestContext& context, Store& store, const Problem& problem) {
    const std::vector<term::SavedComment> all = store.saved_comments(problem.id);
    const auto old = std::ranges::find(all, parse_id(context.field("comment")).value_or(0),
                                       &term::SavedComment::id);
    if (old == all.end()) {
        throw UserError(say("marking.comment_gone"));
    }
    if (!may_correct(context, *old)) {
        throw HttpError(403, say("term.not_yours"));
    }
    if (context.field("seen") != stamp_of_comment(*old)) {
        throw HttpError(409, say("change.stale") + "\n" + old->words);
    }
    const bool removes = !context.field("remove").empty();
    term::SavedComment next =
        removes ? term::SavedComment() : sent_saved_comment(context, problem.id, problem.rubric);
    for (const Id user :
         context.is_instructor() ||
                 (!removes && std::tie(next.item, next.points) == std::tie(old->item, old->points))
             ? std::set<Id>()
             : store.users_of_saved_comment(old->id)) {
        const std::vector<term::Review> reviews = store.reviews(user, problem.id);
        const bool is_instructors =
            !reviews.empty() && store.user(reviews.front().marker).value_or(term::User()).role ==
                                    term::Role::kInstructor;
        if (is_instructors || !context.oversees(store.user(user).value_or(term::User()))) {
            throw HttpError(403, say("marking.used_by_others"));
        }
    }
    if (removes) {
        store.remove_saved_comment(old->id);
        return {say("marking.log.removed", problem.id, old->words),
                std::vector(old->uses == 0 ? 0 : 1, say("marking.effect.removed", old->uses))};
    }
    if (stamp_of_comment(next) == stamp_of_comment(*old)) {
        return {};
    }
    next.id = old->id;
    store.save_comment(next);
    return {say("marking.log.corrected", problem.id, old->words,
                next.words + (next.points == 0 ? Text()
                                               : " " + points_in_words(next.item, next.points,
                                                                       problem.rubric)))};
}

HttpResponse change_marking(const RequestContext& context,
                            const std::function<store::Deed(Store&)>& apply,
                            const std::string& notice) try {
    const std::string& problem = context.problem_id();
    return apply_or_ask(context, {apply, {.problems = std::vector{problem}}})
        .value_or(redirect_to("/class/" + problem + "/marking", notice));
} catch (const UserError& error) {
    return refused(overview_of_marking(context, error.text()), error);
}

}  // namespace

HttpResponse marking_overview(RequestContext& context) {
    return overview_of_marking(context, {});
}

HttpResponse next_to_mark(RequestContext& context) {
    const std::string& problem = context.problem_id();
    const Id next = context.rules->rubric_of(problem).empty()
                        ? 0
                        : MarkingQueue(context, problem)
                              .claim_next(parse_id(context.query("after")).value_or(0));
    return next != 0 ? redirect_to(marking_path(next))
                     : redirect_to("/class/" + problem + "/marking", "all_marked");
}

HttpResponse release_marks(RequestContext& context) {
    return change_marking(
        context, [&](Store& store) { return release(context, store, context.problem_id()); },
        "released");
}

HttpResponse hide_names(RequestContext& context) {
    const std::string& problem = context.problem_id();
    const bool hides = context.field("names") == "hide";
    return change_marking(
        context,
        [&](Store& store) {
            store.put(store::hidden_names_key(problem), "yes",
                      hides ? Timestamp::max() : Timestamp());
            return store::Deed{say(hides ? "marking.log.hidden" : "marking.log.shown", problem)};
        },
        "saved");
}

HttpResponse correct_saved_comment(RequestContext& context) {
    const std::shared_ptr<Revision> revision = context.revision();
    return change_marking(
        context, [&](Store& store) { return correct_comment(context, store, revision->problem()); },
        "saved");
}

}  // namespace judge::web::handlers
