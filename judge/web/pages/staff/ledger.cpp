// What the staff decide on a person's marks.

#include "base/strings.hpp"
#include "problem/yaml.hpp"
#include "web/change.hpp"
#include "web/handlers.hpp"

namespace judge::web::handlers {
namespace {

using Kind = term::Decision::Kind;

constexpr size_t kLongestReason = 1000;
constexpr double kMostPoints = 1e7;

Text words_on(const term::Decision& decision) {
    const std::string points = format_points(std::abs(decision.points));
    switch (decision.kind) {
        case Kind::kSet:
            return say("ledger.set", points, decision.reason);
        case Kind::kAdd:
            return say(decision.points < 0 ? "ledger.minus" : "ledger.plus", points,
                       decision.reason);
        case Kind::kAdmit:
            return say("ledger.admit", decision.submission);
        case Kind::kCount:
            break;
    }
    return say("ledger.count", decision.submission);
}

bool may_withdraw(const RequestContext& context, const term::Decision& decision) {
    return context.is_instructor() || decision.author == context.user->id;
}

term::Decision sent_points(const RequestContext& context) {
    const bool adds = context.field("kind") == "adjust";
    const std::optional<double> points = problem::parse_decimal(context.field("points"));
    const std::string reason = context.trimmed_field("reason");
    if (!points || std::abs(*points) > kMostPoints || (!adds && *points < 0) ||
        *points != std::round(*points * 100) / 100) {
        throw UserError(say("term.override.points"));
    }
    if (reason.empty() || reason.size() > kLongestReason) {
        throw UserError(say("term.override.reason", kLongestReason));
    }
    known_subject(context, term::subject_of_problem(context.field("problem")));
    return {.problem = context.field("problem"),
            .kind = adds ? Kind::kAdd : Kind::kSet,
            .points = *points,
            .reason = reason};
}

term::Decision sent_decision(const RequestContext& context, Store& store, Id student) {
    const std::optional<Id> counted = parse_id(context.field("count"));
    if (!counted) {
        return sent_points(context);
    }
    const std::optional<term::StoredSubmission> submission = store.submission(*counted);
    if (!submission || submission->user != student) {
        throw HttpError::not_found();
    }
    return {.problem = submission->problem, .kind = Kind::kCount, .submission = *counted};
}

// An assistant may add to an instructor's points, but not set them aside or move a mark that one
// set.
void respect_instructors(Store& store, const term::Decision& next) {
    for (const term::Decision& earlier : store.ledger(next.user)) {
        if (!earlier.is_withdrawn && earlier.problem == next.problem && earlier.submission == 0 &&
            (earlier.kind == Kind::kSet || next.kind == Kind::kSet) &&
            store.user(earlier.author).value_or(term::User()).role == term::Role::kInstructor) {
            throw HttpError(403, say("term.instructor_decided", words_on(earlier)));
        }
    }
}

store::Deed decide(const RequestContext& context, Store& store, const term::User& student) {
    if (const std::optional<Id> id = parse_id(context.field("withdraw"))) {
        const std::vector<term::Decision> ledger = store.ledger(student.id);
        const auto found = std::ranges::find(ledger, *id, &term::Decision::id);
        if (found == ledger.end() || found->is_withdrawn) {
            return {};
        }
        if (!may_withdraw(context, *found)) {
            throw HttpError(403, say("term.not_yours"));
        }
        store.withdraw_decision(*id);
        return {say("log.withdrawn", name_and_login(student), found->problem, words_on(*found))};
    }
    term::Decision decision = sent_decision(context, store, student.id);
    decision.user = student.id;
    decision.author = context.user->id;
    if (!context.is_instructor()) {
        respect_instructors(store, decision);
    }
    store.add_decision(decision);
    return {say("log.decided", name_and_login(student), decision.problem, words_on(decision))};
}

}  // namespace

Json ledger_data(const RequestContext& context, const term::User& person) {
    Store& store = context.site.store;
    Json data{{"points", context.field("points")},
              {"reason", context.field("reason")},
              {"adds", context.field("kind") == "adjust"},
              {"entries", Json::array()}};
    for (const term::Decision& decision : store.ledger(person.id)) {
        data["entries"].push_back(
            {{"entry", decision.id},
             {"on", decision.problem},
             {"words", context.words(words_on(decision))},
             {"by", store.user(decision.author).value_or(term::User()).name},
             {"is_withdrawn", decision.is_withdrawn},
             {"out_of",
              decision.old_maximum == 0 || decision.is_withdrawn
                  ? ""
                  : context.words(say("ledger.out_of", format_points(decision.old_maximum)))},
             {"may_withdraw", !decision.is_withdrawn && may_withdraw(context, decision)}});
    }
    return data;
}

HttpResponse decide_mark(RequestContext& context) {
    const term::User student = context.person(context.parts.at(0));
    try {
        return apply_or_ask(context, {[&](Store& store) { return decide(context, store, student); },
                                      {student.id}})
            .value_or(redirect_to(path_of_person(student.id), "saved"));
    } catch (const UserError& error) {
        return refused(person_page(context, student, {{"error", context.words(error.text())}}),
                       error);
    }
}

}  // namespace judge::web::handlers
