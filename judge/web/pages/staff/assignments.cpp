// The list of assignments, their extensions, and the course's own settings.

#include "base/strings.hpp"
#include "web/change.hpp"
#include "web/handlers.hpp"
#include "web/pages/staff/class_marks.hpp"
#include "web/pages/staff/edit_form.hpp"

namespace judge::web::handlers {
namespace {

std::string subject_name(const std::string& subject) {
    return subject.substr(subject.starts_with('/') ? 1 : 0);
}

std::vector<std::string> problems_in(const term::Calendar& calendar, const std::string& subject) {
    const term::Assignment* assignment = calendar.named(subject);
    return assignment != nullptr ? assignment->problems : std::vector{subject_name(subject)};
}

std::string shown_minute(const term::Zone& zone, std::optional<Timestamp> time) {
    return time ? replace_all(zone.minute_of(*time), "T", " ") : "–";
}

FormValues course_values(const RequestContext& context, const term::Calendar& calendar) {
    return {{"heading", say("term.title"), context.words(calendar.title)},
            {"zone", say("term.zone"), calendar.zone.name()}};
}

HttpResponse assignments_page(const RequestContext& context, const Text& error) {
    const term::Calendar& calendar = context.rules->calendar;
    const term::Zone& zone = calendar.zone;
    Json data{{"zone", zone.name()},
              {"course", form_data(context, course_values(context, calendar),
                                   context.request.path == "/staff/course")},
              {"subjects", subject_options(context, context.field("subject"))},
              {"sections", section_options(context, context.field("section"))},
              {"login", context.field("login")},
              {"until", context.field("due")},
              {"error", context.words(error)}};
    add_rule_alerts(context, data);
    for (const term::Assignment& assignment : calendar.assignments) {
        data["rows"].push_back({{"path", url_path(assignment.id)},
                                {"name", context.words(assignment.title)},
                                {"count", assignment.problems.size()},
                                {"is_exam", assignment.is_exam()},
                                {"opens", shown_minute(zone, assignment.opens)},
                                {"due", shown_minute(zone, assignment.due)}});
        for (const std::string& problem : assignment.problems) {
            if (assignment.holds_hidden && !context.rules->has_hidden(problem)) {
                data["empty_holds"].push_back(
                    {{"problem_path", url_path(problem)},
                     {"words", context.words(say("term.nothing_held", problem))}});
            }
        }
    }
    for (const term::Extension& extension : context.site.store.extensions()) {
        data["extensions"].push_back(
            {{"id", extension.id},
             {"subject", subject_name(extension.subject)},
             {"who",
              context.words(whom_in_words(context.site.store, extension.user, extension.section))},
             {"due", shown_minute(zone, extension.due)}});
    }
    return context.page("assignments", say("term.assignments"), std::move(data));
}

term::Extension sent_extension(const RequestContext& context) {
    const term::Calendar& calendar = context.rules->calendar;
    term::Extension extension{.subject = known_subject(context, context.field("subject")),
                              .section = context.field("section"),
                              .due = calendar.zone.end_of(context.field("due"))};
    const std::string login = context.trimmed_field("login");
    if (login.empty() == extension.section.empty()) {
        throw UserError(say("term.extension.whom"));
    }
    if (!login.empty()) {
        const term::User person = user_named(context, login);
        if (!person.is_active || person.role != term::Role::kStudent) {
            throw UserError(say("term.extension.no_student", login));
        }
        extension.user = person.id;
    }
    if (std::ranges::none_of(problems_in(calendar, extension.subject),
                             [&](const std::string& problem) {
                                 return context.policy().terms(0, problem).is_late(extension.due);
                             })) {
        throw UserError(say("term.extension.not_later"));
    }
    return extension;
}

store::Deed extend(Store& store, const term::Extension& sent, const term::Zone& zone) {
    store::Deed deed{say("log.extension", whom_in_words(store, sent.user, sent.section),
                         subject_name(sent.subject),
                         shown_minute(zone, sent.due) + " " + zone.name())};
    for (const term::Extension& old : store.extensions()) {
        if (std::tie(old.subject, old.user, old.section) !=
            std::tie(sent.subject, sent.user, sent.section)) {
            continue;
        }
        if (old.due == sent.due) {
            return {};
        }
        if (old.due > sent.due) {
            deed.notes.push_back(say("effect.shortens", shown_minute(zone, old.due)));
        }
    }
    store.add_extension(sent);
    return deed;
}

store::Deed withdraw(Store& store, const term::Extension& extension) {
    if (std::ranges::count(store.extensions(), extension.id, &term::Extension::id) == 0) {
        return {};
    }
    store.withdraw_extension(extension.id);
    return {say("log.extension_removed", whom_in_words(store, extension.user, extension.section),
                subject_name(extension.subject))};
}

}  // namespace

Json subject_options(const RequestContext& context, const std::string& chosen) {
    Json options = Json::array();
    for (const term::Assignment& assignment : context.rules->calendar.assignments) {
        options.push_back(option_data(assignment.id, context.words(assignment.title), chosen));
    }
    for (const std::string& problem : context.site.judging.course().problem_ids()) {
        options.push_back(option_data(term::subject_of_problem(problem), problem, chosen));
    }
    return options;
}

std::string known_subject(const RequestContext& context, const std::string& subject) {
    if (subject.starts_with('/') ? !context.site.judging.course().has(subject.substr(1))
                                 : context.rules->calendar.named(subject) == nullptr) {
        throw UserError(say("term.no_subject"));
    }
    return subject;
}

HttpResponse assignments(RequestContext& context) {
    return assignments_page(context, {});
}

HttpResponse save_course(RequestContext& context) try {
    const std::string title = context.trimmed_field("heading");
    const term::Zone zone(context.trimmed_field("zone"));
    const auto edit = [&](term::CourseJson& file, const term::Calendar& before) {
        const FormValues old = course_values(context, before);
        refuse_if_stale(context, old);
        Text titles =
            before.title.english() == before.title.in(Locale::kChinese) ? title : before.title;
        titles.set(context.locale, title);
        file["title"] = term::CourseJson(Json(titles));
        file["time_zone"] = zone.name();
        const Text changed = differences(old, course_values(context, {titles, zone}));
        store::Deed deed{changed.empty() ? Text() : say("log.course") + changed};
        if (zone.name() != before.zone.name() && !before.assignments.empty()) {
            deed.notes.push_back(say("effect.zone", zone.name()));
        }
        return deed;
    };
    return apply_or_ask(context, context.site.rulebook.course_edit(edit))
        .value_or(redirect_to("/staff/assignments", "saved"));
} catch (const UserError& error) {
    context.rules = context.site.rulebook.current();
    return refused(assignments_page(context, error.text()), error);
}

HttpResponse change_extension(RequestContext& context) try {
    HttpResponse done = redirect_to("/staff/assignments", "saved");
    const std::optional<Id> removed = parse_id(context.field("remove"));
    const std::vector<term::Extension> all = context.site.store.extensions();
    const auto old = std::ranges::find(all, removed.value_or(0), &term::Extension::id);
    if (removed && old == all.end()) {
        return done;
    }
    const term::Calendar& calendar = context.rules->calendar;
    const term::Extension extension = removed ? *old : sent_extension(context);
    const store::Change change{
        [&](Store& store) {
            // The scope and the clock time were read from these rules.
            if (store::rules_in_force(store)->course_file != context.rules->course_file) {
                throw HttpError(409, say("change.rules_moved"));
            }
            return removed ? withdraw(store, extension) : extend(store, extension, calendar.zone);
        },
        {extension.user != 0 ? std::optional(extension.user) : std::nullopt,
         problems_in(calendar, extension.subject)}};
    return apply_or_ask(context, change).value_or(done);
} catch (const UserError& error) {
    return refused(assignments_page(context, error.text()), error);
}

}  // namespace judge::web::handlers
