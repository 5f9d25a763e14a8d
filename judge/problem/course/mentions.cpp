#include "problem/course/mentions.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/strings.hpp"
#include "compile/source.hpp"
#include "problem/course/manifest.hpp"
#include "problem/course/renaming.hpp"
#include "problem/course/run_files.hpp"
#include "problem/driven.hpp"
#include "problem/kattis/package.hpp"

namespace judge::problem {
namespace {

// Longer than any path or command that could lead to an id.
constexpr size_t kLongestLead = 1024;

bool is_id_character(char c) {
    return contains("abcdefghijklmnopqrstuvwxyz0123456789-_", std::string(1, to_lower(c)));
}

bool is_document(const fs::path& file) {
    constexpr std::string_view kEndings[] = {".md", ".yml", ".yaml", ".sh"};
    return std::ranges::count(kEndings, to_lower(file.extension().string())) != 0 ||
           file.filename() == "Makefile";
}

// `lead` is what stands before the id on its line.
bool ends_a_command(std::string_view lead) {
    const std::vector<std::string> words = split_words(replace_all(lead, "`", " "));
    const auto is_judge = [&](size_t from_end) {
        return words.size() >= from_end &&
               fs::path(words[words.size() - from_end]).filename() == "judge";
    };
    constexpr std::string_view kTakeAProblem[] = {"all", "audit", "explain", "export", "grade",
                                                  "run", "show",  "similar", "start",  "submit"};
    return lead.ends_with(' ') &&
           ((is_judge(2) && std::ranges::count(kTakeAProblem, words.back()) != 0) ||
            (is_judge(3) && words[words.size() - 2] == "test"));
}

// Every file in such a folder is.
bool is_part_of_revision(const fs::path& folder) {
    const fs::path name = folder.filename();
    return name == kDriverFolder || (folder.parent_path().parent_path() == "problems" &&
                                     (name == kFilesFolder || name == kLibraryFolder));
}

class MentionFinder {
public:
    MentionFinder(const fs::path& root, const std::string& from, const std::string& to)
        : root_(root), from_(from), to_(to) {}

    void look_at(const fs::path& path, bool has_texts) {
        const fs::file_status status = fs::symlink_status(root_ / path);
        if (fs::is_symlink(status)) {
            look_at_link(path);
        } else if (fs::is_directory(status) && !is_package(root_ / path)) {
            for (const fs::directory_entry& entry : list_folder(root_ / path)) {
                look_at(path / entry.path().filename(), has_texts && !is_part_of_revision(path));
            }
        } else if (has_texts && fs::is_regular_file(status) &&
                   fs::file_size(root_ / path) <= compile::kMaxProgramFileSize) {
            look_at_text(path);
        }
    }

    Mentions found;

private:
    // Whether the id, after this start of a path, is one of the problem's folders.
    bool leads_to_it(const fs::path& base, std::string_view start) const {
        const fs::path folder = (base / start / from_).lexically_normal();
        return std::ranges::any_of(
            kProblemParts, [&](std::string_view part) { return folder == root_ / part / from_; });
    }

    void look_at_link(const fs::path& path) {
        const fs::path target = fs::read_symlink(root_ / path);
        fs::path changed;
        for (const fs::path& name : target) {
            const bool is_it =
                name == from_ && leads_to_it(root_ / path.parent_path(), changed.native());
            changed /= is_it ? fs::path(to_) : name;
        }
        if (changed != target) {
            found.replacements.push_back({path, target, changed, true});
        }
    }

    bool is_mention(const fs::path& file, std::string_view before, std::string_view after) const {
        if (file.filename() == kManifestFile) {
            const std::string lead = fmt::to_string(fmt::join(split_words(before), ""));
            return lead.ends_with(R"("tests_from":")") && trim(after).starts_with('"');
        }
        const std::string_view line = before.substr(before.rfind('\n') + 1);
        const std::string_view start = line.substr(line.find_last_of(" \t\"'`(<[=") + 1);
        const bool is_path = start.ends_with('/') || (start.empty() && after.starts_with('/'));
        const bool is_beside = is_path && leads_to_it(root_ / file.parent_path(), start);
        if (!is_document(file)) {
            return is_beside && trim(line).starts_with('#') && contains(line, "include");
        }
        // The site's address of a problem is its path from the course.
        return is_beside || ends_a_command(line) ||
               (is_path && leads_to_it(root_, start.substr(start.starts_with('/') ? 1 : 0)));
    }

    void look_at_text(const fs::path& path) {
        const std::string bytes = open_file(root_ / path, compile::kMaxProgramFileSize).text();
        const std::string_view text = bytes;
        std::string changed;
        size_t done = 0;
        bool is_in_words = false;
        for (size_t at = text.find(from_); at != std::string_view::npos;
             at = text.find(from_, at + from_.size())) {
            const std::string_view before =
                text.substr(0, at).substr(at - std::min(at, kLongestLead));
            const std::string_view after = text.substr(at + from_.size(), kLongestLead);
            const size_t next = after.starts_with('.') ? 1 : 0;  // "sum.cpp" is another name
            if ((!before.empty() && is_id_character(before.back())) ||
                (after.size() > next && is_id_character(after[next]))) {
                continue;
            }
            if (is_mention(path, before, after)) {
                changed.append(text.substr(done, at - done)).append(to_);
                done = at + from_.size();
            } else {
                is_in_words = true;
            }
        }
        if (done != 0) {
            found.replacements.push_back({path, bytes, changed.append(text.substr(done))});
        }
        if (is_in_words && is_document(path)) {
            found.in_words.push_back(path);
        }
    }

    const fs::path& root_;
    const std::string& from_;
    const std::string& to_;
};

}  // namespace

Mentions find_mentions(const fs::path& root, const std::string& from, const std::string& to) {
    MentionFinder finder(root, from, to);
    for (const fs::directory_entry& entry : list_folder(root)) {
        if (!entry.is_directory() && is_document(entry)) {
            finder.look_at(entry.path().filename(), true);
        }
    }
    for (const fs::path& folder : {fs::path("problems"), fs::path("solutions"),
                                   fs::path("testcases"), fs::path("ci"), fs::path(".github")}) {
        for (const fs::directory_entry& entry : list_folder(root / folder)) {
            finder.look_at(folder / entry.path().filename(), folder != "testcases");
        }
    }
    finder.look_at(folder_in_transit(from, to), true);
    return std::move(finder.found);
}

}  // namespace judge::problem
