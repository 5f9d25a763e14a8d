#pragma once

#include <string>
#include <string_view>

namespace judge {

std::string_view judge_version();

// A hash of this program's code. Cached verdicts depend on it, since a changed judge may
// judge differently under the same version number.
const std::string& judge_build_id();

}  // namespace judge
