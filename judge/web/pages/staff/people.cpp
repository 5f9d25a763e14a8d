// One person's page: their marks, and their account.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/strings.hpp"
#include "problem/yaml.hpp"
#include "report/wording.hpp"
#include "term/roster.hpp"
#include "web/coursework.hpp"
#include "web/handlers.hpp"

namespace judge::handlers {
namespace {

constexpr size_t kLongestReason = 1000;
constexpr double kMostPoints = 1e7;

std::string page_of_person(const User& person) {
    return "/staff/people/" + std::to_string(person.id);
}

HttpResponse person_page(const Visit& visit, const User& person, const Text& error) {
    Json data{{"id", person.id},
              {"login", person.login},
              {"name", person.name},
              {"is_active", person.is_active},
              {"sections", fmt::to_string(fmt::join(person.sections, ", "))},
              {"is_student", person.role == Role::kStudent},
              {"points", visit.field("points")},
              {"reason", visit.field("reason")},
              {"error", visit.words(error)}};
    for (const Role role : kRoles) {
        data["roles"].push_back(option_data(
            code_of(role), visit.words(say("site.role." + code_of(role))), code_of(person.role)));
    }
    for (const ListedProblem& problem : problems_of(visit, person.id)) {
        data["rows"].push_back(listed_data(visit, problem));
        data["problems"].push_back(
            option_data(problem.id, problem.id, visit.field("problem") + visit.query("problem")));
    }
    return visit.page("person", name_and_login(person), std::move(data));
}

Text describe_account(const User& user) {
    return name_and_login(user) + ", " + say("site.role." + code_of(user.role)) +
           fmt::format(" [{}]", fmt::join(user.sections, ", ")) +
           (user.is_active ? Text() : ", " + say("term.inactive"));
}

// Someone must be left who can undo it, and --reset-password goes by this login.
void keep_a_way_in(const Visit& visit, const User& before, const User& after) {
    const bool loses_rights = after.role != Role::kInstructor || !after.is_active;
    if ((before.id == visit.user->id && loses_rights) ||
        (to_lower(before.login) == "instructor" &&
         (loses_rights || to_lower(after.login) != "instructor"))) {
        throw UserError(say("term.keeps_rights", before.login));
    }
}

Override sent_override(const Visit& visit, const User& person) {
    const bool adjusts = visit.field("kind") == "adjust";
    const std::optional<double> points = parse_decimal(visit.field("points"));
    const std::string reason = visit.trimmed_field("reason");
    if (!points || std::abs(*points) > kMostPoints || (!adjusts && *points < 0)) {
        throw UserError(say("term.override.points"));
    }
    if (reason.empty() || reason.size() > kLongestReason) {
        throw UserError(say("term.override.reason", kLongestReason));
    }
    return {person.id, visit.field("problem"),
            adjusts ? Override::Kind::kAdjustment : Override::Kind::kScore, *points, reason};
}

}  // namespace

User user_named(const Visit& visit, const std::string& login) {
    const std::optional<User> user = visit.site.store.user_with_login(login);
    if (!user) {
        throw UserError(say("term.no_login", login));
    }
    return *user;
}

HttpResponse person(Visit& visit) {
    return person_page(visit, visit.person(visit.parts.at(0)), {});
}

HttpResponse save_person(Visit& visit) {
    const User before = visit.person(visit.parts.at(0));
    try {
        const RosterRow row = checked_person(visit.field("login"), visit.field("name"),
                                             visit.field("role"), visit.field("sections"));
        const User after{before.id,
                         row.login,
                         row.name.empty() ? row.login : row.name,
                         row.role.value_or(before.role),
                         "",
                         row.sections,
                         !visit.field("active").empty()};
        keep_a_way_in(visit, before, after);
        if (describe_account(after) != describe_account(before)) {
            visit.site.store.save_users({after});
            visit.log(say("log.person", describe_account(before), describe_account(after)));
        }
        return redirect_to(page_of_person(before), "saved");
    } catch (const UserError& error) {
        return refused(person_page(visit, before, error.text()), error);
    }
}

HttpResponse merge_person(Visit& visit) {
    const User from = visit.person(visit.parts.at(0));
    try {
        const User into = user_named(visit, visit.trimmed_field("into"));
        if (into.id == from.id || !into.is_active || from.role != Role::kStudent ||
            into.role != Role::kStudent) {
            throw UserError(say("term.merge.refused"));
        }
        if (from.is_active ||
            !visit.site.store.submissions({.user = from.id, .limit = 1}).empty()) {
            visit.site.store.merge_users(from.id, into.id);
            visit.log(say("log.merged", name_and_login(from), name_and_login(into)));
        }
        return redirect_to(page_of_person(into), "merged");
    } catch (const UserError& error) {
        return refused(person_page(visit, from, error.text()), error);
    }
}

HttpResponse override_mark(Visit& visit) {
    const User student = visit.person(visit.parts.at(0));
    Store& store = visit.site.store;
    try {
        const std::string problem =
            known_subject(visit, subject_of_problem(visit.field("problem"))).substr(1);
        const std::vector<Override> all = store.overrides(student.id);
        const auto old = std::ranges::find(all, problem, &Override::problem);
        if (visit.field("kind") != "remove") {
            if (const Override sent = sent_override(visit, student);
                old == all.end() || *old != sent) {
                store.set_override(sent);
                visit.log(say(sent.kind == Override::Kind::kScore ? "log.set" : "log.adjusted",
                              name_and_login(student), problem, format_points(sent.points),
                              sent.reason));
            }
        } else if (old != all.end()) {
            store.remove_override(student.id, problem);
            visit.log(say("log.override_removed", name_and_login(student), problem));
        }
        return redirect_to(page_of_person(student), "saved");
    } catch (const UserError& error) {
        return refused(person_page(visit, student, error.text()), error);
    }
}

HttpResponse view_as(Visit& visit) {
    const User student = visit.person(visit.parts.at(0));
    visit.set_cookie("as", std::to_string(student.id), /*lasting=*/false);
    return redirect_to("/");
}

HttpResponse stop_viewing(Visit& visit) {
    visit.set_cookie("as", "", /*lasting=*/false);
    return redirect_to(visit.onlooker ? page_of_person(*visit.user) : "/");
}

HttpResponse staff_log(Visit& visit) {
    constexpr size_t kEntriesOnAPage = 200;
    const std::vector<LogEntry> entries =
        visit.site.store.log_entries(parse_id(visit.query("before")), kEntriesOnAPage);
    Json data{{"older", entries.size() == kEntriesOnAPage ? Json(entries.back().id) : Json()}};
    for (const LogEntry& entry : entries) {
        data["rows"].push_back({{"time", time_data(entry.time)},
                                {"author", entry.author},
                                {"words", visit.words(entry.words)}});
    }
    return visit.page("log", say("term.log"), std::move(data));
}

}  // namespace judge::handlers
