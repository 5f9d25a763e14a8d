#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/commands/grade_gradebook.hpp"
#include "cli/context.hpp"
#include "grade/gradebook.hpp"
#include "grade/marking.hpp"
#include "grade/out_folder.hpp"
#include "problem/driven.hpp"
#include "report/json_report.hpp"
#include "report/terminal/progress.hpp"
#include "report/terminal/table.hpp"

namespace judge::cli {
namespace {

constexpr std::array<const char*, 3> kLayoutNames{"plain", "canvas", "moodle"};

struct GradedClass {
    grade::Download download;
    std::optional<GradebookUpdate> gradebook;
    std::vector<grade::ClassMember> members;
    std::vector<grade::MarkChange> changes;
};

grade::Download read_class(Context& context, const Arguments& arguments, const Problem& problem) {
    const fs::path given = arguments.get("SUBMISSIONS");
    const fs::path out = arguments.get("--out");
    if (std::error_code missing; out.empty() || fs::equivalent(given, out, missing)) {
        throw UserError(say("class.same_folder"));
    }
    std::optional<grade::Layout> layout;
    if (const std::optional<std::string> name = arguments.find("--layout")) {
        layout = static_cast<grade::Layout>(std::ranges::find(kLayoutNames, *name) -
                                            kLayoutNames.begin());
    }
    const Languages& languages = context.engine().languages;
    const std::string encoding = context.encoding();
    const intake::IntakeOptions options = problem::intake_options(
        problem, {.encoding = encoding,
                  .download_encoding = arguments.find("--zip-encoding").value_or(encoding),
                  .leave_out = out});
    grade::Download download = grade::sort_download(
        intake::list_download(given, languages, options.listing), languages, options, layout);
    if (download.submissions.empty()) {
        throw UserError(say("class.nobody", given.string()));
    }
    return download;
}

void check_gradebook(Context& context, const Arguments& arguments, const Problem& problem,
                     GradedClass& graded) {
    const auto read_book = [&](const std::string& file) {
        try {
            return grade::read_gradebook(file, arguments.find("--column"), problem,
                                         context.encoding());
        } catch (const UserError& error) {
            throw UserError(error.text() + "\n" + say("gradebook.options"));
        }
    };
    if (const std::optional<std::string> file = arguments.find("--gradebook")) {
        if (!problem.rubric.empty()) {
            throw UserError(say("marking.no_gradebook", problem.id));
        }
        graded.gradebook.emplace(read_book(*file), *file, graded.download.submissions)
            .print_plan(context.err());
    } else if (arguments.has("--column")) {
        throw UserError(say("gradebook.column_alone"));
    }
}

Text describe_marking(const grade::MarkingProgress& progress, const grade::Download& download) {
    Text step = fmt::format("{:<3} {}", grade::verdict_code(*progress.mark),
                            grade::label_of(download.submissions[progress.submission].student));
    if (!progress.time_left) {
        return step;
    }
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(*progress.time_left).count();
    return say("class.time_left", fmt::format("{}:{:02}", seconds / 60, seconds % 60)) + "  " +
           step;
}

std::vector<grade::ResultSummary> mark_with_progress(Context& context, Revision& revision,
                                                     const grade::Download& download,
                                                     grade::OutFolder& folder, bool explain) {
    report::Progress progress(context.err());
    const auto layout = static_cast<size_t>(download.layout);
    context.err().print(say("class.found", download.submissions.size(), kLayoutNames.at(layout)));
    return grade::mark_class(
        revision, download.submissions,
        {.jobs = context.options().jobs,
         .explain = explain,
         .on_result = std::bind_front(&grade::OutFolder::write_feedback, &folder),
         .on_progress = [&](const grade::MarkingProgress& now) {
             progress.advance(now.done, now.total, describe_marking(now, download));
         }});
}

void print_class(report::Terminal& out, const Problem& problem, const GradedClass& graded,
                 const fs::path& folder) {
    report::Table unscored({{}, {}, {}});
    report::Table changes({{}, {}});
    for (const grade::ClassMember& member : graded.members) {
        if (!member.mark.score) {
            unscored.add({{member.name},
                          {grade::verdict_code(member.mark), report::Style::kWarning},
                          {member.note}});
        }
    }
    for (const grade::MarkChange& change : graded.changes) {
        const auto or_dash = [](const std::string& mark) { return mark.empty() ? "-" : mark; };
        changes.add({{change.student}, {or_dash(change.before) + " → " + or_dash(change.after)}});
    }
    const grade::Overview overview = grade::overview_of(problem, graded.members);
    if (overview.scored < graded.members.size()) {
        out.print(say("class.unscored"), report::Style::kBold);
        out.write(unscored.render(out.display(), 2) + "\n");
    }
    if (!graded.changes.empty()) {
        out.print(say("class.changed"), report::Style::kBold);
        out.write(changes.render(out.display(), 2) + "\n");
    }
    if (graded.gradebook) {
        graded.gradebook->print(out);
        out.write("\n");
    }
    out.print(grade::summary_of(overview, graded.members.size()), report::Style::kBold);
    out.print(say("class.written", folder.string()));
}

Json class_json(Context& context, const Problem& problem, const GradedClass& graded) {
    Json json{{"schema", report::kReportSchema},
              {"problem", problem.id},
              {"isolation", sandbox::name_of(context.engine().sandbox.isolation())},
              {"layout", kLayoutNames.at(static_cast<size_t>(graded.download.layout))},
              {"max_score", report::number_json(problem.max_score())},
              {"changes", Json::array()},
              {"gradebook", nullptr}};
    for (size_t i = 0; i < graded.members.size(); ++i) {
        const grade::StudentWork& submission = graded.download.submissions[i];
        const grade::ResultSummary& mark = graded.members[i].mark;
        json["students"].push_back(
            {{"student", submission.student.name},
             {"id", submission.student.id},
             {"verdict", grade::verdict_code(mark)},
             {"score", mark.score ? report::number_json(*mark.score) : Json()},
             {"late", submission.late},
             {"mistake", mark.mistake ? mark.mistake->id : ""},
             {"suspects", report::suspects_json(mark.suspects, context.options().locale)},
             {"note", graded.members[i].note.in(context.options().locale)},
             {"file", submission.path},
             {"feedback", graded.members[i].url},
             {"tests_run", mark.tests_run}});
    }
    for (const auto& [student, before, after] : graded.changes) {
        json["changes"].push_back({{"student", student}, {"before", before}, {"after", after}});
    }
    if (graded.gradebook) {
        json["gradebook"] = graded.gradebook->json(context.options().locale);
    }
    return json;
}

int grade_class(Context& context, const Arguments& arguments) {
    std::vector<fs::path> inputs = {arguments.get("SUBMISSIONS")};
    if (arguments.has("--gradebook")) {
        inputs.emplace_back(arguments.get("--gradebook"));
    }
    for (const fs::path& input : inputs) {
        context.keep_secret(input);
    }
    context.keep_secret(arguments.get("--out"));
    context.reuse_results(!arguments.has("--rerun"));

    Problem loaded = context.load_listed_problem(arguments.get("PROBLEM"));
    GradedClass graded{read_class(context, arguments, loaded)};
    check_gradebook(context, arguments, loaded, graded);
    Revision revision(context.engine(), std::move(loaded));
    const Problem& problem = revision.problem();
    grade::OutFolder folder(arguments.get("--out"), problem, graded.download,
                            context.options().locale, inputs);

    const std::vector<grade::ResultSummary> marks = mark_with_progress(
        context, revision, graded.download, folder, !arguments.has("--no-explain"));

    std::optional<Csv> filled;
    if (graded.gradebook) {
        filled = graded.gradebook->fill(marks, problem.max_score());
    }
    folder.write_reports(marks, filled);
    graded.members = folder.members(marks);
    graded.changes = folder.changes(marks);
    if (context.options().json) {
        context.out().print_json(class_json(context, problem, graded));
    } else {
        print_class(context.out(), problem, graded, arguments.get("--out"));
    }
    folder.remember(marks);
    return std::ranges::count(marks, Verdict::kJE, &grade::ResultSummary::verdict) > 0
               ? kExitJudgeError
               : kExitSuccess;
}

}  // namespace

CommandSpec grade_command() {
    return {.name = "grade",
            .help = say("help.grade"),
            .positionals = {{"PROBLEM", say("help.problem")},
                            {"SUBMISSIONS", say("help.grade.submissions")}},
            .options =
                {{.name = "--out", .value = "DIR", .help = say("help.grade.out"), .required = true},
                 {"--gradebook", "FILE", say("help.grade.gradebook")},
                 {"--column", "NAME", say("help.grade.column")},
                 {"--layout", "LAYOUT", say("help.grade.layout"),
                  std::vector<std::string>(kLayoutNames.begin(), kLayoutNames.end())},
                 {"--zip-encoding", "NAME", say("help.grade.zip_encoding")}},
            .flags = {{"--no-explain", say("help.grade.no_explain")},
                      {"--rerun", say("help.grade.rerun")}},
            .run = grade_class};
}

}  // namespace judge::cli
