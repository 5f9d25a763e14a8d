// Which files a package's statement shows as its samples.

#include <algorithm>

#include "problem/kattis/parts.hpp"

namespace judge::problem {
namespace {

// Without their endings, in the order of tests. A sample that is only shown has no ".in".
std::set<std::string> sample_stems(const fs::path& folder) {
    std::set<std::string> stems;
    for (const fs::directory_entry& entry : list_package_folder(folder)) {
        if (entry.is_directory()) {
            stems.merge(sample_stems(entry));
            continue;
        }
        const std::string path = entry.path().string();
        for (const std::string_view ending : {".in", ".in.statement", ".interaction"}) {
            if (path.ends_with(ending)) {
                stems.insert(path.substr(0, path.size() - ending.size()));
            }
        }
    }
    return stems;
}

// The file that stands in for `usual`, of which there may be only one, or else that itself.
fs::path shown_file(const PackageFolder& folder, const std::string& stem, const Args& stand_ins,
                    const std::string& usual, Problem& problem) {
    std::vector<fs::path> found;
    for (const std::string& ending : stand_ins) {
        if (fs::is_regular_file(stem + ending)) {
            found.emplace_back(stem + ending);
        }
    }
    if (found.size() > 1) {
        problem.faults.push_back(
            say("package.shown_twice", folder.name_of(found[0]), folder.name_of(found[1])));
    }
    if (!found.empty()) {
        return found.front();
    }
    return fs::is_regular_file(stem + usual) ? stem + usual : "";
}

// Students will copy it, so it must be a right answer.
void add_trial_of_shown_output(const SampleFiles& sample, Problem& problem) {
    const auto test = std::ranges::find(problem.tests, sample.name, &Test::name);
    if (test != problem.tests.end()) {
        problem.validator_trials.push_back(
            {ValidatorTrial::Kind::kValidOutput, *test, sample.answer});
    }
}

}  // namespace

void read_package_samples(const PackageFolder& folder, bool is_legacy, Problem& problem) {
    const Args for_input{".interaction", ".in.statement"};
    Args for_answer{".interaction", ".ans.statement"};
    if (!is_legacy) {
        for_answer.emplace_back(".out");
    }
    // Legacy keeps an interactor's files from teams.
    const bool shows_files = !is_legacy || problem.harness->has_answers;
    std::vector<SampleFiles>& samples = problem.shown_samples.emplace();
    for (const std::string& stem : sample_stems(problem.tests_folder / kSampleGroup)) {
        const SampleFiles sample{.name = fs::path(stem).lexically_relative(problem.tests_folder),
                                 .input = shown_file(folder, stem, for_input, ".in", problem),
                                 .answer = shown_file(folder, stem, for_answer, ".ans", problem)};
        if (sample.input.extension() == ".interaction") {
            samples.push_back({.name = sample.name, .interaction = sample.input});
        } else if (shows_files) {
            samples.push_back(sample);
        }
        if (sample.answer.extension() == ".out" && problem.harness->has_answers) {
            add_trial_of_shown_output(sample, problem);
        }
    }
}

}  // namespace judge::problem
