#include "problem/course/material.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "problem/verdict.hpp"

namespace judge::problem {

bool is_authors_solution(const fs::path& name, bool is_folder) {
    return to_lower(name.stem().string()) == "reference" ||
           (is_folder && verdict_of_folder(name.string()));
}

std::vector<fs::path> Material::names_in(const fs::path& folder) const {
    std::vector<fs::path> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(root_ / folder)) {
        const std::string name = entry.path().filename();
        if (!is_desktop_clutter(name) && name != ".git" && name != kPublishingMark) {
            names.emplace_back(name);
        }
    }
    std::ranges::sort(names);
    return names;
}

void Material::add_problem(const std::string& id) {
    for (const char* part : {"problems", "testcases"}) {
        if (fs::is_directory(root_ / part / id)) {
            add(fs::path(part) / id);
        }
    }
    if (fs::is_directory(root_ / "solutions" / id)) {
        add_solutions(id);
    }
}

void Material::add_solutions(const fs::path& id) {
    const fs::path folder = "solutions" / id;
    if (!fs::is_directory(root_ / folder)) {
        return leave_out(folder);
    }
    for (const fs::path& name : names_in(folder)) {
        if (is_authors_solution(name, fs::is_directory(root_ / folder / name))) {
            add(folder / name);
        } else {
            leave_out(folder / name);
        }
    }
}

// `above` has the real folders on the way here.
void Material::add(const fs::path& path, std::vector<fs::path> above) {
    std::error_code broken;
    const fs::path real = fs::canonical(root_ / path, broken);
    // A pull request can add a link to any file.
    const bool is_stray = !broken && *path.begin() == "solutions" &&
                          !is_within(real, fs::canonical(root_ / "solutions"));
    const bool leads_back = std::ranges::count(above, real) != 0 || is_within(root_, real);
    // The server's data may lie anywhere.
    const bool is_data = !broken && (real.filename().string().starts_with("judge.db") ||
                                     (fs::is_directory(real) && fs::exists(real / "judge.db")));
    const bool is_wanted = !broken && !is_stray && !is_data;
    if (is_wanted && fs::is_regular_file(real)) {
        files_.push_back(path);
    } else if (is_wanted && !leads_back && fs::is_directory(real)) {
        above.push_back(real);
        for (const fs::path& name : names_in(path)) {
            add(path / name, above);
        }
    } else {
        leave_out(path);
    }
}

}  // namespace judge::problem
