#include "exchange/problem_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/json.hpp"
#include "base/strings.hpp"
#include "compile/framework.hpp"
#include "engine/sources.hpp"
#include "engine/test_layout.hpp"
#include "problem/comparison.hpp"
#include "problem/course/manifest.hpp"
#include "problem/course/run_files.hpp"
#include "problem/course/test_pairs.hpp"
#include "problem/full_points.hpp"
#include "report/html/statement_html.hpp"
#include "report/json_report.hpp"
#include "report/statement.hpp"
#include "syntax/outline.hpp"

namespace judge::exchange {
namespace {

Json comparison_json(const Problem& problem, const problem::Args& args) {
    // In a package, a mode's word is a flag like any other.
    const problem::Args flags = problem.is_read_only ? args : problem::without_mode(args);
    Json options = Json::object();
    if (problem::uses_comparison(problem)) {
        options["mode"] = problem::mode_of(args);
    }
    for (size_t i = 0; i < flags.size(); ++i) {
        const bool has_value =
            (flags[i].ends_with("_tolerance") || flags[i] == problem::kFullPoints) &&
            i + 1 < flags.size();
        if (!has_value && !flags[i].ends_with("_sensitive")) {
            throw UserError(say("import.checker_args", flags[i]));
        }
        options[flags[i]] = has_value ? Json(std::stod(flags[i + 1])) : Json(true);
        i += has_value ? 1 : 0;
    }
    return options;
}

Json manifest_of(const Problem& problem,
                 const std::function<bool(const problem::Group&)>& takes_group) {
    const std::string& chinese = problem.title.in(Locale::kChinese);
    Json json{{"schema", 1},
              {"title", chinese == problem.title.english()
                            ? Json(chinese)
                            : Json{{"en", problem.title.english()}, {"zh", chinese}}}};
    json.update(report::limits_json(problem.limits));
    const auto add_if = [&](bool applies, const char* key, const Json& value) {
        if (applies) {
            json[key] = value;
        }
    };
    for (const problem::Group& group : problem.groups) {
        if (takes_group(group)) {
            json["groups"].push_back({{"name", group.name},
                                      {"points", report::number_json(group.points)},
                                      {"scoring", group.deducts       ? "deduct"
                                                  : group.scores_each ? "each"
                                                  : group.scores_best ? "best"
                                                                      : "all"},
                                      {"hidden", group.hidden}});
            if (!group.required.empty()) {
                json["groups"].back()["requires"] = group.required;
            }
        }
    }
    const Json comparison = comparison_json(problem, problem.checker_args);
    add_if(!comparison.empty(), "compare", comparison);
    add_if(problem.harness == &problem::kInteractive, "interactive", true);
    add_if(!problem.limits.has_language_factors, "language_factors", false);
    add_if(problem.is_draft, "draft", true);
    add_if(problem.has_one_answer, "one_answer", true);
    add_if(!problem.submit.empty(), "submit", problem.submit);
    add_if(problem.has_prompts, "prompts", true);
    add_if(problem.is_on_terminal, "terminal", true);
    if (problem.lab.framework != nullptr) {
        json["unit_tests"] = problem.lab.framework->id;
    }
    add_if(problem.checks_memory, "check_memory", true);
    for (const auto& [key, names] : {std::pair{"forbid", &problem.source_rules.forbid},
                                     {"recursive", &problem.source_rules.recursive},
                                     {"no_loops", &problem.source_rules.no_loops}}) {
        if (!names->empty()) {
            json["rules"][key] = *names;
        }
    }
    add_if(!problem.languages.empty(), "languages", problem.languages);
    add_if(problem.feedback != problem::Feedback::kLine, "feedback",
           problem.feedback == problem::Feedback::kExample ? "example" : "verdict");
    if (problem.checker && problem.checker->convention == problem::Convention::kTestlib) {
        json["testlib"].push_back("checker");
    }
    if (!problem.validators.empty() &&
        problem.validators.front().files.convention == problem::Convention::kTestlib) {
        json["testlib"].push_back("validator");
    }
    return json;
}

// But for its arguments and its status.
Json settings_of(const Problem& problem, const problem::Test& test) {
    const problem::Group& group = problem.groups[test.group];
    Json json = Json::object();
    if (!test.title.empty()) {
        json["title"] = test.title;
    }
    if (test.weight && (group.scores_each || group.scores_best)) {
        json["points"] = report::number_json(*test.weight);
    }
    if (test.time_limit) {
        json["time_limit_s"] = report::number_json(to_seconds(*test.time_limit));
    }
    if (test.memory_limit) {
        json["memory_limit_mib"] = *test.memory_limit / kMiB;
    }
    if (test.checker_args && test.checker_args != problem.checker_args) {
        json["compare"] = comparison_json(problem, *test.checker_args);
        // With a mode, it takes nothing from the problem's.
        json["compare"].emplace("mode", "tokens");
    }
    return json;
}

void add_statements(NewFiles& files, const fs::path& folder, const Problem& problem) {
    std::set<fs::path> written;
    for (const auto& [locale, source] : problem.statements) {
        const std::string text = report::statement_pattern(problem, locale);
        const bool is_second = locale != problem.statements.begin()->first;
        if (!is_second ||
            text != report::statement_pattern(problem, problem.statements.begin()->first)) {
            files.add(folder / (locale == Locale::kEnglish ? "statement.md" : "statement.zh.md"),
                      text);
        }
        for (const auto& [name, file] : report::images_in(problem, text)) {
            const fs::path target =
                (folder / name).lexically_normal().replace_extension(file.extension());
            if (is_within(target, folder) && written.insert(target).second) {
                files.add(target, open_file(file, problem::kMaxTestFileSize));
            }
        }
    }
}

void add_run_files(NewFiles& files, const fs::path& folder, const std::vector<NamedBlob>& added) {
    for (const NamedBlob& file : added) {
        if (const Text fault = problem::fault_of_file_name(file.name); !fault.empty()) {
            throw UserError(fault);
        }
        files.add(folder / file.name, file.content);
    }
}

void add_starters(NewFiles& files, const fs::path& folder, const Problem& problem) {
    std::set<fs::path> written;
    for (const fs::path& starter : problem.starters) {
        const fs::path name = problem.submit.empty()
                                  ? fs::path("starter").replace_extension(starter.extension())
                                  : starter.lexically_relative(problem.folder);
        if (fs::is_regular_file(starter) && written.insert(name).second) {
            files.add(folder / name, open_file(starter, compile::kMaxSourceSize));
        }
    }
}

}  // namespace

bool is_one_source(const Problem& problem, const problem::ProgramFiles& program,
                   const Languages& languages) try {
    const Source source = engine::read_tool(problem, program, languages);
    return source.units.size() == 1 && languages.of_file(source.units.front().path) != nullptr;
} catch (const Error&) {
    return false;
}

void add_program_files(NewFiles& files, const fs::path& folder, Revision& revision,
                       const std::string& role, const problem::ProgramFiles& program) {
    const Source& source = revision.tools().source(role, program);
    const compile::SourceFile& main = source.units.front();
    files.add(folder / (role + source.language->extensions.front()), main.text);
    const fs::path home = fs::path(main.path).lexically_normal().parent_path();
    std::vector<const compile::SourceFile*> reached{&main};
    for (size_t next = 0; next < reached.size(); ++next) {
        const fs::path user = reached[next]->path;
        const syntax::Outline outline =
            syntax::outline_of(user, reached[next]->text, syntax::family_of(*source.language));
        for (const compile::SourceFile& header : source.headers) {
            const auto leads_there = [&](const syntax::Outline::Include& include) {
                return (user.parent_path() / include.path).lexically_normal() == header.path;
            };
            const bool is_imported =
                source.language->interpreted &&
                outline.mentions.contains(fs::path(header.path).stem().string());
            if ((is_imported || std::ranges::any_of(outline.includes, leads_there)) &&
                std::ranges::count(reached, &header) == 0) {
                reached.push_back(&header);
                files.add_unless_same(
                    (folder / fs::path(header.path).lexically_proximate(home)).lexically_normal(),
                    header.text);
            }
        }
    }
}

void add_problem_files(NewFiles& files, const fs::path& course, Revision& revision,
                       const std::function<bool(const problem::Group&)>& takes_group) {
    const Problem& problem = revision.problem();
    const fs::path folder = course / "problems" / problem.id;
    files.add(
        folder / problem::kManifestFile,
        manifest_of(problem, takes_group).dump(2, ' ', false, Json::error_handler_t::replace) +
            "\n");
    add_statements(files, folder, problem);
    for (const fs::path& place : {fs::path(problem::kSharedFolder), fs::path(problem.id)}) {
        if (const fs::path phrases = problem.folder.parent_path() / place / problem::kPhrasesFile;
            fs::exists(phrases)) {
            files.add_unless_same(course / "problems" / place / problem::kPhrasesFile,
                                  read_text_file(phrases, kMiB));
        }
    }
    add_starters(files, folder, problem);
    if (problem.has_prompts && !std::ranges::all_of(problem.groups, takes_group)) {
        files.add(folder / engine::kResultShapesFile,
                  fmt::format("{}\n", fmt::join(revision.tools().result_shapes(), "\n")));
    }
    add_run_files(files, folder / problem::kFilesFolder, revision.tools().common_files().files);
    if (!problem.library.empty()) {
        for (const compile::SourceFile& file :
             engine::all_files_in(problem, problem.library, revision.engine().languages)) {
            files.add(folder / problem::kLibraryFolder / file.path, file.text);
        }
    }
    if (problem.checker) {
        if (!is_one_source(problem, *problem.checker, revision.engine().languages)) {
            throw UserError(say("import.checker_files"));
        }
        add_program_files(files, folder, revision, "checker", *problem.checker);
    }
    for (size_t test = 0; test < problem.tests.size() && problem.harness->takes_input; ++test) {
        const problem::Group& group = problem.groups[problem.tests[test].group];
        const std::string& name = problem.tests[test].name;
        if (takes_group(group)) {
            const fs::path stem =
                course / "testcases" / problem.id / group.name / name.substr(name.find('/') + 1);
            for (const NamedBlob& file : engine::files_of_test(
                     revision.tests().load(test), settings_of(problem, problem.tests[test]))) {
                files.add(stem.string() + file.name, file.content);
            }
        }
    }
}

}  // namespace judge::exchange
