#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/strings.hpp"
#include "grade/sheets.hpp"
#include "intake/file_names.hpp"
#include "report/html/html.hpp"
#include "web/change.hpp"
#include "web/handlers.hpp"
#include "web/pages/kept_pages.hpp"
#include "web/pages/kept_upload.hpp"
#include "web/pages/staff/enrolment.hpp"
#include "web/passwords.hpp"

namespace judge::web::handlers {
namespace {

struct Slip {
    term::User user;  // with the hash of the password
    std::string password;
};

Slip slip_for(term::User user) {
    std::string password = generate_password();
    user.password_hash = hash_generated_password(password);
    return {std::move(user), std::move(password)};
}

Json notes_data(const RequestContext& context, const std::vector<Text>& notes) {
    Json data = Json::array();
    for (const Text& note : notes) {
        data.push_back(context.words(note));
    }
    return data;
}

RenderPage slips_page(const std::vector<Slip>& slips, const Text& summary,
                      const std::vector<Text>& notes) {
    grade::Sheet sheet{{"login", "name", "password"}};
    Json data{{"rows", Json::array()}};
    for (const auto& [user, password] : slips) {
        sheet.push_back({user.login, user.name, password});
        data["rows"].push_back(
            {{"login", user.login}, {"name", user.name}, {"password", password}});
    }
    if (!slips.empty()) {
        data["download"] = report::data_url("text/csv", grade::sheet_as_csv(sheet));
        data["xlsx"] = report::data_url(grade::kXlsxType, grade::sheet_as_xlsx(sheet));
    }
    return page_of("slips", say("site.slips"), [=](const RequestContext& reader) {
        Json all = data;
        all.update({{"summary", reader.words(summary)}, {"notes", notes_data(reader, notes)}});
        return all;
    });
}

Json user_data(const RequestContext& context, const term::User& user) {
    return {{"id", user.id},
            {"login", user.login},
            {"name", user.name},
            {"inactive", !user.is_active},
            {"role", context.words(role_in_words(user.role))},
            {"sections", fmt::to_string(fmt::join(user.sections, "; "))}};
}

HttpResponse roster_page(const RequestContext& context, const Text& error) {
    Json rows = Json::array();
    for (const term::User& user : context.site.store.users()) {
        rows.emplace_back(user_data(context, user))
            .update({{"resettable", user.id != context.user->id && user.is_active},
                     {"is_student", user.role == term::Role::kStudent}});
    }
    Json answers = Json::array();
    for (const auto& [name, field] : context.request.form) {
        if (name.starts_with(kCellFieldPrefix)) {
            answers.push_back({{"field", name}, {"lines", textarea_html(field.value)}});
        }
    }
    return context.page("roster", say("site.roster"),
                        {{"rows", rows},
                         {"answers", answers},
                         {"encodings", encodings_data(context)},
                         {"kept_file", keep_file(context)},
                         {"pasted", textarea_html(context.field("pasted"))},
                         {"error", context.words(error)}});
}

Digest state_of_accounts(Store& store) {
    Hasher hasher;
    for (const term::User& user : store.users()) {
        hasher.add(user.login)
            .add(user.name)
            .add(user.password_hash)
            .add(std::vector(user.sections.begin(), user.sections.end()));
    }
    return hasher.finish();
}

RenderPage preview_page(const RequestContext& context, const Enrolment& plan) {
    Json data{{"pasted", textarea_html(context.field("pasted"))},
              {"encoding", context.encoding()},
              {"kept_file", keep_file(context)},
              {"has_cells", !plan.cells.empty()}};
    for (const auto& [cell, sections] : plan.cells) {
        data["cells"].push_back({{"cell", cell},
                                 {"field", field_of_cell(cell)},
                                 {"lines", textarea_html(term::format_sections(sections))}});
    }
    return page_of("preview", say("site.roster.preview"), [=](const RequestContext& reader) {
        Json all = data;
        all["summary"] = reader.words(say("site.roster.would", plan.newcomers.size(),
                                          plan.changed.size(), plan.known - plan.changed.size()));
        all["notes"] = notes_data(reader, plan.notes);
        for (const std::vector<term::User>* users : {&plan.newcomers, &plan.changed}) {
            for (const term::User& user : *users) {
                all["rows"].emplace_back(user_data(reader, user))["is_new"] = user.id == 0;
            }
        }
        return all;
    });
}

// Thrown past once_only(), which would keep the page of effects as if it were the form's result.
struct AwaitsConfirmation {
    HttpResponse page;
};

RenderPage enrol(const RequestContext& context) {
    const term::Roster roster = sent_roster(context);
    if (const Enrolment plan = plan_enrolment(context, context.site.store, roster); plan.must_ask) {
        return preview_page(context, plan);
    }
    RenderPage page;
    const auto save = [&](Store& store) {
        Enrolment plan = plan_enrolment(context, store, roster);
        std::vector<Slip> slips;
        for (const term::User& newcomer : plan.newcomers) {
            plan.changed.push_back(slips.emplace_back(slip_for(newcomer)).user);
        }
        const Text summary = say("site.roster.imported", slips.size(), plan.known, plan.renamed);
        // Within the transaction, since a failure after it would lose the passwords.
        page = slips_page(slips, summary, plan.notes);
        store.save_users(plan.changed);
        remember_import(store, plan);
        std::vector<std::string> logins(plan.changed.size());
        std::ranges::transform(plan.changed, logins.begin(), &term::User::login);
        return logins.empty()
                   ? store::Deed()
                   : store::Deed{say("log.imported", summary, intake::list_of_names(logins)),
                                 plan.departures};
    };
    if (std::optional<HttpResponse> question = apply_or_ask(context, {save})) {
        throw AwaitsConfirmation{std::move(*question)};
    }
    if (!page) {
        throw UserError(say("site.roster.sent_before"));
    }
    return page;
}

std::vector<term::User> ticked_users(const RequestContext& context) {
    std::vector<term::User> users = context.site.store.users();
    std::erase_if(users, [&](const term::User& user) {
        return user.id == context.user->id || !user.is_active ||
               context.field("user-" + std::to_string(user.id)).empty();
    });
    if (users.empty()) {
        throw UserError(say("site.roster.none_chosen"));
    }
    return users;
}

RenderPage reset_ticked(const RequestContext& context) {
    std::vector<Slip> slips;
    std::map<Id, std::string> hashes;
    std::vector<std::string> logins;
    for (const term::User& user : ticked_users(context)) {
        hashes[user.id] = slips.emplace_back(slip_for(user)).user.password_hash;
        logins.push_back(user.login);
    }
    RenderPage page = slips_page(slips, say("site.roster.was_reset", slips.size()), {});
    act_and_log(context, [&](Store& store) {
        store.set_password_hashes(hashes);
        return say("log.reset", intake::list_of_names(logins));
    });
    return page;
}

HttpResponse roster_form(RequestContext& context, const std::function<RenderPage()>& act,
                         bool is_import) try {
    return once_only(context, act, [&] { return state_of_accounts(context.site.store); });
} catch (const AwaitsConfirmation& waiting) {
    return waiting.page;
} catch (const UserError& error) {
    return refused(
        roster_page(context, is_import ? say("site.roster.refused", error.text()) : error.text()),
        error);
}

}  // namespace

HttpResponse roster(RequestContext& context) {
    return roster_page(context, {});
}

HttpResponse import_roster(RequestContext& context) {
    return roster_form(
        context, [&] { return enrol(context); }, /*is_import=*/true);
}

HttpResponse preview_roster(RequestContext& context) {
    const auto preview = [&] {
        return preview_page(context,
                            plan_enrolment(context, context.site.store, sent_roster(context)));
    };
    return roster_form(context, preview, /*is_import=*/true);
}

HttpResponse confirm_reset(RequestContext& context) {
    const auto ask = [&] {
        return page_of(
            "reset", say("site.roster.reset"),
            [users = ticked_users(context)](const RequestContext& reader) {
                Json data{{"summary", reader.words(say("site.roster.sure", users.size()))}};
                for (const term::User& user : users) {
                    data["rows"].push_back(user_data(reader, user));
                }
                return data;
            });
    };
    return roster_form(context, ask, /*is_import=*/false);
}

HttpResponse reset_passwords(RequestContext& context) {
    return roster_form(
        context, [&] { return reset_ticked(context); }, /*is_import=*/false);
}

}  // namespace judge::web::handlers
