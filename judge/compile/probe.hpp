#pragma once

#include <string>
#include <vector>

#include "compile/language.hpp"

namespace judge::compile {

// Where a language's toolchain is, by the word of its probe.
struct Installation {
    std::vector<std::string> tools;  // to try in turn; empty if it is not installed
    std::vector<std::string> readable;
    std::string search_path;
    std::string version;
    Digest hash;  // of all that the probe said, and of the tools' sizes and dates
};

// The probe runs outside the sandbox, with the user's PATH: only so can it see through a shim.
Installation probe_installation(const Language& language);

}  // namespace judge::compile
