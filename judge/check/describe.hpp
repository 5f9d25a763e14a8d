#pragma once

#include "check/compare.hpp"

namespace judge::check {

// Puts a difference into words, and names a character that the eye would miss.
Judgement describe_difference(const Blob& output, const Blob& answer, Difference difference,
                              const CompareOptions& options);

}  // namespace judge::check
