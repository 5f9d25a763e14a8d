#include "exchange/import/lab/folder.hpp"

#include "base/strings.hpp"
#include "compile/source.hpp"
#include "intake/file_names.hpp"
#include "problem/unpacked.hpp"

namespace judge::exchange {
namespace {

using syntax::Family;

bool is_named_one_of(const fs::path& name, std::string_view words) {
    return contains(words, " " + to_lower(name.string()) + " ");
}

bool is_test_folder(const fs::path& name) {
    const std::string folded = intake::folded_name(name.string());
    return is_named_one_of(folded,
                           " test tests testing unittest unittests spec hiddentests secrettests "
                           "privatetests publictests visibletests ");
}

bool is_no_part_of_a_lab(const fs::path& path) {
    const fs::path folder = path.parent_path();
    // Further in, such a name may be a package's.
    return (!folder.empty() && is_named_one_of(*folder.begin(), " build target out dist ")) ||
           intake::clutter_in(path) || is_named_one_of(path.extension(), " .o .class .pyc .exe ") ||
           std::ranges::any_of(folder, [](const fs::path& name) {
               return name.string().starts_with("googletest") || name == "Catch2" ||
                      is_named_one_of(name, " gtest gmock googlemock ");
           });
}

Family family_of_file(const fs::path& file) {
    const fs::path ending = file.extension();
    return ending == ".py"     ? Family::kPython
           : ending == ".java" ? Family::kJava
           : intake::is_header(file) || is_named_one_of(ending, " .c .cc .cpp .cxx .c++ ")
               ? Family::kC
               : Family::kOther;
}

const char* framework_id_of(const LabFile& file) {
    if (file.family == Family::kJava) {
        return file.outline.mentions.contains("junit") ? "junit" : "";
    }
    if (file.family == Family::kPython) {
        const std::string stem = file.origin.stem();
        const bool is_named = stem.starts_with("test") || stem.ends_with("_test");
        return (is_named || file.outline.uses_test_framework) && contains(file.text, "def test")
                   ? "pytest"
                   : "";
    }
    for (const syntax::Outline::Include& include : file.outline.includes) {
        const std::string_view name = syntax::last_name_in(include.path);
        if (name == "gtest.h" || name == "gmock.h") {
            return "gtest";
        }
        if (name == "doctest.h") {
            return "doctest";
        }
        if (name == "catch.hpp" || (name.starts_with("catch_") && name.ends_with(".hpp"))) {
            return "catch2";
        }
    }
    return "";
}

bool has_tests(const LabFiles::value_type& file) {
    return file.second.framework != nullptr;
}

// The folder that a test file's own paths and imports start from.
fs::path home_of(const fs::path& test, const LabFiles& files) {
    const LabFile& file = files.at(test);
    fs::path home;
    for (const fs::path& name : test.parent_path()) {
        const std::string rest = test.parent_path().lexically_relative(home);
        const bool is_package =
            file.family == Family::kJava
                ? contains(file.text, "package " + replace_all(rest, "/", ".") + ";")
                : files.contains(home / name / "__init__.py");
        if (is_package || is_test_folder(name) || name == "src" || is_solution_folder(name) ||
            is_starter_folder(name)) {
            break;
        }
        home /= name;
    }
    const auto has_other_code = [&] {
        const std::string start = home.string() + "/";
        for (auto at = files.lower_bound(start); at != files.end() && at->first.starts_with(start);
             ++at) {
            if (at->second.is_code() && !has_tests(*at)) {
                return true;
            }
        }
        return false;
    };
    // A file that holds both the tests and the solution has a README or a build file beside it.
    while (!home.empty() && !has_other_code() && !files.contains(home / "Makefile") &&
           !files.contains(home / "README.md")) {
        home = home.parent_path();
    }
    return home;
}

// The functions that a C++ source defines, and whether each is a class's or a namespace's.
std::map<std::string, bool> functions_of(const LabFile& file) {
    std::map<std::string, bool> functions;
    for (const std::string& signature : file.outline.definitions) {
        const std::vector<std::string> words =
            split_words(signature.substr(0, signature.find('(')));
        if (!words.empty()) {
            functions.emplace(words.back(), words.size() > 1 && words[words.size() - 2] == "::");
        }
    }
    return functions;
}

// What is known of the files that have been reached so far.
class Reach {
public:
    explicit Reach(const LabFiles& files) : files_(files) {}

    void add(const std::string& path) {
        const LabFile& file = files_.at(path);
        if (!paths.insert(path).second) {
            return;
        }
        mentioned_.insert(file.outline.mentions.begin(), file.outline.mentions.end());
        defined_.merge(functions_of(file));
        if (intake::is_header(path)) {
            header_stems_.insert(fs::path(path).stem());
        }
        for (const std::string& included : included_by(path, files_)) {
            add(included);
        }
    }

    bool is_named(const std::string& path) const {
        const LabFile& file = files_.at(path);
        if (file.family == Family::kC) {
            return !intake::is_header(path) && header_stems_.contains(fs::path(path).stem());
        }
        return std::ranges::any_of(file.outline.provides, [&](const std::string& name) {
            return mentioned_.contains(name);
        });
    }

    bool defines_what_is_lacking(const std::string& path) const {
        const LabFile& file = files_.at(path);
        if (file.family != Family::kC || intake::is_header(path)) {
            return false;
        }
        const bool shares_a_header = std::ranges::any_of(
            included_by(path, files_), [&](const std::string& one) { return paths.contains(one); });
        return std::ranges::any_of(functions_of(file), [&](const auto& function) {
            const auto& [name, is_member] = function;
            return mentioned_.contains(name) && !defined_.contains(name) &&
                   (shares_a_header || !is_member);
        });
    }

    std::set<std::string> paths;

private:
    const LabFiles& files_;
    syntax::Outline::Names mentioned_;
    std::map<std::string, bool> defined_;
    std::set<std::string> header_stems_;
};

}  // namespace

LabFile read_lab_file(const fs::path& file) {
    LabFile read{.origin = file};
    if (!is_framework_copy(file) && (read.family = family_of_file(file)) != Family::kOther) {
        read.text = open_file(file, problem::kMaxUnpackedSize).text(compile::kMaxProgramFileSize);
        read.outline = syntax::outline_of(file, read.text, read.family);
        read.framework = compile::framework_named(framework_id_of(read));
    }
    return read;
}

LabFiles read_lab_folder(const fs::path& folder) {
    LabFiles files;
    for (const std::string& path : problem::Unpacked(folder).files()) {
        if (!is_no_part_of_a_lab(path)) {
            files.emplace(path, read_lab_file(folder / path));
        }
    }
    // A source may get its framework from a header of the course's.
    for (auto& [path, file] : files) {
        for (const std::string& header : included_by(path, files)) {
            if (file.framework == nullptr && !intake::is_header(path) &&
                (contains(file.text, "\nTEST") || contains(file.text, "\nSCENARIO"))) {
                file.framework = files.at(header).framework;
            }
        }
    }
    return files;
}

std::vector<fs::path> find_labs(const fs::path& root) {
    const LabFiles files = read_lab_folder(root);
    std::set<fs::path> homes;
    std::set<fs::path> projects;
    for (const auto& [path, file] : files) {
        if (file.framework != nullptr) {
            homes.insert(home_of(path, files));
        } else if (is_build_file(path)) {
            projects.insert(fs::path(path).parent_path());
        }
    }
    // A build file above does not join folders that have their own.
    std::set<fs::path> joined;
    for (const fs::path& home : homes) {
        fs::path project = home;
        while (!project.empty() && !projects.contains(project)) {
            project = project.parent_path();
        }
        const bool stands_alone = !projects.contains(project) || fs::exists(root / home / ".meta");
        joined.insert(stands_alone ? home : project);
    }
    std::vector<fs::path> labs;
    for (const fs::path& home : joined) {
        if (const fs::path folder = home.empty() ? root : root / home;
            labs.empty() || !is_within(folder, labs.back())) {
            labs.push_back(folder);
        }
    }
    return labs;
}

bool is_solution_folder(const fs::path& name) {
    return is_named_one_of(name, " solution solutions reference ");
}

bool is_starter_folder(const fs::path& name) {
    return is_named_one_of(name, " starter skeleton ");
}

bool is_in_test_folder(const fs::path& path) {
    return std::ranges::any_of(path.parent_path(), is_test_folder);
}

bool is_build_file(const fs::path& path) {
    return intake::is_project_file(path) ||
           is_named_one_of(path.filename(),
                           " pom.xml build.gradle build.gradle.kts build.xml pyproject.toml "
                           "setup.py setup.cfg meson.build ");
}

bool is_framework_copy(const fs::path& path) {
    return std::ranges::any_of(compile::frameworks(), [&](const compile::Framework& framework) {
        return std::ranges::count(framework.replaces, path.filename().string()) != 0;
    });
}

std::vector<std::string> included_by(const std::string& user, const LabFiles& files) {
    std::vector<std::string> found;
    for (const syntax::Outline::Include& include : files.at(user).outline.includes) {
        const std::string beside = (fs::path(user).parent_path() / include.path).lexically_normal();
        if (files.contains(beside)) {
            found.push_back(beside);
            continue;
        }
        for (const auto& [path, file] : files) {
            if (("/" + path).ends_with("/" + include.path) && fs::path(path).has_extension()) {
                found.push_back(path);
            }
        }
    }
    return found;
}

std::set<std::string> reached_from(const std::set<std::string>& start, const LabFiles& files) {
    Reach reach(files);
    const auto add_first = [&](bool (Reach::*is_used)(const std::string&) const) {
        const auto found = std::ranges::find_if(files, [&](const auto& file) {
            return !reach.paths.contains(file.first) && (reach.*is_used)(file.first);
        });
        if (found != files.end()) {
            reach.add(found->first);
        }
        return found != files.end();
    };
    for (const std::string& path : start) {
        reach.add(path);
    }
    while (add_first(&Reach::is_named) || add_first(&Reach::defines_what_is_lacking)) {
    }
    return reach.paths;
}

}  // namespace judge::exchange
