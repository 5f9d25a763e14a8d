#pragma once

#include "base/units.hpp"
#include "compile/language.hpp"
#include "compile/preamble.hpp"

namespace judge::compile {

// A unit-test framework: a row of frameworks.json, which is laid over a language's row.
struct Framework {
    std::string id;
    std::string name;
    std::string extension;  // of the languages that it is for
    std::string packages;   // Debian's

    // In place of the language's, where they are given. "{probe}" stands for the language's.
    std::string probe;
    Command compile;
    Command run;
    Command compiler;  // in place of {tool} in the language's `compile`

    // Beside the language's.
    std::vector<std::string> support;
    Command prepare;
    Preamble preamble;
    Command flags;  // of `compile` and `precompile`
    Command link;   // of `compile` alone

    std::vector<std::string> replaces;  // files of a driver that are copies of the framework
    bool shares_process = false;        // its tests run one after another, as they do by hand
    Duration start{};                   // CPU time that it may take before a test begins
    Digest row_hash;
};

const std::vector<Framework>& frameworks();
// By its id. Null if there is none.
const Framework* framework_named(std::string_view id);

// The language and its variants, built to run the framework's tests.
Language with_framework(Language language, const Framework& framework);

}  // namespace judge::compile
