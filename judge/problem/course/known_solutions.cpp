#include "problem/course/known_solutions.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "intake/file_names.hpp"
#include "intake/intake.hpp"

namespace judge::problem {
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

void read_tags(const std::string& text, KnownSolution& solution, Problem& problem) {
    for (const std::string& code :
         read_tag(text, "judge-also:").value_or(std::vector<std::string>())) {
        const std::optional<Verdict> verdict = parse_verdict(code);
        if (verdict && !folder_of(*verdict).empty()) {
            solution.expected.also.push_back(*verdict);
        } else {
            problem.faults.push_back(say("solution.unknown_verdict", solution.name, code));
        }
    }
    solution.expected.passes = read_tag(text, "judge-passes:");
    if (!solution.expected.passes) {
        return;
    }
    for (std::string& name : *solution.expected.passes) {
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

class SolutionFinder {
public:
    SolutionFinder(Problem& problem, const fs::path& course_root)
        : problem_(problem), root_(course_root) {}

    void add_all_in(const fs::path& folder, std::optional<Verdict> declared) {
        for (const fs::directory_entry& entry : list_folder(folder)) {
            KnownSolution solution{entry,
                                   entry.path().lexically_relative(root_).string(),
                                   {declared.value_or(Verdict::kAC)}};
            const auto verdict =
                declared ? declared : verdict_of_folder(entry.path().filename().string());
            // Work that is handed in by pull request cannot excuse itself with a tag.
            const auto add = [&](const std::string& text) {
                read_tags(declared ? text : "", solution, problem_);
                problem_.solutions.push_back(std::move(solution));
            };
            if (is_stray_link(entry, root_)) {
                solution.unusable = say("solution.stray_link", solution.name);
                add("");
            } else if (!entry.is_directory()) {
                if (!is_beside_the_point(entry)) {
                    add(declared ? open_file(entry, kMaxTestFileSize).text(kTagSearchSize) : "");
                }
            } else if (const auto text = verdict == declared ? project_text(entry) : std::nullopt) {
                add(*text);
            } else if (verdict) {
                add_all_in(entry, verdict);
            } else {
                problem_.faults.push_back(say("solution.unknown_folder", solution.name));
            }
        }
    }

private:
    // The start of each source, if the folder is one solution.
    std::optional<std::string> project_text(const fs::path& folder) try {
        const Languages& languages = languages_ ? *languages_ : languages_.emplace(root_);
        const intake::FoundFiles files =
            intake::list_work(folder, languages, {.links_within = folder});
        // Where the problem names the files, a folder that has one of them is one solution.
        const bool has_wanted = std::ranges::any_of(files, [&](const intake::FoundFile& file) {
            return std::ranges::any_of(problem_.submit, [&](const fs::path& name) {
                return file.path == name || file.path == name.filename();
            });
        });
        const bool is_verdict = verdict_of_folder(folder.filename().string()).has_value();
        if (!(has_wanted && !is_verdict) && to_lower(folder.filename().string()) != "reference" &&
            !intake::is_one_project(files, languages, problem_.id)) {
            return std::nullopt;
        }
        std::string text;
        for (const intake::FoundFile& file : files) {
            if ((file.kind == intake::FoundFile::Kind::kSource || intake::is_header(file.path)) &&
                file.bytes) {
                text += file.bytes->substr(0, kTagSearchSize) + "\n";
            }
        }
        return text;
    } catch (const UserError&) {
        return std::nullopt;  // too much for one solution
    }

    Problem& problem_;
    const fs::path& root_;
    std::optional<Languages> languages_;
};

}  // namespace

void find_solutions(Problem& problem, const fs::path& course_root) {
    const fs::path folder = course_root / "solutions" / problem.id;
    SolutionFinder(problem, course_root).add_all_in(folder, std::nullopt);
    const auto is_reference = [&](const KnownSolution& solution) {
        return solution.unusable.empty() && solution.path.parent_path() == folder &&
               to_lower(solution.path.stem().string()) == "reference";
    };
    std::stable_partition(problem.solutions.begin(), problem.solutions.end(), is_reference);
    if (!problem.solutions.empty() && is_reference(problem.solutions.front())) {
        problem.solutions.front().is_reference = true;
        problem.reference = {.root = problem.solutions.front().path};
    }
}

}  // namespace judge::problem
