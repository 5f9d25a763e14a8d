#pragma once

// For tests that need real toolchains, and no problem.

#include "engine/revision.hpp"
#include "intake/intake.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::explain {

struct TestBench {
    explicit TestBench(std::optional<sandbox::Isolation> isolation = std::nullopt,
                       const fs::path& course = {})
        : engine({.course_root = course, .isolation = isolation}, Cache(cache.path(), kGiB)) {}

    Source source(const std::string& name, std::string_view text) const {
        return compile::source_from_bytes(name, text, engine.languages);
    }

    // The main file first.
    Source source(std::vector<intake::SubmittedFile> files) const {
        return intake::source_of({std::move(files)}, engine.languages);
    }

    bool has_toolchain(const Source& source) {
        try {
            engine.compiler.toolchain(*source.language);
            return true;
        } catch (const compile::MissingToolchain&) {
            return false;
        }
    }

    tests::TempFolder cache;
    Engine engine;
};

}  // namespace judge::explain
