#pragma once

#include <string>

#include "store/store.hpp"

namespace judge {

// "2026-03-01T15:59:00Z"
std::string iso_time(Timestamp time);
// "2026-03-01 15:59 UTC"
std::string readable_time(Timestamp time);

// The end of the minute "2026-03-01T23:59" in a zone such as "Asia/Shanghai". A UserError if either
// is wrong, or if a change of the clocks skips or repeats that minute.
Timestamp parse_deadline(const std::string& minute, const std::string& zone);

}  // namespace judge
