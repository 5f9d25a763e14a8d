#pragma once

#include "base/json.hpp"
#include "problem/problem.hpp"

namespace judge::problem {

constexpr std::string_view kManifestFile = "problem.json";
constexpr std::string_view kFormatFile = "input.format";
constexpr std::string_view kBankFile = "bank.json";
constexpr std::string_view kPhrasesFile = "phrases.zh.json";
// Beside the problems, with headers and modules for the programs of them all.
constexpr std::string_view kSharedFolder = "common";

// All that problems/<id>/ holds: problem.json, the statements, the starters and the programs.
Problem read_problem_folder(const fs::path& folder);

// A test's NAME.json.
void read_test_settings(const fs::path& file, const Problem& problem, Test& test);

// Its keys "groups" and "feedback".
std::vector<Group> read_groups(const Settings& manifest);
Feedback read_feedback(const Settings& manifest);

}  // namespace judge::problem
