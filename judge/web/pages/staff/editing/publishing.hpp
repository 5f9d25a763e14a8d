#pragma once

#include "web/pages/staff/editing/editor.hpp"

namespace judge::web {

// The problems that use its tests, but for those whose reload would take up another edit too. Ask
// before the tests change, and reload them afterwards. Instructors are told of any that refuses.
std::vector<std::string> followers_of(const RequestContext& context, const std::string& id);
void reload_followers(const RequestContext& context, const std::vector<std::string>& followers);

// The edited files become the course's and serve, all together and through the gate. Returns the
// page of effects if they have yet to be confirmed. A refusal is a UserError.
std::optional<HttpResponse> publish_or_ask(const RequestContext& context, Editor& editor,
                                           bool as_draft);

}  // namespace judge::web
