#include "web/exam_clock.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "store/change.hpp"
#include "term/times.hpp"

namespace judge::web {
namespace {

constexpr const char* kLastSeenKey = "passing/exam_time";
// A shorter silence is only a busy server.
constexpr auto kShortestOutage = 5s;

// Null unless the visitor sits an exclusive exam.
const term::Sitting* exclusive_sitting(const RequestContext& context) {
    if (context.impersonator || !context.exclusive_since()) {
        return nullptr;
    }
    const std::optional<term::Sitting>& sitting =
        context.policy().clock(context.user->id, *context.running_exam())->sitting;
    return sitting ? &*sitting : nullptr;
}

void give_back_time(Store& store, const term::Rules& rules, const term::Outage& outage) {
    const std::shared_ptr<const term::Calendar> calendar =
        std::make_shared<term::Calendar>(rules.calendar);
    const std::vector<term::User> people = store.users();
    term::ExamRecords records = store.exam_records();
    const term::MarkingPolicy before(calendar, store.extensions(), people, records);
    records.outages.push_back(outage);
    const term::MarkingPolicy after(calendar, store.extensions(), people, records);
    for (const term::Assignment& exam : calendar->assignments) {
        for (const std::string& problem : exam.problems) {
            if (std::ranges::any_of(people, [&](const term::User& person) {
                    return person.role == term::Role::kStudent &&
                           before.terms(person.id, problem).ends !=
                               after.terms(person.id, problem).ends;
                })) {
                store.add_outage(outage);
                store.log(
                    "judge",
                    say("exam.log.outage", term::readable_time(outage.from),
                        std::chrono::ceil<std::chrono::seconds>(outage.to - outage.from).count()),
                    {}, /*is_notice=*/true);
                return;
            }
        }
    }
}

}  // namespace

Json clock_data(const RequestContext& context) {
    const term::Assignment* exam = context.running_exam();
    if (exam == nullptr) {
        return nullptr;
    }
    const Timestamp end = context.policy().clock(context.user->id, *exam)->ends;
    const auto left = std::max(0ms, end - time_now());
    return {{"exam", context.words(exam->title)},
            {"exam_path", url_path(exam->id)},
            {"left_ms", left.count()},
            {"left", fmt::format("{}:{:02}:{:02}", left / 1h, left / 1min % 60, left / 1s % 60)}};
}

void keep_to_one_session(RequestContext& context) {
    const term::Sitting* sitting = exclusive_sitting(context);
    if (sitting == nullptr || sitting->session == hash_of(context.secret)) {
        return;
    }
    if (context.secret.empty()) {
        throw HttpError(403, say("exam.no_token"));
    }
    context.site.store.remove_credential(hash_of(context.secret));
    context.user.reset();
}

void take_over_exam(const RequestContext& context, const term::User& user) {
    const std::shared_ptr<const term::Rules> rules = context.site.rulebook.current();
    if (!rules->calendar.has_exams()) {
        return;
    }
    context.site.store.atomically([&](Store& store) {
        const term::ExamRecords records = store.exam_records(user.id);
        const term::MarkingPolicy policy({rules, &rules->calendar}, store.extensions(), {&user, 1},
                                         records);
        const term::Assignment* running = policy.running_exam(user.id, time_now());
        // Those that have ended too, since extra time may take one up again.
        for (term::Sitting sitting : records.sittings) {
            if (running != nullptr && running->is_exclusive && sitting.exam == running->id) {
                store.remove_credential(sitting.session);
                store.log(name_and_login(user),
                          say("exam.log.signed_in", sitting.exam, context.address(),
                              name_and_login(user)),
                          {}, /*is_notice=*/true);
            }
            sitting.session = hash_of(context.secret);
            store.save_sitting(sitting);
        }
        return true;
    });
}

void keep_exam_time(Site& site, bool has_just_started) try {
    const std::shared_ptr<const term::Rules> rules = site.rulebook.stored();
    const std::optional<Id> seen = parse_id(site.store.get(kLastSeenKey).value_or(""));
    if (!rules->calendar.has_exams()) {
        if (seen) {
            site.store.put(kLastSeenKey, "", Timestamp());
        }
        return;
    }
    const auto note_time = [](Store& store) {
        Timestamp now;
        store.change(kLastSeenKey, [&](std::string& value, Timestamp time) {
            value = std::to_string((now = time).time_since_epoch().count());
        });
        return now;
    };
    const bool was_alone = has_just_started && !site.store.is_shared();
    if (!seen || (!was_alone && time_now() - Timestamp(*seen * 1ms) < kShortestOutage)) {
        note_time(site.store);
        return;
    }
    site.store.atomically([&](Store& store) {
        // Another server may have been first.
        if (parse_id(store.get(kLastSeenKey).value_or("")) == seen) {
            give_back_time(store, *rules, {Timestamp(*seen * 1ms), note_time(store)});
        }
        return true;
    });
} catch (const JudgeError&) {
    // The database is down, and that time is given back once it is up.
}

void keep_exam_draft(const RequestContext& context, const std::string& language,
                     const store::TypedFiles& files) {
    const std::string& problem = context.problem_id();
    if (!context.rules->calendar.has_exams() || language == store::kInputDraft) {
        return;
    }
    if (const std::optional<term::ExamClock>& clock = context.own_terms(problem).clock;
        clock && clock->sitting) {
        store::DraftStore(context.site.store, context.user->id, problem)
            .save_exam_draft(language, files, context.request.arrived, clock->ends);
    }
}

std::string access_code(Store& store, const std::string& exam) {
    return store.get("access_code/" + exam).value_or("");
}

void set_access_code(Store& store, const std::string& exam, const std::string& code) {
    store.put("access_code/" + exam, code, code.empty() ? Timestamp() : Timestamp::max());
}

}  // namespace judge::web
