#include "problem/course/renaming.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "problem/course/course.hpp"

namespace judge::problem {
namespace {

constexpr std::string_view kTransitPrefix = ".renaming.";

void put_in_place(const fs::path& path, const std::string& text, bool is_link) {
    if (is_link) {
        const fs::path staging = path.parent_path() / ".renamed-link";
        fs::remove(staging);
        fs::create_symlink(text, staging);
        fs::rename(staging, path);
        return;
    }
    StagedFile file(path, static_cast<mode_t>(fs::status(path).permissions()));
    file.append(text);
    file.publish();
}

// A program's name is its problem's id, so a test that expects the old one would fail right work.
void refuse_if_name_is_expected(const fs::path& root, const std::string& from,
                                const std::string& to) try {
    constexpr Bytes kSearched = 64 * kKiB;
    const Problem problem = Course(root).load(from);
    for (const Test& test : problem.tests) {
        if (test.answer.empty() || (!test.is_command() && problem.files.empty())) {
            continue;
        }
        for (std::string word :
             split_words(open_file(test.answer, kMaxTestFileSize).text(kSearched))) {
            std::erase_if(word, [](char c) { return contains("'\"`:,\\", {&c, 1}); });
            if (word == "./" + from || word == from + ".py") {
                throw UserError(say("rename.name_expected", test.answer.string(), word,
                                    word.ends_with(".py") ? to + ".py" : "./" + to));
            }
        }
    }
} catch (const JudgeError&) {
    return;  // it judges nothing as it is
}

}  // namespace

fs::path folder_in_transit(const std::string& from, const std::string& to) {
    return fs::path("problems") / (std::string(kTransitPrefix) + from + "." + to);
}

std::optional<std::pair<std::string, std::string>> unfinished_rename(const fs::path& root) {
    for (const fs::directory_entry& entry : fs::directory_iterator(root / "problems")) {
        const std::string stem = entry.path().stem();  // a new id has no dot
        if (stem.starts_with(kTransitPrefix)) {
            return std::pair(stem.substr(kTransitPrefix.size()),
                             entry.path().extension().string().substr(1));
        }
    }
    return std::nullopt;
}

Mentions rename_problem_files(const fs::path& root, const std::string& from, const std::string& to,
                              const std::function<void()>& commit) {
    const fs::path transit = folder_in_transit(from, to);
    if (commit && fs::exists(root / "problems" / from)) {
        refuse_if_name_is_expected(root, from, to);
    }
    std::vector<std::function<void()>> undo;
    Mentions mentions;
    try {
        for (const std::string_view part : kProblemParts) {
            const fs::path source = root / part / from;
            const fs::path target = part == "problems" ? root / transit : root / part / to;
            if (fs::exists(fs::symlink_status(source))) {
                fs::rename(source, target);
                undo.emplace_back([=] { fs::rename(target, source); });
            }
        }
        mentions = find_mentions(root, from, to);
        for (const Mentions::Replacement& one : mentions.replacements) {
            put_in_place(root / one.path, one.new_text, one.is_link);
            undo.emplace_back([&] { put_in_place(root / one.path, one.old_text, one.is_link); });
        }
        if (commit) {
            commit();
        }
    } catch (...) {
        std::for_each(undo.rbegin(), undo.rend(), [](const auto& step) { step(); });
        throw;
    }
    const fs::path folder = fs::path("problems") / to;
    fs::rename(root / transit, root / folder);
    const auto settle = [&](fs::path& path) {
        path = is_within(path, transit) ? folder / path.lexically_relative(transit) : path;
    };
    std::ranges::for_each(mentions.replacements, settle, &Mentions::Replacement::path);
    std::ranges::for_each(mentions.in_words, settle);
    return mentions;
}

}  // namespace judge::problem
