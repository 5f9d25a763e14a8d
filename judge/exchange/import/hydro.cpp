// Hydro: problem.yaml, problem*.md, testdata/ with its config.yaml, and additional_file/. Or the
// test data alone.

#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "exchange/import/exactness.hpp"
#include "exchange/import/hydro_data.hpp"
#include "exchange/templates.hpp"
#include "intake/file_names.hpp"
#include "problem/course/manifest.hpp"
#include "problem/course/test_pairs.hpp"
#include "problem/kattis/package.hpp"

namespace judge::exchange {
namespace {

constexpr std::string_view kHydroAboutKeys =
    " pid title name content hidden limits "
    "owner tag difficulty nSubmit nAccept ";  // these move no mark
constexpr std::string_view kHydroConfigKeys =
    " type time memory subtasks cases checker_type checker judge_extra_files filename "
    "user_extra_files langs time_limit_rate memory_limit_rate multi_pass redirect answers "
    // These move no mark in a problem of the type "default".
    "detail key score subType target validator interactor manager num_processes ";

problem::Yaml yaml_at(const fs::path& file) {
    return fs::exists(file) ? problem::Yaml::parse(read_text_file(file, kMiB), file.filename())
                            : problem::Yaml();
}

// The one that Hydro prefers, in any letter case. Empty if there is none.
fs::path hydro_config_in(const fs::path& folder) {
    const std::vector<fs::directory_entry> entries = list_folder(folder);
    for (const char* name : {"config.yaml", "config.yml", "config.ini"}) {
        for (const fs::directory_entry& entry : entries) {
            if (to_lower(entry.path().filename().string()) == name && entry.is_regular_file()) {
                return entry;
            }
        }
    }
    return {};
}

bool is_ini(const fs::path& file) {
    return to_lower(file.extension().string()) == ".ini";
}

// Other programs use the same names.
bool is_hydro_config(const fs::path& file) try {
    if (file.empty()) {
        return false;
    }
    if (is_ini(file)) {
        return !subtasks_in_ini(read_text_file(file, kMiB)).empty();
    }
    const problem::Yaml config = yaml_at(file);
    return !config || std::ranges::any_of(config.keys(), [](const std::string& key) {
        return contains(kHydroConfigKeys, " " + key + " ");
    });
} catch (const UserError&) {
    return true;  // reading it will say what is wrong
}

void read_hydro_statements(const ImportJob& job, const problem::Yaml& about, Problem& problem) {
    const auto add = [&](Locale locale, const std::string& text) {
        problem.statements[locale].body = replace_all(text, "](file://", "](");
    };
    for (const auto& [name, locale] : {std::pair{"problem.md", Locale::kChinese},
                                       {"problem_zh.md", Locale::kChinese},
                                       {"problem_en.md", Locale::kEnglish}}) {
        if (fs::exists(job.path / name)) {
            add(locale, read_text_file(file_in(job.path, name), kMiB));
        }
    }
    if (problem.statements.empty() && about["content"]) {
        add(Locale::kChinese, about["content"].text());
    }
}

void refuse_other_kinds(const ImportJob& job, const problem::Yaml& config) {
    if (const std::string type = config["type"].text("default"); type != "default") {
        refuse_setting("type: " + type);
    }
    for (const char* key : {"redirect", "answers", "multi_pass"}) {
        if (config[key] && (config[key].is_map() || config[key].text() != "0")) {
            refuse_setting(key);
        }
    }
    // Hydro's own import would turn these into settings and tests.
    for (const char* name : {"domjudge-problem.ini", "attachments", "generators", "include",
                             "output_validators", "data"}) {
        if (fs::is_directory(job.path / "testdata") && fs::exists(job.path / name)) {
            refuse_setting(name);
        }
    }
}

// Null for one that the course does not have. "cc.cc14o2" is C++, and "py.py3" Python.
const Language* hydro_language(const ImportJob& job, const std::string& key) {
    return key == "py.py2" ? nullptr : job.engine.languages.named(key.substr(0, key.find('.')));
}

void read_hydro_languages(const ImportJob& job, const problem::Yaml& config, Problem& problem) {
    std::set<std::string> allowed;
    for (const std::string& key : config["langs"].words()) {
        if (const Language* language = hydro_language(job, key)) {
            allowed.insert(language->id);
        }
    }
    if (config["langs"] && allowed.empty()) {
        throw UserError(say("import.no_language", intake::list_of_names(config["langs"].words())));
    }
    problem.languages.assign(allowed.begin(), allowed.end());
    // Here either no language has a factor, or each has the course's. Hydro gives Java one unasked.
    problem.limits.has_language_factors = allowed.empty() || allowed.contains("java");
    std::vector<std::string> unlike_ours;
    for (const auto& [name, factor] : {std::pair{"time_limit_rate", &Language::time_factor},
                                       {"memory_limit_rate", &Language::memory_factor}}) {
        const problem::Yaml rates = config[name];
        for (const std::string& key : rates.keys()) {
            const Language* language = hydro_language(job, key);
            if (language == nullptr || (!allowed.empty() && !allowed.contains(language->id))) {
                continue;
            }
            const double rate = rates[key].number(0, 1e6, 1);
            problem.limits.has_language_factors |= rate != 1;
            if (rate != language->*factor) {
                unlike_ours.push_back(std::string(name) + ": " + key);
            }
        }
    }
    if (problem.limits.has_language_factors && !unlike_ours.empty()) {
        refuse_setting(intake::list_of_names(unlike_ours));
    }
}

// Hydro rounds a share of a test's points down, obeys orders in a checker's message, and shows the
// checker more than three files. Any sign of these refuses.
std::string plain_testlib_source(const fs::path& file) {
    std::string text = read_text_file(file, compile::kMaxProgramFileSize);
    for (const std::string_view sign :
         {"quitp", "_pc", "_points", "_partially", "\"points", "\"partially", "score(", "status(",
          "user_code", "HYDRO_"}) {
        const bool is_order = sign.ends_with('(');
        for (size_t at = text.find(sign); at != std::string::npos; at = text.find(sign, at + 1)) {
            const char before = at == 0 ? ' ' : to_lower(text[at - 1]);
            const char after = text[at + sign.size()];
            // In "num_points" and "score(i)" they are names of the checker's own.
            if (is_order ? is_digit(after) || after == '%' || after == '"'
                         : !is_digit(before) && (before < 'a' || before > 'z')) {
                throw UserError(say("import.checker_uses", file.filename().string(), sign));
            }
        }
    }
    return text;
}

void add_testlib_checker(const ImportJob& job, const problem::Yaml& config, const HydroFiles& files,
                         Problem& problem) {
    const std::string name =
        (config["checker"].is_map() ? config["checker"]["file"] : config["checker"]).text();
    const Language* language = job.engine.languages.of_file(name);
    if (language == nullptr || language->id != "cpp") {
        refuse_setting("checker: " + name);
    }
    job.keep("checker.cpp", plain_testlib_source(files.find(name)));
    const fs::path library = files.has("testlib.h")
                                 ? files.find("testlib.h")
                                 : job.course / "problems" / problem::kSharedFolder / "testlib.h";
    if (!fs::exists(library)) {
        throw UserError(say("import.no_testlib"));
    }
    job.keep("testlib.h", read_text_file(library, compile::kMaxProgramFileSize));
    problem::ProgramFiles checker{
        job.scratch, {"checker.cpp"}, {"testlib.h"}, {}, problem::Convention::kTestlib};
    for (const std::string& extra : config["judge_extra_files"].words()) {
        const fs::path own = fs::path(extra).filename();
        if (!intake::is_header(own)) {
            refuse_setting("judge_extra_files: " + extra);
        }
        if (own != "testlib.h") {
            job.keep(own, plain_testlib_source(files.find(extra)));
            checker.headers.push_back(own);
        }
    }
    problem.checker = std::move(checker);
}

void add_hydro_checker(const ImportJob& job, const problem::Yaml& config, const HydroFiles& files,
                       Problem& problem) {
    const std::string kind = config["checker_type"].text("default");
    if (kind == "testlib") {
        add_testlib_checker(job, config, files, problem);
        return;
    }
    if (kind != "default" && kind != "strict") {
        throw UserError(say("import.checker_kind", kind));
    }
    require_usable_answers(problem);
    const std::string source = template_text("hydro-checker.cpp");
    compare_with(
        job,
        kind == "strict" ? replace_all(source, "kIsStrict = false", "kIsStrict = true") : source,
        problem);
}

// They go with each test, so that they are as hidden as it is.
void add_hydro_run_files(const ImportJob& job, const problem::Yaml& config, const HydroFiles& files,
                         Problem& problem) {
    problem::Files extras;
    for (const std::string& extra : config["user_extra_files"].words()) {
        // Code would take part in Hydro's build, or replace it.
        if (intake::is_header(extra) || job.engine.languages.of_file(extra) != nullptr ||
            contains(" .sh .inc .class .jar .so .o .a ",
                     " " + fs::path(extra).extension().string() + " ")) {
            refuse_setting("user_extra_files: " + extra);
        }
        extras[fs::path(extra).filename()] = files.find(extra);
    }
    const std::string stem = config["filename"].text();
    if (!stem.empty() && stem != problem::plain_test_name(stem)) {
        refuse_setting("filename: " + stem);
    }
    // Among several files, the checker would not be given the input.
    if (!stem.empty() && !extras.empty() && problem.takes_other_answers()) {
        refuse_setting("filename, user_extra_files, checker");
    }
    for (problem::Test& test : problem.tests) {
        test.files = extras;
        if (!stem.empty()) {
            test.files[stem + ".in"] = std::exchange(test.input, {});
            test.expected_files[stem + ".out"] = std::exchange(test.answer, {});
            test.judges_output = false;
        }
    }
}

void note_unused_inputs(const HydroFiles& files, const HydroSubtasks& subtasks, Problem& problem) {
    std::set<fs::path> used;
    for (const HydroSubtask& subtask : subtasks) {
        for (const HydroCase& test : subtask.cases) {
            used.insert(fs::path(test.input).filename());
        }
    }
    std::vector<std::string> unused = files.names();
    std::erase_if(unused, [&](const std::string& name) {
        return !to_lower(name).ends_with(".in") || used.contains(name);
    });
    if (!unused.empty()) {
        problem.skipped.push_back(
            say("import.left_out", intake::list_of_names(unused), say("import.never_run")));
    }
}

// Those of problem.yaml replace those of config.yaml.
HydroLimits hydro_problem_limits(const problem::Yaml& about, const problem::Yaml& config) {
    const problem::Yaml stated = about["limits"];
    allow_hydro_keys(stated, " time_limit memory ");
    const HydroLimits limits = hydro_limits(config);
    const double seconds = stated["time_limit"].number(0, 1e6, 0);
    const double memory = stated["memory"].number(0, 1e9, 0);
    return {seconds != 0 ? std::floor(seconds * 1000) : limits.milliseconds,
            memory != 0 ? std::ceil(memory) : limits.mebibytes};
}

void read_hydro_data(const ImportJob& job, const problem::Yaml& about, Problem& problem) {
    const fs::path data =
        fs::is_directory(job.path / "testdata") ? job.path / "testdata" : job.path;
    const fs::path file = hydro_config_in(data);
    if (const std::string name = file.filename(); name != to_lower(name)) {
        throw UserError(say("import.config_case", name, to_lower(name)));
    }
    if (const fs::path stray = hydro_config_in(job.path); !stray.empty() && stray != file) {
        throw UserError(say("import.config_place", stray.filename().string()));
    }
    const problem::Yaml config = is_ini(file) ? problem::Yaml() : yaml_at(file);
    refuse_other_kinds(job, config);
    allow_hydro_keys(config, kHydroConfigKeys);
    read_hydro_languages(job, config, problem);
    const HydroFiles files(data);
    for (const std::string name : {"config.yaml", "config.yml", "config.ini"}) {
        if (files.has(name) && !fs::exists(data / name)) {
            throw UserError(say("import.config_place", name));
        }
    }
    HydroSubtasks subtasks =
        is_ini(file) ? subtasks_in_ini(read_text_file(file, kMiB)) : subtasks_in_yaml(config);
    if (subtasks.empty()) {
        subtasks = subtasks_by_names(files);
    }
    if (subtasks.empty()) {
        throw UserError(say("import.no_hydro_tests"));
    }
    note_unused_inputs(files, subtasks, problem);
    add_hydro_subtasks(job, files, std::move(subtasks), hydro_problem_limits(about, config),
                       problem);
    add_hydro_checker(job, config, files, problem);
    add_hydro_run_files(job, config, files, problem);
}

}  // namespace

bool is_hydro_folder(const fs::path& path) {
    return fs::is_directory(path) &&
           (problem::is_hydro_problem(path) ||
            (!problem::is_package(path) && (is_hydro_config(hydro_config_in(path)) ||
                                            is_hydro_config(hydro_config_in(path / "testdata")))));
}

Problems read_hydro(const ImportJob& job) {
    const problem::Yaml about = yaml_at(job.path / "problem.yaml");
    Problem problem = job.new_problem(about["pid"].text());
    try {
        allow_hydro_keys(about, kHydroAboutKeys);
        problem.title = about[about["title"] ? "title" : "name"].text();
        problem.is_draft = about["hidden"].flag();
        read_hydro_statements(job, about, problem);
        read_hydro_data(job, about, problem);
    } catch (const UserError& refusal) {
        problem.unsupported.push_back(refusal.text());
    }
    return {problem};
}

}  // namespace judge::exchange
