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
#include "web/pages/staff/class_marks.hpp"

namespace judge::web::handlers {
namespace {

grade::SheetCell score_cell(std::optional<double> score) {
    return score ? grade::SheetCell(*score) : grade::SheetCell();
}

// It names the problems on which a student's mark is so flagged. It is there only if one is, so
// that a course without such marks gives just its problems and the total.
void add_flag_column(grade::Sheet& sheet, const ClassMarks& marks,
                     std::span<const term::User> students, const char* heading,
                     const std::function<bool(const term::Mark&, const std::string&)>& is_flagged) {
    std::vector<std::string> column{heading};
    bool is_needed = false;
    for (const term::User& student : students) {
        std::vector<std::string> flagged;
        std::ranges::copy_if(marks.problems(), std::back_inserter(flagged), [&](const auto& id) {
            const term::Mark& mark = marks.of(student, id);
            return mark.score() && is_flagged(mark, id);
        });
        is_needed |= !flagged.empty();
        column.push_back(fmt::to_string(fmt::join(flagged, " ")));
    }
    for (size_t row = 0; is_needed && row < column.size(); ++row) {
        sheet[row].emplace_back(column[row]);
    }
}

grade::Sheet chosen_marks(const RequestContext& context) {
    const ClassMarks marks(context);
    const std::vector<MarkColumn> columns =
        columns_for(context, marks, context.query("assignment"));
    grade::Sheet sheet{{"login", "name", "section"}, {"", context.words(say("term.maximum")), ""}};
    std::vector<std::string> problems;
    double max_total = 0;
    for (const MarkColumn& column : columns) {
        sheet[0].emplace_back(column.id);
        sheet[1].emplace_back(column.max_score);
        max_total += column.max_score;
        problems.insert(problems.end(), column.problems.begin(), column.problems.end());
    }
    sheet[0].emplace_back("total");
    sheet[1].emplace_back(max_total);
    for (const term::User& student : students_of(context, context.query("section"))) {
        auto& row = sheet.emplace_back(std::vector<grade::SheetCell>{
            student.login, student.name, fmt::to_string(fmt::join(student.sections, ", "))});
        for (const MarkColumn& column : columns) {
            row.push_back(score_cell(marks.sum(student, column.problems)));
        }
        row.emplace_back(marks.sum(student, problems).value_or(0));
    }
    return sheet;
}

HttpResponse gradebook_page(const RequestContext& context, const Text& error) {
    return context.page("gradebook", say("term.gradebook"),
                        {{"subjects", subject_options(context, context.field("subject"))},
                         {"encodings", encodings_data(context)},
                         {"column", context.field("column")},
                         {"error", context.words(error)}});
}

RenderPage fill_uploaded_gradebook(const RequestContext& context) {
    const std::string subject = known_subject(context, context.field("subject"));
    const term::Assignment* assignment = context.policy().calendar().named(subject);
    const MarkColumn column = assignment != nullptr ? column_of(context, *assignment)
                                                    : column_of(context, subject.substr(1));
    const FormField file = context.upload("file");
    const std::string heading = context.trimmed_field("column");
    const grade::Gradebook book = grade::gradebook_in(
        parse_csv(file.value, file.file_name, context.encoding()), file.file_name,
        heading.empty() ? std::nullopt : std::optional(heading), column.id, column.title);
    const ClassMarks marks(context);
    std::vector<grade::StudentWork> people;
    std::vector<grade::ResultSummary> scores;
    for (const term::User& student : students_of(context)) {
        if (const std::optional<double> score = marks.sum(student, column.problems)) {
            people.push_back({{grade::Layout::kPlain, student.login, student.login}});
            scores.push_back({.score = score});
        }
    }
    const grade::Pairing pairing = grade::pair_students(book, people);
    const grade::FilledGradebook filled =
        grade::fill_gradebook(book, pairing, scores, column.max_score);
    std::vector<std::string> overwritten;
    for (const auto& [student, before, after] : filled.overwritten) {
        overwritten.push_back(fmt::format("{}: {} → {}", student, before, after));
    }
    const std::pair<const char*, std::vector<std::string>> lists[] = {
        {"gradebook.not_in_sheet", pairing.not_in_sheet},
        {"gradebook.without_submission", pairing.without_submission},
        {"gradebook.excused", pairing.excused},
        {"gradebook.overwritten", overwritten}};
    const bool is_scaled = !book.rows.empty() && book.rows.front().points_possible > 0;
    const Text summary = say(is_scaled ? "gradebook.scaled" : "gradebook.unscaled", book.heading);
    return page_of(
        "filled", say("term.gradebook"),
        [=,
         url = report::data_url("text/csv", format_csv(filled.csv))](const RequestContext& reader) {
            Json data{{"summary", reader.words(summary)}, {"download", url}};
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
    const std::vector<term::User> students = students_of(context);
    grade::Sheet sheet{{"login", "name"}};
    sheet[0].insert(sheet[0].end(), marks.problems().begin(), marks.problems().end());
    sheet[0].emplace_back("total");
    for (const term::User& student : students) {
        auto& row = sheet.emplace_back(std::vector<grade::SheetCell>{student.login, student.name});
        for (const std::string& id : marks.problems()) {
            row.push_back(score_cell(marks.of(student, id).score()));
        }
        row.emplace_back(marks.sum(student, marks.problems()).value_or(0));
    }
    add_flag_column(sheet, marks, students, "stale",
                    [](const term::Mark& mark, const std::string&) { return mark.is_stale; });
    add_flag_column(sheet, marks, students, "missing",
                    [&](const term::Mark&, const std::string& id) { return marks.is_missing(id); });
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
    }
    zip.publish();
    return download(problem + ".zip", "application/zip", open_file(*scratch / "zip", kGiB).text());
}

}  // namespace judge::web::handlers
