#pragma once

#include <span>

#include "input_format/format.hpp"

namespace judge::input_format {

// The simplest shape that all the inputs have, which come smallest first. Its fields have no names
// and no rules yet, and all that are not counts, tags or whole lines are words.
std::optional<Format> find_structure(std::span<const std::string_view> inputs);

}  // namespace judge::input_format
