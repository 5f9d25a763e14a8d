#pragma once

#include "base/text.hpp"

namespace judge::web {

// Where a message names a flag or a command, this names the page's own control. It works on the
// finished words, as those are what a stored result holds.
std::string with_page_advice(std::string words, Locale locale);

}  // namespace judge::web
