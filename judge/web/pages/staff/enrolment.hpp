#pragma once

// What importing the roster of a form would do.

#include "term/roster.hpp"
#include "web/request_context.hpp"

namespace judge::web {

struct Enrolment {
    std::vector<Text> notes;
    std::vector<Text> departures;  // from each section
    std::vector<term::User> newcomers;
    std::vector<term::User> changed;
    size_t known = 0;
    size_t renamed = 0;
    std::map<std::string, term::Sections> cells;     // how each ambiguous one is read
    bool must_ask = false;                           // some of those readings are only offers
    std::map<std::string, term::Sections> imported;  // that rosters gave, by login in lower case
};

// From the form's file and its pasted rows. Both throw a UserError.
term::Roster sent_roster(const RequestContext& context);
// With the form's answers, and the accounts of `store`.
Enrolment plan_enrolment(const RequestContext& context, Store& store, term::Roster roster);

// The form's field that says which sections an ambiguous cell names.
constexpr const char* kCellFieldPrefix = "sections-";
std::string field_of_cell(const std::string& cell);

// Once its people are saved, so that the next import neither asks again nor drops a section that
// was added by hand.
void remember_import(Store& store, const Enrolment& plan);

}  // namespace judge::web
