#include "base/unicode.hpp"
#include "cli/commands/commands.hpp"
#include "cli/context.hpp"
#include "report/json_report.hpp"
#include "report/markdown/formulas.hpp"
#include "report/markdown/markdown.hpp"
#include "report/statement.hpp"

namespace judge::cli {
namespace {

Json sample_files_json(const std::vector<report::SampleFile>& files) {
    Json json = Json::array();
    for (const report::SampleFile& file : files) {
        json.push_back({{"name", file.name},
                        {"bytes", file.size},
                        {"text", file.text ? Json(*file.text) : Json()}});
    }
    return json;
}

Json statement_json(const Problem& problem, const std::string& markdown, Locale locale) {
    Json json = report::limits_json(problem.limits);
    json.update({{"schema", report::kReportSchema},
                 {"problem", problem.id},
                 {"title", problem.title.in(locale)},
                 {"statement", markdown},
                 {"samples", Json::array()}});
    for (const report::Sample& sample : report::samples_of(problem)) {
        json["samples"].push_back(
            {{"name", sample.name}, {"input", sample.input}, {"answer", sample.answer}});
        if (!sample.interaction.empty()) {
            json["samples"].back()["interaction"] = sample.interaction;
        }
        if (!sample.command.empty()) {
            json["samples"].back().update(
                {{"command", sample.command},
                 {"args", sample.args},
                 {"answer", sample.judges_output ? Json(sample.answer) : Json()},
                 {"files", sample_files_json(sample.files)},
                 {"expected_files", sample_files_json(sample.expected_files)},
                 {"status", sample.status ? Json(*sample.status) : Json("any")}});
        }
    }
    return json;
}

int show_problem(Context& context, const Arguments& arguments) {
    const Problem problem = context.load_problem(arguments.get("PROBLEM"));
    const Locale locale = context.options().locale;
    const std::string markdown =
        report::statement_markdown(problem, Languages(context.course_root()), locale);

    report::Terminal& out = context.out();
    if (context.options().json) {
        out.print_json(statement_json(problem, markdown, locale));
    } else if (out.is_interactive()) {
        constexpr size_t kWidestProse = 100;
        report::Display page = out.display();
        page.width = std::min(page.width, kWidestProse);
        out.write(report::render_markdown(page, report::with_formulas_as_code(markdown)));
        if (!problem.starters.empty()) {
            out.print("\n" + say("show.next", problem.id));
        }
    } else {
        out.write(printable(markdown));
    }
    return kExitSuccess;
}

}  // namespace

CommandSpec show_command() {
    return {.name = "show",
            .help = say("help.show"),
            .positionals = {{"PROBLEM", say("help.problem")}},
            .run = show_problem};
}

}  // namespace judge::cli
