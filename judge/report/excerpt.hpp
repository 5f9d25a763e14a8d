#pragma once

#include <string>

#include "base/blob.hpp"
#include "check/judgement.hpp"
#include "report/display.hpp"

namespace judge {

// At most `height` numbered lines of a text, cut to the display's width. They lie round `mark`,
// whose word is pointed at, or at the start if there is no mark. It needs little memory, however
// big the text or long its lines.
std::string render_excerpt(const Display& display, const Blob& text, Place mark, size_t height);

}  // namespace judge
