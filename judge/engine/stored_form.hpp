#pragma once

#include "base/json.hpp"
#include "engine/result.hpp"

// The one form in which a Result, its parts, an Explanation and a run are kept in the cache and the
// database, and sent to `judge submit --server`. It holds every locale.

namespace judge::engine {

// Of a longer input, answer or output, only what a page shows is kept.
constexpr Bytes kLongestWholeText = 64 * kKiB;

template <typename Value>
Json stored_form(const Value& value, Bytes longest_whole = kLongestWholeText);

// Throws a JudgeError for data of another version or shape.
template <typename Value>
Value from_stored_form(const Json& data);

}  // namespace judge::engine
