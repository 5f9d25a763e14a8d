#include "problem/kattis/package.hpp"

#include <ini.h>

#include <algorithm>
#include <limits>
#include <mutex>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "problem/course/manifest.hpp"
#include "problem/kattis/parts.hpp"

namespace judge::problem {
namespace {

constexpr double kLongestTimeLimit = 3600;

// As in PHP, which DOMjudge reads it with: a semicolon starts a comment, unless it is in quotes.
std::string_view ini_value(std::string_view text) {
    if (text.starts_with('"') || text.starts_with('\'')) {
        return text.substr(1, text.rfind(text.front()) - 1);
    }
    return trim(text.substr(0, text.find(';')));
}

// By default inih cuts a line after 200 bytes, and joins an indented one to the line before.
void configure_inih() {
    ini_use_stack = false;
    ini_allow_realloc = true;
    ini_max_line = std::numeric_limits<int>::max();
    ini_allow_multiline = false;
    ini_allow_inline_comments = false;
}

bool is_legacy_version(const Yaml& version) {
    const std::string name = version.text("legacy");
    if (name == "2023-07" || name == "2023-07-draft" || name == "2025-09") {
        return false;
    }
    if (name != "legacy" && name != "legacy-icpc") {
        version.fail("legacy | legacy-icpc | 2023-07-draft | 2025-09");
    }
    return true;
}

Text read_title(const Yaml& name) {
    if (!name.is_map()) {
        return name.text();
    }
    const std::vector<std::string> tags = name.keys();
    Text title = name["en"].text(tags.empty() ? "" : name[tags.front()].text());
    for (const std::string& tag : tags) {
        if (tag.starts_with("zh")) {
            title.set(Locale::kChinese, name[tag].text());
        }
    }
    return title;
}

// In DOMjudge's order. Zero if the package states none.
Duration stated_time_limit(const PackageFolder& folder, const Yaml& limits, IniFile& ini) {
    if (const Yaml stated = limits["time_limit"]) {
        return from_seconds(stated.number(0.001, kLongestTimeLimit, 0));
    }
    const bool in_ini = !ini["timelimit"].empty();
    const std::string text = in_ini ? ini["timelimit"] : folder.text(folder.root() / ".timelimit");
    return from_seconds(Yaml::parse(text, std::string(in_ini ? kDomjudgeManifest : ".timelimit"))
                            .number(0.001, kLongestTimeLimit, 0));
}

void read_package_limits(const PackageFolder& folder, const Yaml& limits, IniFile& ini,
                         bool is_legacy, Problem& problem) {
    const auto bytes = [](double mebibytes) { return static_cast<Bytes>(mebibytes) * kMiB; };
    problem.limits = {.time = stated_time_limit(folder, limits, ini),
                      .memory = bytes(limits["memory"].number(1, 65536, 2048)),
                      .output = bytes(limits["output"].number(1, 1024, 8)),
                      .has_language_factors = false};
    if (problem.limits.time == Duration()) {
        const double multiplier =
            is_legacy ? limits["time_multiplier"].number(1, 1000, 5)
                      : limits["time_multipliers"]["ac_to_time_limit"].number(1, 1000, 2);
        problem.time_rule = {multiplier,
                             from_seconds(limits["time_resolution"].number(0.001, 60, 1))};
    }
}

// Returns whether problem.yaml asks for a checker.
bool read_kind(const Yaml& manifest, bool is_legacy, Problem& problem) {
    Scoring& scoring = problem.scoring;
    std::vector<std::string> words = manifest["type"].words();
    std::ranges::copy(manifest["validation"].words(), std::back_inserter(words));
    bool is_custom = false;
    scoring = {.is_all_or_nothing = true, .uses_checker_score = !is_legacy};
    for (const std::string& word : words) {
        if (word == "scoring") {
            scoring.is_all_or_nothing = false;
        } else if (word == "score") {
            scoring.uses_checker_score = true;
        } else if (word == "custom" || word == "interactive") {
            is_custom = true;
            problem.harness = word == "interactive" ? &kInteractive : problem.harness;
        } else if (word != "pass-fail" && word != "default") {
            problem.unsupported.emplace_back(word);
        }
    }
    return is_custom;
}

void note_unsupported(const PackageFolder& folder, const Yaml& manifest, IniFile& ini,
                      Problem& problem) {
    const auto note = [&](bool is_used, const char* feature) {
        if (is_used) {
            problem.unsupported.emplace_back(feature);
        }
    };
    note(manifest["grading"]["objective"].text() == "min", "objective: min");
    note(manifest["allow_file_writing"].flag(), "allow_file_writing");
    note(fs::exists(folder.root() / "static_validator"), "static_validator/");
    note(!ini["special_run"].empty(), "special_run");
    note(!ini["special_compare"].empty(), "special_compare");
}

// A dash sets a file aside on purpose. Any other such name is likely a slip.
void note_misnamed(const PackageFolder& folder, Problem& problem) {
    for (const fs::path& file : folder.misnamed_files()) {
        if (!file.filename().string().starts_with('-')) {
            problem.skipped.push_back(say("package.misnamed", folder.name_of(file)));
        }
    }
}

bool is_leftover(const fs::path& file) {
    const std::string extension = to_lower(file.extension().string());
    const std::set<std::string> leftovers{".bin", ".class", ".exe", ".h",   ".hpp",
                                          ".md",  ".o",     ".out", ".pyc", ".txt"};
    return leftovers.contains(extension) || (extension.empty() && !fs::is_directory(file));
}

std::vector<fs::path> programs_in(const fs::path& folder) {
    std::vector<fs::path> programs;
    for (const fs::directory_entry& entry : list_package_folder(folder)) {
        if (!is_leftover(entry)) {
            programs.push_back(entry);
        }
    }
    return programs;
}

// A single file may include the headers beside it.
ProgramFiles program_at(const fs::path& path) {
    ProgramFiles program{.root = path};
    for (const fs::directory_entry& entry : list_package_folder(path.parent_path())) {
        const fs::path extension = entry.path().extension();
        if (!fs::is_directory(path) && (extension == ".h" || extension == ".hpp")) {
            program.root = path.parent_path();
            program.sources = {path.filename()};
            program.headers.push_back(entry.path().filename());
        }
    }
    return program;
}

void find_input_validators(const PackageFolder& folder, Problem& problem) {
    for (const char* name : {"input_validators", "input_format_validators"}) {
        for (const fs::path& path : programs_in(folder.programs() / name)) {
            const std::string file = path.lexically_relative(folder.programs()).string();
            if (path.extension() == ".ctd" || path.extension() == ".viva") {
                problem.skipped.push_back(say("package.grammar", file));
                problem.lacks_a_validator = true;
            } else {
                problem.validators.push_back({file, program_at(path), true});
            }
        }
    }
}

void find_checker(const PackageFolder& folder, bool is_asked_for, bool is_legacy,
                  Problem& problem) {
    std::vector<fs::path> found = programs_in(folder.programs() / "output_validators");
    const fs::path single = folder.programs() / "output_validator";
    if (const std::vector<fs::directory_entry> inside = list_package_folder(single);
        !inside.empty()) {
        // The draft wrapped the program in one more folder.
        found = {inside.size() == 1 && inside.front().is_directory() ? inside.front() : single};
    }
    if (found.empty() && is_asked_for && problem.unsupported.empty()) {
        problem.unsupported.push_back(say("package.no_checker"));
    } else if (!found.empty() && is_legacy && !is_asked_for) {
        problem.faults.push_back(say("package.unused_checker"));
    } else if (found.size() > 1) {
        problem.unsupported.push_back(say("package.several_checkers"));
    } else if (!found.empty()) {
        problem.checker = program_at(found.front());
    }
    problem.scoring.uses_checker_score &= problem.checker.has_value();
}

Problem read_package(const fs::path& location) {
    PackageFolder folder(location);
    if (is_hydro_problem(folder.root())) {
        throw UserError(say("import.is_hydro"));
    }
    const Yaml manifest = folder.yaml(folder.root() / kPackageManifest);
    IniFile ini = read_domjudge_ini(folder);
    folder.prepare_programs(manifest["constants"]);
    Problem problem{.id = package_id(location),
                    .title = manifest["name"] ? read_title(manifest["name"]) : ini["name"],
                    .folder = folder.root(),
                    .tests_folder = folder.root() / "data",
                    .tests_are_exact = true,
                    .checker_args = manifest["validator_flags"].words(),
                    .languages = manifest["languages"].words(),
                    .is_read_only = true,
                    .copies = folder.copies()};
    const bool is_legacy = is_legacy_version(manifest["problem_format_version"]);
    std::erase(problem.languages, "all");
    read_package_limits(folder, manifest["limits"], ini, is_legacy, problem);
    note_unsupported(folder, manifest, ini, problem);
    note_misnamed(folder, problem);
    find_checker(folder, read_kind(manifest, is_legacy, problem), is_legacy, problem);
    find_input_validators(folder, problem);
    for (const fs::directory_entry& entry : list_package_folder(folder.programs() / "include")) {
        if (entry.is_directory()) {
            problem.drivers[entry.path().filename().string()] = entry;
        }
    }
    read_package_tests(folder, is_legacy, problem);
    read_package_samples(folder, is_legacy, problem);
    settle_package_scores(problem);
    read_package_solutions(folder, is_legacy, problem);
    read_package_statements(folder, problem);
    return problem;
}

}  // namespace

IniFile read_domjudge_ini(const PackageFolder& folder) {
    static std::once_flag configured;
    std::call_once(configured, configure_inih);
    const auto take = [](void* file, const char* /*section*/, const char* key, const char* value) {
        (*static_cast<IniFile*>(file))[to_lower(key)] = ini_value(value != nullptr ? value : "");
        return 1;
    };
    const std::string text = folder.text(folder.root() / kDomjudgeManifest);
    IniFile file;
    if (const int line = ini_parse_string(text.c_str(), take, &file); line != 0) {
        throw UserError(say("package.bad_yaml", kDomjudgeManifest, line, "key = value"));
    }
    return file;
}

bool is_package(const fs::path& location) {
    const std::string extension = to_lower(location.extension().string());
    std::error_code ignored;
    if (fs::is_regular_file(location, ignored)) {
        return extension == ".zip" || extension == ".kpp";
    }
    return !location.empty() && has_package_manifest(location) &&
           !fs::exists(location / kManifestFile, ignored);
}

bool is_hydro_problem(const fs::path& folder) {
    std::error_code ignored;
    return has_package_manifest(folder) && fs::is_directory(folder / "testdata", ignored) &&
           !fs::exists(folder / "data", ignored);
}

std::string package_id(const fs::path& location) {
    const fs::path plain = fs::absolute(location).lexically_normal();
    const fs::path named = plain.has_filename() ? plain : plain.parent_path();
    return (fs::is_directory(location) ? named.filename() : named.stem()).string();
}

Problem load_package(const fs::path& location) {
    try {
        return read_package(location);
    } catch (const std::exception& error) {  // a problem's file is not the caller's
        throw JudgeError(say("package.broken", location.string(), text_of(error)));
    }
}

}  // namespace judge::problem
