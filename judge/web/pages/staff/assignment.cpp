// The form for one assignment of course.json.

#include "base/strings.hpp"
#include "problem/yaml.hpp"
#include "report/json_report.hpp"
#include "web/change.hpp"
#include "web/exam_clock.hpp"
#include "web/handlers.hpp"
#include "web/pages/staff/edit_form.hpp"

namespace judge::web::handlers {
namespace {

using term::CourseJson;

constexpr const char* kFeedbackNames[] = {"verdict", "example", "line"};

// The assignment's own in their order, even if they are missing, and then those that are in none.
std::vector<std::string> problems_offered(const RequestContext& context,
                                          const term::Calendar& calendar,
                                          const term::Assignment& assignment) {
    std::vector<std::string> offered = assignment.problems;
    std::ranges::copy_if(context.site.judging.course().problem_ids(), std::back_inserter(offered),
                         [&](const std::string& id) { return calendar.of_problem(id) == nullptr; });
    return offered;
}

FormValues values_of(const term::Assignment& assignment, const term::Zone& zone,
                     const std::vector<std::string>& offered, const std::string& code) {
    const auto unless_zero = [](double number) {
        return number == 0 ? "" : dump_json(report::number_json(number));
    };
    const auto minute = [&](const char* field, const char* label, std::optional<Timestamp> time) {
        const std::string value = time ? zone.minute_of(*time) : "";
        return FormValue{field, say(label), value, replace_all(value, "T", " ")};
    };
    const std::string& chinese = assignment.title.in(Locale::kChinese);
    const std::string counts = assignment.last_counts ? "last" : "best";
    const std::string feedback = kFeedbackNames[static_cast<size_t>(assignment.feedback)];
    FormValues values{
        {"heading", say("term.title"), assignment.title.english()},
        {"heading_zh", say("term.title_zh"), chinese == assignment.title.english() ? "" : chinese},
        minute("opens", "term.opens", assignment.opens),
        minute("due", "site.due", assignment.due),
        {"percent", say("term.percent"), unless_zero(assignment.percent_per_day)},
        {"days", say("term.days"),
         assignment.percent_per_day > 0 ? std::to_string(assignment.late_days)
                                        : unless_zero(assignment.late_days)},
        {"attempts", say("term.attempts"), unless_zero(static_cast<double>(assignment.attempts))},
        {"counts", say("term.counts"), counts, say("term.counts." + counts)},
        {"feedback", say("term.feedback"), feedback, say("term.feedback." + feedback)},
        checkbox("hold", say("term.hold"), assignment.holds_hidden),
        {"minutes", say("term.minutes"), unless_zero(assignment.minutes)},
        checkbox("exclusive", say("exam.exclusive"), assignment.is_exclusive),
        {"code", say("exam.code"), code, code.empty() ? "" : "••••"}};
    for (const std::string& problem : offered) {
        values.push_back(checkbox("problem-" + problem, say("term.has_problem", problem),
                                  std::ranges::count(assignment.problems, problem) != 0));
    }
    return values;
}

// `known` is null for a new one.
HttpResponse assignment_page(const RequestContext& context, const term::Assignment* known,
                             const Text& error) {
    const term::Calendar& calendar = context.rules->calendar;
    const term::Assignment assignment = known != nullptr ? *known : term::Assignment();
    const bool was_sent = context.request.method == "POST";
    const std::vector<std::string> offered = problems_offered(context, calendar, assignment);
    Json form = form_data(context,
                          values_of(assignment, calendar.zone, offered,
                                    access_code(context.site.store, assignment.id)),
                          was_sent);
    form["id"] = known != nullptr ? known->id : context.field("id") + context.query("problem");
    Json data{{"is_known", known != nullptr},
              {"zone", calendar.zone.name()},
              {"is_exam",
               !(form.value("minutes", "") + form.value("exclusive", "") + form.value("code", ""))
                    .empty()},
              {"error", context.words(error)}};
    for (const std::string& problem : offered) {
        data["problems"].push_back({{"problem", problem},
                                    {"missing", !context.site.judging.course().has(problem)},
                                    {"ticked", form.at("problem-" + problem) == "on" ||
                                                   problem == context.query("problem")}});
    }
    for (const term::Extension& date : context.site.store.extensions()) {
        if (const std::string problem = date.subject.substr(1);
            date.is_for_everyone() && (std::ranges::count(assignment.problems, problem) != 0 ||
                                       problem == context.query("problem"))) {
            data["own_dates"].push_back(
                context.words(say("term.own_date", problem,
                                  replace_all(calendar.zone.minute_of(date.due), "T", " "))));
        }
    }
    for (const std::string name : {"best", "last"}) {
        data["counts_options"].push_back(
            option_data(name, context.words(say("term.counts." + name)), form.at("counts")));
    }
    for (const std::string name : {"line", "example", "verdict"}) {
        data["feedback_options"].push_back(
            option_data(name, context.words(say("term.feedback." + name)), form.at("feedback")));
    }
    data["form"] = std::move(form);
    return context.page("assignment", known != nullptr ? known->title : say("term.new_assignment"),
                        std::move(data));
}

// Faults are named by the form's labels, before the file's own check could name a key.
void add_dates(const RequestContext& context, const term::Zone& zone, CourseJson& object) {
    std::vector<Timestamp> times;
    for (const char* key : {"opens", "due"}) {
        if (const std::string minute = context.trimmed_field(key); !minute.empty()) {
            object[key] = zone.minute_of(times.emplace_back(zone.start_of(minute)));
        }
    }
    if (!std::ranges::is_sorted(times)) {
        throw UserError(say("term.due_before_opens"));
    }
}

void add_numbers(const RequestContext& context, CourseJson& object) {
    const auto add = [&](const char* pointer, const std::string& field, int least, int most) {
        if (const std::string typed = context.trimmed_field(field); !typed.empty()) {
            const std::optional<double> number = problem::parse_decimal(typed);
            const bool is_whole = field != "percent";
            if (!number || *number < least || *number > most ||
                (is_whole && *number != std::floor(*number))) {
                throw UserError(say(is_whole ? "term.whole_number" : "term.number",
                                    say("term." + field), least, most));
            }
            object[CourseJson::json_pointer(pointer)] = CourseJson(report::number_json(*number));
        }
    };
    add("/late/percent_per_day", "percent", 0, 100);
    add("/late/days", "days", 0, term::kMostLateDays);
    add("/attempts", "attempts", 1, term::kMostAttempts);
    add("/minutes", "minutes", 1, term::kMostExamMinutes);
}

void refuse_unsound_exam(const RequestContext& context, const CourseJson& object) {
    const bool is_exam = object.contains("minutes") || object.contains("exclusive");
    if (!is_exam && !context.trimmed_field("code").empty()) {
        throw UserError(say("exam.code_alone"));
    }
    if (is_exam && object.contains("late")) {
        throw UserError(say("exam.no_late"));
    }
    if (is_exam && !object.contains("minutes") && !object.contains("due")) {
        throw UserError(say("exam.endless"));
    }
}

CourseJson sent_assignment(const RequestContext& context, const term::Calendar& calendar,
                           const std::vector<std::string>& offered) {
    const std::string id = context.trimmed_field("id");
    if (!term::is_assignment_id(id)) {
        throw UserError(say("term.bad_id"));
    }
    CourseJson object{{"id", id}};
    const auto add_text = [&](const char* key, const char* field, std::string_view usual) {
        if (const std::string value = context.trimmed_field(field);
            !value.empty() && value != usual) {
            object[key] = value;
        }
    };
    add_text("title", "heading", id);
    if (const std::string chinese = context.trimmed_field("heading_zh"); !chinese.empty()) {
        object["title"] = {{"en", object.value("title", id)}, {"zh", chinese}};
    }
    const auto is_ticked = [&](const std::string& problem) {
        return !context.field("problem-" + problem).empty();
    };
    for (const auto& [field, value] : context.request.form) {
        if (field.starts_with("problem-") && is_ticked(field.substr(8)) &&
            std::ranges::count(offered, field.substr(8)) == 0) {
            throw HttpError(409, say("term.not_free", field.substr(8)));
        }
    }
    object["problems"] = CourseJson::array();
    std::ranges::copy_if(offered, std::back_inserter(object["problems"]), is_ticked);
    add_dates(context, calendar.zone, object);
    add_numbers(context, object);
    add_text("counts", "counts", "best");
    add_text("feedback", "feedback", "line");
    if (!context.field("hold").empty()) {
        object["hold_hidden"] = true;
    }
    if (!context.field("exclusive").empty()) {
        object["exclusive"] = true;
    }
    refuse_unsound_exam(context, object);
    return object;
}

// A hold on a problem with no hidden group would promise what it does not do.
std::vector<Text> empty_holds(const RequestContext& context, const term::Assignment& before,
                              const term::Assignment& after) {
    std::vector<Text> notes;
    for (const std::string& problem : after.problems) {
        const bool was_held =
            before.holds_hidden && std::ranges::count(before.problems, problem) != 0;
        if (after.holds_hidden && !was_held && !context.rules->has_hidden(problem)) {
            notes.push_back(say("term.nothing_held", problem) + " " + say("term.hide_later"));
        }
    }
    if (after.holds_hidden && !after.due && after.is_exam() &&
        !(before.holds_hidden && !before.due)) {
        notes.push_back(say("exam.effect.endless_hold"));
    }
    return notes;
}

store::Deed put_assignment(const RequestContext& context, Store& store, CourseJson& file,
                           const term::Calendar& calendar) {
    const std::string id = context.trimmed_field("id");
    const term::Assignment* known = calendar.named(id);
    if ((known != nullptr) == context.field("known").empty()) {
        throw HttpError(409,
                        say(known != nullptr ? "term.id_taken" : "term.removed_meanwhile", id));
    }
    const term::Assignment before = known != nullptr ? *known : term::Assignment();
    const std::vector<std::string> offered = problems_offered(context, calendar, before);
    const std::string old_code = access_code(store, before.id);
    const FormValues old = values_of(before, calendar.zone, offered, old_code);
    const size_t place = known != nullptr ? static_cast<size_t>(known - calendar.assignments.data())
                                          : calendar.assignments.size();
    if (known != nullptr) {
        // A problem that has come since, and is not in it, is no change of the assignment.
        FormValues watched = old;
        std::erase_if(watched, [&](const FormValue& one) {
            return one.field.starts_with("problem-") && one.value.empty() &&
                   context.field(one.field).empty();
        });
        refuse_if_stale(context, watched);
    }
    if (known != nullptr && !context.field("remove").empty()) {
        file["assignments"].erase(place);
        return {say("log.assignment_removed", id), {say("effect.assignment_removed", id)}};
    }
    file["assignments"][place] = sent_assignment(context, calendar, offered);
    const term::Assignment after =
        term::calendar_in(term::edited_course_file(file.dump(), [](CourseJson&) {
        })).assignments.at(place);
    // A script that knows nothing of the code leaves it alone.
    const std::string code =
        context.request.form.contains("code") ? context.trimmed_field("code") : old_code;
    set_access_code(store, id, code);
    const Text changed = differences(old, values_of(after, calendar.zone, offered, code));
    if (known != nullptr && changed.empty()) {
        return {};
    }
    return {say(known != nullptr ? "log.assignment" : "log.assignment_added", id) + changed,
            empty_holds(context, before, after)};
}

// They go with an assignment that is removed here. An edit on disk leaves them, as it may be
// undone.
void settle_extensions(const RequestContext& context, Store& store, store::Deed& deed) {
    const bool is_removed = !context.field("remove").empty() && !context.field("known").empty();
    size_t count = 0;
    for (const term::Extension& extension : store.extensions()) {
        if (extension.subject == context.trimmed_field("id")) {
            ++count;
            if (is_removed) {
                store.withdraw_extension(extension.id);
            }
        }
    }
    if (count != 0 && (is_removed || context.field("known").empty())) {
        deed.notes.push_back(
            say(is_removed ? "effect.extensions_end" : "effect.extensions_return", count));
    }
}

}  // namespace

HttpResponse assignment_form(RequestContext& context) {
    const term::Calendar& calendar = context.rules->calendar;
    const std::string problem = context.query("problem");
    return assignment_page(
        context,
        problem.empty() ? calendar.named(context.query("id")) : calendar.of_problem(problem), {});
}

HttpResponse save_assignment(RequestContext& context) try {
    Store* within = nullptr;
    store::Change change =
        context.site.rulebook.course_edit([&](CourseJson& file, const term::Calendar& calendar) {
            return put_assignment(context, *within, file, calendar);
        });
    change.apply = [&, edit_file = change.apply](Store& store) {
        within = &store;
        store::Deed deed = edit_file(store);
        settle_extensions(context, store, deed);
        return deed;
    };
    return apply_or_ask(context, change).value_or(redirect_to("/staff/assignments", "saved"));
} catch (const UserError& error) {
    context.rules = context.site.rulebook.current();
    return refused(assignment_page(context,
                                   context.field("known").empty()
                                       ? nullptr
                                       : context.rules->calendar.named(context.field("id")),
                                   error.text()),
                   error);
}

}  // namespace judge::web::handlers
