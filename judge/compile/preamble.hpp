#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge {

// Standard headers, by the names between the angle brackets.
using Preamble = std::vector<std::string>;

// Whether including it a second time changes nothing.
bool is_standard_header(std::string_view name);

// The standard headers that a source includes, in order, before anything but comments. Reading
// exactly these ahead of the source cannot change what it means.
Preamble preamble_of(std::string_view source);

}  // namespace judge
