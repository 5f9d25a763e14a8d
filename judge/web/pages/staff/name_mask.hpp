#pragma once

// Students put their names in comments and in the names of files, spelt in many ways.

#include <string>

#include "term/records.hpp"

namespace judge::web {

// With stars for each part of the name and of the login, in any letter case and without accents.
std::string without_names(std::string_view text, const term::User& student);
// The same in what looks like a comment. Elsewhere Max or Lin may well be a variable.
std::string code_without_names(std::string_view code, const term::User& student);

}  // namespace judge::web
