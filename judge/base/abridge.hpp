#pragma once

#include <string>
#include <string_view>

#include "base/text.hpp"

namespace judge {

// For what a message quotes. Of a line past 4 KiB, or a text past 64 KiB, only the two ends stay.
std::string abridged(std::string_view quoted);
Text abridged_text(const Text& text);

}  // namespace judge
