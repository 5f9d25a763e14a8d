#include "intake/file_names.hpp"

#include <algorithm>

#include "base/strings.hpp"

namespace judge::intake {
namespace {

bool is_any_of(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, name) != 0;
}

bool ends_in(const fs::path& path, std::initializer_list<std::string_view> extensions) {
    return is_any_of(to_lower(path.extension().string()), extensions);
}

// Not list_folder()'s wider rule: a student's name may start with any other character.
bool is_clutter_name(const std::string& name) {
    return (name.starts_with('.') && name != "." && name != "..") ||
           name.starts_with("cmake-build-") || name.ends_with(":Zone.Identifier") ||
           is_any_of(name, {"__MACOSX", "Thumbs.db", "desktop.ini", "CMakeFiles", "_deps",
                            "__pycache__", "venv", "site-packages", "node_modules",
                            "module-info.java", "package-info.java"});
}

}  // namespace

std::optional<std::string> clutter_in(const fs::path& path) {
    fs::path start;
    for (const fs::path& part : path) {
        start /= part;
        if (is_clutter_name(part.native())) {
            return start.string();
        }
    }
    return std::nullopt;
}

bool is_test_data(const fs::path& path) {
    std::string stem = folded_name(path.stem().string());
    std::erase_if(stem, is_digit);
    const auto starts = [&](const char* word) { return stem.starts_with(word); };
    return ends_in(path, {".in", ".inp", ".out", ".ans"}) ||
           (ends_in(path, {"", ".txt", ".dat"}) &&
            (is_any_of(stem, {"", "in", "out", "ans"}) ||
             std::ranges::any_of(std::array{"input", "output", "test", "sample", "expected"},
                                 starts)));
}

bool is_old_copy(const fs::path& path) {
    return std::ranges::any_of(path, [&](const fs::path& part) {
        std::string stem = to_lower(part.stem().string());
        stem.erase(stem.find_last_not_of("0123456789() ") + 1);
        const auto ends = [&](const char* word) { return stem.ends_with(word); };
        return is_any_of(stem, {"old", "backup", "backups", "bak", "旧", "备份"}) ||
               std::ranges::any_of(
                   std::array{" copy", "副本", "_old", "-old", "_bak", "_backup", "-backup"}, ends);
    });
}

bool is_header(const fs::path& path) {
    return ends_in(path, {".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tpp"});
}

bool is_project_file(const fs::path& path) {
    return ends_in(path, {".vcxproj", ".cbp", ".dev"}) ||
           is_any_of(to_lower(path.filename().string()), {"cmakelists.txt", "makefile"});
}

bool is_frameworks_file(const fs::path& path) {
    const auto is_frameworks_name = [](const fs::path& part) {
        return is_any_of(to_lower(part.stem().string()),
                         {"gtest", "gmock", "catch2", "doctest", "pytest", "_pytest", "pluggy",
                          "unittest", "conftest", "sitecustomize", "usercustomize"});
    };
    const std::string name = to_lower(path.filename().string());
    return is_frameworks_name(name) || is_frameworks_name(path.parent_path().filename()) ||
           is_any_of(name, {"catch.hpp", "pyproject.toml", "tox.ini", "setup.cfg",
                            "junit-platform.properties"});
}

bool is_in_judges_folder(const fs::path& path) {
    return !path.empty() && is_any_of(path.begin()->native(), {"support", "out"});
}

std::pair<int, int> likeness(const fs::path& path, const fs::path& meant) {
    const auto names_of = [](const fs::path& whole) {
        const fs::path lower = to_lower(whole.string());
        return std::vector<fs::path>(lower.begin(), lower.end());
    };
    const std::vector<fs::path> own = names_of(path);
    const std::vector<fs::path> its = names_of(meant);
    const auto rest = std::mismatch(own.rbegin(), own.rend(), its.rbegin(), its.rend()).second;
    return {static_cast<int>(rest - its.rbegin()), static_cast<int>(rest - its.rend())};
}

size_t steps_between(const fs::path& one, const fs::path& other) {
    const auto [own, its] = std::mismatch(one.begin(), one.end(), other.begin(), other.end());
    return static_cast<size_t>(std::distance(own, one.end()) + std::distance(its, other.end()));
}

std::string with_plain_spaces(std::string_view text) {
    std::string plain(text);
    for (const char* space : {"\u00A0", "\u2007", "\u202F"}) {
        plain = replace_all(plain, space, " ");
    }
    return plain;
}

std::string folded_name(std::string_view name) {
    std::string folded = to_lower(with_plain_spaces(name));
    std::erase_if(folded, [](char c) {
        return static_cast<unsigned char>(c) < 0x80 && !is_digit(c) && (c < 'a' || c > 'z');
    });
    return folded;
}

bool is_called_main(const fs::path& file) {
    return folded_name(file.stem().string()) == "main";
}

std::string list_of_names(const std::vector<std::string>& names) {
    constexpr size_t kMostNames = 5;
    std::string list;
    for (size_t i = 0; i < std::min(names.size(), kMostNames); ++i) {
        list += (i == 0 ? "" : ", ") + names[i];
    }
    return names.size() > kMostNames ? list + ", …" : list;
}

}  // namespace judge::intake
