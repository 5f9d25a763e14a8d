#pragma once

// A form that edits something which others may edit too. Its field "seen" says how that was when
// the form was made, so an older form cannot undo a newer one.

#include "web/request_context.hpp"

namespace judge::web {

struct FormValue {
    std::string field;
    Text label;
    std::string value;  // as the form sends it; "on" or empty for a checkbox
    Text shown = value;
};
using FormValues = std::vector<FormValue>;

// Throws status 409, naming what has changed since the form was made.
void refuse_if_stale(const RequestContext& context, const FormValues& now);

// A template's data: each field's value, and "seen". If the form `was_sent`, all that was typed or
// chosen in it stays, and its other fields are as they are now.
Json form_data(const RequestContext& context, const FormValues& now, bool was_sent);

// For the log, such as "Due: 2027-03-08 23:59 → 2027-03-09 23:59". Empty if they are alike.
Text differences(const FormValues& before, const FormValues& after);

FormValue checkbox(const std::string& field, const Text& label, bool is_ticked);

}  // namespace judge::web
