#include "base/csv.hpp"
#include "report/html.hpp"
#include "server/handlers.hpp"
#include "server/passwords.hpp"
#include "server/roster.hpp"

namespace judge::handlers {
namespace {

struct Slip {
    User user;  // with the hash of the password
    std::string password;
};

Slip slip_for(User user) {
    std::string password = generate_password();
    user.password_hash = hash_generated_password(password);
    return {std::move(user), std::move(password)};
}

HttpResponse slips_page(const Visit& visit, const std::vector<Slip>& slips, const Text& summary) {
    Csv sheet{.rows = {{"login", "name", "password"}}, .byte_order_mark = true};
    Json rows = Json::array();
    for (const auto& [user, password] : slips) {
        sheet.rows.push_back({text_cell(user.login), text_cell(user.name), password});
        rows.push_back({{"login", user.login}, {"name", user.name}, {"password", password}});
    }
    // The passwords are kept nowhere, so the page itself must hold the download.
    return visit.page("slips", say("site.slips"),
                      {{"summary", visit.words(summary)},
                       {"rows", rows},
                       {"download", slips.empty() ? "" : data_url("text/csv", format_csv(sheet))}});
}

HttpResponse roster_page(const Visit& visit, const Text& error) {
    Json rows = Json::array();
    for (const User& user : visit.site.store.users()) {
        rows.push_back({{"id", user.id},
                        {"login", user.login},
                        {"name", user.name},
                        {"role", visit.words(say("site.role." + code_of(user.role)))},
                        {"is_self", user.id == visit.user->id}});
    }
    return visit.page("roster", say("site.roster"),
                      {{"rows", rows},
                       {"encodings", encodings_data(visit)},
                       {"pasted", textarea_html(visit.field("pasted"))},
                       {"error", visit.words(error)}});
}

HttpResponse enrol(const Visit& visit, const std::vector<RosterRow>& people) {
    Store& store = visit.site.store;
    std::vector<Slip> slips;
    std::vector<User> newcomers;
    std::map<Id, std::string> new_names;
    for (const auto& [login, name, role] : people) {
        const std::optional<User> known = store.user_with_login(login);
        if (!known) {
            slips.push_back(slip_for({.login = login,
                                      .name = name.empty() ? login : name,
                                      .role = role.value_or(Role::kStudent)}));
            newcomers.push_back(slips.back().user);
        } else if (role && *role != known->role) {
            throw UserError(say("site.roster.other_role", login));
        } else if (!name.empty() && name != known->name) {
            new_names[known->id] = name;
        }
    }
    // The accounts come last: after that, a failure would lose their passwords.
    for (const auto& [id, name] : new_names) {
        store.rename_user(id, name);
    }
    store.add_users(newcomers);
    return slips_page(
        visit, slips,
        say("site.roster.imported", slips.size(), people.size() - slips.size(), new_names.size()));
}

}  // namespace

HttpResponse roster(Visit& visit) {
    return roster_page(visit, {});
}

HttpResponse import_roster(Visit& visit) {
    try {
        FormField file = visit.upload("file");
        const std::string encoding = file.file_name.empty() ? "" : visit.encoding();
        if (file.file_name.empty()) {
            file = {visit.field("pasted"), visit.words(say("site.roster"))};
        }
        return enrol(visit, parse_roster(file.value, file.file_name, encoding));
    } catch (const UserError& error) {
        return refused(roster_page(visit, say("site.roster.refused", error.text())), error);
    }
}

HttpResponse reset_passwords(Visit& visit) {
    std::vector<Slip> slips;
    for (const User& user : visit.site.store.users()) {
        if (user.id != visit.user->id && !visit.field("user-" + std::to_string(user.id)).empty()) {
            slips.push_back(slip_for(user));
            visit.site.store.set_password_hash(user.id, slips.back().user.password_hash);
        }
    }
    if (slips.empty()) {
        const UserError error(say("site.roster.none_chosen"));
        return refused(roster_page(visit, error.text()), error);
    }
    return slips_page(visit, slips, say("site.roster.was_reset", slips.size()));
}

}  // namespace judge::handlers
