#include "problem/course/shared_tests.hpp"

#include "base/error.hpp"
#include "base/strings.hpp"
#include "problem/course/group_scoring.hpp"
#include "problem/course/manifest.hpp"

namespace judge::problem {

SharedTests::SharedTests(const Course& course) {
    for (const fs::directory_entry& entry : list_folder(course.root() / "problems")) {
        const fs::path file = entry.path() / kManifestFile;
        if (std::error_code ignored; !fs::exists(file, ignored)) {
            continue;
        }
        const std::string id = entry.path().filename().string();
        std::string text;
        std::string named;
        try {
            text = open_file(file, kMiB).text();
            if (contains(text, "tests_from")) {
                named = trim(Settings::load(file).get_or<std::string>("tests_from", ""));
            }
        } catch (const Error&) {
            broken_[id] = text;
        }
        owners_[id] = named.empty() ? id : named;
    }
}

std::vector<std::string> SharedTests::others_of(const std::string& id) const {
    const auto own = owners_.find(id);
    std::vector<std::string> others;
    for (const auto& [other, owner] : owners_) {
        const auto broken = broken_.find(other);
        if (own != owners_.end() && other != id &&
            (owner == own->second ||
             (broken != broken_.end() && contains(broken->second, '"' + own->second + '"')))) {
            others.push_back(other);
        }
    }
    return others;
}

bool shows_hidden_group(const Problem& problem, const std::vector<Group>& others) {
    return std::ranges::any_of(problem.groups, [&](const Group& own) {
        return !own.hidden && is_hidden_among(others, own.name);
    });
}

void hide_shared_groups(Problem& problem, const Course& course) {
    for (const std::string& other : SharedTests(course).others_of(problem.id)) {
        const std::vector<Group> theirs =
            read_groups(Settings::load(course.root() / "problems" / other / kManifestFile));
        for (Group& own : problem.groups) {
            own.hidden |= is_hidden_among(theirs, own.name);
        }
    }
    // A group's score tells of those that it requires. Scoring takes those first.
    for (const Subtask::Part& part : problem.scoring.subtasks.front().parts) {
        Group& own = problem.groups[part.index - 1];
        own.hidden |= std::ranges::any_of(own.required, [&](const std::string& name) {
            return is_hidden_among(problem.groups, name);
        });
    }
}

}  // namespace judge::problem
