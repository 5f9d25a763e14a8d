#pragma once

#include "input_format/reading.hpp"

namespace judge::input_format {

// A relation that has to give way by more than this is dropped.
constexpr Number kLargestOffset = 2;

// Loosens the rules as little as will admit the input. It fails only on the input's shape.
std::optional<Misfit> widen(Format& format, std::string_view input);

// The first place at which the input breaks the shape or a rule.
std::optional<Misfit> misfit_of(const Format& format, std::string_view input);

}  // namespace judge::input_format
