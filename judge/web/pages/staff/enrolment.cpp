#include "web/pages/staff/enrolment.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/strings.hpp"
#include "web/pages/kept_upload.hpp"

namespace judge::web {
namespace {

constexpr size_t kMostAmbiguousCells = 500;
constexpr const char* kImportsKey = "roster/imports";

struct EarlierImports {
    std::map<std::string, term::Sections> cells;
    std::map<Id, term::Sections> imported;
};

EarlierImports earlier_imports(Store& store) {
    const std::optional<std::string> packed = store.get(kImportsKey);
    EarlierImports earlier;
    if (packed) {
        const Json kept = unpack_json(*packed);
        kept.at("cells").get_to(earlier.cells);
        kept.at("imported").get_to(earlier.imported);
    }
    return earlier;
}

// As the form says, or as an earlier import was told. Else it is only an offer.
void read_ambiguous_cells(const RequestContext& context, const term::Roster& roster,
                          const EarlierImports& earlier, Enrolment& plan) {
    term::Sections all_cells;
    for (const term::RosterRow& person : roster.people) {
        all_cells.insert(person.sections.begin(), person.sections.end());
        if (!person.ambiguous_cell.empty()) {
            all_cells.insert(person.ambiguous_cell);
            plan.cells[person.ambiguous_cell] = {};
        }
    }
    if (plan.cells.size() > kMostAmbiguousCells) {
        throw UserError(say("site.roster.many_cells", kMostAmbiguousCells));
    }
    for (auto& [cell, sections] : plan.cells) {
        sections = context.field("cut").empty()
                       ? term::parse_sections(context.field(field_of_cell(cell)))
                       : term::pieces_of(cell);
        if (sections.empty()) {
            const bool is_known = earlier.cells.contains(cell);
            sections = is_known ? earlier.cells.at(cell) : term::likely_sections(cell, all_cells);
            plan.must_ask |= !is_known;
        }
    }
}

// An import of which there is no record, or another answer, may have cut the cell into sections
// that do not exist.
term::Membership membership_of(const term::User& user, const term::RosterRow& row,
                               const EarlierImports& earlier) {
    term::Membership membership{user.sections};
    term::Sections miscut = term::pieces_of(row.ambiguous_cell);
    if (earlier.imported.contains(user.id)) {
        membership.imported = earlier.imported.at(user.id);
        const auto answer = earlier.cells.find(row.ambiguous_cell);
        miscut = answer == earlier.cells.end() ? term::Sections() : answer->second;
    }
    std::erase_if(membership.all, [&](const std::string& section) {
        return miscut.contains(section) && !row.sections.contains(section);
    });
    return membership;
}

void plan_update(const term::User& before, const term::RosterRow& row,
                 const term::Membership& membership, Enrolment& plan) {
    if (row.role && *row.role != before.role) {
        throw UserError(say("site.roster.other_role", row.login));
    }
    term::User user = before;
    user.name = row.name.empty() ? user.name : row.name;
    user.sections = membership.all;
    ++plan.known;
    plan.renamed += user.name != before.name ? 1 : 0;
    if (user.name != before.name || user.sections != before.sections) {
        plan.changed.push_back(user);
    }
    if (!user.is_active) {
        plan.notes.push_back(say("site.roster.stays_inactive", row.login));
    }
}

}  // namespace

term::Roster sent_roster(const RequestContext& context) {
    term::Roster roster;
    const FormField file = sent_file(context);
    if (!file.file_name.empty()) {
        roster.read(file.value, file.file_name, context.encoding());
    }
    if (file.file_name.empty() || !context.trimmed_field("pasted").empty()) {
        roster.read(context.field("pasted"), context.words(say("site.roster.pasted")));
    }
    return roster;
}

Enrolment plan_enrolment(const RequestContext& context, Store& store, term::Roster roster) {
    const EarlierImports earlier = earlier_imports(store);
    Enrolment plan{roster.notes};
    read_ambiguous_cells(context, roster, earlier, plan);
    term::Sections in_roster;
    for (term::RosterRow& row : roster.people) {
        if (!row.ambiguous_cell.empty()) {
            row.sections = plan.cells.at(row.ambiguous_cell);
        }
        in_roster.insert(row.sections.begin(), row.sections.end());
    }
    std::map<std::string, term::User> accounts;
    for (const term::User& user : store.users()) {
        accounts[to_lower(user.login)] = user;
    }
    // Of the sections that the roster does not list for them.
    std::map<std::string, std::vector<std::string>> staying;
    std::map<std::string, std::vector<std::string>> leaving;
    for (const term::RosterRow& row : roster.people) {
        const std::string login = to_lower(row.login);
        if (!accounts.contains(login)) {
            plan.newcomers.push_back({.login = row.login,
                                      .name = row.name.empty() ? row.login : row.name,
                                      .role = row.role.value_or(term::Role::kStudent),
                                      .sections = row.sections});
            plan.imported[login] = row.sections;
            continue;
        }
        const term::User& user = accounts.at(login);
        const term::Membership membership =
            term::after_import(membership_of(user, row, earlier), row.sections, in_roster);
        plan_update(user, row, membership, plan);
        if (row.sections.empty()) {
            continue;
        }
        plan.imported[login] = membership.imported.value_or(term::Sections());
        for (const std::string& section : user.sections) {
            if (!row.sections.contains(section)) {
                (membership.all.contains(section) ? staying : leaving)[section].push_back(
                    user.login);
            }
        }
    }
    for (const auto& [section, logins] : staying) {
        plan.notes.push_back(
            say("site.roster.stays", section, fmt::to_string(fmt::join(logins, ", "))));
    }
    for (const auto& [section, logins] : leaving) {
        plan.notes.push_back(plan.departures.emplace_back(
            say("site.roster.leaves", section, fmt::to_string(fmt::join(logins, ", ")))));
    }
    return plan;
}

std::string field_of_cell(const std::string& cell) {
    return kCellFieldPrefix + hash_of(cell);
}

void remember_import(Store& store, const Enrolment& plan) {
    EarlierImports imports = earlier_imports(store);
    for (const auto& [cell, sections] : plan.cells) {
        imports.cells[cell] = sections;
    }
    for (const term::User& user : store.users()) {
        if (const auto found = plan.imported.find(to_lower(user.login));
            found != plan.imported.end()) {
            imports.imported[user.id] = found->second;
        }
    }
    store.put(kImportsKey, pack_json({{"cells", imports.cells}, {"imported", imports.imported}}));
}

}  // namespace judge::web
