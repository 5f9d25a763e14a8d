#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge::explain {

// One error of GCC, its linker, javac or Python.
struct CompileError {
    size_t line = 0;  // in the student's file; 0 if it is elsewhere
    std::string message;
    std::string notes;  // all that follows, up to the next error
};

// The first few, with straight quotation marks.
std::vector<CompileError> read_errors(std::string_view diagnostics, std::string_view file_name);

}  // namespace judge::explain
