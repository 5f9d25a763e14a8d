#include <fmt/format.h>

#include <cmath>

#include <algorithm>

#include "base/error.hpp"
#include "exchange/export/kattis_parts.hpp"
#include "problem/comparison.hpp"

namespace judge::exchange {
namespace {

// A package's order is that of the names' bytes.
std::string numbered_name(size_t number, size_t count, std::string_view name) {
    return fmt::format("{:0{}}-{}", number, std::to_string(count).size(), legal_name(name));
}

void add_group_tests(OutgoingPackage& package, size_t group, const std::string& folder) {
    const std::vector<problem::Test>& tests = package.problem().tests;
    const auto count = static_cast<size_t>(std::ranges::count(tests, group, &problem::Test::group));
    size_t number = 0;
    for (size_t test = 0; test < tests.size(); ++test) {
        if (tests[test].group != group) {
            continue;
        }
        if (const std::optional<Text> fault = package.revision.fault_of_input(test)) {
            throw JudgeError(*fault);
        }
        const engine::TestCase data = package.revision.tests().load(test);
        const std::string name =
            package.wrapper + folder +
            numbered_name(++number, count, fs::path(tests[test].name).filename().string());
        // The format wants every line ended, and such an answer may be mended on the way in.
        if (char last[1]; problem::mode_of(package.problem().checker_args) == "exact" &&
                          !data.answer.empty() &&
                          data.answer.read_at(data.answer.size() - 1, last) != "\n") {
            throw UserError(say("compare.open_last_line", tests[test].name));
        }
        package.zip.add(name + ".in", data.input);
        package.zip.add(name + ".ans", data.answer);
    }
}

void add_checker_args(const OutgoingPackage& package, const std::string& folder,
                      const problem::Args& args) {
    std::string yaml = "output_validator_args:\n";
    for (const std::string& word : args) {
        yaml += "  - " + yaml_string(word) + "\n";
    }
    package.add_text(folder + "test_group.yaml", yaml);
}

// Only legacy has points, and only 2025-09 keeps the checker's arguments here.
void add_folder_settings(const OutgoingPackage& package, const std::string& folder,
                         const std::string& scoring) {
    const problem::Args args = package.validator_flags();
    if (package.is_scoring) {
        package.add_text(folder + "testdata.yaml", scoring);
    } else if (package.dialect == Dialect::k2025 && !args.empty()) {
        add_checker_args(package, folder, args);
    }
}

std::string all_or_nothing(double points) {
    return fmt::format("on_reject: break\naccept_score: {0}\nrange: 0 {0}\ngrader_flags: min\n",
                       points);
}

// Rounded down, so that the sum stays within the range.
std::string share_for_each(double points, std::ptrdiff_t tests) {
    return fmt::format(
        "on_reject: continue\naccept_score: {}\nrange: 0 {}\n"
        "grader_flags: sum accept_if_any_accepted\n",
        std::floor(points / static_cast<double>(tests) * 1e6) / 1e6, points);
}

}  // namespace

void add_package_data(OutgoingPackage& package) {
    const std::vector<problem::Group>& groups = package.problem().groups;
    for (size_t group = 0; group < groups.size(); ++group) {
        if (groups[group].name == problem::kSampleGroup) {
            add_group_tests(package, group, "data/sample/");
            add_folder_settings(package, "data/sample/", all_or_nothing(0));
        }
    }
    double total = 0;
    size_t number = 0;
    for (const size_t group : package.secret_groups) {
        const std::string folder =
            "data/secret/" +
            numbered_name(++number, package.secret_groups.size(), groups[group].name) + "/";
        add_group_tests(package, group, folder);
        const auto tests =
            std::ranges::count(package.problem().tests, group, &problem::Test::group);
        add_folder_settings(package, folder,
                            groups[group].scores_each ? share_for_each(groups[group].points, tests)
                                                      : all_or_nothing(groups[group].points));
        total += groups[group].points;
    }
    const std::string every_part = fmt::format("on_reject: continue\nrange: 0 {}\n", total);
    add_folder_settings(package, "data/secret/",
                        every_part + "grader_flags: first_error accept_if_any_accepted\n");
    if (package.is_scoring) {
        add_folder_settings(package, "data/", every_part + "grader_flags: ignore_sample\n");
    }
    // Without these BAPCtools demands that a checker accept answers with other blanks or letter
    // case. The folder has no tests, so the checker never gets them.
    if (package.dialect == Dialect::k2025 && package.has_output_validator()) {
        add_checker_args(package, "data/valid_output/",
                         {"space_change_sensitive", "case_sensitive"});
    }
}

}  // namespace judge::exchange
