// Editing course.json, and extensions.

#include "base/strings.hpp"
#include "problem/yaml.hpp"
#include "report/json_report.hpp"
#include "report/wording.hpp"
#include "web/coursework.hpp"
#include "web/handlers.hpp"
#include "web/pages/staff/class_marks.hpp"

namespace judge::web::handlers {
namespace {

using OrderedJson = nlohmann::ordered_json;

constexpr const char* kFeedbackNames[] = {"verdict", "example", "line"};

// The form as it is for this assignment, or as it was sent.
HttpRequest::Values fields_of(const RequestContext& context, const term::Assignment& assignment) {
    HttpRequest::Values fields;
    if (context.request.method == "POST") {
        for (const auto& [name, field] : context.request.form) {
            fields[name] = field.value;
        }
        return fields;
    }
    const term::Zone& zone = context.policy().calendar().zone;
    const auto unless_zero = [](double number) { return number == 0 ? "" : format_points(number); };
    fields = {{"id", assignment.id},
              {"heading", assignment.title.english()},
              {"heading_zh", assignment.title.in(Locale::kChinese) == assignment.title.english()
                                 ? ""
                                 : assignment.title.in(Locale::kChinese)},
              {"opens", assignment.opens ? zone.minute_of(*assignment.opens) : ""},
              {"due", assignment.due ? zone.minute_of(*assignment.due) : ""},
              {"percent", unless_zero(assignment.percent_per_day)},
              {"days", assignment.percent_per_day > 0 ? std::to_string(assignment.late_days)
                                                      : unless_zero(assignment.late_days)},
              {"attempts", unless_zero(static_cast<double>(assignment.attempts))},
              {"counts", assignment.last_counts ? "last" : "best"},
              {"feedback", kFeedbackNames[static_cast<size_t>(assignment.feedback)]},
              {"hold", assignment.holds_hidden ? "on" : ""}};
    for (const std::string& problem : assignment.problems) {
        fields["problem-" + problem] = "on";
    }
    return fields;
}

HttpResponse assignment_page(const RequestContext& context, const std::string& id,
                             const Text& error) {
    const term::Calendar& calendar = context.policy().calendar();
    const term::Assignment* known = calendar.named(id);
    HttpRequest::Values fields = fields_of(context, known != nullptr ? *known : term::Assignment());
    Json data{{"form", fields},
              {"is_known", known != nullptr},
              {"zone", calendar.zone.name()},
              {"error", context.words(error)}};
    data["form"].erase("csrf");
    data["form"].erase("once");
    for (const std::string& problem : context.site.judging.course().problem_ids()) {
        if (const term::Assignment* owner = calendar.of_problem(problem);
            owner == nullptr || owner == known) {
            data["problems"].push_back(
                {{"problem", problem}, {"ticked", !fields["problem-" + problem].empty()}});
        }
    }
    for (const std::string name : {"best", "last"}) {
        data["counts_options"].push_back(
            option_data(name, context.words(say("term.counts." + name)), fields["counts"]));
    }
    for (const std::string name : {"line", "example", "verdict"}) {
        data["feedback_options"].push_back(
            option_data(name, context.words(say("term.feedback." + name)), fields["feedback"]));
    }
    return context.page("assignment", known != nullptr ? known->title : say("term.new_assignment"),
                        std::move(data));
}

OrderedJson sent_assignment(const RequestContext& context) {
    OrderedJson object{{"id", context.trimmed_field("id")}};
    const auto add_text = [&](const char* key, const char* field, std::string_view usual = "") {
        if (const std::string value = context.trimmed_field(field);
            !value.empty() && value != usual) {
            object[key] = value;
        }
    };
    // What is no number stays text, so that the file's own check names it.
    const auto add_number = [&](const char* pointer, const char* field) {
        if (const std::string value = context.trimmed_field(field); !value.empty()) {
            const std::optional<double> number = problem::parse_decimal(value);
            object[OrderedJson::json_pointer(pointer)] =
                number ? OrderedJson(report::number_json(*number)) : OrderedJson(value);
        }
    };
    add_text("title", "heading", context.trimmed_field("id"));
    if (const std::string chinese = context.trimmed_field("heading_zh"); !chinese.empty()) {
        object["title"] = {{"en", object.value("title", context.trimmed_field("id"))},
                           {"zh", chinese}};
    }
    // In the order that they had, and then the course's.
    const term::Assignment* known = context.policy().calendar().named(context.trimmed_field("id"));
    std::vector<std::string> offered =
        known != nullptr ? known->problems : std::vector<std::string>();
    std::ranges::copy(context.site.judging.course().problem_ids(), std::back_inserter(offered));
    std::vector<std::string> ticked;
    std::ranges::copy_if(offered, std::back_inserter(ticked), [&](const std::string& id) {
        return !context.field("problem-" + id).empty() && std::ranges::count(ticked, id) == 0;
    });
    object["problems"] = ticked;
    add_text("opens", "opens");
    add_text("due", "due");
    add_number("/late/percent_per_day", "percent");
    add_number("/late/days", "days");
    add_number("/attempts", "attempts");
    add_text("counts", "counts", "best");
    add_text("feedback", "feedback", "line");
    if (!context.field("hold").empty()) {
        object["hold_hidden"] = true;
    }
    return object;
}

// False if it is there just so, as after a second click.
bool put_assignment(const RequestContext& context, OrderedJson& all, const OrderedJson& sent) {
    const auto same = std::find_if(all.begin(), all.end(), [&](const OrderedJson& one) {
        return one.at("id") == sent.at("id");
    });
    const bool removes = !context.field("remove").empty();
    if (same == all.end() ? removes : !removes && *same == sent) {
        return false;
    }
    if (same == all.end()) {
        all.push_back(sent);
    } else if (removes) {
        all.erase(same);
    } else if (context.field("known").empty()) {
        throw UserError(say("term.id_taken", context.trimmed_field("id")));
    } else {
        *same = sent;
    }
    return true;
}

Text whom_it_extends(const RequestContext& context, const term::Extension& extension) {
    return extension.user != 0
               ? name_and_login(context.site.store.user(extension.user).value_or(term::User()))
               : say("term.section_named", extension.section);
}

std::string subject_name(const std::string& subject) {
    return subject.substr(subject.starts_with('/') ? 1 : 0);
}

HttpResponse assignments_page(const RequestContext& context, const Text& error) {
    const term::Calendar& calendar = context.policy().calendar();
    const auto minute = [&](std::optional<Timestamp> time) {
        return time ? replace_all(calendar.zone.minute_of(*time), "T", " ") : "–";
    };
    Json data{{"zone", calendar.zone.name()},
              {"course_title", context.words(calendar.title)},
              {"subjects", subject_options(context, context.field("subject"))},
              {"sections", section_options(context, context.field("section"))},
              {"login", context.field("login")},
              {"until", context.field("due")},
              {"error", context.words(error.empty() ? context.site.calendar.fault() : error)}};
    for (const term::Assignment& assignment : calendar.assignments) {
        data["rows"].push_back({{"path", url_path(assignment.id)},
                                {"name", context.words(assignment.title)},
                                {"count", assignment.problems.size()},
                                {"opens", minute(assignment.opens)},
                                {"due", minute(assignment.due)}});
    }
    for (const term::Extension& extension : context.site.store.extensions()) {
        data["extensions"].push_back({{"id", extension.id},
                                      {"subject", subject_name(extension.subject)},
                                      {"who", context.words(whom_it_extends(context, extension))},
                                      {"due", minute(extension.due)}});
    }
    return context.page("assignments", say("term.assignments"), std::move(data));
}

term::Extension sent_extension(const RequestContext& context) {
    term::Extension extension{.subject = known_subject(context, context.field("subject")),
                              .section = context.field("section"),
                              .due = context.policy().calendar().zone.end_of(context.field("due"))};
    const std::string login = context.trimmed_field("login");
    if (login.empty() == extension.section.empty()) {
        throw UserError(say("term.extension.whom"));
    }
    if (!login.empty()) {
        extension.user = user_named(context, login).id;
    }
    const term::Assignment* assignment = context.policy().calendar().named(extension.subject);
    if (std::ranges::none_of(assignment != nullptr ? assignment->problems
                                                   : std::vector{subject_name(extension.subject)},
                             [&](const std::string& problem) {
                                 return context.policy().terms(0, problem).is_late(extension.due);
                             })) {
        throw UserError(say("term.extension.not_later"));
    }
    return extension;
}

}  // namespace

Json subject_options(const RequestContext& context, const std::string& chosen) {
    Json options = Json::array();
    for (const term::Assignment& assignment : context.policy().calendar().assignments) {
        options.push_back(option_data(assignment.id, context.words(assignment.title), chosen));
    }
    for (const std::string& problem : context.site.judging.course().problem_ids()) {
        options.push_back(option_data(term::subject_of_problem(problem), problem, chosen));
    }
    return options;
}

std::string known_subject(const RequestContext& context, const std::string& subject) {
    if (subject.starts_with('/') ? !context.site.judging.course().has(subject.substr(1))
                                 : context.policy().calendar().named(subject) == nullptr) {
        throw UserError(say("term.no_subject"));
    }
    return subject;
}

HttpResponse assignments(RequestContext& context) {
    return assignments_page(context, {});
}

HttpResponse assignment_form(RequestContext& context) {
    return assignment_page(context, context.query("id"), {});
}

HttpResponse save_assignment(RequestContext& context) try {
    const OrderedJson sent = sent_assignment(context);
    bool has_changed = false;
    context.site.calendar.edit([&](OrderedJson& file) {
        OrderedJson all = file.value("assignments", OrderedJson::array());
        has_changed = put_assignment(context, all, sent);
        file["assignments"] = all;
    });
    if (has_changed) {
        context.log(context.field("remove").empty()
                        ? say("log.assignment", dump_json(sent))
                        : say("log.assignment_removed", context.field("id")));
    }
    return redirect_to("/staff/assignments", "saved");
} catch (const UserError& error) {
    return refused(
        assignment_page(context, context.field("known").empty() ? "" : context.field("id"),
                        error.text()),
        error);
}

HttpResponse save_course(RequestContext& context) try {
    const term::Calendar& before = context.policy().calendar();
    const std::string title = context.trimmed_field("heading");
    const std::string zone = term::Zone(context.trimmed_field("zone")).name();
    if (title != context.words(before.title) || zone != before.zone.name()) {
        context.site.calendar.edit([&](OrderedJson& file) {
            Text titles =
                before.title.english() == before.title.in(Locale::kChinese) ? title : before.title;
            titles.set(context.locale, title);
            file["title"] = OrderedJson(Json(titles));
            file["time_zone"] = zone;
        });
        context.log(say("log.course", title, zone));
    }
    return redirect_to("/staff/assignments", "saved");
} catch (const UserError& error) {
    return refused(assignments_page(context, error.text()), error);
}

HttpResponse change_extension(RequestContext& context) try {
    Store& store = context.site.store;
    const std::vector<term::Extension> all = store.extensions();
    if (const std::optional<Id> id = parse_id(context.field("remove"))) {
        if (const auto old = std::ranges::find(all, *id, &term::Extension::id); old != all.end()) {
            store.remove_extension(*id);
            context.log(say("log.extension_removed", whom_it_extends(context, *old),
                            subject_name(old->subject)));
        }
        return redirect_to("/staff/assignments", "saved");
    }
    const term::Extension sent = sent_extension(context);
    if (std::ranges::none_of(all, [&](const term::Extension& old) {
            return std::tie(old.subject, old.user, old.section, old.due) ==
                   std::tie(sent.subject, sent.user, sent.section, sent.due);
        })) {
        store.add_extension(sent);
        context.log(say("log.extension", whom_it_extends(context, sent), subject_name(sent.subject),
                        term::readable_time(sent.due)));
    }
    return redirect_to("/staff/assignments", "saved");
} catch (const UserError& error) {
    return refused(assignments_page(context, error.text()), error);
}

}  // namespace judge::web::handlers
