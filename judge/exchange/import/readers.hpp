#pragma once

// Each reader yields the problem model, with all its tests' inputs in files. What it cannot carry
// over goes into `skipped`, or into `unsupported` if marks would differ without it.

#include "exchange/import/import.hpp"
#include "problem/problem.hpp"

namespace judge::exchange {

struct ImportJob {
    Engine& engine;
    fs::path path;     // the folder or the file by which the form was recognised
    fs::path scratch;  // for files that a reader has to make
    fs::path course;
    std::string stem;  // of that folder or file, or of the zip that is nothing more
    fs::path given;    // what the user named
    ImportOptions options;

    // A problem with this name and the usual limits.
    Problem new_problem(const std::string& name) const;
    fs::path keep(const std::string& name, std::string_view bytes) const;
};

using Problems = std::vector<Problem>;

bool is_hydro_folder(const fs::path& path);
bool is_fps_file(const fs::path& path);
// It has the name that VPL gives to the cases of every activity.
bool is_vpl_activity(const fs::path& path);
// It holds a problem of a system for which there is no reader.
bool is_foreign_folder(const fs::path& path);

Problems read_foreign_folder(const ImportJob& job);  // refuses it
Problems read_plain_tests(const ImportJob& job);
Problems read_hydro(const ImportJob& job);
Problems read_fps(const ImportJob& job);
Problems read_polygon(const ImportJob& job);
Problems read_vpl(const ImportJob& job);
Problems read_kattis(const ImportJob& job);
Problems read_lab(const ImportJob& job);

// Whether the path says that its tests are to be hidden.
bool is_called_secret(const fs::path& test);

// To the group of this name, which it adds if need be.
void add_imported_test(Problem& problem, const problem::Group& group, const std::string& name,
                       fs::path input, fs::path answer);
// A file of the folder's. A UserError if it is missing, or lies elsewhere.
fs::path file_in(const fs::path& folder, const std::string& name);

}  // namespace judge::exchange
