#include "problem/known_solutions.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge {
namespace {

constexpr Bytes kTagSearchSize = 16 * kKiB;

// The words after `tag` on its line. Commas count as blanks, and a comment's end is no word.
std::optional<std::vector<std::string>> read_tag(const std::string& text, std::string_view tag) {
    const size_t at = to_lower(text).find(tag);
    if (at == std::string::npos) {
        return std::nullopt;
    }
    const std::string line = text.substr(at + tag.size(), text.find('\n', at) - at - tag.size());
    return split_words(replace_all(line.substr(0, line.find("*/")), ",", " "));
}

void read_tags(KnownSolution& solution, Problem& problem) {
    const std::string text = open_file(solution.path, kMaxTestFileSize).text(kTagSearchSize);
    for (const std::string& code :
         read_tag(text, "judge-also:").value_or(std::vector<std::string>())) {
        const std::optional<Verdict> verdict = parse_verdict(code);
        if (verdict && !folder_of(*verdict).empty()) {
            solution.also.push_back(*verdict);
        } else {
            problem.faults.push_back(say("solution.unknown_verdict", solution.name, code));
        }
    }
    solution.passes = read_tag(text, "judge-passes:");
    if (!solution.passes) {
        return;
    }
    for (std::string& name : *solution.passes) {
        const auto group = std::ranges::find_if(
            problem.groups, [&](const Group& g) { return to_lower(g.name) == to_lower(name); });
        if (group == problem.groups.end()) {
            problem.faults.push_back(say("solution.unknown_group", solution.name, name));
        } else {
            name = group->name;
        }
    }
}

// Notes and what a build leaves behind. Any other file is meant as a solution.
bool is_beside_the_point(const fs::path& file) {
    const std::string extension = to_lower(file.extension().string());
    for (const char* other : {"", ".md", ".o", ".out", ".exe", ".class", ".pyc", ".in", ".ans"}) {
        if (extension == other) {
            return true;
        }
    }
    return false;
}

// A pull request can add a link, and a compile error would quote whatever it leads to.
bool is_stray_link(const fs::directory_entry& entry, const fs::path& course_root) {
    std::error_code error;
    const fs::path real = fs::canonical(entry, error);
    return error || (entry.is_symlink() && !entry.is_regular_file()) ||
           !is_within(real, fs::canonical(course_root / "solutions"));
}

void add_solutions(Problem& problem, const fs::path& course_root, const fs::path& folder,
                   std::optional<Verdict> declared) {
    for (const fs::directory_entry& entry : list_folder(folder)) {
        const fs::path& path = entry.path();
        const std::string name = path.lexically_relative(course_root).string();
        if (is_stray_link(entry, course_root)) {
            problem.solutions.push_back({.path = path,
                                         .name = name,
                                         .expected = declared.value_or(Verdict::kAC),
                                         .is_stray_link = true});
        } else if (entry.is_directory()) {
            const auto verdict = declared ? declared : verdict_of_folder(path.filename().string());
            if (verdict) {
                add_solutions(problem, course_root, path, verdict);
            } else {
                problem.faults.push_back(say("solution.unknown_folder", name));
            }
        } else if (!is_beside_the_point(path)) {
            KnownSolution solution{path, name, declared.value_or(Verdict::kAC)};
            // A file handed in by pull request cannot excuse itself with a tag.
            if (declared) {
                read_tags(solution, problem);
            }
            problem.solutions.push_back(std::move(solution));
        }
    }
}

}  // namespace

void find_solutions(Problem& problem, const fs::path& course_root) {
    const fs::path folder = course_root / "solutions" / problem.id;
    add_solutions(problem, course_root, folder, std::nullopt);
    const auto is_reference = [&](const KnownSolution& solution) {
        return !solution.is_stray_link && solution.path.parent_path() == folder &&
               to_lower(solution.path.stem().string()) == "reference";
    };
    std::stable_partition(problem.solutions.begin(), problem.solutions.end(), is_reference);
    if (!problem.solutions.empty() && is_reference(problem.solutions.front())) {
        problem.reference = {.root = folder,
                             .sources = {problem.solutions.front().path.filename()}};
    }
}

}  // namespace judge
