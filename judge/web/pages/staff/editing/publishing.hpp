#pragma once

#include "web/pages/staff/editing/editor.hpp"

namespace judge::web {

// The edited files become the course's and serve, all together and through the gate. Returns the
// page of effects if they have yet to be confirmed. A refusal is a UserError.
std::optional<HttpResponse> publish_or_ask(const RequestContext& context, Editor& editor,
                                           bool as_draft);

}  // namespace judge::web
