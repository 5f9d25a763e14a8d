#pragma once

// The lines of a driver that each unit test takes up.

#include "compile/source.hpp"
#include "problem/problem.hpp"

namespace judge::engine {

// Without a leading "./", as a framework's list has it.
std::string plain_path(std::string_view path);

// The problem's file of that path. Null if there is none.
const compile::SourceFile* provided_file(const Source& source, std::string_view path);
compile::SourceFile* provided_file(Source& source, std::string_view path);

// The C++ frameworks say only where a test starts. An end that is in doubt stays 0.
void find_last_lines(std::vector<problem::UnitTest>& tests, const Source& source);

// The first line of a C++ file that looks like a test, and is none of these. 0 if there is none.
size_t line_of_unlisted_test(const compile::SourceFile& file,
                             const std::vector<problem::UnitTest>& tests);

bool share_a_line(const problem::UnitTest& one, const problem::UnitTest& other);

std::string lines_between(std::string_view text, size_t line, size_t last_line);
// What is left stays on its line. Directives may have to stay, as they can pair with others.
std::string without_lines(std::string_view text, size_t first_line, size_t last_line,
                          bool keeps_directives);

}  // namespace judge::engine
