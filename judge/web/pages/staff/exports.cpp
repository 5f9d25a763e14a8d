// Getting marks and sources out.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/strings.hpp"
#include "base/zip_writer.hpp"
#include "grade/pairing.hpp"
#include "grade/sheets.hpp"
#include "problem/unpacked.hpp"
#include "report/html/html.hpp"
#include "web/handlers.hpp"
#include "web/pages/kept_pages.hpp"
#include "web/pages/kept_upload.hpp"
#include "web/pages/staff/class_marks.hpp"
#include "web/pages/staff/exam_drafts.hpp"

namespace judge::web::handlers {
namespace {

// Why a mark is not final.
struct MarkFlag {
    std::string_view kind;  // one of kMarkFlags
    std::string problem;
    Id submission = 0;  // 0 for a stale decision of the staff
};

constexpr std::string_view kMarkFlags[] = {"stale", "missing", "unjudged", "unmarked", "draft"};

std::vector<MarkFlag> flags_of(const RequestContext& context, const ClassMarks& marks,
                               const term::User& student, std::span<const std::string> problems) {
    std::vector<MarkFlag> flags;
    for (const std::string& problem : problems) {
        const term::Mark& mark = marks.of(student, problem);
        if (mark.has_stale_decision()) {
            flags.push_back({"stale", problem});
        } else if (mark.score() && mark.is_stale) {
            flags.push_back({"stale", problem, mark.submission});
        }
        if (mark.score() && marks.is_missing(problem)) {
            flags.push_back({"missing", problem, mark.submission});
        }
        if (mark.unjudged != 0 && !mark.is_set()) {
            flags.push_back({"unjudged", problem, mark.unjudged});
        }
        if (!mark.is_set() &&
            !unsent_drafts(context, context.site.store, student.id, problem).empty()) {
            flags.push_back({"draft", problem});
        }
        if (marks.awaits_marking(student, problem)) {
            flags.push_back({"unmarked", problem, mark.submission});
        }
    }
    return flags;
}

Text describe_flag(const MarkFlag& flag) {
    return flag.kind == "stale" && flag.submission == 0
               ? say("export.stale_decision", flag.problem)
               : say("export." + std::string(flag.kind), flag.problem, flag.submission);
}

std::string place_to_settle(const RequestContext& context, const MarkFlag& flag) {
    if (flag.kind == "unjudged") {
        return "/submissions/" + std::to_string(flag.submission);
    }
    if (flag.kind == "draft") {
        return "/staff/exams/" + url_path(context.policy().terms(0, flag.problem).rules->id);
    }
    const bool needs_rejudge = flag.kind == "stale" && flag.submission != 0;
    return "/class/" + url_path(flag.problem) +
           (flag.kind == "unmarked" ? "/marking"
            : needs_rejudge         ? "/rejudge"
                                    : "");
}

// It names each student's problems that are so flagged. It is there only if one is, so that a
// course without such marks gives just its problems and the total.
void add_flag_column(grade::Sheet& sheet, std::string_view kind,
                     const std::vector<std::vector<MarkFlag>>& flags_of_rows) {
    std::vector<std::string> column;
    for (const std::vector<MarkFlag>& flags : flags_of_rows) {
        std::vector<std::string> words;
        for (const MarkFlag& flag : flags) {
            if (flag.kind == kind) {
                words.push_back(kind == "unjudged"
                                    ? fmt::format("{}#{}", flag.problem, flag.submission)
                                    : flag.problem);
            }
        }
        column.push_back(fmt::to_string(fmt::join(words, " ")));
    }
    if (!std::ranges::all_of(column, &std::string::empty)) {
        column.front() = kind;
        for (size_t row = 0; row < column.size(); ++row) {
            sheet[row].emplace_back(column[row]);
        }
    }
}

grade::Sheet sheet_of_marks(const RequestContext& context, const ClassMarks& marks,
                            const std::vector<MarkColumn>& columns,
                            const std::vector<term::User>& students, bool has_sections_and_maxima) {
    grade::Sheet sheet{{"login", "name"}};
    std::vector<grade::SheetCell> maxima{"", context.words(say("term.maximum")), ""};
    if (has_sections_and_maxima) {
        sheet[0].emplace_back("section");
    }
    MarkColumn total;
    for (const MarkColumn& column : columns) {
        sheet[0].emplace_back(column.id);
        maxima.emplace_back(column.max_score);
        total.max_score += column.max_score;
        total.problems.insert(total.problems.end(), column.problems.begin(), column.problems.end());
    }
    sheet[0].emplace_back("total");
    if (has_sections_and_maxima) {
        sheet.emplace_back(std::move(maxima)).emplace_back(total.max_score);
    }
    std::vector<std::vector<MarkFlag>> flags(sheet.size());
    for (const term::User& student : students) {
        auto& row = sheet.emplace_back(std::vector<grade::SheetCell>{student.login, student.name});
        if (has_sections_and_maxima) {
            row.emplace_back(fmt::to_string(fmt::join(student.sections, ", ")));
        }
        for (const MarkColumn& column : columns) {
            row.push_back(grade::score_cell(marks.sum(student, column.problems)));
        }
        // Work that is yet to be judged is no zero.
        const bool is_final =
            flags.emplace_back(flags_of(context, marks, student, total.problems)).empty();
        const std::optional<double> sum = marks.sum(student, total.problems);
        row.push_back(grade::score_cell(is_final ? sum.value_or(0) : sum));
    }
    for (const std::string_view kind : kMarkFlags) {
        add_flag_column(sheet, kind, flags);
    }
    return sheet;
}

grade::Sheet chosen_marks(const RequestContext& context) {
    const ClassMarks marks(context);
    return sheet_of_marks(context, marks, columns_for(context, marks, context.query("assignment")),
                          students_of(context, context.query("section")),
                          /*has_sections_and_maxima=*/true);
}

HttpResponse gradebook_page(const RequestContext& context, const Text& error) {
    return context.page("gradebook", say("term.gradebook"),
                        {{"subjects", subject_options(context, context.field("subject"))},
                         {"encodings", encodings_data(context)},
                         {"column", context.field("column")},
                         {"kept_file", keep_file(context)},
                         {"error", context.words(error)}});
}

RenderPage fill_uploaded_gradebook(const RequestContext& context) {
    const std::string subject = known_subject(context, context.field("subject"));
    const term::Assignment* assignment = context.policy().calendar().named(subject);
    const MarkColumn column = assignment != nullptr ? column_of(context, *assignment)
                                                    : column_of(context, subject.substr(1));
    const FormField file = sent_file(context);
    if (file.file_name.empty()) {
        throw UserError(say("export.no_file"));
    }
    const std::string heading = context.trimmed_field("column");
    const grade::Gradebook book = grade::gradebook_in(
        parse_csv(file.value, file.file_name, context.encoding()), file.file_name,
        heading.empty() ? std::nullopt : std::optional(heading), column.id, column.title);
    const ClassMarks marks(context);
    std::vector<grade::StudentWork> people;
    std::vector<grade::ResultSummary> scores;
    // A gradebook cannot carry a flag, so a flagged mark stays out of it.
    std::vector<std::pair<std::string, MarkFlag>> withheld;
    for (const term::User& student : students_of(context)) {
        const std::vector<MarkFlag> flags = flags_of(context, marks, student, column.problems);
        const std::optional<double> score = marks.sum(student, column.problems);
        if (score || !flags.empty()) {
            people.push_back({{grade::Layout::kPlain, student.login, student.login}});
            scores.push_back({.score = flags.empty() ? score : std::nullopt});
        }
        for (const MarkFlag& flag : flags) {
            withheld.emplace_back(name_and_login(student), flag);
        }
    }
    const grade::Pairing pairing = grade::pair_students(book, people);
    const grade::FilledGradebook filled =
        grade::fill_gradebook(book, pairing, scores, column.max_score);

    const std::pair<const char*, std::vector<std::string>> lists[] = {
        {"gradebook.not_in_sheet", pairing.not_in_sheet},
        {"gradebook.without_submission", pairing.without_submission},
        {"gradebook.excused", pairing.excused},
        {"gradebook.capped", filled.capped},
        {"gradebook.overwritten", filled.overwritten_in_words()}};
    const bool is_scaled = !book.rows.empty() && book.rows.front().points_possible > 0;
    const Text summary =
        say(is_scaled ? "gradebook.scaled" : "gradebook.unscaled", book.heading) +
        (book.layout == grade::Layout::kMoodle ? " " + say("gradebook.moodle_again") : Text());
    return page_of(
        "filled", say("term.gradebook"),
        [=,
         url = report::data_url("text/csv", format_csv(filled.csv))](const RequestContext& reader) {
            Json data{{"summary", reader.words(summary)},
                      {"download", url},
                      {"is_partial", !withheld.empty()}};
            for (const auto& [student, flag] : withheld) {
                data["withheld"].push_back({{"student", student},
                                            {"why", reader.words(describe_flag(flag))},
                                            {"link", place_to_settle(reader, flag)}});
            }
            for (const auto& [key, names] : lists) {
                if (!names.empty()) {
                    data["lists"].push_back(
                        {{"heading", reader.words(say(key, names.size()))}, {"names", names}});
                }
            }
            return data;
        });
}

}  // namespace

HttpResponse grades_csv(RequestContext& context) {
    const ClassMarks marks(context);
    std::vector<MarkColumn> columns;
    for (const std::string& problem : marks.problems()) {
        columns.push_back({.id = problem, .problems = {problem}});
    }
    const grade::Sheet sheet = sheet_of_marks(context, marks, columns, students_of(context),
                                              /*has_sections_and_maxima=*/false);
    return download("grades.csv", grade::kCsvType, grade::sheet_as_csv(sheet));
}

HttpResponse marks_csv(RequestContext& context) {
    return download("marks.csv", grade::kCsvType, grade::sheet_as_csv(chosen_marks(context)));
}

HttpResponse marks_xlsx(RequestContext& context) {
    return download("marks.xlsx", grade::kXlsxType, grade::sheet_as_xlsx(chosen_marks(context)));
}

HttpResponse gradebook_form(RequestContext& context) {
    return gradebook_page(context, {});
}

HttpResponse fill_gradebook_form(RequestContext& context) try {
    return once_only(
        context, [&] { return fill_uploaded_gradebook(context); }, [] { return random_token(); });
} catch (const UserError& error) {
    return refused(gradebook_page(context, error.text()), error);
}

HttpResponse sources_zip(RequestContext& context) {
    const std::string& problem = context.problem_id();
    const ClassMarks marks(context, problem);
    const std::shared_ptr<const fs::path> scratch = problem::make_scratch_folder();
    ZipWriter zip(*scratch / "zip");
    for (const term::User& student : students_of(context, context.query("section"))) {
        const Id counting = marks.of(student, problem).submission;
        // A login may hold a slash, or start with a dot.
        const std::string folder = (student.login.starts_with('.') ? "_" : "") +
                                   replace_all(replace_all(student.login, "/", "%2F"), "\\", "%5C");
        for (const intake::SubmittedFile& file :
             (counting == 0 ? Submission() : context.site.store.files(counting)).files) {
            zip.add_text(folder + "/" + file.name, file.bytes);
        }
        // In the student's folder, since anything beside the folders would pass for a student.
        for (const MarkFlag& flag : flags_of(context, marks, student, {&problem, 1})) {
            zip.add_text(fmt::format("{}/{}.txt", folder, flag.kind),
                         context.words(describe_flag(flag)) + "\n");
        }
    }
    zip.publish();
    return download(problem + ".zip", "application/zip", open_file(*scratch / "zip", kGiB).text());
}

}  // namespace judge::web::handlers
