#include <algorithm>

#include "base/strings.hpp"
#include "cli/commands/commands.hpp"
#include "cli/context.hpp"
#include "cli/data_folder.hpp"
#include "exchange/export/formats.hpp"
#include "exchange/export/student_copy.hpp"
#include "report/json_report.hpp"

namespace judge::cli {
namespace {

constexpr std::string_view kStudentFormat = "student";

int report_export(Context& context, Json json, const Text& summary,
                  const std::vector<Text>& notes) {
    report::Terminal& out = context.out();
    if (context.options().json) {
        json["notes"] = Json::array();
        for (const Text& note : notes) {
            json["notes"].push_back(note.in(context.options().locale));
        }
        out.print_json(json);
        return kExitSuccess;
    }
    out.print(summary, report::Style::kGood);
    for (const Text& note : notes) {
        out.print(note);
    }
    return kExitSuccess;
}

int export_for_students(Context& context, const std::vector<std::string>& ids,
                        const std::string& folder) {
    refuse_lost_course_file(context.course());
    const exchange::StudentCopy copy =
        exchange::write_student_copy(context.engine(), context.course(), ids, folder);
    return report_export(context,
                         {{"schema", report::kReportSchema},
                          {"problems", copy.problems},
                          {"format", kStudentFormat},
                          {"file", folder}},
                         say("student.written", folder, copy.files.size()), copy.notes);
}

int export_problems(Context& context, const Arguments& arguments) {
    const std::vector<std::string> ids = arguments.all("PROBLEM");
    const std::string& format = arguments.get("--format");
    const std::string& zip = arguments.get("--out");
    if (format == kStudentFormat) {
        return export_for_students(context, ids, zip);
    }
    if (ids.size() != 1) {
        throw UserError(say("export.one_problem", format));
    }
    const Problem problem = context.load_listed_problem(ids.front());
    const exchange::Exported exported = exchange::export_problem(
        *std::ranges::find(exchange::export_formats(), format, &exchange::ExportFormat::name),
        {.problem = problem,
         .course_root = context.course_root(),
         .out = zip,
         .locale = context.options().locale,
         .isolation = context.options().isolation,
         .engine = [&]() -> Engine& { return context.engine(); }});
    return report_export(
        context,
        {{"schema", report::kReportSchema},
         {"problem", problem.id},
         {"format", format},
         {"file", zip}},
        say("export.written", zip, exported.files, format_size(fs::file_size(zip))),
        exported.notes);
}

}  // namespace

CommandSpec export_command() {
    std::vector<std::string> formats;
    for (const exchange::ExportFormat& format : exchange::export_formats()) {
        formats.emplace_back(format.name);
    }
    formats.emplace_back(kStudentFormat);
    return {.name = "export",
            .help = say("help.export"),
            .positionals = {{"PROBLEM", say("help.export.problems"), Count::kAny}},
            .options = {{"--format", "FORMAT", say("help.export.format"), formats, true},
                        {"--out", "PATH", say("help.export.out"), {}, true}},
            .run = export_problems};
}

}  // namespace judge::cli
