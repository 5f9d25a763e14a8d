#pragma once

// How a staff form goes through the gate of store/change.hpp: effects first, then confirmation.

#include "store/change.hpp"
#include "web/request_context.hpp"

namespace judge::web {

// Applies the change if it has no effects, or if the form confirms just those that it has. Else it
// returns the page that shows them, and that sends the same form to the same route again, files and
// all. A form that is sent twice is applied once. "Go back" on that page is a UserError, so that
// the handler shows its form as it does after any refusal.
// `is_plain` may say, once the change was tried, that its effects are just what its form shows.
std::optional<HttpResponse> apply_or_ask(const RequestContext& context, const store::Change& change,
                                         const std::function<bool()>& is_plain = {});

// The data of the template "effects", for a page that shows them itself. Its form sends back
// `fingerprint` in the field "confirm".
Json preview_data(const RequestContext& context, const store::Change& change);
// The data of the template "moves"; null if there are none.
Json moves_data(const RequestContext& context, const std::vector<term::MarkMove>& moves);

// For what has no effects to confirm, such as a comment: `act` and its log entry are one
// transaction. It returns the entry's words, which are empty if there was nothing to do.
void act_and_log(const RequestContext& context, const std::function<Text(Store&)>& act);

// The request as it first came, if this is the answer to a page of effects.
std::optional<HttpRequest> with_kept_form(const RequestContext& context);

}  // namespace judge::web
