#pragma once

// A server's data folder. It holds the SQLite database, or a note of the move to PostgreSQL.

#include "cli/command.hpp"
#include "cli/context.hpp"

namespace judge::cli {

constexpr std::string_view kDatabaseName = "judge.db";
// A course is often a repository.
constexpr std::string_view kIgnoreAll = "*\n";

fs::path data_folder(Context& context, const Arguments& arguments);
void make_data_folder(const fs::path& folder);

// From now on the folder's own database is out of date.
void note_move(const fs::path& folder, const std::string& url);
void forget_move(const fs::path& folder);
// Throws a UserError that names the move, if there was one to another database than `url`.
void refuse_if_moved(const fs::path& folder, const std::optional<std::string>& url = {});

// For a command that goes by the assignments: a UserError if course.json is missing while the
// course's own server still has some.
void refuse_lost_course_file(const Course& course);

}  // namespace judge::cli
