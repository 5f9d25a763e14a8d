#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "base/text.hpp"

namespace judge::check {

// A place in a text. Lines count from 1, and 0 means none; the column is a byte offset in the line.
struct Place {
    size_t line = 0;
    size_t column = 0;
};

// A checker's own mark for an output that it accepts.
struct Score {
    double value = 0;
    bool is_multiplier = false;  // a share of the test's points, from 0 to 1, rather than points

    bool operator==(const Score&) const = default;
};

// What a comparison or a checker makes of an output.
struct Judgement {
    bool accepted = false;
    Text message;
    Place in_output;
    Place in_answer;
    std::optional<Score> score;  // score.txt or score_multiplier.txt
    std::string staff_message;   // judgemessage.txt, which may give the answer away
};

}  // namespace judge::check
