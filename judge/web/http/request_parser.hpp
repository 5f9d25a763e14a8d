#pragma once

#include "web/http/http.hpp"

struct MHD_Connection;

namespace judge::web {

// A body that claims to be a form and is none leaves the form empty.
HttpRequest read_request(MHD_Connection* connection, const std::string& method, std::string path,
                         std::string body);

}  // namespace judge::web
