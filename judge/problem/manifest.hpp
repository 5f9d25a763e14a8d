#pragma once

#include "problem/problem.hpp"

namespace judge {

constexpr std::string_view kManifestFile = "problem.json";

// All that problems/<id>/ holds: problem.json, the statements, the starters and the programs.
Problem read_problem_folder(const fs::path& folder);

}  // namespace judge
