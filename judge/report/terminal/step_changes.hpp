#pragma once

#include "explain/trace/replay.hpp"

namespace judge::report {

// What the replay's step changed, each in about `width` columns: "dist[1][2] = 3". It names the
// cell and not the whole table, and tells of two names for one object. `code` is the step's line,
// whose names come first.
std::vector<Text> changes_in_words(const explain::Replay& replay, std::string_view code,
                                   size_t width);

}  // namespace judge::report
