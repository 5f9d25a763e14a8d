#pragma once

#include <string>
#include <vector>

#include "base/cache.hpp"
#include "base/error.hpp"
#include "compile/language.hpp"
#include "sandbox/sandbox.hpp"

namespace judge::compile {

// Its message says what to install.
class MissingToolchain : public JudgeError {
public:
    using JudgeError::JudgeError;
};

// A language's compiler or interpreter on this machine, known to work in the sandbox.
struct Toolchain {
    const Language* language = nullptr;
    std::string tool;  // its path
    std::string version;
    std::vector<std::string> readable;
    std::string search_path;
    Command optional_flags;          // those that work here
    std::vector<NamedBlob> support;  // named as builds see them
    Blob archive;                    // empty if it has none
    sandbox::ForkServerStart fork_server;
    Digest identity;  // of all that shapes a build, but the source

    // The compiler's command line, for the record.
    std::string flags() const;
};

// Finds the toolchain and, the first time, proves it on the language's `hello` program.
Toolchain find_toolchain(const Language& language, Sandbox& sandbox, const Cache& cache);

// Throws a JudgeError unless the `hello` program builds and runs.
void prove_toolchain(const Toolchain& toolchain, Sandbox& sandbox);

}  // namespace judge::compile
