#include "problem/course/course.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/json.hpp"
#include "base/strings.hpp"
#include "compile/language.hpp"
#include "problem/course/compare_settings.hpp"
#include "problem/course/known_solutions.hpp"
#include "problem/course/manifest.hpp"
#include "problem/course/shared_tests.hpp"
#include "problem/course/test_files.hpp"
#include "problem/kattis/package.hpp"

namespace judge::problem {
namespace {

// With the tests come their groups and the programs that deal with them, unless it has its own.
void share_tests(Problem& problem, const Course& course) {
    const std::string& id = problem.tests_from;
    if (!course.has(id) || course.package_of(id)) {
        throw JudgeError(say("problem.tests_from", problem.id, id));
    }
    const Problem owner = read_problem_folder(course.root() / "problems" / id);
    if (!owner.tests_from.empty() || owner.harness != &kBatch || problem.harness == &kUnit) {
        throw JudgeError(say("problem.tests_from", problem.id, id));
    }
    problem.tests_folder = course.root() / "testcases" / id;
    const auto unless_own = [&](auto Problem::*part) {
        if (problem.*part == std::remove_cvref_t<decltype(problem.*part)>()) {
            problem.*part = owner.*part;
        }
    };
    if (!Settings::load(problem.folder / kManifestFile).has("compare")) {
        problem.checker_args = owner.checker_args;
    }
    unless_own(&Problem::has_one_answer);
    unless_own(&Problem::input_format);
    unless_own(&Problem::files);
    for (const auto part :
         {&Problem::checker, &Problem::generator, &Problem::shrinker, &Problem::visualizer}) {
        problem.*part = problem.*part ? problem.*part : owner.*part;
    }
    problem.validators = problem.validators.empty() ? owner.validators : problem.validators;
    problem.groups = problem.groups.empty() ? owner.groups : problem.groups;
}

// Else a slip here would be every student's compile error.
void require_known_languages(const Problem& problem, const fs::path& root) {
    if (problem.languages.empty()) {
        return;
    }
    const Languages languages(root);
    for (const std::string& name : problem.languages) {
        if (languages.named(name) == nullptr) {
            throw JudgeError(say("problem.unknown_language", problem.id, name));
        }
    }
}

}  // namespace

Course::Course(const fs::path& root) : root_(fs::weakly_canonical(fs::absolute(root))) {
    if (!fs::is_directory(root_ / "problems")) {
        throw UserError(say("course.none_at", root.string()));
    }
}

std::optional<Course> Course::around(const fs::path& folder) {
    for (fs::path at = fs::weakly_canonical(fs::absolute(folder));; at = at.parent_path()) {
        if (std::error_code ignored; fs::is_directory(at / "problems", ignored)) {
            return Course(at);
        }
        if (at == at.parent_path()) {
            return std::nullopt;
        }
    }
}

std::string Course::encoding() const {
    if (!fs::exists(root_ / kCourseFile)) {
        return "";
    }
    const Settings file = Settings::load(root_ / kCourseFile);
    file.require_schema(1);
    file.allow_only({"schema", "encoding", "title", "time_zone", "assignments", "renamed"});
    std::string name(trim(file.get_or<std::string>("encoding", "")));
    try {
        require_known_encoding(name);
    } catch (const UserError& error) {
        file.fail(error.what());
    }
    return name;
}

std::vector<std::string> Course::problem_ids() const {
    std::vector<std::string> ids;
    for (const fs::directory_entry& entry : list_folder(root_ / "problems")) {
        const std::string id = entry.path().filename().string();
        // A folder with tests and no manifest is a broken problem, not something to pass over.
        if (is_package(entry)) {
            if (std::ranges::count(ids, package_id(entry)) == 0) {
                ids.push_back(package_id(entry));
            }
        } else if (fs::exists(entry.path() / kManifestFile) ||
                   (entry.is_directory() && fs::exists(root_ / "testcases" / id))) {
            ids.push_back(id);
        }
    }
    return ids;
}

bool Course::has(std::string_view id) const {
    // The usual case needs no listing, and a page may ask this of every problem.
    const bool is_plain =
        !id.empty() && to_lower(id).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") ==
                           std::string::npos;
    std::error_code too_long;
    return (is_plain && fs::exists(root_ / "problems" / id / kManifestFile, too_long)) ||
           std::ranges::count(problem_ids(), id) != 0;
}

std::optional<fs::path> Course::package_of(std::string_view id) const {
    // A folder comes before its zip.
    if (std::error_code odd;
        !contains(id, "/") && fs::exists(root_ / "problems" / id / kManifestFile, odd)) {
        return std::nullopt;
    }
    for (const fs::directory_entry& entry : list_folder(root_ / "problems")) {
        if (is_package(entry) && package_id(entry) == id) {
            return entry;
        }
    }
    return is_package(id) ? std::optional<fs::path>(id) : std::nullopt;
}

Problem Course::load(std::string_view id) const {
    if (const std::optional<fs::path> package = package_of(id)) {
        return load_package(*package);
    }
    const std::vector<std::string> ids = problem_ids();
    if (std::ranges::find(ids, id) == ids.end()) {
        const std::optional<std::string> near = closest_name(id, ids);
        throw UserError(near ? say("course.did_you_mean", id, *near)
                             : say("course.unknown", id, fmt::to_string(fmt::join(ids, ", "))));
    }
    try {
        Problem problem = read_problem_folder(root_ / "problems" / id);
        problem.tests_folder = root_ / "testcases" / id;
        if (!problem.tests_from.empty()) {
            share_tests(problem, *this);
        }
        find_tests(problem);
        settle_comparison(problem);
        hide_shared_groups(problem, *this);
        find_solutions(problem, root_);
        require_known_languages(problem, root_);
        return problem;
    } catch (const UserError& error) {  // a problem's file is not the caller's
        throw JudgeError(error.text());
    }
}

}  // namespace judge::problem
