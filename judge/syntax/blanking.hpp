#pragma once

// Takes parts out of a source. What is left stays on its line, so messages still fit.

#include "syntax/outline.hpp"

namespace judge::syntax {

// Code like C's, with its comments and the insides of its literals made blank.
std::string code_only(std::string_view text);

// A main() that would clash with a driver's.
std::string without_main(std::string_view text, Family family);

// Java's top-level classes of these names.
std::string without_classes(std::string_view text, const Outline::Names& classes);

}  // namespace judge::syntax
