#pragma once

#include "compile/source.hpp"

namespace judge::compile {

// Whether the file is a POSIX `build` or `run` script, going by its path in a program's folder.
bool is_script(const std::string& path);

// A program that its own scripts build and start, with `cc`, `c++` and `python3` at hand.
Source scripted_source(const std::string& name, std::vector<SourceFile> files);

}  // namespace judge::compile
