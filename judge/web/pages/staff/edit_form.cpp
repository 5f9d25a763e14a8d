#include "web/pages/staff/edit_form.hpp"

#include "base/strings.hpp"

namespace judge::web {
namespace {

std::string stamp_of(const std::string& field, const std::string& value) {
    return key_of(field, replace_all(value, "\r\n", "\n")).substr(0, 12);
}

bool was_seen(const RequestContext& context, const std::string& field, const std::string& value) {
    return contains(context.field("seen"), stamp_of(field, value));
}

Text shown_or_dash(const FormValue& one) {
    return one.shown.empty() ? "–" : one.shown;
}

}  // namespace

void refuse_if_stale(const RequestContext& context, const FormValues& now) {
    Text changed;
    for (const FormValue& one : now) {
        if (!context.field("seen").empty() && !was_seen(context, one.field, one.value)) {
            changed = changed + "\n" + say("change.value", one.label, shown_or_dash(one));
        }
    }
    if (!changed.empty()) {
        throw HttpError(409, say("change.stale") + changed);
    }
}

Json form_data(const RequestContext& context, const FormValues& now, bool was_sent) {
    Json data;
    std::string seen;
    for (const FormValue& one : now) {
        const std::string typed = context.field(one.field);
        data[one.field] = was_sent && !was_seen(context, one.field, typed) ? typed : one.value;
        seen += stamp_of(one.field, one.value) + " ";
    }
    data["seen"] = seen;
    return data;
}

Text differences(const FormValues& before, const FormValues& after) {
    Text words;
    for (const FormValue& one : after) {
        const auto old = std::ranges::find(before, one.field, &FormValue::field);
        if (old != before.end() && old->value != one.value) {
            words = words + "\n" +
                    say("change.value", one.label,
                        old->shown.empty() ? one.shown : old->shown + " → " + shown_or_dash(one));
        }
    }
    return words;
}

FormValue checkbox(const std::string& field, const Text& label, bool is_ticked) {
    return {field, label, is_ticked ? "on" : "", say(is_ticked ? "change.yes" : "change.no")};
}

}  // namespace judge::web
