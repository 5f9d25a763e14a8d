#include "cli/context.hpp"

#include "base/encoding.hpp"
#include "base/environment.hpp"
#include "base/error.hpp"
#include "engine/lab/listing.hpp"
#include "engine/time_limit.hpp"
#include "problem/kattis/package.hpp"

namespace judge::cli {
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
    const std::string fallback = environment_variable("JUDGE_ROOT");
    return fallback.empty() ? std::nullopt : std::optional(Course(fallback));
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

std::string Context::encoding() {
    if (options_.encoding) {
        require_known_encoding(*options_.encoding);
        return *options_.encoding;
    }
    return find_course() != nullptr ? course().encoding() : "";
}

std::optional<fs::path> Context::find_package(std::string_view id) {
    return find_course() == nullptr && problem::is_package(id) ? id : course().package_of(id);
}

void Context::keep_package_secret(std::string_view id) {
    if (const std::optional<fs::path> package = find_package(id); package && !engine_) {
        keep_secret(fs::canonical(*package));
    }
}

Problem Context::load_problem(std::string_view id) {
    const std::optional<fs::path> package = find_package(id);
    if (!package) {
        return course().load(id);
    }
    keep_package_secret(id);
    Problem problem = problem::load_package(*package);
    engine::recall_time_limit(Cache::from_environment(), problem);
    if (problem.limits.time == Duration() && problem.unsupported.empty()) {
        unmeasured_ = problem.id;
    }
    return problem;
}

Problem Context::load_listed_problem(std::string_view id) {
    Problem problem = load_problem(id);
    return problem.harness->takes_input ? problem : engine::with_unit_tests(engine(), problem);
}

Problem Context::load_problem_to_change(std::string_view id) {
    if (find_package(id)) {
        throw UserError(say("package.read_only", id));
    }
    return course().load(id);
}

void Context::reuse_results(bool reuse) {
    engine_options().reuse_results = reuse;
}

void Context::keep_secret(const fs::path& path) {
    engine_options().secret.push_back(path);
}

engine::EngineOptions& Context::engine_options() {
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
        if (!unmeasured_.empty()) {
            err_.print(say("package.measuring", unmeasured_), report::Style::kDim);
        }
    }
    return *engine_;
}

void Context::keep_folder_secret(const fs::path& file) {
    std::error_code missing;  // whatever reads the file words that
    if (const fs::path real = fs::canonical(file, missing); !missing && !engine_) {
        keep_secret(fs::is_directory(real) ? real : real.parent_path());
    }
}

}  // namespace judge::cli
