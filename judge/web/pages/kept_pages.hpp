#pragma once

// Answers to forms that show what cannot be shown again, such as new passwords. They are kept for a
// short while, sealed with the session's secret, so the database alone gives none away.

#include "web/request_context.hpp"

namespace judge::web {

using RenderPage = std::function<HttpResponse(const RequestContext&)>;

// Does `act`, unless this session has just sent the same form, and answers with the page that came
// of it. A form of the site's own is redirected there. A script's request gets the page at once,
// and counts as a repeat only while `state` is as it left it.
HttpResponse once_only(RequestContext& context, const std::function<RenderPage()>& act,
                       const std::function<Digest()>& state = {});

// For a page that needs only its data, which `data` makes in the visit's language.
RenderPage page_of(const std::string& name, const Text& title,
                   std::function<Json(const RequestContext&)> data);

namespace handlers {
HttpResponse kept_page(RequestContext& context);
}

}  // namespace judge::web
