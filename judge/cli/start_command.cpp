#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/strings.hpp"
#include "cli/command_line.hpp"
#include "cli/commands.hpp"
#include "cli/context.hpp"
#include "exchange/scaffold.hpp"
#include "report/explanation_view.hpp"
#include "report/json_report.hpp"

namespace judge {
namespace {

std::string describe_languages(const Languages& languages) {
    std::vector<std::string> names;
    for (const Language& language : languages.all()) {
        names.push_back(fmt::format("{} ({})", language.id, language.extensions.front()));
    }
    return fmt::format("{}", fmt::join(names, ", "));
}

const Language& choose_language(const Languages& languages, const Arguments& arguments) {
    const std::optional<std::string> name = arguments.find("--language");
    const std::optional<std::string> file = arguments.find("FILE");
    const Language* named = name ? languages.named(*name) : &languages.all().front();
    if (named == nullptr) {
        throw UserError(say("start.unknown_language", *name, describe_languages(languages)));
    }
    // The extension is what `submit` will go by.
    const Language* by_extension = file ? languages.of_file(*file) : named;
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

Blob starter_for(const Problem& problem, const Language& language, const Languages& languages) {
    const auto own = std::ranges::find(
        problem.starters, &language, [&](const fs::path& path) { return languages.of_file(path); });
    if (own != problem.starters.end()) {
        return open_file(*own, kMaxSourceSize);
    }
    if (const auto generic = generic_starter(language.extensions.front())) {
        return Blob::of(*generic);
    }
    throw UserError(say("start.no_starter", problem.id, language.name));
}

int start_solution(Context& context, const Arguments& arguments) {
    const Problem problem = context.load_problem(arguments.get("PROBLEM"));
    const Languages languages(context.course_root());
    const Language& language = choose_language(languages, arguments);
    const Blob starter = starter_for(problem, language, languages);
    const std::string file =
        arguments.find("FILE").value_or(problem.id + language.extensions.front());
    create_file(file, starter);

    Terminal& out = context.out();
    if (context.options().json) {
        out.print_json({{"schema", kReportSchema},
                        {"problem", problem.id},
                        {"file", file},
                        {"language", language.id}});
        return kExitSuccess;
    }
    out.print(say("start.created", file, language.name), Style::kGood);
    const auto next_step = [&](const char* purpose, std::string_view command) {
        return render_command(out.display(), say(purpose),
                              command_line(command, problem.id, file, arguments));
    };
    out.write("\n" + next_step("start.try", "run") + next_step("start.submit", "submit"));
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

}  // namespace judge
