#pragma once

#include <cstddef>

#include "base/text.hpp"

namespace judge {

// A place in a text. Lines count from 1, and 0 means none; the column is a byte offset in the line.
struct Place {
    size_t line = 0;
    size_t column = 0;
};

// What a comparison or a checker makes of an output.
struct Judgement {
    bool accepted = false;
    Text message;
    Place in_output;
    Place in_answer;
};

}  // namespace judge
