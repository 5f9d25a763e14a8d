#pragma once

// The steps of load_package(). Each fills in its part of a problem.

#include "problem/kattis/folder.hpp"
#include "problem/problem.hpp"

namespace judge::problem {

using IniFile = std::map<std::string, std::string>;

// With its keys in lower case. Empty if the package has no such file.
IniFile read_domjudge_ini(const PackageFolder& folder);

// After the input validators. Problem::checker_args comes in as problem.yaml's flags.
void read_package_tests(const PackageFolder& folder, bool is_legacy, Problem& problem);

// After the tests. They are judged by their .in and .ans, whatever is shown.
void read_package_samples(const PackageFolder& folder, bool is_legacy, Problem& problem);

// After the tests, whose subtasks it completes. Fills in the groups.
void settle_package_scores(Problem& problem);
void read_package_solutions(const PackageFolder& folder, bool is_legacy, Problem& problem);
// And the starters, and the title if it is still missing.
void read_package_statements(const PackageFolder& folder, Problem& problem);

// The TeX of statements, as far as Markdown can say it. Formulas stay readable text.
std::string tex_to_markdown(std::string_view tex);

}  // namespace judge::problem
