#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "exchange/kattis_parts.hpp"

namespace judge {
namespace {

// A package's order is that of the names' bytes.
std::string numbered_name(size_t number, size_t count, std::string_view name) {
    return fmt::format("{:0{}}-{}", number, std::to_string(count).size(), legal_name(name));
}

void add_group_tests(OutgoingPackage& package, size_t group, const std::string& folder) {
    const std::vector<Test>& tests = package.problem().tests;
    const auto count = static_cast<size_t>(std::ranges::count(tests, group, &Test::group));
    size_t number = 0;
    for (size_t test = 0; test < tests.size(); ++test) {
        if (tests[test].group != group) {
            continue;
        }
        if (const std::optional<Text> fault = package.revision.fault_of_input(test)) {
            throw JudgeError(*fault);
        }
        const TestData data = package.revision.tests().load(test);
        const std::string name =
            package.wrapper + folder +
            numbered_name(++number, count, fs::path(tests[test].name).filename().string());
        package.zip.add(name + ".in", data.input);
        package.zip.add(name + ".ans", data.answer);
    }
}

struct FolderSettings {
    std::string legacy;
    std::string of_2025;
};

void add_folder_settings(const OutgoingPackage& package, const std::string& folder,
                         const FolderSettings& scoring) {
    const bool is_2025 = package.dialect == Dialect::k2025;
    std::string yaml;
    if (package.is_scoring) {
        yaml = is_2025 ? scoring.of_2025 : scoring.legacy;
    }
    if (is_2025 && !package.problem().checker_args.empty()) {
        yaml += "output_validator_args:\n";
        for (const std::string& word : package.problem().checker_args) {
            yaml += "  - " + yaml_string(word) + "\n";
        }
    }
    if (!yaml.empty()) {
        package.add_text(folder + (is_2025 ? "test_group.yaml" : "testdata.yaml"), yaml);
    }
}

FolderSettings all_or_nothing(double points) {
    return {fmt::format("on_reject: break\naccept_score: {0}\nrange: 0 {0}\ngrader_flags: min\n",
                        points),
            fmt::format("max_score: {}\nscore_aggregation: pass-fail\n", points)};
}

}  // namespace

void add_package_data(OutgoingPackage& package) {
    const std::vector<Group>& groups = package.problem().groups;
    for (size_t group = 0; group < groups.size(); ++group) {
        if (groups[group].name == kSampleGroup) {
            add_group_tests(package, group, "data/sample/");
            add_folder_settings(package, "data/sample/", {.legacy = all_or_nothing(0).legacy});
        }
    }
    double total = 0;
    size_t number = 0;
    for (const size_t group : package.secret_groups) {
        const std::string folder =
            "data/secret/" +
            numbered_name(++number, package.secret_groups.size(), groups[group].name) + "/";
        add_group_tests(package, group, folder);
        add_folder_settings(package, folder, all_or_nothing(groups[group].points));
        total += groups[group].points;
    }
    const std::string every_part = fmt::format("on_reject: continue\nrange: 0 {}\n", total);
    add_folder_settings(package, "data/secret/",
                        {every_part + "grader_flags: first_error accept_if_any_accepted\n",
                         fmt::format("max_score: {}\nscore_aggregation: sum\n", total)});
    if (package.dialect == Dialect::kLegacy) {
        add_folder_settings(package, "data/", {every_part + "grader_flags: ignore_sample\n", ""});
    }
}

}  // namespace judge
