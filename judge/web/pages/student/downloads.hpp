#pragma once

// The files that a student needs to build a program and run the samples on their own computer.

#include "web/request_context.hpp"

namespace judge::web {

// What a problem's page says of them. Null if there are none.
Json downloads_data(Revision& revision);

}  // namespace judge::web
