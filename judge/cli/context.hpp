#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/engine.hpp"
#include "problem/course/course.hpp"
#include "report/terminal/terminal.hpp"

namespace judge::cli {

// Taken before and after any command.
struct GlobalOptions {
    std::optional<fs::path> root;
    bool json = false;
    unsigned jobs = 1;
    Locale locale = Locale::kEnglish;
    std::optional<sandbox::Isolation> isolation;
    std::optional<std::string> encoding;
};

// What every command works with. The costly parts are made when first asked for.
class Context {
public:
    Context(GlobalOptions options, report::Terminal& out, report::Terminal& err)
        : options_(std::move(options)), out_(out), err_(err) {}

    const GlobalOptions& options() const { return options_; }
    // Results go to `out`; progress and remarks go to `err`.
    report::Terminal& out() const { return out_; }
    report::Terminal& err() const { return err_; }

    // From --root, else the nearest one upward, else $JUDGE_ROOT. Null if there is none.
    const Course* find_course();
    // Throws a UserError if there is none.
    const Course& course();
    // Empty if there is none.
    fs::path course_root();
    // From --encoding, else the course's. Empty for UTF-8.
    std::string encoding();
    // `id` may be the path of a package, which needs no course.
    Problem load_problem(std::string_view id);
    // With a lab's tests, which only a Revision has otherwise. That may make the engine.
    Problem load_listed_problem(std::string_view id);
    // Refuses a package.
    Problem load_problem_to_change(std::string_view id);

    // These shape the engine, so they must come before the first call of engine().
    void use_course(const fs::path& root) { course_.emplace(root); }
    void reuse_results(bool reuse);
    void keep_secret(const fs::path& path);
    void keep_folder_secret(const fs::path& file);
    void keep_package_secret(std::string_view id);  // load_problem() does so too
    Engine& engine();

private:
    engine::EngineOptions& engine_options();
    std::optional<fs::path> find_package(std::string_view id);

    GlobalOptions options_;
    report::Terminal& out_;
    report::Terminal& err_;
    std::optional<Course> course_;
    std::string unmeasured_;  // a package whose time limit the engine will have to find
    engine::EngineOptions engine_options_;
    std::unique_ptr<Engine> engine_;
};

}  // namespace judge::cli
