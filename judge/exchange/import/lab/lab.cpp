// A folder with unit tests and a solution. It is set up as a course of its own, and tried there.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "base/json.hpp"
#include "base/strings.hpp"
#include "engine/judge.hpp"
#include "engine/lab/listing.hpp"
#include "engine/sources.hpp"
#include "exchange/import/lab/parts.hpp"
#include "exchange/import/lab/shared_file.hpp"
#include "exchange/import/readers.hpp"
#include "intake/file_names.hpp"
#include "problem/course/manifest.hpp"
#include "problem/driven.hpp"
#include "report/html/statement_html.hpp"

namespace judge::exchange {
namespace {

constexpr Duration kLongestTrial = 20s;
constexpr double kTimeMargin = 3;

void copy_lab_files(const LabFiles& files, const fs::path& folder) {
    for (const auto& [path, file] : files) {
        write_file(folder / path, open_file(file.origin, compile::kMaxProgramFileSize).text());
    }
}

// With its tests, as the framework lists them.
Problem staged_lab(const ImportJob& job, const LabParts& parts, Duration time_limit = 1s) {
    const fs::path root = job.scratch / random_token();
    const std::string id = job.stem.empty() || job.stem.starts_with('.') ? "lab" : job.stem;
    const fs::path folder = root / "problems" / id;
    write_file(folder / problem::kManifestFile, dump_json({{"schema", 1},
                                                           {"title", id},
                                                           {"time_limit_s", to_seconds(time_limit)},
                                                           {"memory_limit_mib", 256},
                                                           {"submit", parts.submit},
                                                           {"unit_tests", parts.framework->id}}));
    copy_lab_files(parts.driver, folder / problem::kDriverFolder);
    copy_lab_files(parts.starter, folder / "starter");
    copy_lab_files(parts.solution, root / "solutions" / id / "reference");
    return engine::with_unit_tests(job.engine, Course(root).load(id));
}

std::set<std::string> test_ids_of(const Problem& problem) {
    std::set<std::string> ids;
    for (const problem::UnitTest& test : problem.lab.listing->tests) {
        ids.insert(test.id);
    }
    return ids;
}

// The framework says where the tests are, once the file is built as if it were the instructor's.
void take_tests_from(const std::string& path, const ImportJob& job, LabParts& parts) {
    const LabFile file = (parts.starter.contains(path) ? parts.starter : parts.solution).at(path);
    if (file.family != syntax::Family::kC) {
        throw UserError(say("import_lab.holds_tests", path));
    }
    LabParts whole{.framework = parts.framework, .driver = parts.driver, .submit = {"nothing.cpp"}};
    whole.driver.insert_or_assign(path, file);
    whole.driver.insert(parts.solution.begin(), parts.solution.end());
    whole.starter.emplace("nothing.cpp", LabFile{job.keep("nothing.cpp", "namespace {}\n")});
    const Problem listed = staged_lab(job, whole);
    const std::string name = fs::path(path).stem().string() + "_tests.cpp";
    parts.driver.emplace(
        name, read_lab_file(job.keep(name, tests_apart(path, file.text, *listed.lab.listing))));
    if (test_ids_of(staged_lab(job, parts)) != test_ids_of(listed)) {
        throw UserError(say("import_lab.holds_tests", path));
    }
}

// An #include must still find a file there. The judge brings its own copy of the framework.
void empty_framework_copies(const ImportJob& job, LabParts& parts) {
    for (auto& [path, file] : parts.driver) {
        if (is_framework_copy(path)) {
            file.origin = job.keep("copy", "// The judge uses the framework that is installed.\n");
        }
    }
}

// Without a reference, so that a test that fails is no fault of the problem's.
Result trial_of(Engine& engine, Problem problem) {
    const Source source =
        engine::read_solution(problem, problem.solutions.front(), engine.languages);
    problem.reference.reset();
    problem.solutions.clear();
    Revision revision(engine, std::move(problem));
    Result result =
        engine::judge_solution(revision, source, {.jobs = engine.options.jobs, .every_test = true});
    if (result.verdict == Verdict::kJE) {
        throw JudgeError(result.message);
    }
    return result;
}

std::vector<std::string> failed_tests(const Result& result) {
    std::vector<std::string> names;
    for (const engine::TestResult& test : result.tests) {
        if (test.verdict != Verdict::kAC) {
            names.push_back(test.name);
        }
    }
    return names;
}

// Whole seconds, for a solution that passes. `limit` is the one that it was tried with.
Duration time_limit_for(const Result& result, Duration limit) {
    double share = 0;
    for (const engine::TestResult& test : result.tests) {
        share = std::max(share, to_seconds(test.cpu) / to_seconds(result.record.limits.time));
    }
    return from_seconds(std::max(1.0, std::ceil(kTimeMargin * share * to_seconds(limit))));
}

// Each test is worth a point, unless the tests have weights.
void settle_groups(Problem& problem) {
    const bool has_weights = problem.has_weights();
    for (size_t index = 0; index < problem.groups.size() && !has_weights; ++index) {
        const auto count = std::ranges::count(problem.tests, index, &problem::Test::group);
        problem.groups[index].scores_each = true;
        problem.groups[index].points = static_cast<double>(count);
    }
    std::vector<std::string> hidden;
    for (problem::Group& group : problem.groups) {
        for (const problem::UnitTest& test : problem.lab.listing->tests) {
            // The tests of secret_handshake.py are no secret.
            std::string file = to_lower(test.file);
            for (const fs::path own : problem.submit) {
                const std::string stem = to_lower(own.stem().string());
                file = is_called_secret(stem) ? replace_all(file, stem, "") : file;
            }
            group.hidden |= to_lower(test.group) == to_lower(group.name) && is_called_secret(file);
        }
        if (group.hidden) {
            hidden.push_back(group.name);
        }
    }
    problem.skipped.push_back(hidden.empty()
                                  ? say("import_lab.visible")
                                  : say("import_lab.hidden", intake::list_of_names(hidden)));
}

void add_statement(const ImportJob& job, Problem& problem) {
    std::vector<std::string> names{".docs/introduction.md", ".docs/instructions.md",
                                   ".docs/instructions.append.md"};
    std::erase_if(names, [&](const std::string& name) { return !fs::exists(job.path / name); });
    const bool is_readme = names.empty();
    for (const fs::directory_entry& entry : list_folder(job.path)) {
        const std::string name = entry.path().filename();
        if (names.empty() && (to_lower(name) == "readme.md" || to_lower(name) == "readme.txt" ||
                              to_lower(name) == "readme")) {
            names = {name};
        }
    }
    std::string body;
    for (const std::string& name : names) {
        std::string text = read_text_file(file_in(job.path, name), kMiB);
        if (const size_t end = std::min(text.find('\n'), text.size()); text.starts_with("# ")) {
            problem.title = is_readme ? std::string(trim(text.substr(2, end - 2))) : "";
            text.erase(0, end);
        }
        body.append(trim(text)).append("\n\n");
    }
    problem.statements[Locale::kEnglish] = {.body = std::string(trim(body))};
    for (const auto& [name, file] : report::images_in({.folder = job.path}, body)) {
        if (const fs::path target = (problem.folder / name).lexically_normal();
            is_within(target, problem.folder) && !fs::exists(target)) {
            write_file(target, open_file(file, problem::kMaxTestFileSize).text());
        }
    }
}

Problem tried_lab(const ImportJob& job, const LabParts& parts) {
    Problem problem = staged_lab(job, parts);
    Result result = trial_of(job.engine, problem);
    const auto late = std::ranges::count(result.tests, Verdict::kTLE, &engine::TestResult::verdict);
    if (late != 0 && static_cast<size_t>(late) == failed_tests(result).size()) {
        problem = staged_lab(job, parts, kLongestTrial);
        result = trial_of(job.engine, problem);
    }
    const std::vector<std::string> failed = failed_tests(result);
    const bool passes = result.verdict == Verdict::kAC;
    problem.limits.time = passes ? time_limit_for(result, problem.limits.time) : 1s;
    const bool is_skeleton = !passes && !parts.has_solution_apart;
    if (is_skeleton) {
        copy_lab_files(parts.solution, problem.folder / "starter");
        for (const auto& [path, file] : parts.solution) {
            problem.starters.push_back(problem.folder / "starter" / path);
        }
        problem.reference.reset();
        problem.solutions.clear();
    }
    // What was taken for a skeleton may be a solution with one slip, which no student is to get.
    problem.is_draft = !passes;
    if (!passes) {
        problem.skipped.push_back(say(is_skeleton ? "import_lab.skeleton" : "import_lab.fails",
                                      failed.size(), result.tests.size(),
                                      intake::list_of_names(failed)));
    }
    return problem;
}

}  // namespace

Problems read_lab(const ImportJob& job) {
    LabParts parts = sort_lab_files(job.path, job.options);
    // Ahead of the rest, so that a missing framework is not taken for a fault of the files.
    const Language* language = job.engine.languages.of_file("test" + parts.framework->extension);
    job.engine.compiler.toolchain(*language->labs.at(parts.framework->id));
    empty_framework_copies(job, parts);
    std::vector<Text> notes{say("import_lab.made", parts.framework->name,
                                fmt::to_string(fmt::join(parts.submit, ", ")))};
    Problem problem;
    try {
        for (const std::string& path : parts.submit) {
            if (parts.solution.at(path).framework != nullptr) {
                take_tests_from(path, job, parts);
                notes.push_back(say("import_lab.apart", path));
            }
        }
        problem = tried_lab(job, parts);
    } catch (const JudgeError& error) {
        throw UserError(
            say("import_lab.no_list", fmt::to_string(fmt::join(parts.submit, ", ")), error.text()));
    }
    const std::vector<Text> of_trial = std::exchange(problem.skipped, notes);
    problem.id.clear();
    problem.title = "";
    add_statement(job, problem);
    settle_groups(problem);
    if (!parts.left.empty()) {
        problem.skipped.push_back(say("import_lab.left", intake::list_of_names(parts.left)));
    }
    if (std::ranges::any_of(parts.driver, [](const auto& file) {
            return contains(file.second.text, "[valgrind]");
        })) {
        problem.skipped.push_back(say("import_lab.valgrind"));
    }
    problem.skipped.push_back(say("import_lab.limits", format_seconds(problem.limits.time)));
    problem.skipped.insert(problem.skipped.end(), of_trial.begin(), of_trial.end());
    return {problem};
}

}  // namespace judge::exchange
