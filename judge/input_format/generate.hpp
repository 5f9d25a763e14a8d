#pragma once

#include "input_format/format.hpp"

namespace judge::input_format {

// A random input that keeps the format, with counts of about `size`. The same for the same seed on
// any machine. Empty if a few tries give none.
std::optional<std::string> generate(const Format& format, size_t size, std::uint64_t seed);

}  // namespace judge::input_format
