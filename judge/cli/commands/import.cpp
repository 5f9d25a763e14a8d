#include "exchange/import/import.hpp"
#include "cli/commands/commands.hpp"
#include "cli/context.hpp"
#include "report/json_report.hpp"

namespace judge::cli {
namespace {

void print_imported(report::Terminal& out, const exchange::Imported& problem) {
    if (!problem.refusal.empty()) {
        out.print(say("import.refused", problem.id, problem.refusal), report::Style::kBad);
        return;
    }
    out.print(say("import.done", problem.id, problem.form), report::Style::kGood);
    for (const Text& note : problem.notes) {
        out.write(out.display().paragraph(note, 2, report::Style::kWarning));
    }
}

int import_into_course(Context& context, const Arguments& arguments) {
    const Locale locale = context.options().locale;
    context.keep_secret(arguments.get("PATH"));
    const std::vector<exchange::Imported> problems = exchange::import_problems(
        context.engine(), context.course(), arguments.get("PATH"),
        {arguments.find("--id"), arguments.all("--submit"), arguments.find("--solution")});
    std::vector<std::string> added;
    Json rows = Json::array();
    for (const exchange::Imported& problem : problems) {
        Json& row = rows.emplace_back(
            Json{{"id", problem.id},
                 {"form", problem.form},
                 {"notes", Json::array()},
                 {"refusal", problem.refusal.empty() ? Json() : Json(problem.refusal.in(locale))}});
        for (const Text& note : problem.notes) {
            row["notes"].push_back(note.in(locale));
        }
        if (problem.refusal.empty()) {
            added.push_back(problem.id);
        }
        if (!context.options().json) {
            print_imported(context.out(), problem);
        }
    }
    if (added.empty()) {
        throw UserError(problems.size() == 1 && context.options().json ? problems.front().refusal
                                                                       : say("import.nothing"));
    }
    const int status = check_problems(context, added, {{"imported", rows}});
    return status == kExitSuccess && added.size() != problems.size() ? kExitFailure : status;
}

}  // namespace

CommandSpec import_command() {
    return {.name = "import",
            .help = say("help.import"),
            .positionals = {{"PATH", say("help.import.path")}},
            .options = {{"--id", "ID", say("help.import.id")},
                        {.name = "--submit",
                         .value = "FILE",
                         .help = say("import_lab.help.submit"),
                         .repeats = true},
                        {"--solution", "PATH", say("import_lab.help.solution")}},
            .run = import_into_course};
}

}  // namespace judge::cli
