#include "problem/course/shared_tests.hpp"

#include "base/error.hpp"
#include "base/strings.hpp"
#include "problem/course/manifest.hpp"

namespace judge::problem {
namespace {

// Of the folder under testcases/ that the problem's manifest names. Absent if that cannot be read.
std::optional<std::string> owner_named_in(const fs::path& folder) try {
    const auto named = Settings::load(folder / kManifestFile).get_or<std::string>("tests_from", "");
    return trim(named).empty() ? folder.filename().string() : std::string(trim(named));
} catch (const Error&) {
    return std::nullopt;
}

bool may_share(const fs::path& folder, const std::string& owner) try {
    const std::string text = open_file(folder / kManifestFile, kMiB).text();
    return folder.filename() == owner ||
           (contains(text, "tests_from") && contains(text, '"' + owner + '"'));
} catch (const Error&) {
    return false;
}

bool is_hidden_among(const std::vector<Group>& groups, const Group& own) {
    return std::ranges::any_of(groups, [&](const Group& group) {
        return group.hidden && to_lower(group.name) == to_lower(own.name);
    });
}

}  // namespace

std::vector<std::string> problems_with_same_tests(const Course& course, const std::string& id) {
    const fs::path problems = course.root() / "problems";
    const std::optional<std::string> owner = owner_named_in(problems / id);
    std::vector<std::string> others;
    for (const fs::directory_entry& entry : list_folder(problems)) {
        const fs::path& folder = entry.path();
        if (std::error_code ignored;
            owner && folder.filename() != id && fs::exists(folder / kManifestFile, ignored) &&
            may_share(folder, *owner) && owner_named_in(folder).value_or(*owner) == *owner) {
            others.push_back(folder.filename().string());
        }
    }
    return others;
}

bool shows_hidden_group(const Problem& problem, const std::vector<Group>& others) {
    return std::ranges::any_of(problem.groups, [&](const Group& own) {
        return !own.hidden && is_hidden_among(others, own);
    });
}

void hide_shared_groups(Problem& problem, const Course& course) {
    for (const std::string& other : problems_with_same_tests(course, problem.id)) {
        const std::vector<Group> theirs =
            read_groups(Settings::load(course.root() / "problems" / other / kManifestFile));
        for (Group& own : problem.groups) {
            own.hidden |= is_hidden_among(theirs, own);
        }
    }
}

}  // namespace judge::problem
