#include "exchange/scaffold/rename.hpp"

#include "base/error.hpp"
#include "base/folder_lock.hpp"
#include "base/hash.hpp"
#include "base/shell.hpp"
#include "exchange/scaffold/scaffold.hpp"
#include "problem/course/material.hpp"
#include "problem/course/renaming.hpp"
#include "term/calendar.hpp"

namespace judge::exchange {
namespace {

// What was kept of a removed problem with the new id is set aside.
void move_edits(const fs::path& root, const std::string& from, const std::string& to) {
    const fs::path folder = problem::edits_folder(root, to);
    if (!fs::exists(problem::edits_folder(root, from))) {
        return;
    }
    if (fs::exists(folder)) {
        fs::rename(folder, problem::edits_folder(root, to + "-" + random_token(2)));
    }
    fs::rename(problem::edits_folder(root, from), folder);
    for (const std::string_view part : problem::kProblemParts) {
        std::error_code missing;
        fs::remove(folder / problem::kWorkingCopy / part / to, missing);
        fs::rename(folder / problem::kWorkingCopy / part / from,
                   folder / problem::kWorkingCopy / part / to, missing);
    }
}

void require_renamable(const Course& course, const std::string& from, const std::string& to) {
    if (course.package_of(from)) {
        throw UserError(say("rename.package", from));
    }
    if (!course.has(from)) {
        course.load(from);  // names the nearest id
    }
    if (course.has(to)) {
        throw UserError(say("rename.taken", to));
    }
    require_free_id(course, to);
}

bool is_last_recorded(const Course& course, const std::string& from, const std::string& to) {
    const term::Calendar calendar = term::read_calendar(course);
    return !calendar.renames.empty() && calendar.renames.back().from == from &&
           calendar.renames.back().to == to && calendar.of_problem(from) == nullptr;
}

}  // namespace

problem::Mentions rename_problem(const Course& course, const std::string& from,
                                 const std::string& to) try {
    const UniqueFd one_at_a_time = lock_folder(course.root() / "problems");
    const auto unfinished = problem::unfinished_rename(course.root());
    UniqueFd no_new_tests;
    if (!unfinished) {
        require_renamable(course, from, to);
        no_new_tests = lock_folder(course.root() / "problems" / from);
    } else if (*unfinished != std::pair(from, to)) {
        throw UserError(
            say("rename.unfinished", shell_word(unfinished->first), unfinished->second));
    }
    problem::Mentions mentions = problem::rename_problem_files(course.root(), from, to, [&] {
        if (!unfinished || !is_last_recorded(course, from, to)) {
            term::record_rename(course, from, to);
        }
    });
    move_edits(course.root(), from, to);
    return mentions;
} catch (const fs::filesystem_error& error) {
    throw UserError(say("rename.failed", error.path1().string(), error.code().message()));
}

}  // namespace judge::exchange
