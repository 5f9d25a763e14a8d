#include "intake/main_file.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "intake/file_names.hpp"

namespace judge::intake {
namespace {

using Candidate = const Project::File*;

// A unit test, or the selection that VS Code's Code Runner last ran.
bool is_sideline(Candidate file) {
    const std::string stem = fs::path(file->path()).stem();
    return file->outline.uses_test_framework || stem.starts_with("test_") ||
           stem.ends_with("_test") || (stem.ends_with("Test") && stem != "Test") ||
           stem == "tempCodeRunnerFile";
}

bool reads_input(Candidate file) {
    return std::ranges::any_of(Project::reached_from(*file),
                               [](Candidate part) { return part->outline.reads_input; });
}

bool uses(Candidate user, Candidate file) {
    return std::ranges::binary_search(user->used, file);
}

// Each piece of evidence counts only if it speaks for some of those that are left.
class Shortlist {
public:
    Shortlist(const Project& project, const std::string& problem)
        : problem_id_(problem), problem_(folded_name(problem)), left_(project.sources()) {}

    const Project::File& choose() {
        const bool has_start = keep([](Candidate file) { return file->outline.starts; });
        keep([](Candidate file) { return !is_old_copy(file->path()); });
        keep([&](Candidate file) { return !serves_a_main_file(file); });
        keep([&](Candidate file) { return is_problems_name(fs::path(file->path()).stem()); });
        const Project::Files before_folders = left_;
        keep([&](Candidate file) { return lies_in_problems_folder(file); });
        // It may be the IDE's "Hello World", or the answer to a problem without input.
        if (std::ranges::none_of(left_, reads_input) &&
            std::ranges::any_of(before_folders, reads_input)) {
            refuse(before_folders);
        }
        keep([&](Candidate file) { return is_first_copy(file); });
        keep(reads_input);
        keep([](Candidate file) { return !is_sideline(file); });
        keep([&](Candidate file) { return !is_used_by_another(file); });
        keep([](Candidate file) { return file->is_listed; });
        const Language& language = *left_.front()->language;
        const bool has_one_language =
            std::ranges::all_of(left_, [&](Candidate file) { return file->language == &language; });
        // An IDE calls every new C file main, so there the name says nothing.
        if (has_one_language && syntax::family_of(language) != syntax::Family::kC) {
            keep([&](Candidate file) {
                return fs::path(file->path()).stem() == "__main__" && lies_above_the_rest(file);
            });
            keep([&](Candidate file) {
                return is_called_main(file->path()) && lies_above_the_rest(file);
            });
        }
        // Without a main() they are all built, for the problem's driver or for the linker to say
        // so.
        if (left_.size() > 1 && (has_start || !has_one_language)) {
            refuse(left_);
        }
        return *left_.front();
    }

private:
    [[noreturn]] void refuse(const Project::Files& files) const {
        std::vector<std::string> names;
        std::ranges::transform(files, std::back_inserter(names), &Project::File::path);
        throw UserError(say("intake.ambiguous", list_of_names(names)) +
                        (problem_.empty() ? Text() : say("intake.how_to_choose", problem_id_)));
    }

    bool keep(const std::function<bool(Candidate)>& is_likelier) {
        Project::Files kept;
        std::ranges::copy_if(left_, std::back_inserter(kept), is_likelier);
        left_ = kept.empty() ? left_ : kept;
        return !kept.empty();
    }

    bool is_problems_name(const fs::path& name) const {
        return !problem_.empty() && folded_name(name.string()) == problem_;
    }

    bool lies_in_problems_folder(Candidate file) const {
        return std::ranges::any_of(fs::path(file->path()).parent_path(),
                                   [&](const fs::path& part) { return is_problems_name(part); });
    }

    // If not, they may be the work of different weeks.
    bool lies_above_the_rest(Candidate file) const {
        const std::string folder = fs::path(file->path()).remove_filename();
        return std::ranges::all_of(
            left_, [&](Candidate other) { return other->path().starts_with(folder); });
    }

    // Such a file is no program, even if it is named for the problem.
    bool serves_a_main_file(Candidate file) const {
        return std::ranges::any_of(left_, [&](Candidate user) {
            return uses(user, file) && !uses(file, user) && !is_sideline(user) &&
                   (is_called_main(user->path()) ||
                    (user->outline.reads_input && !reads_input(file)));
        });
    }

    bool is_used_by_another(Candidate file) const {
        return std::ranges::any_of(left_, [&](Candidate user) { return uses(user, file); });
    }

    // Two copies of a program are one only if all of their files are alike.
    bool is_first_copy(Candidate file) const {
        const auto bytes = [](Candidate part) -> const auto& {
            return part->found->bytes;
        };
        const auto is_copy = [&](Candidate other) {
            return other == file ||
                   (other->language == file->language && bytes(other) &&
                    bytes(other) == bytes(file) &&
                    std::ranges::equal(Project::reached_from(*other), Project::reached_from(*file),
                                       {}, bytes, bytes));
        };
        return *std::ranges::find_if(left_, is_copy) == file;
    }

    const std::string& problem_id_;
    std::string problem_;  // folded
    Project::Files left_;
};

}  // namespace

const Project::File& choose_main_file(const Project& project, const std::string& problem) {
    return Shortlist(project, problem).choose();
}

}  // namespace judge::intake
