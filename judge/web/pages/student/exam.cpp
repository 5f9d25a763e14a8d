// Starting an exam, and ending it early.

#include <algorithm>

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "store/change.hpp"
#include "web/change.hpp"
#include "web/exam_clock.hpp"
#include "web/handlers.hpp"
#include "web/rate_limit.hpp"

namespace judge::web::handlers {
namespace {

constexpr RateLimit kCodesPerUser{"access codes", 10, 30s};

// Null unless the visitor may know of it. During an exclusive exam, they know of no other.
const term::ExamClock* clock_seen(const RequestContext& context, const term::Assignment& exam) {
    const Timestamp now = context.request.arrived;
    const bool has_open_problem = std::ranges::any_of(
        exam.problems, [&](const std::string& id) { return context.rules->is_open(id, now); });
    if (!exam.is_exam() || context.is_staff() || !has_open_problem) {
        return nullptr;
    }
    const term::ExamClock* clock = context.policy().clock(context.user->id, exam);
    return context.exclusive_since() && !clock->is_running(now) ? nullptr : clock;
}

const term::Assignment& own_exam(const RequestContext& context) {
    const term::Assignment* exam = context.rules->calendar.named(context.parts.at(0));
    if (exam == nullptr || clock_seen(context, *exam) == nullptr) {
        throw HttpError::not_found();
    }
    return *exam;
}

void require_access_code(const RequestContext& context, const term::Assignment& exam) {
    Store& store = context.site.store;
    const std::string code = access_code(store, exam.id);
    if (code.empty()) {
        return;
    }
    take_turn(store, kCodesPerUser, std::to_string(context.user->id), "site.sign_in.too_many");
    if (hash_of(to_lower(context.trimmed_field("code"))) != hash_of(to_lower(code))) {
        throw UserError(say("exam.wrong_code"));
    }
}

// Its problems may have been open once. The drafts go into their history, to come back afterwards.
void put_earlier_work_aside(Store& store, Id user, const term::Assignment& exam) {
    store.forget_runs(user);
    for (const std::string& problem : exam.problems) {
        const store::DraftStore saved(store, user, problem);
        for (const auto& [language, draft] : saved.drafts()) {
            saved.save(language, {draft.version, {}, {draft.files}});
        }
    }
}

std::optional<term::Sitting> sitting_in(Store& store, Id user, const std::string& exam) {
    const std::vector<term::Sitting> all = store.exam_records(user).sittings;
    const auto found = std::ranges::find(all, exam, &term::Sitting::exam);
    return found == all.end() ? std::nullopt : std::optional(*found);
}

}  // namespace

Json exams_data(const RequestContext& context) {
    const Timestamp now = context.request.arrived;
    Json exams = Json::array();
    for (const term::Assignment& exam : context.rules->calendar.assignments) {
        const term::ExamClock* clock = clock_seen(context, exam);
        if (clock == nullptr || (clock->sitting && !clock->is_running(now))) {
            continue;
        }
        exams.push_back(
            {{"exam", context.words(exam.title)},
             {"exam_path", url_path(exam.id)},
             {"is_running", clock->is_running(now)},
             {"may_start", clock->may_start(now)},
             {"is_missed", !clock->sitting && !clock->may_start(now)},
             {"length", context.words(say(
                            "exam.length",
                            std::chrono::round<std::chrono::minutes>(clock->ends - now).count()))},
             {"closes", clock->closes ? time_data(*clock->closes) : Json()},
             {"is_exclusive", exam.is_exclusive},
             {"has_code", !access_code(context.site.store, exam.id).empty()}});
    }
    return exams;
}

HttpResponse start_exam(RequestContext& context) try {
    const term::Assignment& exam = own_exam(context);
    const Id user = context.user->id;
    const term::ExamClock& clock = *context.policy().clock(user, exam);
    if (clock.sitting) {
        return redirect_to("/");
    }
    if (!clock.may_start(context.request.arrived)) {
        throw HttpError(403, say("exam.closed"));
    }
    if (const term::Assignment* other = context.running_exam();
        other != nullptr && exam.is_exclusive) {
        throw HttpError(409, say("exam.finish_first", other->title));
    }
    require_access_code(context, exam);
    context.site.store.atomically([&](Store& store) {
        if (sitting_in(store, user, exam.id)) {
            return false;
        }  // a second click
        if (exam.is_exclusive) {
            put_earlier_work_aside(store, user, exam);
        }
        store.save_sitting({exam.id, user, time_now(), {}, hash_of(context.secret)});
        return true;
    });
    return redirect_to("/");
} catch (const UserError& error) {
    return refused(front_page(context, error.text()), error);
}

HttpResponse finish_exam(RequestContext& context) {
    const term::Assignment& exam = own_exam(context);
    const Timestamp now = context.request.arrived;
    const bool is_running = context.policy().clock(context.user->id, exam)->is_running(now);
    context.site.store.atomically([&](Store& store) {
        std::optional<term::Sitting> sitting = sitting_in(store, context.user->id, exam.id);
        if (sitting && is_running && !sitting->finished) {
            sitting->finished = now;
            store.save_sitting(*sitting);
        }
        return true;
    });
    return redirect_to("/");
}

HttpResponse exam_time(RequestContext& context) {
    const term::ExamClock& clock = *context.policy().clock(context.user->id, own_exam(context));
    return json_response(
        {{"left_ms", clock.sitting ? std::max(0ms, clock.ends - time_now()).count() : 0}});
}

}  // namespace judge::web::handlers
