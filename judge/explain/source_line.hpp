#pragma once

#include <compare>
#include <cstddef>

namespace judge::explain {

// A line of one of the student's files.
struct SourceLine {
    size_t file = 0;
    size_t line = 0;

    auto operator<=>(const SourceLine&) const =
        default;  // NOLINT(modernize-use-nullptr): its own "< 0"
};

}  // namespace judge::explain
