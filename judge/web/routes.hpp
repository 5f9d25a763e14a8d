#pragma once

#include <span>

#include "web/request_context.hpp"

namespace judge::web {

enum class Access { kAnyone, kSignedIn, kStaff, kInstructor };

enum class Form {
    kOwn,
    kWithUploads,  // up to kMaxUpload, so the handler must read files by their content()
    kFromLms,      // it has no CSRF token, and proves itself by its state and its signature
};

// kStaff admits assistants, whom a handler shows only their own sections.
// Routes under /api/, and /metrics, go by a bearer token. The others go by the session cookie, and
// their POSTs need the CSRF token. A handler is called only once all that holds.
struct Route {
    std::string_view method;
    std::string_view pattern;  // a * stands for one part of the path
    Access access;
    HttpResponse (*handler)(RequestContext&);
    Lane lane = Lane::kQuick;
    Form form = Form::kOwn;
};

std::span<const Route> all_routes();

struct RouteMatch {
    const Route* route = nullptr;  // null if there is none
    std::vector<std::string> parts;
};
RouteMatch find_route(const HttpRequest& request);

}  // namespace judge::web
