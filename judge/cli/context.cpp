#include "cli/context.hpp"

#include <cstdlib>

#include "base/error.hpp"
#include "compile/folder.hpp"
#include "problem/package.hpp"

namespace judge {
namespace {

std::optional<Course> locate_course(const std::optional<fs::path>& root) {
    if (root) {
        return Course(*root);
    }
    std::error_code gone;  // the current folder may have been removed
    const fs::path here = fs::current_path(gone);
    if (std::optional<Course> nearest = gone ? std::nullopt : Course::around(here)) {
        return nearest;
    }
    const char* fallback = std::getenv("JUDGE_ROOT");
    return fallback != nullptr && *fallback != '\0' ? std::optional(Course(fallback))
                                                    : std::nullopt;
}

}  // namespace

const Course* Context::find_course() {
    if (!course_) {
        course_ = locate_course(options_.root);
    }
    return course_ ? &*course_ : nullptr;
}

const Course& Context::course() {
    const Course* found = find_course();
    if (found == nullptr) {
        throw UserError(say("usage.no_course"));
    }
    return *found;
}

fs::path Context::course_root() {
    return find_course() != nullptr ? course().root() : fs::path();
}

Problem Context::load_problem(std::string_view id) {
    Problem problem =
        is_package(id) && find_course() == nullptr ? load_package(id) : course().load(id);
    if (problem.package && !engine_) {
        keep_secret(problem.package->location);
    }
    return problem;
}

void Context::reuse_results(bool reuse) {
    engine_options().reuse_results = reuse;
}

void Context::keep_secret(const fs::path& path) {
    engine_options().secret.push_back(path);
}

EngineOptions& Context::engine_options() {
    if (engine_) {
        throw std::logic_error("the engine's options were changed after it was made");
    }
    return engine_options_;
}

Engine& Context::engine() {
    if (!engine_) {
        if (const Course* found = find_course()) {
            engine_options_.course_root = found->root();
        }
        engine_options_.isolation = options_.isolation;
        engine_options_.jobs = options_.jobs;
        engine_ = std::make_unique<Engine>(engine_options_);
    }
    return *engine_;
}

void Context::keep_folder_secret(const fs::path& file) {
    std::error_code missing;  // whatever reads the file words that
    if (const fs::path real = fs::canonical(file, missing); !missing) {
        keep_secret(fs::is_directory(real) ? real : real.parent_path());
    }
}

Source Context::load_submission(const fs::path& file) {
    keep_folder_secret(file);
    return read_program(file, engine().languages, {});
}

}  // namespace judge
