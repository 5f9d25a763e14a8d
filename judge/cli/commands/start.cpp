#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/strings.hpp"
#include "cli/command_line.hpp"
#include "cli/commands/commands.hpp"
#include "cli/context.hpp"
#include "engine/harness/drivers.hpp"
#include "engine/score.hpp"
#include "exchange/new_files.hpp"
#include "exchange/scaffold/scaffold.hpp"
#include "exchange/scaffold/supplies.hpp"
#include "problem/driven.hpp"
#include "problem/phrases.hpp"
#include "report/json_report.hpp"
#include "report/terminal/explanation_view.hpp"

namespace judge::cli {
namespace {

std::string describe_languages(const Languages& languages) {
    std::vector<std::string> names;
    for (const Language& language : languages.all()) {
        names.push_back(fmt::format("{} ({})", language.id, language.extensions.front()));
    }
    return fmt::format("{}", fmt::join(names, ", "));
}

const Language& choose_language(const Problem& problem, const Languages& languages,
                                const Arguments& arguments) {
    const std::optional<std::string> name = arguments.find("--language");
    const std::optional<std::string> file = arguments.find("FILE");
    const auto taken = std::ranges::find_if(languages.all(), [&](const Language& language) {
        return engine::takes_language(problem, language, languages);
    });
    const Language* named = name                             ? languages.named(*name)
                            : taken != languages.all().end() ? &*taken
                                                             : nullptr;
    if (named == nullptr) {
        throw UserError(
            say("start.unknown_language", name.value_or(""), describe_languages(languages)));
    }
    // The extension is what `submit` will go by.
    const bool is_folder_or_header =
        file && !problem.submit.empty() && languages.of_file(*file) == nullptr;
    const Language* by_extension = file && !is_folder_or_header ? languages.of_file(*file) : named;
    if (by_extension == nullptr) {
        throw UserError(say("start.unknown_extension", *file, describe_languages(languages)));
    }
    if (name && by_extension != named) {
        throw UserError(say("start.conflict", *file, by_extension->name, named->name));
    }
    return *by_extension;
}

void create_file(const fs::path& file, const Blob& content) {
    try {
        StagedFile staged(file);
        staged.append(content);
        if (!staged.publish_if_new()) {
            throw UserError(say("start.exists", file.string()));
        }
    } catch (const std::system_error& error) {
        throw UserError(say("usage.unwritable", file.string(), error.code().message()));
    }
}

// A folder, if the problem names several files.
std::string write_starter(const Problem& problem, const Language& language,
                          const Languages& languages, const std::optional<std::string>& given,
                          Locale locale) {
    const auto text_of = [&](const problem::StarterFile& file) {
        return problem::starter_in_locale(
            problem, open_file(file.path, compile::kMaxSourceSize).text(), locale);
    };
    const std::vector<problem::StarterFile> own =
        problem::starters_in(problem, language, languages);
    if (own.size() > 1) {
        std::string folder = given.value_or(problem.id);
        FileTexts files;
        for (const problem::StarterFile& file : own) {
            files[file.name] = text_of(file);
        }
        exchange::create_files(folder, files);
        return folder;
    }
    const bool takes_arguments = std::ranges::any_of(
        problem.tests, [](const problem::Test& test) { return !test.args.empty(); });
    const auto generic = problem.submit.empty() ? exchange::generic_starter(
                                                      language.extensions.front(), takes_arguments)
                                                : std::nullopt;
    if (own.empty() && !generic) {
        throw UserError(say("start.no_starter", problem.id, language.name));
    }
    std::string file =
        given.value_or(problem.submit.empty() ? problem.id + language.extensions.front()
                                              : fs::path(own.front().name).filename().string());
    create_file(file,
                own.empty() ? Blob::of(generic.value_or("")) : Blob::of(text_of(own.front())));
    return file;
}

struct Supplied {
    std::vector<std::string> files;  // that are there now as the problem has them
    std::vector<std::string> kept;   // the student's own, which differ
};

Supplied write_supplies(const fs::path& folder, const std::vector<NamedBlob>& supplies) {
    Supplied supplied;
    exchange::NewFiles made;
    for (const auto& [name, content] : supplies) {
        const fs::path path = folder / name;
        if (!fs::exists(fs::symlink_status(path))) {
            made.add(path, content);
        }
        (file_holds(path, content) ? supplied.files : supplied.kept).push_back(path);
    }
    made.keep();
    return supplied;
}

// Other languages find a library that lies beside the program.
std::string build_command(const Problem& problem, const Language& language,
                          const Languages& languages, const fs::path& file) {
    const engine::Driver library = engine::read_library(problem, language, languages);
    if (library.empty() || (language.id != "c" && language.id != "cpp") || fs::is_directory(file)) {
        return "";
    }
    std::string command = (language.id == "c" ? "cc -I" : "c++ -I") +
                          path_word(file.has_parent_path() ? file.parent_path() : ".") + " -o " +
                          path_word(fs::path(file).replace_extension()) + " " + path_word(file);
    for (const compile::SourceFile& source : library) {
        if (languages.of_file(source.path) != nullptr) {
            command += " " + path_word(file.parent_path() / source.path);
        }
    }
    return command + " -lm";
}

int start_solution(Context& context, const Arguments& arguments) {
    const Problem problem = context.load_problem(arguments.get("PROBLEM"));
    const Languages languages(context.course_root());
    const Language& language = choose_language(problem, languages, arguments);
    const std::vector<NamedBlob> supplies = exchange::supplies_for(problem, language, languages);
    const std::string file = write_starter(problem, language, languages, arguments.find("FILE"),
                                           context.options().locale);
    const Supplied supplied = write_supplies(
        fs::is_directory(file) ? fs::path(file) : fs::path(file).parent_path(), supplies);

    report::Terminal& out = context.out();
    if (context.options().json) {
        out.print_json({{"schema", report::kReportSchema},
                        {"problem", problem.id},
                        {"file", file},
                        {"supplied", supplied.files},
                        {"kept", supplied.kept},
                        {"language", language.id}});
        return kExitSuccess;
    }
    out.print(say("start.created", file, language.name), report::Style::kGood);
    if (!supplied.files.empty()) {
        out.print(say("start.supplied", fmt::to_string(fmt::join(supplied.files, ", "))));
    }
    if (!supplied.kept.empty()) {
        out.print(say("start.kept", fmt::to_string(fmt::join(supplied.kept, ", "))),
                  report::Style::kWarning);
    }
    const auto is_hidden = [&](const problem::Test& test) {
        return problem.groups[test.group].hidden;
    };
    const auto next_step = [&](const char* purpose, std::string_view command) {
        return report::render_command(out.display(), say(purpose),
                                      command_line(command, problem.id, file, arguments));
    };
    out.write("\n" +
              (problem.harness->takes_input                    ? next_step("start.try", "run")
               : std::ranges::all_of(problem.tests, is_hidden) ? ""
                                                               : next_step("lab_run.try", "run")) +
              next_step("start.submit", "submit"));
    if (const std::string build = build_command(problem, language, languages, file);
        !build.empty()) {
        out.write(report::render_command(out.display(), say("start.build"), build));
    }
    return kExitSuccess;
}

}  // namespace

CommandSpec start_command() {
    return {.name = "start",
            .help = say("help.start"),
            .positionals = {{"PROBLEM", say("help.problem")},
                            {"FILE", say("help.start.file"), Count::kOptional}},
            .options = {{"--language", "LANGUAGE", say("help.start.language")}},
            .run = start_solution};
}

}  // namespace judge::cli
