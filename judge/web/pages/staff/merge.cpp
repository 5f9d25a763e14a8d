// Merging a mistyped login into the right one.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "web/change.hpp"
#include "web/handlers.hpp"

namespace judge::web::handlers {
namespace {

// Something that both accounts have. The field says whose is kept: "from", "into" or "both".
struct Conflict {
    std::string field;
    Text subject;
    Text of_from;
    Text of_into;
};

// The problems on which the staff gave the person points, and the marks that came of that.
std::map<std::string, Text> staff_marks(const RequestContext& context, Store& store, Id person) {
    const auto term = store::read_term(store, context.rules, {person});
    std::map<std::string, Text> marks;
    for (const term::Decision& decision : store.ledger(person)) {
        if (!decision.is_withdrawn && decision.submission == 0) {
            marks[decision.problem] = term->marks.of(person, decision.problem).reckoning();
        }
    }
    return marks;
}

std::vector<Conflict> conflicts_of(const RequestContext& context, Store& store,
                                   const term::User& from, const term::User& into) {
    std::vector<Conflict> conflicts;
    if (!from.sections.empty() && !into.sections.empty() && from.sections != into.sections) {
        conflicts.push_back({"sections_kept", say("term.sections"),
                             fmt::to_string(fmt::join(from.sections, "; ")),
                             fmt::to_string(fmt::join(into.sections, "; "))});
    }
    const std::map<std::string, Text> kept = staff_marks(context, store, into.id);
    for (const auto& [problem, reckoning] : staff_marks(context, store, from.id)) {
        if (kept.contains(problem)) {
            conflicts.push_back({"marks_kept-" + problem, say("term.merge.marks_on", problem),
                                 reckoning, kept.at(problem)});
        }
    }
    return conflicts;
}

Json conflict_data(const RequestContext& context, const Conflict& conflict, const term::User& from,
                   const term::User& into) {
    const auto option = [&](const char* value, const Text& label) {
        return option_data(value, context.words(label), context.field(conflict.field));
    };
    return {{"field", conflict.field},
            {"subject", context.words(conflict.subject)},
            {"options",
             {option("into", say("change.value", into.login, conflict.of_into)),
              option("from", say("change.value", from.login, conflict.of_from)),
              option("both", say("term.merge.both"))}}};
}

// A student has one review of a problem, and the store has kept that of the later work.
std::vector<Text> keep_reviews_that_count(const RequestContext& context, Store& store, Id into,
                                          std::vector<term::Review> earlier) {
    const auto term = store::read_term(store, context.rules, {into});
    std::vector<Text> notes;
    for (term::Review& review : earlier) {
        const term::Mark& mark = term->marks.of(into, review.problem);
        if (!mark.by_hand || mark.by_hand->submission == review.submission) {
            continue;
        }
        const bool counts = review.submission == mark.submission;
        notes.push_back(say("marking.effect.merged", review.problem,
                            counts ? review.submission : mark.by_hand->submission));
        if (counts) {
            review.user = into;
            store.save_review(review);
        }
    }
    return notes;
}

// Of two sittings of one exam, that which ends later stays. Work that was in time then still is.
void drop_shorter_sittings(const RequestContext& context, Store& store, Id from, Id into) {
    const auto term =
        store::read_term(store, context.rules, {.problems = std::vector<std::string>()});
    for (const term::Assignment& exam : context.rules->calendar.assignments) {
        const term::ExamClock* of_from = term->policy.clock(from, exam);
        const term::ExamClock* of_into = term->policy.clock(into, exam);
        if (of_from != nullptr && of_into != nullptr && of_from->sitting && of_into->sitting) {
            store.remove_sitting(exam.id, of_from->ends < of_into->ends ? from : into);
        }
    }
}

// `questions` gets the conflicts, for the form.
store::Deed merge(const RequestContext& context, Store& store, Id from_id, Id into_id,
                  Json& questions) {
    const term::User from = store.user(from_id).value_or(term::User());
    term::User into = store.user(into_id).value_or(term::User());
    if (into.id == from.id || !into.is_active || from.role != term::Role::kStudent ||
        into.role != term::Role::kStudent) {
        throw UserError(say("term.merge.refused"));
    }
    if (!from.is_active && store.ledger(from.id).empty() &&
        store.submissions({.user = from.id, .limit = 1}).empty()) {
        throw UserError(say("term.merge.empty", from.login));
    }
    bool is_settled = true;
    for (const Conflict& conflict : conflicts_of(context, store, from, into)) {
        questions.push_back(conflict_data(context, conflict, from, into));
        const std::string kept = context.field(conflict.field);
        is_settled &= kept == "from" || kept == "into" || kept == "both";
    }
    if (!is_settled) {
        throw HttpError(409, say("term.merge.settle"));
    }
    for (const auto& [person, other] : {std::pair(from.id, "into"), {into.id, "from"}}) {
        for (const term::Decision& decision : store.ledger(person)) {
            if (decision.submission == 0 &&
                context.field("marks_kept-" + decision.problem) == other) {
                store.withdraw_decision(decision.id);
            }
        }
    }
    if (context.field("sections_kept") == "from") {
        into.sections.clear();
    }
    if (context.field("sections_kept") != "into") {
        into.sections.insert(from.sections.begin(), from.sections.end());
    }
    store.save_users({into});
    std::vector<term::Review> reviews = store.reviews(from.id);
    std::ranges::copy(store.reviews(into.id), std::back_inserter(reviews));
    drop_shorter_sittings(context, store, from.id, into.id);
    store.merge_users(from.id, into.id);
    std::vector<Text> notes = keep_reviews_that_count(context, store, into.id, std::move(reviews));
    notes.insert(notes.begin(), say("effect.merged", name_and_login(from), name_and_login(into)));
    return {say("log.merged", name_and_login(from), name_and_login(into)), notes};
}

}  // namespace

HttpResponse merge_person(RequestContext& context) {
    const term::User from = context.person(context.parts.at(0));
    Json questions = Json::array();
    try {
        const Id into = user_named(context, context.trimmed_field("into")).id;
        const auto apply = [&](Store& store) {
            return merge(context, store, from.id, into, questions);
        };
        return apply_or_ask(context, {apply}).value_or(redirect_to(path_of_person(into), "merged"));
    } catch (const UserError& error) {
        return refused(
            person_page(context, from,
                        {{"error", context.words(error.text())}, {"conflicts", questions}}),
            error);
    }
}

}  // namespace judge::web::handlers
