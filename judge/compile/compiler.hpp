#pragma once

#include <optional>
#include <string>

#include "base/parallel.hpp"
#include "compile/precompiler.hpp"
#include "compile/program.hpp"

namespace judge::compile {

struct Build {
    std::optional<Program> program;  // absent if the source is at fault
    std::string diagnostics;         // the compiler's words, under the author's file name
    Text limit;                      // the limit that the compiler passed, if it did
    bool globals_too_big = false;    // for the linker
};

// Builds sources in the sandbox, and remembers the builds. Any number of threads may use it.
class Compiler {
public:
    Compiler(Sandbox& sandbox, const Cache& cache)
        : sandbox_(sandbox), cache_(cache), precompiler_(sandbox, cache) {}

    // Both throw MissingToolchain, or a JudgeError for one that does not work.
    const Toolchain& toolchain(const Language& language);
    Build build(const Source& source);

    Precompiler& precompiler() { return precompiler_; }

private:
    Build build_with_spare_units(const Source& source);
    sandbox::Facts run_compiler(const Toolchain& toolchain, const Source& source);
    Build build_once(const Toolchain& toolchain, const Source& source, const Digest& key);

    Sandbox& sandbox_;
    const Cache& cache_;
    Precompiler precompiler_;
    Memo<std::string, Toolchain> toolchains_;
    Memo<std::string, bool> proven_;
    Memo<std::string, bool> own_preambles_;
};

}  // namespace judge::compile
