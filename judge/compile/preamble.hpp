#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge::compile {

// Standard headers, by the names between the angle brackets.
using Preamble = std::vector<std::string>;

constexpr std::string_view kEveryHeader = "bits/stdc++.h";
// That less a few slow parts, for a source that names nothing from them.
constexpr std::string_view kLeanHeader = "bits/stdc++.h:lean";

// Whether including it a second time changes nothing.
bool is_standard_header(std::string_view name);

// The standard headers that a source includes, in order, before anything but comments. Reading
// exactly these ahead of the source cannot change what it means.
Preamble preamble_of(std::string_view source);

// As a header file.
std::string text_of_preamble(const Preamble& preamble);

}  // namespace judge::compile
