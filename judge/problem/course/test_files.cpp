#include "problem/course/test_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include <climits>
#include "base/error.hpp"
#include "base/json.hpp"
#include "base/strings.hpp"
#include "problem/course/group_scoring.hpp"
#include "problem/course/manifest.hpp"
#include "problem/course/run_files.hpp"

namespace judge::problem {
namespace {

constexpr double kDefaultPoints = 100;

std::string group_name_of(const Test& test) {
    const size_t slash = test.name.find('/');
    return slash == std::string::npos ? std::string(kLooseGroup) : test.name.substr(0, slash);
}

class TestFinder {
public:
    explicit TestFinder(Problem& problem) : problem_(problem) {}

    void add_folder(const fs::path& folder, const std::string& prefix) {
        for (const fs::directory_entry& entry : list_folder(folder)) {
            const fs::path& path = entry.path();
            if (const std::string ending = to_lower(path.extension().string());
                entry.is_directory() && (ending == kFilesEnding || ending == kExpectedEnding)) {
                add_run_files(path, prefix + path.stem().string(), ending == kFilesEnding);
            } else if (entry.is_directory()) {
                if (path.has_extension()) {
                    others_.emplace(to_lower(prefix + path.stem().string()), path);
                }
                add_folder(path, prefix + path.filename().string() + "/");
            } else {
                add_file(path, prefix + path.stem().string());
            }
        }
    }

    void add_recipe(NamedRecipe named) {
        Test& test = tests_[to_lower(named.name)];
        if (!test.name.empty()) {
            throw JudgeError(say("test.two_of_a_name", problem_.id, named.name));
        }
        test = {.name = std::move(named.name), .recipe = std::move(named.recipe)};
    }

    std::vector<Test> finish() {
        for (const auto& [key, settings] : settings_) {
            // Any other file of JSON may lie there for a reason of its own.
            if (!tests_.contains(key) && !outputs_.contains(key) &&
                !describes_a_run(settings.path)) {
                problem_.warnings.push_back(say("test.no_input", settings.path.string()));
            } else if (Test& test = tests_[key]; test.name.empty()) {
                test.name = settings.name;
            }
        }
        std::vector<Test> tests;
        tests.reserve(tests_.size());
        for (auto& [key, test] : tests_) {
            if (test.answer.empty()) {
                test.answer = outputs_[key];
            }
            test.judges_output = !test.answer.empty() || test.expected_files.empty();
            const auto settings = settings_.find(key);
            if (settings != settings_.end()) {
                read_test_settings(settings->second.path, problem_, test);
            }
            if (test.input.empty() && !test.recipe && !test.is_command() &&
                settings == settings_.end()) {
                problem_.faults.push_back(
                    say("test.no_input", test.answer.empty() ? test.name : test.answer.string()));
            } else {
                refuse_what_cannot_run(test);
                tests.push_back(std::move(test));
            }
        }
        for (const auto& [key, path] : others_) {
            if (tests_.contains(key)) {
                problem_.warnings.push_back(say("test.unknown_file", path.string()));
            }
        }
        return tests;
    }

private:
    struct SettingsFile {
        std::string name;  // of its test
        fs::path path;
    };

    void refuse_what_cannot_run(const Test& test) const {
        if (test.recipe && test.is_command()) {
            throw JudgeError(say("test.generated_command", test.name));
        }
        if (problem_.harness == &kInteractive &&
            (test.status != 0 || !test.judges_output || !test.expected_files.empty())) {
            throw JudgeError(say("test.interactive_command", test.name));
        }
    }

    void add_run_files(const fs::path& folder, const std::string& name, bool are_given) {
        Test& test = tests_[to_lower(name)];
        Files& files = are_given ? test.files : test.expected_files;
        if (!files.empty()) {
            throw JudgeError(say("test.two_of_a_name", problem_.id, name));
        }
        files = list_run_files(folder);
        test.name = test.name.empty() ? name : test.name;
    }

    // Letter case is ignored, as it is on the systems where many test files are made.
    void add_file(const fs::path& path, const std::string& name) {
        const std::string extension = to_lower(path.extension().string());
        if (extension == ".out") {  // another name for an answer, if there is no .ans
            outputs_[to_lower(name)] = path;
        } else if (extension == ".in" || extension == ".ans") {
            Test& test = tests_[to_lower(name)];
            fs::path& file = extension == ".in" ? test.input : test.answer;
            if (!file.empty()) {
                throw JudgeError(say("test.two_of_a_name", problem_.id, name));
            }
            file = path;
            test.name = test.name.empty() || extension == ".in" ? name : test.name;
        } else if (extension == ".json") {
            if (path != problem_.tests_folder / kRecipesFile &&
                !settings_.emplace(to_lower(name), SettingsFile{name, path}).second) {
                throw JudgeError(say("test.two_of_a_name", problem_.id, name));
            }
        } else if (const std::string stem = to_lower(name);
                   extension == ".txt" &&
                   (stem.ends_with(".in") || stem.ends_with(".ans") || stem.ends_with(".json"))) {
            problem_.faults.push_back(say("test.txt_added", path.string(), path.stem().string()));
        } else if (stem.substr(stem.rfind('/') + 1).starts_with("input")) {
            problem_.warnings.push_back(say("test.other_name", path.string(), problem_.id));
        } else {
            others_.emplace(stem, path);
        }
    }

    Problem& problem_;
    std::map<std::string, Test> tests_;
    std::map<std::string, fs::path> outputs_;
    std::map<std::string, SettingsFile> settings_;
    std::multimap<std::string, fs::path> others_;
};

// The samples first, then in natural order.
bool comes_before(const std::string& left, const std::string& right) {
    const bool left_is_sample = to_lower(left) == kSampleGroup;
    const bool right_is_sample = to_lower(right) == kSampleGroup;
    return left_is_sample != right_is_sample ? left_is_sample : natural_less(left, right);
}

void add_undeclared_groups(Problem& problem) {
    std::vector<Group>& groups = problem.groups;
    const size_t declared = groups.size();
    std::map<std::string, size_t> places = places_of(groups);
    for (const Test& test : problem.tests) {
        const std::string name = group_name_of(test);
        if (places.emplace(to_lower(name), groups.size()).second) {
            groups.push_back({.name = to_lower(name) == kSampleGroup ? to_lower(name) : name});
            if (declared != 0 && to_lower(name) != kSampleGroup) {
                problem.warnings.push_back(say("test.undeclared_group", name));
            }
        }
    }
    std::sort(problem.harness == &kUnit ? groups.end()
                                        : groups.begin() + static_cast<std::ptrdiff_t>(declared),
              groups.end(),
              [](const Group& a, const Group& b) { return comes_before(a.name, b.name); });
    if (declared == 0 && !groups.empty()) {
        const size_t first = groups.size() > 1 && groups.front().name == kSampleGroup ? 1 : 0;
        for (size_t i = first; i < groups.size(); ++i) {
            groups[i].points = kDefaultPoints / static_cast<double>(groups.size() - first);
        }
    }
}

}  // namespace

bool describes_a_run(const fs::path& file) try {
    const Settings settings = Settings::load(file);
    return settings.has("args") || settings.has("status");
} catch (const Error&) {
    const std::string start = open_file(file, kMaxTestFileSize).text(4 * kKiB);
    return contains(start, "args") || contains(start, "status");  // then its fault is told
}

std::vector<NamedRecipe> read_recipes(const fs::path& tests_folder) {
    std::vector<NamedRecipe> recipes;
    if (!fs::exists(tests_folder / kRecipesFile)) {
        return recipes;
    }
    const Settings file = Settings::load(tests_folder / kRecipesFile);
    file.require_schema(1);
    file.allow_only({"schema", "tests"});
    for (const Settings& row : file.objects("tests")) {
        row.allow_only({"name", "args", "input_hash", "answer_hash"});
        recipes.push_back({row.get<std::string>("name"),
                           {row.get<std::vector<std::string>>("args"),
                            to_lower(row.get_or<Digest>("input_hash", "")),
                            to_lower(row.get_or<Digest>("answer_hash", ""))}});
        const auto& [name, recipe] = recipes.back();
        if (name.empty() || name.size() > PATH_MAX) {
            row.fail(fmt::format("\"name\" must have 1 to {} bytes", PATH_MAX));
        }
        if ((recipe.input_hash + recipe.answer_hash).find_first_not_of("0123456789abcdef") !=
            std::string::npos) {
            row.fail("the hashes of \"" + name + "\" must be hexadecimal");
        }
    }
    return recipes;
}

// Laid out by hand, so that a test takes three lines of a diff.
void write_recipes(const fs::path& tests_folder, const std::vector<NamedRecipe>& recipes) {
    std::vector<std::string> rows;
    for (const auto& [name, recipe] : recipes) {
        std::vector<std::string> args;
        for (const std::string& arg : recipe.args) {
            args.push_back(dump_json(arg));
        }
        rows.push_back(
            fmt::format("\n    {{\"name\": {}, \"args\": [{}],\n     \"input_hash\": {},"
                        "\n     \"answer_hash\": {}}}",
                        dump_json(name), fmt::join(args, ", "), dump_json(recipe.input_hash),
                        dump_json(recipe.answer_hash)));
    }
    write_file(
        tests_folder / kRecipesFile,
        fmt::format("{{\n  \"schema\": 1,\n  \"tests\": [{}\n  ]\n}}\n", fmt::join(rows, ",")));
}

void find_tests(Problem& problem) {
    if (problem.harness != &kUnit) {
        TestFinder finder(problem);
        finder.add_folder(problem.tests_folder, "");
        for (NamedRecipe& recipe : read_recipes(problem.tests_folder)) {
            finder.add_recipe(std::move(recipe));
        }
        problem.tests = finder.finish();
    }
    arrange_tests(problem);
}

void arrange_tests(Problem& problem) {
    add_undeclared_groups(problem);
    for (Group& group : problem.groups) {
        group.runs_every_test = to_lower(group.name) == kSampleGroup || group.scores_each ||
                                group.scores_best || problem.harness == &kUnit;
    }
    const std::map<std::string, size_t> places = places_of(problem.groups);
    for (Test& test : problem.tests) {
        test.group = places.at(to_lower(group_name_of(test)));
    }
    // A lab's keep the order in which they are written.
    std::ranges::stable_sort(problem.tests, [&](const Test& a, const Test& b) {
        return a.group != b.group ? a.group < b.group
                                  : problem.harness != &kUnit && natural_less(a.name, b.name);
    });
    problem.scoring = scoring_by_groups(problem);
}

}  // namespace judge::problem
