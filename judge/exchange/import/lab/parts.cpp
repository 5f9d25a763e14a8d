#include "exchange/import/lab/parts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/json.hpp"
#include "base/strings.hpp"
#include "exchange/import/readers.hpp"
#include "intake/file_names.hpp"

namespace judge::exchange {
namespace {

using Paths = std::set<std::string>;

template <typename Holds>
Paths paths_where(const LabFiles& files, Holds holds) {
    Paths paths;
    for (const auto& [path, file] : files) {
        if (holds(path, file)) {
            paths.insert(path);
        }
    }
    return paths;
}

// Those that end in `tail`, or that it ends in; failing that, those with its last name.
Paths paths_like(const fs::path& tail, const LabFiles& files) {
    const std::string wanted = tail.lexically_normal();
    if (files.contains(wanted)) {
        return {wanted};
    }
    const Paths near = paths_where(files, [&](const std::string& path, const LabFile& /*file*/) {
        return path.ends_with("/" + wanted) || wanted.ends_with("/" + path);
    });
    return !near.empty() || tail.filename() == "__init__.py"
               ? near
               : paths_where(files, [&](const fs::path& path, const LabFile& /*file*/) {
                     return path.filename() == tail.filename();
                 });
}

// Their paths lose the folder's name.
template <typename IsFolder>
LabFiles take_folder(LabFiles& files, IsFolder is_folder) {
    LabFiles taken;
    std::erase_if(files, [&](const auto& file) {
        const size_t slash = file.first.find('/');
        const bool is_in = slash != std::string::npos && is_folder(file.first.substr(0, slash));
        if (is_in) {
            taken.emplace(file.first.substr(slash + 1), file.second);
        }
        return is_in;
    });
    return taken;
}

bool is_only_for_tests(const fs::path& path, const LabFile& file) {
    return file.framework != nullptr || !file.is_code() || is_in_test_folder(path) ||
           path.filename() == "conftest.py" || path.stem().string().starts_with("test_") ||
           trim(file.text).empty();
}

bool is_pytest_setting(const fs::path& path, const LabFile& file) {
    const std::string name = path.filename();
    return name == "conftest.py" || name == "pytest.ini" || name == "pytest.toml" ||
           ((name == "pyproject.toml" || name == "setup.cfg" || name == "tox.ini") &&
            contains(open_file(file.origin, kMiB).text(), "pytest"));
}

class LabSorter {
public:
    LabSorter(const fs::path& folder, const ImportOptions& options)
        : folder_(folder), named_(options.submit), given_(read_lab_folder(folder)) {
        LabFiles solution = take_folder(given_, is_solution_folder);
        const LabFiles starter = take_folder(given_, is_starter_folder);
        read_exercism(solution);
        if (options.solution) {
            solution = read_named_solution(*options.solution);
        }
        solved_ = given_;
        for (const auto& [path, file] : starter) {
            const std::string place = place_of(path);
            given_[place] = file;
            solved_.emplace(place, file);
        }
        for (const auto& [path, file] : solution) {
            const std::string place = place_of(path);
            if (solution.size() > 1 && (file.framework != nullptr || is_in_test_folder(place))) {
                given_.emplace(place, file);
            }
            if (!given_.contains(place) && solution.size() == 1 && file.is_code()) {
                unplaced_ = {path, file};
            } else {
                solved_[place] = file;
            }
        }
    }

    LabParts parts() {
        const compile::Framework* framework = find_tests();
        place_lone_solution();
        LabFiles stubs = solved_;
        for (auto& [path, file] : stubs) {
            file.outline.includes.clear();
            file.outline.mentions.clear();
            file = given_.contains(path) ? given_.at(path) : file;
        }
        const Paths used_by_stubs = reached_from(tests_, stubs);
        used_ = reached_from(tests_, solved_);
        // The rest are helpers of the solution's own.
        std::ranges::copy_if(used_, std::inserter(wanted_, wanted_.end()),
                             [&](const std::string& path) { return given_.contains(path); });
        wanted_.insert(used_by_stubs.begin(), used_by_stubs.end());
        used_.insert(wanted_.begin(), wanted_.end());
        refuse_c();
        LabParts parts{.framework = framework};
        const Paths own = students_files();
        parts.has_solution_apart =
            std::ranges::any_of(own, [&](const std::string& path) { return differs(path); });
        const auto is_another_solution = [&](const fs::path& path) {
            return path.filename() != "__init__.py" &&
                   std::ranges::any_of(
                       own, [&](const fs::path& one) { return one.filename() == path.filename(); });
        };
        for (const auto& [path, file] : solved_) {
            const bool is_given = given_.contains(path);
            if (own.contains(path)) {
                parts.submit.push_back(name_in_lab(path));
                parts.solution.emplace(name_in_lab(path), file);
                if (parts.has_solution_apart && is_given) {
                    parts.starter.emplace(name_in_lab(path), given_.at(path));
                }
            } else if (used_.contains(path) && !is_given) {
                parts.solution.emplace(name_in_lab(path), file);
            } else if (is_given && !is_another_solution(path) &&
                       (used_.contains(path) || is_needed(path, *framework))) {
                parts.driver.emplace(tests_.contains(path) ? path : name_in_lab(path),
                                     given_.at(path));
            } else if (is_given && !is_build_file(path) && fs::path(path).extension() != ".md") {
                parts.left.push_back(path);
            }
        }
        return parts;
    }

private:
    void read_exercism(LabFiles& solution) {
        std::vector<std::string> examples;
        if (fs::exists(folder_ / ".meta/config.json")) {
            const Settings config = Settings::load(file_in(folder_, ".meta/config.json"));
            const Settings files = config.has("files") ? config.object("files") : config;
            const auto stubs = files.get_or<std::vector<std::string>>("solution", {});
            named_ = named_.empty() ? stubs : named_;
            examples = files.get_or("example", files.get_or("exemplar", examples));
        }
        for (const char* usual : {".meta/example.py", ".meta/exemplar.py"}) {
            if (examples.empty() && fs::exists(folder_ / usual)) {
                examples = {usual};
            }
        }
        for (const fs::path example : examples) {
            const auto is_its_stub = [&](const fs::path& stub) {
                return stub.extension() == example.extension();
            };
            const bool is_renamed = example.stem().string().starts_with("ex") &&
                                    std::ranges::count_if(named_, is_its_stub) == 1;
            solution[is_renamed ? *std::ranges::find_if(named_, is_its_stub)
                                : example.filename().string()] =
                read_lab_file(file_in(folder_, example));
        }
    }

    LabFiles read_named_solution(const fs::path& named) {
        const fs::path path =
            fs::exists(named) || !fs::exists(folder_ / named) ? named : folder_ / named;
        if (!fs::exists(path)) {
            throw UserError(say("import.no_file", named.string()));
        }
        const fs::path real = fs::canonical(path);
        if (real == folder_) {
            return {};
        }
        std::erase_if(given_,
                      [&](const auto& file) { return is_within(file.second.origin, real); });
        return fs::is_directory(real) ? read_lab_folder(real)
                                      : LabFiles{{path.filename(), read_lab_file(real)}};
    }

    // Of a file from the solution's or the starter's folder.
    std::string place_of(const std::string& path) const {
        const Paths like = paths_like(path, given_);
        return like.size() == 1 ? *like.begin() : path;
    }

    const compile::Framework* find_tests() {
        std::map<std::string, const compile::Framework*> frameworks;
        tests_ = paths_where(given_, [&](const fs::path& path, const LabFile& file) {
            if (file.framework != nullptr) {
                frameworks.emplace(file.framework->name, file.framework);
            }
            return (file.framework != nullptr && !intake::is_header(path)) ||
                   path.filename() == "conftest.py";
        });
        if (frameworks.size() > 1) {
            throw UserError(say("import_lab.two_frameworks", frameworks.begin()->first,
                                frameworks.rbegin()->first));
        }
        if (frameworks.empty() || tests_.empty()) {
            throw UserError(say("import_lab.no_tests"));
        }
        return frameworks.begin()->second;
    }

    // One file, such as example.py, solves the one of the student's that has its ending.
    void place_lone_solution() {
        if (!unplaced_) {
            return;
        }
        const auto& [name, file] = *unplaced_;
        LabFiles with_it = solved_;
        with_it.emplace(name, file);
        Paths places = named_.empty() ? reached_from(tests_, with_it) : named_files(with_it);
        std::erase_if(places, [&, ending = fs::path(name).extension()](const fs::path& path) {
            return path.extension() != ending ||
                   (named_.empty() && is_only_for_tests(path, with_it.at(path)));
        });
        if (places.empty() && named_.empty() && tests_.size() == 1 &&
            given_.at(*tests_.begin()).family == syntax::Family::kC) {
            places = tests_;
        }
        if (places.size() != 1 && !places.contains(name)) {
            throw UserError(say("import_lab.solves_which", name));
        }
        solved_[places.contains(name) ? name : *places.begin()] = file;
    }

    Paths named_files(const LabFiles& files) const {
        Paths paths;
        for (const std::string& name : named_) {
            const Paths like = paths_like(name, files);
            if (like.size() != 1) {
                throw UserError(like.empty() ? say("import.no_file", name)
                                             : say("import_lab.several", name,
                                                   fmt::to_string(fmt::join(like, ", "))));
            }
            paths.insert(*like.begin());
        }
        return paths;
    }

    void refuse_c() const {
        for (const fs::path path : used_) {
            if (path.extension() == ".c") {
                throw UserError(say("import_lab.c_source", path.string()));
            }
        }
    }

    bool differs(const std::string& path) const {
        return !given_.contains(path) || replace_all(given_.at(path).text, "\r", "") !=
                                             replace_all(solved_.at(path).text, "\r", "");
    }

    Paths students_files() const {
        if (!named_.empty()) {
            return named_files(solved_);
        }
        const Paths exercised = paths_where(solved_, [&](const auto& path, const LabFile& file) {
            return wanted_.contains(path) && !is_only_for_tests(path, file);
        });
        const auto those = [&](auto holds) {
            Paths paths;
            std::ranges::copy_if(exercised, std::inserter(paths, paths.end()), holds);
            return paths;
        };
        if (Paths changed = those([&](const auto& path) { return differs(path); });
            !changed.empty()) {
            return changed;
        }
        if (exercised.empty()) {
            if (tests_.size() != 1 || given_.at(*tests_.begin()).family != syntax::Family::kC ||
                std::ranges::all_of(given_.at(*tests_.begin()).outline.definitions,
                                    [](const auto& one) { return contains(one, "TEST"); })) {
                throw UserError(say("import_lab.no_solution"));
            }
            return tests_;
        }
        const Paths in_src = those([](const std::string& path) {
            return path.starts_with("src/") || path.starts_with("include/");
        });
        Paths likely = in_src.empty() ? exercised : in_src;
        // A header and its source are one module. One with no source may well be a test's tool.
        std::map<fs::path, bool> has_source;
        for (const fs::path path : likely) {
            const bool is_c = solved_.at(path).family == syntax::Family::kC;
            has_source[is_c ? path.stem() : path] |= !intake::is_header(path);
        }
        if (has_source.size() > 1 &&
            (in_src.empty() ||
             !std::ranges::all_of(has_source, [](const auto& module) { return module.second; }))) {
            throw UserError(say("import_lab.whose", fmt::to_string(fmt::join(likely, ", "))));
        }
        return likely;
    }

    // Python and Java look for a module from the top, where a build tool would have added src/.
    std::string name_in_lab(const std::string& path) const {
        const syntax::Family family = solved_.at(path).family;
        const bool is_top = family == syntax::Family::kPython &&
                            std::ranges::none_of(tests_, [&](const std::string& test) {
                                return given_.at(test).outline.mentions.contains("src");
                            });
        const std::string_view top = family == syntax::Family::kJava ? "src/main/java/"
                                     : is_top                        ? "src/"
                                                                     : "";
        return path.starts_with(top) ? path.substr(top.size()) : path;
    }

    // Beside the code that the tests reach.
    bool is_needed(const fs::path& path, const compile::Framework& framework) const {
        const LabFile& file = given_.at(path);
        const std::string name = path.filename();
        if (framework.id == "pytest" && is_pytest_setting(path, file)) {
            return true;
        }
        if (file.is_code()) {
            return name == "__init__.py" && std::ranges::any_of(used_, [&](const fs::path& used) {
                       return !path.has_parent_path() || is_within(used, path.parent_path());
                   });
        }
        if (path.extension() == ".jar") {
            return !name.starts_with("junit") && !name.starts_with("hamcrest") &&
                   !name.ends_with("-wrapper.jar");
        }
        if (is_build_file(path) || is_framework_copy(path) ||
            to_lower(name).starts_with("readme")) {
            return false;
        }
        const std::string folder = path.parent_path().filename();
        return is_in_test_folder(path) || contains("/" + path.string(), "/resources/") ||
               std::ranges::any_of(used_, [&](const std::string& user) {
                   const std::string& text = solved_.at(user).text;
                   const auto is_quoted = [&](const std::string& word) {
                       return !word.empty() &&
                              (contains(text, '"' + word) || contains(text, '\'' + word));
                   };
                   std::string series = path.stem();
                   series.erase(series.find_last_not_of("0123456789") + 1);
                   return (path.has_extension() && (contains(text, name) || is_quoted(series))) ||
                          is_quoted(name) || is_quoted(folder) ||
                          (!folder.empty() && contains(text, "/" + folder + "/"));
               });
    }

    const fs::path folder_;
    std::vector<std::string> named_;  // as the student's
    LabFiles given_;                  // as a student gets them
    LabFiles solved_;                 // the same, with the solution laid over them
    std::optional<std::pair<std::string, LabFile>> unplaced_;
    Paths tests_;
    Paths wanted_;  // by the tests or the stubs
    Paths used_;    // by those, or by the solution
};

}  // namespace

LabParts sort_lab_files(const fs::path& folder, const ImportOptions& options) {
    return LabSorter(folder, options).parts();
}

}  // namespace judge::exchange
