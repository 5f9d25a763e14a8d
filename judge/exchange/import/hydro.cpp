// Hydro: problem.yaml, problem*.md, testdata/ with its config.yaml, and additional_file/.

#include "base/error.hpp"
#include "base/strings.hpp"
#include "exchange/import/readers.hpp"
#include "problem/course/manifest.hpp"
#include "problem/course/test_pairs.hpp"
#include "problem/yaml.hpp"

namespace judge::exchange {
namespace {

problem::Yaml yaml_at(const fs::path& file) {
    return fs::exists(file) ? problem::Yaml::parse(read_text_file(file, kMiB), file.filename())
                            : problem::Yaml();
}

// "1000ms", "1s", "256MB", "1g", in milliseconds or mebibytes. 0 if it is absent.
double hydro_amount(const problem::Yaml& value) {
    const std::string text = to_lower(trim(value.text("0")));
    const size_t unit = std::min(text.find_first_not_of("0123456789."), text.size());
    const std::map<std::string, double> factors{
        {"", 1},     {"ms", 1},    {"s", 1000},       {"m", 1},          {"mb", 1},
        {"g", 1024}, {"gb", 1024}, {"k", 1 / 1024.0}, {"kb", 1 / 1024.0}};
    const std::optional<double> number = problem::parse_decimal(text.substr(0, unit));
    const auto factor = factors.find(std::string(trim(text.substr(unit))));
    if (!number || factor == factors.end()) {
        value.fail("an amount, such as 1s or 256m");
    }
    return *number * factor->second;
}

// There is one limit for all the tests, so it is the highest.
void raise_limits(const problem::Yaml& settings, problem::ProblemLimits& limits) {
    limits.time = std::max(limits.time, from_seconds(hydro_amount(settings["time"]) / 1000));
    limits.memory =
        std::max(limits.memory, static_cast<Bytes>(hydro_amount(settings["memory"])) * kMiB);
}

void add_subtask(Problem& problem, const problem::Yaml& subtask, const problem::Group& group,
                 const fs::path& data) {
    raise_limits(subtask, problem.limits);
    size_t number = 0;
    for (const problem::Yaml& test : subtask["cases"].items()) {
        raise_limits(test, problem.limits);
        add_imported_test(problem, group, std::to_string(++number),
                          file_in(data, test["input"].text()),
                          file_in(data, test["output"].text()));
    }
    if (subtask["if"] || subtask["type"].text() == "max") {
        problem.skipped.push_back(say("import.group_rule", group.name));
    }
}

void add_hydro_checker(const ImportJob& job, const problem::Yaml& config, Problem& problem) {
    const std::string kind = config["checker_type"].text("default");
    if (kind == "default" || kind == "strict") {
        problem.checker_args = {kind == "strict" ? "space_change_sensitive" : "case_sensitive",
                                "case_sensitive"};
        return;
    }
    const fs::path data = job.path / "testdata";
    const fs::path library = fs::exists(data / "testlib.h")
                                 ? data / "testlib.h"
                                 : job.course / "problems" / problem::kSharedFolder / "testlib.h";
    if (kind != "testlib" || !fs::exists(library)) {
        problem.unsupported.push_back(kind == "testlib" ? say("import.no_testlib")
                                                        : say("import.checker_kind", kind));
        return;
    }
    const problem::Yaml name =
        config["checker"].is_map() ? config["checker"]["file"] : config["checker"];
    job.keep("testlib.h", read_text_file(library, compile::kMaxProgramFileSize));
    job.keep("checker.cpp",
             read_text_file(file_in(data, name.text()), compile::kMaxProgramFileSize));
    problem.checker = {
        job.scratch, {"checker.cpp"}, {"testlib.h"}, {}, problem::Convention::kTestlib};
}

}  // namespace

Problems read_hydro(const ImportJob& job) {
    const problem::Yaml about = yaml_at(job.path / "problem.yaml");
    const fs::path data = job.path / "testdata";
    const problem::Yaml config = yaml_at(data / "config.yaml");
    Problem problem = job.new_problem(about["pid"].text());
    problem.title = about["title"].text();
    const problem::ProblemLimits usual = std::exchange(problem.limits, {});
    raise_limits(config, problem.limits);
    for (const problem::Yaml& subtask : config["subtasks"].items()) {
        add_subtask(problem, subtask,
                    {.name = "subtask" + std::to_string(problem.groups.size() + 1),
                     .points = subtask["score"].number(
                         0, 1e6, 100.0 / static_cast<double>(config["subtasks"].items().size())),
                     .scores_each = subtask["type"].text() == "sum"},
                    data);
    }
    add_subtask(problem, config, {.name = "main", .points = 100, .scores_each = true}, data);
    if (problem.tests.empty()) {
        add_paired_tests(problem, data);
    }
    problem.limits.time = problem.limits.time == Duration() ? usual.time : problem.limits.time;
    problem.limits.memory = problem.limits.memory == 0 ? usual.memory : problem.limits.memory;
    add_hydro_checker(job, config, problem);
    for (const char* key : {"filename", "user_extra_files", "interactor"}) {
        if (!config[key].words().empty()) {
            problem.unsupported.push_back(say("import.needs", key));
        }
    }
    if (const std::string type = config["type"].text("default"); type != "default") {
        problem.unsupported.push_back(say("import.needs", "type: " + type));
    }
    for (const auto& [name, locale] : {std::pair{"problem.md", Locale::kChinese},
                                       {"problem_zh.md", Locale::kChinese},
                                       {"problem_en.md", Locale::kEnglish}}) {
        if (fs::exists(job.path / name)) {
            problem.statements[locale].body =
                replace_all(read_text_file(file_in(job.path, name), kMiB), "](file://", "](");
        }
    }
    return {problem};
}

}  // namespace judge::exchange
