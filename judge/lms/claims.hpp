#pragma once

// Reading what a platform sends, in which anything may be missing or of another type.

#include "base/json.hpp"

namespace judge::lms {

using JsonPath = std::initializer_list<std::string>;

// Null if it is not there.
const Json& value_at(const Json& json, JsonPath path);
// Of a string or a whole number. Empty for anything else, and for what a database cannot hold.
std::string text_at(const Json& json, JsonPath path);
// The strings of an array, or the one string.
std::vector<std::string> texts_at(const Json& json, JsonPath path);

// "https://purl.imsglobal.org/spec/" + name
std::string spec(std::string_view name);
// The same under "lti/claim/".
std::string claim(std::string_view name);

}  // namespace judge::lms
