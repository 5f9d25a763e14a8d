#pragma once

// Which language a text is written in, whatever its file is called.

#include <string_view>

namespace judge::syntax {

// The usual extension of the language that it plainly is in. Empty if that may be `own`.
std::string_view other_language(std::string_view text, std::string_view own);

bool looks_like_python2(std::string_view text);

}  // namespace judge::syntax
