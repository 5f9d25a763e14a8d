#pragma once

// Kattis problem packages, in the legacy format and the 2025-09 one, and DOMjudge's additions.

#include "problem/problem.hpp"

namespace judge::problem {

// A folder with problem.yaml or domjudge-problem.ini and no problem.json, or a .zip or .kpp file.
bool is_package(const fs::path& location);
// Such a folder has a problem.yaml too, and must be imported.
bool is_hydro_problem(const fs::path& folder);
std::string package_id(const fs::path& location);

// Throws a JudgeError for a broken package. The time limit is zero if it is still to be measured.
Problem load_package(const fs::path& location);

}  // namespace judge::problem
