#pragma once

#include "base/blob.hpp"
#include "check/judgement.hpp"

namespace judge::engine {

// The part of a text that an excerpt round `mark` shows, and how many lines lie round it.
struct Clipping {
    size_t lines_before = 0;
    std::string kept;
    size_t lines_after = 0;
    check::Place mark;
    bool is_cut = false;

    // What was cut comes back as empty lines, up to a million after the part that was kept.
    Blob restored() const;
};

// A text of at most `whole_up_to` bytes is kept whole.
Clipping clip(const Blob& text, check::Place mark, Bytes whole_up_to);

// Of a restored text that had no mark. False only if it is certainly whole.
bool may_be_clipped(const Blob& restored);

}  // namespace judge::engine
