#pragma once

// Each reader yields the problem model, with all its tests' inputs in files. What it cannot carry
// over goes into `skipped`, or into `unsupported` if marks would differ without it.

#include "engine/engine.hpp"
#include "problem/problem.hpp"

namespace judge::exchange {

struct ImportJob {
    Engine& engine;
    fs::path path;     // the folder or the file by which the form was recognised
    fs::path scratch;  // for files that a reader has to make
    fs::path course;

    // A problem with this name and the usual limits.
    Problem new_problem(const std::string& name) const;
    fs::path keep(const std::string& name, std::string_view bytes) const;
};

using Problems = std::vector<Problem>;

Problems read_plain_tests(const ImportJob& job);
Problems read_hydro(const ImportJob& job);
Problems read_fps(const ImportJob& job);
Problems read_polygon(const ImportJob& job);
Problems read_vpl(const ImportJob& job);
Problems read_kattis(const ImportJob& job);

// To the group of this name, which it adds if need be.
void add_imported_test(Problem& problem, const problem::Group& group, const std::string& name,
                       fs::path input, fs::path answer);
// The tests that pair up in a folder, as one group in which each has a share.
void add_paired_tests(Problem& problem, const fs::path& folder);
// A file of the folder's. A UserError if it is missing, or lies elsewhere.
fs::path file_in(const fs::path& folder, const std::string& name);

}  // namespace judge::exchange
