#pragma once

// phrases.zh.json, in a problem's folder or the shared one: the Chinese for phrases of the
// starters' comments, and for the names of groups.

#include "problem/problem.hpp"

namespace judge::problem {

// As it is, but for each phrase that has a translation.
std::string starter_in_locale(const Problem& problem, std::string text, Locale locale);
// The name itself if it has none.
Text group_title(const Problem& problem, const std::string& name);

}  // namespace judge::problem
