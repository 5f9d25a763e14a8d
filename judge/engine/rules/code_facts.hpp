#pragma once

#include <optional>
#include <string>
#include <vector>

namespace judge::engine {

// A line of one of the student's files.
struct CodePlace {
    size_t file = 0;  // an index into Inspection::own_files()
    size_t line = 0;
};

// What a toolchain knows of a program, in the same terms for every language. The parts of a name
// are joined by dots.
struct CodeFacts {
    struct Use {
        std::string name;  // "std.sort", "<math.h>", or for a Java package "java.util.*"
        CodePlace place;
    };
    struct Function {
        std::string name;
        std::optional<CodePlace> place;  // absent unless it is the student's
        std::optional<CodePlace> loop;   // its first
        std::vector<size_t> calls;
        // Where only a run could tell. These may satisfy a rule, but never break one.
        std::vector<size_t> possible_calls;
    };

    std::vector<Use> uses;  // of libraries, by the student's own code
    std::vector<Function> functions;
};

// As a use is named: "std::sort" is "std.sort", and "<cmath>" is "<math.h>".
std::string plain_name(const std::string& name);

}  // namespace judge::engine
