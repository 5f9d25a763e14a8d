#pragma once

// Turns the command templates of a language into runs in the sandbox.

#include <map>

#include "compile/source.hpp"
#include "compile/toolchain.hpp"

namespace judge::compile {

constexpr sandbox::Limits kCompileLimits{.cpu = 30s,
                                         .wall = 60s,
                                         .memory = 2 * kGiB,
                                         .output = 128 * kMiB,
                                         .scratch = 256 * kMiB,
                                         .error_output = 16 * kMiB};

using Placeholders = std::map<std::string, Command>;

// A word that is one placeholder becomes all of its words. Inside a word, it becomes its first.
Command expand(const Command& pattern, const Placeholders& values);

// The toolchain's part of any run.
sandbox::Request toolchain_request(const Toolchain& toolchain, const Command& pattern,
                                   Placeholders values);

// Facts::files then holds what was written to out/.
sandbox::Request build_request(const Toolchain& toolchain, const Command& pattern,
                               const Source& source, const Command& preamble_flags = {});

}  // namespace judge::compile
