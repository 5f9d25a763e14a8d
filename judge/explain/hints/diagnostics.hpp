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

// A source in the manner of C, with its comments and the insides of its literals made blank.
std::string code_only(std::string_view source);

// The identifiers in code that `next` follows; all of them if it is empty.
std::vector<std::string> names_before(std::string_view code, std::string_view next);

}  // namespace judge::explain
