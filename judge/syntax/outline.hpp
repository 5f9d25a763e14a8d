#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "compile/language.hpp"

namespace judge::syntax {

// The ways in which the files of a program refer to each other.
enum class Family { kC, kPython, kJava, kOther };

Family family_of(const Language& language);

// What a file's words say of its part in a program. It takes any bytes, and compiles nothing.
struct Outline {
    using Names = std::set<std::string, std::less<>>;

    struct Include {
        std::string path;  // as it is written
        bool is_quoted = true;
    };

    struct MainClass {
        std::string name;
        bool is_public = false;
    };

    bool starts = false;  // a program could start here
    bool reads_input = false;
    bool uses_test_framework = false;
    Names provides;     // functions, classes or modules
    Names mentions;     // the same, as far as another file may provide them
    Names definitions;  // what no two files of a program may share: signatures, or classes
    Names strings;      // each may be a file's name, and has lost its folders
    std::vector<Include> includes;
    std::vector<MainClass> main_classes;
};

Outline outline_of(const fs::path& path, std::string_view text, Family family);

// What follows the last slash or backslash.
std::string_view last_name_in(std::string_view path);

}  // namespace judge::syntax
