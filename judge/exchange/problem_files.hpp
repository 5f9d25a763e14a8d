#pragma once

// A problem as the files of a course, for `import` and for the students' copy.

#include "engine/revision.hpp"
#include "exchange/new_files.hpp"

namespace judge::exchange {

// problem.json, the statements with their images, the starters, the checker and the tests. It keeps
// to the groups that `takes_group` takes. Generated tests are stored.
void add_problem_files(NewFiles& files, const fs::path& course, Revision& revision,
                       const std::function<bool(const problem::Group&)>& takes_group);

// A course's own programs must be.
bool is_one_source(const Problem& problem, const problem::ProgramFiles& program,
                   const Languages& languages);
// Such a program, with the headers that it includes.
void add_program_files(NewFiles& files, const fs::path& folder, Revision& revision,
                       const std::string& role, const problem::ProgramFiles& program);

}  // namespace judge::exchange
