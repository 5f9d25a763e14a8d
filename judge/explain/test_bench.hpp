#pragma once

// For tests that need real toolchains, and no problem.

#include "engine/revision.hpp"
#include "intake/intake.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge {

struct TestBench {
    explicit TestBench(std::optional<Isolation> isolation = std::nullopt,
                       const fs::path& course = {})
        : engine({.course_root = course, .isolation = isolation}, Cache(cache.path(), kGiB)) {}

    Source source(const std::string& name, std::string_view text) const {
        return source_from_bytes(name, text, engine.languages);
    }

    // The main file first.
    Source source(std::vector<SubmittedFile> files) const {
        return source_of({std::move(files)}, engine.languages);
    }

    bool has_toolchain(const Source& source) {
        try {
            engine.compiler.toolchain(*source.language);
            return true;
        } catch (const MissingToolchain&) {
            return false;
        }
    }

    TempFolder cache;
    Engine engine;
};

}  // namespace judge
