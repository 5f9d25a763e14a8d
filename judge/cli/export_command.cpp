#include <algorithm>

#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "cli/context.hpp"
#include "exchange/formats.hpp"
#include "report/json_report.hpp"

namespace judge {
namespace {

int export_to_zip(Context& context, const Arguments& arguments) {
    const Problem problem = context.load_problem(arguments.get("PROBLEM"));
    const std::string& format = arguments.get("--format");
    const std::string& zip = arguments.get("--out");
    const Locale locale = context.options().locale;
    const Exported exported =
        export_problem(*std::ranges::find(export_formats(), format, &ExportFormat::name),
                       {.problem = problem,
                        .course_root = context.course_root(),
                        .out = zip,
                        .locale = locale,
                        .isolation = context.options().isolation,
                        .engine = [&]() -> Engine& { return context.engine(); }});

    Terminal& out = context.out();
    if (context.options().json) {
        Json notes = Json::array();
        for (const Text& note : exported.notes) {
            notes.push_back(note.in(locale));
        }
        out.print_json({{"schema", kReportSchema},
                        {"problem", problem.id},
                        {"format", format},
                        {"file", zip},
                        {"notes", notes}});
        return kExitSuccess;
    }
    out.print(say("export.written", zip, exported.files, format_size(fs::file_size(zip))),
              Style::kGood);
    for (const Text& note : exported.notes) {
        out.print(note);
    }
    return kExitSuccess;
}

}  // namespace

CommandSpec export_command() {
    std::vector<std::string> formats;
    for (const ExportFormat& format : export_formats()) {
        formats.emplace_back(format.name);
    }
    return {.name = "export",
            .help = say("help.export"),
            .positionals = {{"PROBLEM", say("help.problem")}},
            .options = {{"--format", "FORMAT", say("help.export.format"), formats, true},
                        {"--out", "ZIP", say("help.export.out"), {}, true}},
            .run = export_to_zip};
}

}  // namespace judge
