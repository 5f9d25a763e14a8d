#include "exchange/export/kattis.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "exchange/export/kattis_parts.hpp"
#include "problem/comparison.hpp"

namespace judge::exchange {
namespace {

std::string package_name(const Problem& problem) {
    std::string name = to_lower(problem.id);
    std::erase_if(name, [](char c) { return !is_digit(c) && (c < 'a' || c > 'z'); });
    if (name.empty()) {
        throw UserError(say("kattis.no_name", problem.id));
    }
    return name;
}

// From the id alone, so that it outlasts every edit. Version 8 is for UUIDs of one's own making.
std::string package_uuid(const Problem& problem) {
    const Digest hex = key_of("judge package", problem.id);
    return fmt::format("{}-{}-8{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                       hex.substr(15, 3), hex.substr(18, 12));
}

bool is_whole(double number) {
    return number == std::floor(number);
}

// Samples never score, and a package needs a secret test, so they may have to be secret as well.
void choose_secret_groups(OutgoingPackage& package) {
    const Problem& problem = package.problem();
    std::set<size_t> used;
    for (const problem::Test& test : problem.tests) {
        used.insert(test.group);
    }
    for (const size_t index : used) {
        const problem::Group& group = problem.groups[index];
        if (group.name == problem::kSampleGroup) {
            if (group.points == 0 && used.size() > 1) {
                continue;
            }
            package.notes.push_back(say("kattis.samples_twice"));
        }
        package.secret_groups.push_back(index);
    }
}

void refuse_rules_not_carried(const Problem& problem) {
    const auto refuse_if = [](bool applies, const std::string& name, const char* setting) {
        if (applies) {
            throw UserError(say("kattis.no_such_rule", name, setting));
        }
    };
    refuse_if(problem::mode_of(problem.checker_args) == "pattern", problem.id,
              R"("mode": "pattern")");
    refuse_if(problem.is_on_terminal, problem.id, R"("terminal")");
    refuse_if(problem.has_prompts, problem.id, R"("prompts")");
    refuse_if(!problem.source_rules.empty(), problem.id, R"("rules")");
    refuse_if(!problem.files.empty(), problem.id, "files/");
    refuse_if(!problem.library.empty(), problem.id, "library/");
    for (const problem::Group& group : problem.groups) {
        refuse_if(group.scores_best, group.name, R"("scoring": "best")");
        refuse_if(group.deducts, group.name, R"("scoring": "deduct")");
        refuse_if(!group.required.empty(), group.name, R"("requires")");
    }
    for (const problem::Test& test : problem.tests) {
        refuse_if(!test.args.empty(), test.name, R"("args")");
        refuse_if(!test.files.empty(), test.name, ".files/");
        refuse_if(!test.expected_files.empty(), test.name, ".expected/");
        refuse_if(test.status != 0 || !test.judges_output, test.name, R"("status")");
        refuse_if(test.weight.value_or(1) != 1, test.name, R"("points")");
        refuse_if(test.time_limit.has_value(), test.name, R"("time_limit_s")");
        refuse_if(test.memory_limit.has_value(), test.name, R"("memory_limit_mib")");
        refuse_if(test.checker_args.has_value(), test.name, R"("compare")");
    }
}

void choose_scoring(OutgoingPackage& package) {
    const Problem& problem = package.problem();
    const double points = problem.max_score();
    if (points == 0 || (package.secret_groups.size() == 1 && points == 100 &&
                        std::ranges::none_of(problem.groups, &problem::Group::scores_each))) {
        return;
    }
    // BAPCtools, which 2025-09 is written for, refuses a scoring problem.
    package.is_scoring = package.dialect == Dialect::kLegacy;
    if (!package.is_scoring) {
        package.notes.push_back(say("kattis.pass_fail"));
    }
}

std::string limits_yaml(const Problem& problem) {
    return fmt::format("limits:\n  memory: {}\n  output: {}\n  code: {}\n",
                       problem.limits.memory / kMiB, problem.limits.output / kMiB,
                       compile::kMaxSourceSize / kKiB);
}

std::string legacy_manifest(const OutgoingPackage& package) {
    const Problem& problem = package.problem();
    std::string yaml = "name: " + yaml_string(problem.title.english()) + "\n";
    if (package.is_scoring) {
        yaml += "type: scoring\ngrading:\n  show_test_data_groups: true\n";
    }
    if (package.has_output_validator()) {
        yaml += problem.harness == &problem::kInteractive ? "validation: custom interactive\n"
                                                          : "validation: custom\n";
    }
    if (const problem::Args flags = package.validator_flags(); !flags.empty()) {
        yaml += fmt::format("validator_flags: {}\n", fmt::join(flags, " "));
    }
    return yaml + limits_yaml(problem);
}

std::string manifest_of_2025(const OutgoingPackage& package) {
    const Problem& problem = package.problem();
    std::string yaml =
        fmt::format("problem_format_version: 2025-09\ntype: [pass-fail{}]\nname:\n",
                    problem.harness == &problem::kInteractive ? ", interactive" : "");
    for (const Locale locale : statement_locales(problem)) {
        yaml += fmt::format("  {}: {}\n", code_of(locale), yaml_string(problem.title.in(locale)));
    }
    const double seconds = to_seconds(problem.limits.time);
    yaml += limits_yaml(problem) + fmt::format("  time_limit: {}\n", seconds);
    // The limit must be a multiple of the resolution.
    return is_whole(seconds) ? yaml : yaml + fmt::format("  time_resolution: {}\n", seconds);
}

void add_manifests(OutgoingPackage& package) {
    const Problem& problem = package.problem();
    const bool is_2025 = package.dialect == Dialect::k2025;
    package.add_text("problem.yaml",
                     (is_2025 ? manifest_of_2025(package) : legacy_manifest(package)) +
                         "uuid: " + package_uuid(problem));
    const std::string seconds = fmt::to_string(to_seconds(problem.limits.time));
    if (package.dialect == Dialect::kDomjudge) {
        package.add_text("domjudge-problem.ini", fmt::format("externalid = \"{}\"\ntimelimit = {}",
                                                             package_name(problem), seconds));
    } else if (!is_2025) {
        package.add_text(".timelimit", seconds);
        package.notes.push_back(say("kattis.derived_limit", format_seconds(problem.limits.time)));
    }
    package.notes.push_back(say("kattis.one_limit", format_seconds(problem.limits.time),
                                format_size(problem.limits.memory)));
}

std::vector<Text> write_package(Dialect dialect, const ExportRequest& request, ZipWriter& zip) {
    if (request.problem.is_read_only) {
        throw UserError(say("kattis.is_package", request.problem.id));
    }
    if (!request.problem.driver_files.empty()) {
        throw UserError(say("kattis.no_driver", request.problem.id));
    }
    refuse_rules_not_carried(request.problem);
    const std::string name = package_name(request.problem);
    Problem problem = request.problem;
    problem.limits.has_language_factors = false;
    Revision revision(request.engine(), std::move(problem));
    OutgoingPackage package{.dialect = dialect, .revision = revision, .zip = zip};
    if (dialect != Dialect::kDomjudge) {
        package.wrapper = name + "/";
        if (request.out.stem() != name) {
            package.notes.push_back(say("kattis.rename", name));
        }
    }
    for (const auto& [is_set, key] : {std::pair{request.problem.checks_memory, "check_memory"},
                                      {!request.problem.languages.empty(), "languages"},
                                      {!request.problem.submit.empty(), "submit"}}) {
        if (is_set) {
            package.notes.push_back(say("kattis.not_carried", key));
        }
    }
    choose_secret_groups(package);
    choose_scoring(package);
    add_manifests(package);
    add_package_tools(package);
    add_package_statements(package);
    add_package_data(package);
    add_package_submissions(package);
    return package.notes;
}

}  // namespace

std::vector<Text> write_kattis(const ExportRequest& request, ZipWriter& zip) {
    return write_package(Dialect::kLegacy, request, zip);
}

std::vector<Text> write_kattis_2025(const ExportRequest& request, ZipWriter& zip) {
    return write_package(Dialect::k2025, request, zip);
}

std::vector<Text> write_domjudge(const ExportRequest& request, ZipWriter& zip) {
    return write_package(Dialect::kDomjudge, request, zip);
}

}  // namespace judge::exchange
