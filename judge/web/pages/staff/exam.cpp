// Who sits an exam, and their time.

#include <algorithm>

#include "base/strings.hpp"
#include "web/change.hpp"
#include "web/exam_clock.hpp"
#include "web/handlers.hpp"
#include "web/pages/staff/class_marks.hpp"
#include "web/pages/staff/exam_drafts.hpp"

namespace judge::web::handlers {
namespace {

const term::Assignment& exam_named(const RequestContext& context) {
    const term::Assignment* exam = context.rules->calendar.named(context.parts.at(0));
    if (exam == nullptr || !exam->is_exam()) {
        throw HttpError::not_found();
    }
    return *exam;
}

Json sitter_data(const RequestContext& context, const term::Assignment& exam,
                 const term::User& student, const term::ExamClock& clock) {
    const Timestamp now = context.request.arrived;
    const std::string state = !clock.sitting            ? "waiting"
                              : clock.is_running(now)   ? "sitting"
                              : clock.sitting->finished ? "finished"
                                                        : "ended";
    Json row{{"id", student.id},
             {"name", name_and_login(student)},
             {"state", context.words(say("exam.state." + state))},
             {"kind", state},
             {"tone", state == "sitting" ? "AC" : ""},
             {"is_finished", state == "finished"},
             {"extra",
              clock.extra_minutes == 0 ? "" : context.words(say("exam.plus", clock.extra_minutes))},
             {"started", clock.sitting ? time_data(clock.sitting->started) : Json()},
             {"ends", clock.sitting ? time_data(clock.ends) : Json()},
             {"drafts", Json::array()}};
    for (const std::string& problem : exam.problems) {
        if (!unsent_drafts(context, context.site.store, student.id, problem).empty()) {
            row["drafts"].push_back({{"problem", problem}, {"problem_path", url_path(problem)}});
        }
    }
    return row;
}

HttpResponse exam_page(const RequestContext& context, const Text& error) {
    const term::Assignment& exam = exam_named(context);
    Store& store = context.site.store;
    Json data{{"exam_path", url_path(exam.id)},
              {"error", context.words(error)},
              {"wide", true},
              {"code", access_code(store, exam.id)},
              {"rows", Json::array()},
              {"sections", section_options(context, context.field("section"))},
              {"login", context.field("login")},
              {"minutes", context.field("minutes")}};
    std::map<std::string, size_t> counts;
    for (const term::User& student : students_of(context)) {
        if (const term::ExamClock* clock = context.policy().clock(student.id, exam)) {
            const Json& row =
                data["rows"].emplace_back(sitter_data(context, exam, student, *clock));
            ++counts[row.at("kind")];
            counts["drafts"] += row.at("drafts").size();
        }
    }
    data["has_drafts"] = counts["drafts"] != 0;
    data["summary"] = context.words(say("exam.summary", counts["waiting"], counts["sitting"],
                                        counts["finished"] + counts["ended"]));
    for (const term::ExtraTime& extra : context.is_instructor()
                                            ? store.exam_records(context.user->id).extra_time
                                            : std::vector<term::ExtraTime>()) {
        if (extra.exam == exam.id) {
            data["grants"].push_back(
                {{"grant", extra.id},
                 {"who", context.words(whom_in_words(store, extra.user, extra.section))},
                 {"plus", context.words(say("exam.plus", extra.minutes))}});
        }
    }
    add_rule_alerts(context, data);
    return context.page("exam", exam.title, std::move(data));
}

store::Deed give_time(const RequestContext& context, Store& store, const term::Assignment& exam) {
    const std::optional<Id> minutes = parse_id(context.trimmed_field("minutes"));
    if (!minutes || *minutes < 1 || *minutes > term::kMostExamMinutes) {
        throw UserError(
            say("term.whole_number", say("exam.more_minutes"), 1, term::kMostExamMinutes));
    }
    term::ExtraTime extra{.exam = exam.id,
                          .section = context.field("section"),
                          .minutes = static_cast<int>(*minutes)};
    const std::string login = context.trimmed_field("login");
    if (context.field("everyone").empty() && login.empty() == extra.section.empty()) {
        throw UserError(say("term.extension.whom"));
    }
    if (!login.empty()) {
        const term::User person = store.user_with_login(login).value_or(term::User());
        if (person.id == 0 || !person.is_active || person.role != term::Role::kStudent) {
            throw UserError(say("term.extension.no_student", login));
        }
        extra.user = person.id;
    }
    store.add_extra_time(extra);
    return {say("exam.log.extra", whom_in_words(store, extra.user, extra.section), exam.id,
                extra.minutes)};
}

store::Deed withdraw_time(Store& store, const term::Assignment& exam, Id id) {
    for (const term::ExtraTime& extra : store.exam_records().extra_time) {
        if (extra.id == id && extra.exam == exam.id) {
            store.withdraw_extra_time(id);
            return {say("exam.log.withdrawn", whom_in_words(store, extra.user, extra.section),
                        exam.id, extra.minutes)};
        }
    }
    return {};
}

store::Deed change_sitting(Store& store, const term::Assignment& exam, Id user, bool starts_again) {
    for (term::Sitting sitting : store.exam_records(user).sittings) {
        if (sitting.exam != exam.id) {
            continue;
        }
        const std::string name = name_and_login(store.user(user).value_or(term::User()));
        if (starts_again) {
            store.remove_sitting(exam.id, user);
            return {say("exam.log.again", name, exam.id), {say("exam.effect.again", name)}};
        }
        sitting.finished.reset();
        store.save_sitting(sitting);
        return {say("exam.log.reopened", name, exam.id)};
    }
    return {};
}

}  // namespace

HttpResponse exam_sitters(RequestContext& context) {
    return exam_page(context, {});
}

HttpResponse change_exam(RequestContext& context) try {
    const term::Assignment& exam = exam_named(context);
    const auto apply = [&](Store& store) {
        if (const std::optional<Id> grant = parse_id(context.field("withdraw"))) {
            return withdraw_time(store, exam, *grant);
        }
        const std::optional<Id> again = parse_id(context.field("again"));
        if (const std::optional<Id> user = again ? again : parse_id(context.field("reopen"))) {
            return change_sitting(store, exam, *user, again.has_value());
        }
        return give_time(context, store, exam);
    };
    return apply_or_ask(context, {apply, {.problems = exam.problems}})
        .value_or(redirect_to("/staff/exams/" + exam.id, "saved"));
} catch (const UserError& error) {
    return refused(exam_page(context, error.text()), error);
}

}  // namespace judge::web::handlers
