// One person's page, and their account.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/strings.hpp"
#include "term/roster.hpp"
#include "term/sections.hpp"
#include "web/change.hpp"
#include "web/handlers.hpp"
#include "web/listing.hpp"
#include "web/pages/staff/edit_form.hpp"

namespace judge::web::handlers {
namespace {

FormValues account_values(const term::User& user) {
    const std::string role = term::code_of(user.role);
    return {{"login", say("site.login"), user.login},
            {"name", say("site.name"), user.name},
            {"role", say("site.role"), role, role_in_words(user.role)},
            {"sections", say("term.sections"), term::format_sections(user.sections),
             fmt::to_string(fmt::join(user.sections, "; "))},
            checkbox("active", say("term.is_active"), user.is_active)};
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

store::Deed save_account(const RequestContext& context, Store& store, Id id) {
    const term::User before = store.user(id).value_or(term::User());
    refuse_if_stale(context, account_values(before));
    const term::RosterRow row =
        term::checked_person(context.field("login"), context.field("name"), context.field("role"),
                             context.field("sections"));
    const term::User after{
        id, row.login,    row.name.empty() ? row.login : row.name, row.role.value_or(before.role),
        "", row.sections, !context.field("active").empty()};
    keep_a_way_in(context, before, after);
    const Text changed = differences(account_values(before), account_values(after));
    store.save_users({after});
    return {changed.empty() ? Text() : say("log.person", name_and_login(before)) + changed};
}

}  // namespace

std::string path_of_person(Id person) {
    return "/staff/people/" + std::to_string(person);
}

Text whom_in_words(Store& store, Id user, const std::string& section) {
    if (user != 0) {
        return name_and_login(store.user(user).value_or(term::User()));
    }
    return section.empty() ? say("term.everyone") : say("term.section_named", section);
}

HttpResponse person_page(const RequestContext& context, const term::User& person, Json data) {
    Json account = form_data(
        context, account_values(person),
        context.request.method == "POST" && context.request.path == path_of_person(person.id));
    account["section_lines"] = textarea_html(account.at("sections").get<std::string>());
    for (const term::Role role : term::kRoles) {
        data["roles"].push_back(option_data(term::code_of(role), context.words(role_in_words(role)),
                                            account.at("role")));
    }
    data.update({{"id", person.id},
                 {"login", person.login},
                 {"name", person.name},
                 {"is_active", person.is_active},
                 {"sections", fmt::to_string(fmt::join(person.sections, "; "))},
                 {"is_student", person.role == term::Role::kStudent},
                 {"account", account},
                 {"ledger", ledger_data(context, person)},
                 {"into", context.field("into")}});
    for (const store::Identity& identity : context.site.store.identities(person.id)) {
        data["joined"]["identities"].push_back(
            context.words(say("lms.identity", identity.issuer, identity.subject)));
    }
    for (const ListedProblem& problem : problems_of(context, person.id)) {
        data["rows"].push_back(listed_data(context, problem));
        data["problems"].push_back(option_data(
            problem.id, problem.id, context.field("problem") + context.query("problem")));
    }
    return context.page("person", name_and_login(person), std::move(data));
}

term::User user_named(const RequestContext& context, const std::string& login) {
    const std::optional<term::User> user = context.site.store.user_with_login(login);
    if (!user) {
        throw UserError(say("term.no_login", login));
    }
    return *user;
}

HttpResponse person(RequestContext& context) {
    return person_page(context, context.person(context.parts.at(0)), Json::object());
}

HttpResponse save_person(RequestContext& context) {
    const Id id = context.person(context.parts.at(0)).id;
    try {
        return apply_or_ask(context,
                            {[&](Store& store) { return save_account(context, store, id); }, {id}})
            .value_or(redirect_to(path_of_person(id), "saved"));
    } catch (const UserError& error) {
        return refused(person_page(context, context.person(context.parts.at(0)),
                                   {{"error", context.words(error.text())}}),
                       error);
    }
}

HttpResponse view_as(RequestContext& context) {
    const term::User student = context.person(context.parts.at(0));
    context.set_cookie("as", std::to_string(student.id), /*lasting=*/false);
    return redirect_to("/");
}

HttpResponse stop_viewing(RequestContext& context) {
    context.set_cookie("as", "", /*lasting=*/false);
    return redirect_to(context.impersonator ? path_of_person(context.user->id) : "/");
}

}  // namespace judge::web::handlers
