// A Kattis package as a course's own problem, which earns the same marks.

#include <fmt/format.h>

#include "base/strings.hpp"
#include "engine/revision.hpp"
#include "exchange/import/kattis_groups.hpp"
#include "exchange/import/readers.hpp"
#include "problem/kattis/package.hpp"
#include "problem/kattis/parts.hpp"

namespace judge::exchange {
namespace {

// The keys that load_package() reads, and those that decide no mark.
constexpr std::string_view kKattisProblemKeys =
    " problem_format_version type name limits validation validator_flags grading languages"
    " allow_file_writing constants uuid version author credits source source_url license"
    " rights_owner embargo_until keywords ";
constexpr std::string_view kKattisLimitKeys =
    " time_limit time_multiplier time_multipliers time_resolution memory output code"
    " time_safety_margin compilation_time compilation_memory validation_time validation_memory"
    " validation_output validation_passes ";
constexpr std::string_view kKattisTestKeys =
    " args input_validator_args input_validator_flags output_validator_args output_validator_flags"
    " input_visualizer_args output_visualizer_args full_feedback hint description ";
constexpr std::string_view kKattisLegacyGroupKeys =
    " on_reject grading grader_flags accept_score reject_score range ";
constexpr std::string_view kKattisGroupKeys = " max_score score_aggregation scoring require_pass ";
constexpr std::string_view kDomjudgeKeys =
    " name timelimit special_run special_compare probid externalid short-name color points"
    " allow_submit allow_judge ";
constexpr double kKattisCodeKib = 128;  // its default

void require_known_keys(const std::vector<std::string>& keys, std::string_view known,
                        const std::string& place) {
    for (const std::string& key : keys) {
        if (!contains(known, fmt::format(" {} ", key)) || contains(key, " ")) {
            throw UserError(say("kattis.import_key", place, key));
        }
    }
}

void require_known_test_keys(const problem::PackageFolder& folder, const fs::path& path,
                             bool is_legacy) {
    for (const fs::directory_entry& entry : problem::list_package_folder(path)) {
        if (entry.is_directory()) {
            require_known_test_keys(folder, entry, is_legacy);
        } else if (entry.path().extension() == ".yaml") {
            const bool is_group =
                entry.path().stem() == "testdata" || entry.path().stem() == "test_group";
            const std::string_view scoring = is_legacy ? kKattisLegacyGroupKeys : kKattisGroupKeys;
            const problem::Yaml settings = folder.yaml(entry);
            require_known_keys(settings.keys(),
                               std::string(kKattisTestKeys).append(is_group ? scoring : ""),
                               folder.name_of(entry));
            require_known_keys(settings["scoring"].keys(), " score aggregation ",
                               folder.name_of(entry));
        }
    }
}

// Judging a package passes over keys that it does not know, but they may matter at home.
void require_known_settings(const Problem& package) {
    problem::PackageFolder folder(package.folder);
    const std::string name(problem::kPackageManifest);
    const problem::Yaml manifest = folder.yaml(folder.root() / name);
    folder.prepare_programs(manifest["constants"]);
    require_known_keys(manifest.keys(), kKattisProblemKeys, name);
    require_known_keys(manifest["limits"].keys(), kKattisLimitKeys, name);
    require_known_keys(manifest["limits"]["time_multipliers"].keys(),
                       " ac_to_time_limit time_limit_to_tle ", name);
    require_known_keys(manifest["grading"].keys(), " objective show_test_data_groups ", name);
    if (manifest["limits"]["code"].number(0, 1e9, kKattisCodeKib) < kKattisCodeKib) {
        throw UserError(say("kattis.import_key", name, "code"));
    }
    for (const auto& setting : problem::read_domjudge_ini(folder)) {
        require_known_keys({setting.first}, kDomjudgeKeys, std::string(problem::kDomjudgeManifest));
    }
    require_known_test_keys(folder, package.tests_folder, package.scoring.needs_acceptance);
}

// problem.json holds the options in one order. A checker may care, and a later tolerance replaces
// an earlier one.
void require_kept_order(const Problem& problem, const problem::Args& args) {
    constexpr std::string_view kOrder[] = {"case_sensitive", "space_change_sensitive",
                                           "float_tolerance", "float_absolute_tolerance",
                                           "float_relative_tolerance"};
    const std::string_view* last = nullptr;
    for (size_t i = 0; i < args.size(); ++i) {
        const std::string_view* flag = std::ranges::find(kOrder, args[i]);
        const bool has_value = args[i].starts_with("float_");
        const bool is_moved = last != nullptr && flag <= last &&
                              (problem.checker || (flag < last && *flag == "float_tolerance"));
        if (flag == std::end(kOrder) || is_moved ||
            (has_value && (i + 1 == args.size() || !problem::parse_decimal(args[i + 1])))) {
            throw UserError(say("import.checker_args", args[i]));
        }
        last = last == nullptr ? flag : std::max(last, flag);
        i += has_value ? 1 : 0;
    }
}

// A course has one, and gives it no arguments.
void keep_one_validator(Problem& problem) {
    const auto has_args = [](const problem::Test& test) {
        return !std::ranges::all_of(test.validator_args, &problem::Args::empty);
    };
    const size_t kept =
        problem.validators.empty() || std::ranges::any_of(problem.tests, has_args) ? 0 : 1;
    for (const problem::Validator& validator : std::span(problem.validators).subspan(kept)) {
        problem.skipped.push_back(say("import.left_out", validator.name, say("import.not_plain")));
    }
    problem.validators.resize(kept);
    for (problem::Test& test : problem.tests) {
        test.validator_args.clear();
    }
}

}  // namespace

Problems read_kattis(const ImportJob& job) {
    Problem package = problem::load_package(job.path);
    if (!package.unsupported.empty()) {
        throw UserError(say("import.needs", package.unsupported.front()));
    }
    require_known_settings(package);
    if (!package.drivers.empty() ||
        (package.scoring.uses_checker_score && !package.scoring.is_all_or_nothing)) {
        throw UserError(say("import.needs", package.drivers.empty() ? "score.txt" : "include/"));
    }
    for (const problem::Test& test : package.tests) {
        require_kept_order(package, test.checker_args.value_or(package.checker_args));
        if (test.answer.empty()) {
            throw UserError(say("import.no_file", test.name + ".ans"));
        }
    }
    // It measures the time limit, if the package states none.
    Problem problem = Revision(job.engine, std::move(package)).problem();
    problem.id.clear();
    problem.time_rule.reset();
    regroup_package(problem);
    keep_one_validator(problem);
    return {problem};
}

}  // namespace judge::exchange
