#include "problem/course/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <climits>
#include <set>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/strings.hpp"
#include "intake/file_names.hpp"
#include "problem/comparison.hpp"
#include "problem/course/compare_settings.hpp"
#include "problem/course/run_files.hpp"
#include "problem/driven.hpp"
#include "problem/full_points.hpp"

namespace judge::problem {
namespace {

Duration read_time_limit(const Settings& settings) {
    return from_seconds(settings.number("time_limit_s", 0.01, 600));
}

Bytes read_memory_limit(const Settings& settings) {
    return static_cast<Bytes>(settings.number("memory_limit_mib", 8, 65536)) * kMiB;
}

ProblemLimits read_limits(const Settings& manifest) {
    return {
        .time = read_time_limit(manifest),
        .memory = read_memory_limit(manifest),
        .output = static_cast<Bytes>(manifest.number_or("output_limit_mib", 1, 1024, 64)) * kMiB,
        .has_language_factors = manifest.get_or("language_factors", true)};
}

void add_shared_files(std::vector<fs::path>& files, const fs::path& root, const fs::path& folder) {
    for (const fs::directory_entry& entry : list_folder(root / folder)) {
        const fs::path path = folder / entry.path().filename();
        if (entry.is_directory()) {
            add_shared_files(files, root, path);
        } else if (intake::is_header(path) || path.extension() == ".py") {
            files.push_back(path);
        }
    }
}

// A program is a file named for its role, in any language.
std::optional<ProgramFiles> find_program(const fs::path& folder, std::string_view role) {
    ProgramFiles program{.root = folder.parent_path()};
    for (const fs::directory_entry& entry : list_folder(folder)) {
        const fs::path file = folder.filename() / entry.path().filename();
        if (intake::is_header(file)) {
            program.headers.push_back(file);
        } else if (to_lower(file.stem().string()) == role && file.has_extension() &&
                   file.extension() != ".o" && file.extension() != ".md") {
            program.sources.push_back(file);
        }
    }
    if (program.sources.empty()) {
        return std::nullopt;
    }
    if (program.sources.size() > 1) {
        throw JudgeError(say("problem.two_programs", role, program.sources[0].string(),
                             program.sources[1].string()));
    }
    add_shared_files(program.headers, program.root, kSharedFolder);
    return program;
}

void read_conventions(const Settings& manifest, Problem& problem) {
    if (manifest.get_or("interactive", false)) {
        problem.harness = &kInteractive;
        if (!problem.checker) {
            manifest.fail("an interactive problem needs a checker, to act as its interactor");
        }
        if (manifest.has("unit_tests") || manifest.get_or("check_memory", false)) {
            manifest.fail(R"(an interactive problem cannot have "unit_tests" or "check_memory")");
        }
    }
    for (const std::string& role : manifest.get_or<std::vector<std::string>>("testlib", {})) {
        ProgramFiles* program = role == "checker" ? (problem.checker ? &*problem.checker : nullptr)
                                : problem.validators.empty() ? nullptr
                                                             : &problem.validators.front().files;
        if (role != "checker" && role != "validator") {
            manifest.fail(R"("testlib" may list "checker" and "validator", not ")" + role + '"');
        } else if (program == nullptr) {
            manifest.fail("\"testlib\" lists the " + role + ", but the problem has none");
        } else if (role == "checker" && without_mode(problem.checker_args).size() >
                                            (full_points_in(problem.checker_args) ? 2U : 0U)) {
            manifest.fail(R"(a testlib checker takes no "compare" options but "full_points")");
        } else {
            program->convention = Convention::kTestlib;
        }
    }
}

std::vector<RubricItem> read_rubric(const Settings& manifest) {
    std::vector<RubricItem> rubric;
    for (const Settings& row : manifest.objects("rubric")) {
        row.allow_only({"id", "title", "points"});
        const std::string id(trim(row.get<std::string>("id")));
        if (id.empty() || std::ranges::count(rubric, id, &RubricItem::id) != 0) {
            row.fail(R"(each item of the rubric needs an "id" of its own)");
        }
        rubric.push_back({id, row.get_or<Text>("title", id), row.number("points", 0.01, 1e6)});
    }
    return rubric;
}

void add_starters_in(const fs::path& folder, Problem& problem) {
    for (const fs::directory_entry& entry : list_folder(folder)) {
        if (entry.is_directory() && !entry.is_symlink()) {
            add_starters_in(entry, problem);
        } else {
            problem.starters.push_back(entry);
        }
    }
}

void find_documents(Problem& problem) {
    for (const fs::directory_entry& entry : list_folder(problem.folder)) {
        const std::string name = to_lower(entry.path().filename().string());
        for (const Locale locale : kLocales) {
            if (name == fmt::format("statement.{}.md", code_of(locale))) {
                problem.statements[locale] = {entry.path()};
            }
        }
        if (name == "statement.md") {
            problem.statements[Locale::kEnglish] = {entry.path()};
        } else if (name.starts_with("starter.")) {
            problem.starters.push_back(entry.path());
        } else if (name == "starter") {
            add_starters_in(entry, problem);
        } else if (name == kFormatFile) {
            problem.input_format = entry.path();
        } else if (name == kBankFile) {
            problem.answer_bank = entry.path();
        }
    }
}

}  // namespace

std::vector<Group> read_groups(const Settings& manifest) {
    std::vector<Group> groups;
    std::set<std::string> names;
    for (const Settings& row : manifest.objects("groups")) {
        row.allow_only({"name", "points", "hidden", "scoring", "requires", "tests"});
        const auto name = row.get<std::string>("name");
        if (name.empty() || name.size() > NAME_MAX || name.starts_with('.') ||
            contains(name, "/")) {
            row.fail("\"" + name + "\" cannot be the name of a group's folder");
        }
        if (!names.insert(to_lower(name)).second) {
            row.fail("the group \"" + name + "\" is declared twice");
        }
        groups.push_back({name, row.number("points", 0, 1e6), row.get_or("hidden", false)});
        const std::string scoring = to_lower(trim(row.get_or<std::string>("scoring", "all")));
        if (scoring != "all" && scoring != "each" && scoring != "best" && scoring != "deduct") {
            row.fail(R"("scoring" is "all", "each", "best" or "deduct", not ")" + scoring + '"');
        }
        groups.back().deducts = scoring == "deduct";
        groups.back().scores_each = scoring == "each" || groups.back().deducts;
        groups.back().scores_best = scoring == "best";
        groups.back().required = row.get_or<std::vector<std::string>>("requires", {});
        groups.back().globs = row.get_or<std::vector<std::string>>("tests", {});
        if (groups.back().hidden && name == kSampleGroup) {
            row.fail("the samples are in the statement, so they cannot be hidden");
        }
    }
    return groups;
}

void read_test_settings(const fs::path& file, const Problem& problem, Test& test) {
    const Settings settings = Settings::load(file);
    settings.allow_only({"schema", "args", "status", "title", "points", "time_limit_s",
                         "memory_limit_mib", "compare"});
    if (settings.has("schema")) {
        settings.require_schema(1);
    }
    if (const auto args = settings.get_or("args", Json::array());
        !args.is_array() || !std::all_of(args.begin(), args.end(), std::mem_fn(&Json::is_string))) {
        settings.fail(R"("args" is a list of texts, each in quotes, such as ["in.txt", "13"])");
    }
    test.args = settings.get_or<Args>("args", {});
    if (const Text fault = fault_of_args(test.args); !fault.empty()) {
        settings.fail(fault.english());
    }
    if (settings.has("status")) {
        const auto status = settings.get<Json>("status");
        const bool is_number = status.is_number_unsigned() && status <= 255;
        if (!is_number && status != "any") {
            settings.fail(R"("status" is a whole number from 0 to 255, or "any")");
        }
        test.status = is_number ? std::optional(status.get<int>()) : std::nullopt;
        test.judges_output =
            test.judges_output && (!is_number || !test.answer.empty() || test.recipe);
    }
    test.title = settings.get_or<Text>("title", {});
    if (settings.has("points")) {
        test.weight = settings.number("points", 0, 1e6);
    }
    if (settings.has("time_limit_s")) {
        test.time_limit = read_time_limit(settings);
    }
    if (settings.has("memory_limit_mib")) {
        test.memory_limit = read_memory_limit(settings);
    }
    if (settings.has("compare")) {
        test.checker_args = read_test_comparison(settings, problem.checker_args);
    }
}

Feedback read_feedback(const Settings& manifest) {
    constexpr std::array kNames{"verdict", "example", "line"};
    const auto name = manifest.get_or<std::string>("feedback", kNames.back());
    const auto* found = std::ranges::find(kNames, to_lower(trim(name)));
    if (found == kNames.end()) {
        manifest.fail(R"("feedback" is "verdict", "example" or "line", not ")" + name + '"');
    }
    return static_cast<Feedback>(found - kNames.begin());
}

Problem read_problem_folder(const fs::path& folder) {
    const Settings manifest = Settings::load(folder / kManifestFile);
    manifest.require_schema(1);
    manifest.allow_only({"schema",
                         "title",
                         "time_limit_s",
                         "memory_limit_mib",
                         "output_limit_mib",
                         "language_factors",
                         "terminal",
                         "groups",
                         "compare",
                         "interactive",
                         "testlib",
                         "feedback",
                         "one_answer",
                         "submit",
                         "unit_tests",
                         "check_memory",
                         "languages",
                         "tests_from",
                         "draft",
                         "rules",
                         "prompts",
                         "rubric"});
    Problem problem{.id = folder.filename().string(),
                    .title = manifest.get<Text>("title"),
                    .folder = folder,
                    .limits = read_limits(manifest),
                    .groups = read_groups(manifest),
                    .checker_args = read_comparison(manifest),
                    .has_one_answer = manifest.get_or("one_answer", false),
                    .checker = find_program(folder, "checker"),
                    .generator = find_program(folder, "generator"),
                    .shrinker = find_program(folder, "shrinker"),
                    .visualizer = find_program(folder, "visualizer"),
                    .feedback = read_feedback(manifest)};
    if (std::optional<ProgramFiles> validator = find_program(folder, "validator")) {
        problem.validators = {{.files = std::move(*validator)}};
    }
    read_conventions(manifest, problem);
    find_documents(problem);
    read_driven_parts(manifest, problem);
    problem.languages = manifest.get_or<std::vector<std::string>>("languages", {});
    problem.source_rules = read_source_rules(manifest);
    problem.rubric = read_rubric(manifest);
    problem.is_draft = manifest.get_or("draft", false);
    problem.checks_memory = manifest.get_or("check_memory", false);
    problem.tests_from = trim(manifest.get_or<std::string>("tests_from", ""));
    problem.files = list_run_files(folder / kFilesFolder);
    problem.has_prompts = manifest.get_or("prompts", false);
    problem.is_on_terminal = manifest.get_or("terminal", false);
    if ((problem.has_prompts || problem.is_on_terminal) && problem.harness != &kBatch) {
        manifest.fail(R"("prompts" and "terminal" cannot go with "interactive" or "unit_tests")");
    }
    if (!list_folder(folder / kLibraryFolder).empty()) {
        problem.library = folder / kLibraryFolder;
    }
    return problem;
}

}  // namespace judge::problem
