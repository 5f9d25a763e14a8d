// One person's page: their marks, and their account.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/strings.hpp"
#include "problem/yaml.hpp"
#include "report/wording.hpp"
#include "term/roster.hpp"
#include "web/coursework.hpp"
#include "web/handlers.hpp"
#include "web/listing.hpp"

namespace judge::web::handlers {
namespace {

constexpr size_t kLongestReason = 1000;
constexpr double kMostPoints = 1e7;

std::string page_of_person(const term::User& person) {
    return "/staff/people/" + std::to_string(person.id);
}

HttpResponse person_page(const RequestContext& context, const term::User& person,
                         const Text& error) {
    Json data{{"id", person.id},
              {"login", person.login},
              {"name", person.name},
              {"is_active", person.is_active},
              {"sections", fmt::to_string(fmt::join(person.sections, ", "))},
              {"section_lines", textarea_html(term::format_sections(person.sections))},
              {"is_student", person.role == term::Role::kStudent},
              {"points", context.field("points")},
              {"reason", context.field("reason")},
              {"error", context.words(error)}};
    for (const term::Role role : term::kRoles) {
        data["roles"].push_back(option_data(term::code_of(role),
                                            context.words(say("site.role." + term::code_of(role))),
                                            term::code_of(person.role)));
    }
    for (const ListedProblem& problem : problems_of(context, person.id)) {
        data["rows"].push_back(listed_data(context, problem));
        data["problems"].push_back(option_data(
            problem.id, problem.id, context.field("problem") + context.query("problem")));
    }
    return context.page("person", name_and_login(person), std::move(data));
}

Text describe_account(const term::User& user) {
    return name_and_login(user) + ", " + say("site.role." + term::code_of(user.role)) +
           fmt::format(" [{}]", fmt::join(user.sections, ", ")) +
           (user.is_active ? Text() : ", " + say("term.inactive"));
}

// Someone must be left who can undo it, and --reset-password goes by this login.
void keep_a_way_in(const RequestContext& context, const term::User& before,
                   const term::User& after) {
    const bool loses_rights = after.role != term::Role::kInstructor || !after.is_active;
    if ((before.id == context.user->id && loses_rights) ||
        (to_lower(before.login) == "instructor" &&
         (loses_rights || to_lower(after.login) != "instructor"))) {
        throw UserError(say("term.keeps_rights", before.login));
    }
}

term::Override sent_override(const RequestContext& context, const term::User& person) {
    const bool adjusts = context.field("kind") == "adjust";
    const std::optional<double> points = problem::parse_decimal(context.field("points"));
    const std::string reason = context.trimmed_field("reason");
    if (!points || std::abs(*points) > kMostPoints || (!adjusts && *points < 0)) {
        throw UserError(say("term.override.points"));
    }
    if (reason.empty() || reason.size() > kLongestReason) {
        throw UserError(say("term.override.reason", kLongestReason));
    }
    return {person.id, context.field("problem"),
            adjusts ? term::Override::Kind::kAdjustment : term::Override::Kind::kScore, *points,
            reason};
}

}  // namespace

term::User user_named(const RequestContext& context, const std::string& login) {
    const std::optional<term::User> user = context.site.store.user_with_login(login);
    if (!user) {
        throw UserError(say("term.no_login", login));
    }
    return *user;
}

HttpResponse person(RequestContext& context) {
    return person_page(context, context.person(context.parts.at(0)), {});
}

HttpResponse save_person(RequestContext& context) {
    const term::User before = context.person(context.parts.at(0));
    try {
        const term::RosterRow row =
            term::checked_person(context.field("login"), context.field("name"),
                                 context.field("role"), context.field("sections"));
        const term::User after{before.id,
                               row.login,
                               row.name.empty() ? row.login : row.name,
                               row.role.value_or(before.role),
                               "",
                               row.sections,
                               !context.field("active").empty()};
        keep_a_way_in(context, before, after);
        if (describe_account(after) != describe_account(before)) {
            context.site.store.save_users({after});
            context.log(say("log.person", describe_account(before), describe_account(after)));
        }
        return redirect_to(page_of_person(before), "saved");
    } catch (const UserError& error) {
        return refused(person_page(context, before, error.text()), error);
    }
}

HttpResponse merge_person(RequestContext& context) {
    const term::User from = context.person(context.parts.at(0));
    try {
        const term::User into = user_named(context, context.trimmed_field("into"));
        if (into.id == from.id || !into.is_active || from.role != term::Role::kStudent ||
            into.role != term::Role::kStudent) {
            throw UserError(say("term.merge.refused"));
        }
        if (from.is_active ||
            !context.site.store.submissions({.user = from.id, .limit = 1}).empty()) {
            context.site.store.merge_users(from.id, into.id);
            context.log(say("log.merged", name_and_login(from), name_and_login(into)));
        }
        return redirect_to(page_of_person(into), "merged");
    } catch (const UserError& error) {
        return refused(person_page(context, from, error.text()), error);
    }
}

HttpResponse override_mark(RequestContext& context) {
    const term::User student = context.person(context.parts.at(0));
    Store& store = context.site.store;
    try {
        const std::string problem =
            known_subject(context, term::subject_of_problem(context.field("problem"))).substr(1);
        const std::vector<term::Override> all = store.overrides(student.id);
        const auto old = std::ranges::find(all, problem, &term::Override::problem);
        if (context.field("kind") != "remove") {
            if (const term::Override sent = sent_override(context, student);
                old == all.end() || *old != sent) {
                store.set_override(sent);
                context.log(
                    say(sent.kind == term::Override::Kind::kScore ? "log.set" : "log.adjusted",
                        name_and_login(student), problem, format_points(sent.points), sent.reason));
            }
        } else if (old != all.end()) {
            store.remove_override(student.id, problem);
            context.log(say("log.override_removed", name_and_login(student), problem));
        }
        return redirect_to(page_of_person(student), "saved");
    } catch (const UserError& error) {
        return refused(person_page(context, student, error.text()), error);
    }
}

HttpResponse view_as(RequestContext& context) {
    const term::User student = context.person(context.parts.at(0));
    context.set_cookie("as", std::to_string(student.id), /*lasting=*/false);
    return redirect_to("/");
}

HttpResponse stop_viewing(RequestContext& context) {
    context.set_cookie("as", "", /*lasting=*/false);
    return redirect_to(context.impersonator ? page_of_person(*context.user) : "/");
}

HttpResponse staff_log(RequestContext& context) {
    constexpr size_t kEntriesOnAPage = 200;
    const std::vector<store::LogEntry> entries =
        context.site.store.log_entries(parse_id(context.query("before")), kEntriesOnAPage);
    Json data{{"older", entries.size() == kEntriesOnAPage ? Json(entries.back().id) : Json()}};
    for (const store::LogEntry& entry : entries) {
        data["rows"].push_back({{"time", time_data(entry.time)},
                                {"author", entry.author},
                                {"words", context.words(entry.words)}});
    }
    return context.page("log", say("term.log"), std::move(data));
}

}  // namespace judge::web::handlers
