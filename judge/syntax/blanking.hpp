#pragma once

// Takes parts out of a source. What is left stays on its line, so messages still fit.

#include "syntax/outline.hpp"

namespace judge::syntax {

// Code like C's, with its comments and the insides of its literals made blank.
std::string code_only(std::string_view text);

// A main() in C or C++. It would clash with that of a driver which includes the file.
std::string without_main(std::string_view text);

// Java's top-level classes of these names.
std::string without_classes(std::string_view text, const Outline::Names& classes);

}  // namespace judge::syntax
