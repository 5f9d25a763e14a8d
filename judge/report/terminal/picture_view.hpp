#pragma once

#include <string>

#include "explain/explanation.hpp"
#include "report/display.hpp"

namespace judge::report {

// The picture's text, made printable. A few colours pass if the display has colour, and are dropped
// if not; any other escape is shown as text.
std::string render_picture(const Display& display, const explain::Picture& picture,
                           size_t indent = 0);

}  // namespace judge::report
