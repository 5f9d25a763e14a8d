#include "grade/out_folder.hpp"

#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/html/html.hpp"
#include "report/html/result_html.hpp"
#include "report/wording.hpp"
#include "term/view.hpp"

namespace judge::grade {
namespace {

constexpr const char* kStateFile = ".judge-grade.json";
constexpr const char* kGradesFile = "grades.csv";
constexpr const char* kFilesFile = "files.csv";
constexpr const char* kGradebookFile = "gradebook.csv";
constexpr const char* kClassFile = "class.html";
constexpr const char* kFeedbackFolder = "feedback";
constexpr size_t kLongestPageName = 120;

// Good on any file system and, as it is, in a link.
std::string safe_page_name(const Student& student) {
    const std::string whole =
        printable_line(student.id == student.name ? student.name : student.name + "_" + student.id);
    std::string name;
    for (std::string_view rest = whole; !rest.empty() && name.size() < kLongestPageName;) {
        const std::string_view next = first_character(rest).bytes;
        name += intake::folded_name(next).empty() && (next != "-" || name.empty()) ? "_" : next;
        rest.remove_prefix(next.size());
    }
    return name.empty() ? "_" : name;
}

std::vector<std::string> name_pages(const std::vector<StudentWork>& submissions) {
    std::vector<std::string> pages;
    std::set<std::string> taken;  // in lower case, as Windows and macOS compare them
    for (const StudentWork& submission : submissions) {
        const std::string wanted = safe_page_name(submission.student);
        std::string name = wanted;
        for (size_t number = 2; !taken.insert(to_lower(name)).second; ++number) {
            name = wanted + "-" + std::to_string(number);
        }
        pages.push_back(std::string(kFeedbackFolder) + "/" + name + ".html");
    }
    return pages;
}

// Printable, so that it comes back from JSON as it went in.
std::string state_key(const StudentWork& submission) {
    return printable_line(label_of(submission.student));
}

std::string short_mark(const ResultSummary& mark) {
    return verdict_code(mark) + (mark.score ? " " + format_points(*mark.score) : "");
}

}  // namespace

OutFolder::OutFolder(fs::path folder, const Problem& problem, const Download& download,
                     Locale locale, const std::vector<fs::path>& inputs)
    : folder_(std::move(folder)),
      problem_(problem),
      download_(download),
      locale_(locale),
      pages_(name_pages(download.submissions)) {
    std::error_code missing;
    const bool is_ours = fs::exists(folder_ / kStateFile, missing);
    for (const char* name :
         {kGradesFile, kFilesFile, kGradebookFile, kClassFile, kFeedbackFolder}) {
        const fs::path path = folder_ / name;
        const auto is_same = [&](const fs::path& input) {
            return fs::equivalent(input, path, missing);
        };
        if (fs::is_symlink(path, missing) || (!is_ours && fs::exists(path, missing)) ||
            std::ranges::any_of(inputs, is_same)) {
            throw UserError(say("class.in_the_way", path.string()));
        }
    }
    if (is_ours) {
        load_state();
    }
    save_state();
}

void OutFolder::load_state() {
    const fs::path file = folder_ / kStateFile;
    try {
        const Json state = Json::parse(read_text_file(file, 64 * kMiB));
        if (const std::string other = state.at("problem"); other != problem_.id) {
            throw UserError(say("class.other_problem", folder_.string(), other));
        }
        state.at("pages").get_to(earlier_pages_);
        state.at("marks").get_to(earlier_marks_);
    } catch (const Json::exception&) {
        throw UserError(say("class.bad_state", file.string()));
    }
}

void OutFolder::save_state() const {
    std::set<std::string> pages(earlier_pages_.begin(), earlier_pages_.end());
    pages.insert(pages_.begin(), pages_.end());
    save(kStateFile,
         dump_json({{"problem", problem_.id}, {"pages", pages}, {"marks", earlier_marks_}}));
}

void OutFolder::save(const std::string& name, std::string_view content) const try {
    write_file(folder_ / name, content);
} catch (const std::system_error& error) {
    throw UserError(say("usage.unwritable", (folder_ / name).string(), error.code().message()));
}

void OutFolder::write_page(size_t submission, const std::string& fragment) const {
    const StudentWork& own = download_.submissions[submission];
    const std::string student = label_of(own.student);
    const std::string body =
        report::render_template("feedback",
                                {{"student", student},
                                 {"file", own.submission ? own.submission->name() : ""},
                                 {"note", own.note.in(locale_)},
                                 {"result", fragment}},
                                locale_);
    save(page_of(submission), report::render_page({problem_.id + " · " + student, body}, locale_));
}

void OutFolder::write_feedback(size_t submission, const Result& result,
                               const Explanation& explanation) {
    const report::ResultExtras extras{
        .files = intake::shown_files(download_.submissions[submission].submission.value()),
        .takes_others = problem_.takes_other_answers()};
    const term::ResultView view = term::view_for({term::Audience::kStudent, &problem_},
                                                 explain::ExplainedResult{result, explanation});
    write_page(submission, report::result_fragment(view, extras, locale_));
}

std::vector<ClassMember> OutFolder::members(const std::vector<ResultSummary>& marks) const {
    std::vector<ClassMember> members;
    for (size_t i = 0; i < marks.size(); ++i) {
        const StudentWork& submission = download_.submissions[i];
        members.push_back({label_of(submission.student), page_of(i), marks[i],
                           marks[i].fault.empty() ? submission.note : marks[i].fault});
    }
    return members;
}

// The byte-order mark is for Excel. Readers that know nothing of it take it for part of the first
// heading, so the first column is one that nobody needs.
Sheet OutFolder::grades_sheet(const std::vector<ResultSummary>& marks) const {
    Sheet sheet{{"number", "student", "id", "verdict", "score", "max_score", "late", "mistake",
                 "note", "file", "feedback"}};
    for (const ClassMember& member : members(marks)) {
        const StudentWork& submission = download_.submissions[sheet.size() - 1];
        const ResultSummary& mark = member.mark;
        sheet.push_back({std::to_string(sheet.size()), submission.student.name,
                         submission.student.id, verdict_code(mark), score_cell(mark.score),
                         problem_.max_score(), submission.late ? "true" : "false",
                         mark.mistake ? mark.mistake->id : "", member.note.in(locale_),
                         submission.path, member.url});
    }
    return sheet;
}

Sheet OutFolder::files_sheet() const {
    Sheet sheet{{"number", "file", "student", "use"}};
    for (const Receipt& receipt : download_.receipts) {
        const std::optional<size_t> owner = receipt.submission;
        sheet.push_back({std::to_string(sheet.size()), receipt.path,
                         owner ? label_of(download_.submissions[*owner].student) : "",
                         receipt.use == Receipt::Use::kJudged   ? "judged"
                         : receipt.use == Receipt::Use::kUnused ? "unused"
                                                                : "ignored"});
    }
    return sheet;
}

void OutFolder::remove_stale_pages() {
    for (const std::string& page : std::exchange(earlier_pages_, {})) {
        if (std::error_code gone; std::ranges::count(pages_, page) == 0) {
            fs::remove(folder_ / kFeedbackFolder / fs::path(page).filename(), gone);
        }
    }
}

void OutFolder::write_reports(const std::vector<ResultSummary>& marks,
                              const std::optional<Csv>& gradebook) {
    for (size_t i = 0; i < marks.size(); ++i) {
        if (!marks[i].verdict) {
            write_page(i, "");
        }
    }
    remove_stale_pages();
    save(kGradesFile, sheet_as_csv(grades_sheet(marks)));
    save(kFilesFile, sheet_as_csv(files_sheet()));
    save(kClassFile,
         report::render_page({problem_.title, overview_fragment(problem_, members(marks), locale_)},
                             locale_));
    if (gradebook) {
        save(kGradebookFile, format_csv(*gradebook));
    } else {
        std::error_code gone;  // an earlier run's would hold old marks
        fs::remove(folder_ / kGradebookFile, gone);
    }
}

std::vector<MarkChange> OutFolder::changes(const std::vector<ResultSummary>& marks) const {
    if (earlier_marks_.empty()) {
        return {};
    }
    std::vector<MarkChange> changes;
    std::map<std::string, std::string> earlier = earlier_marks_;
    for (size_t i = 0; i < marks.size(); ++i) {
        const std::string student = state_key(download_.submissions[i]);
        if (earlier[student] != short_mark(marks[i])) {
            changes.push_back({student, earlier[student], short_mark(marks[i])});
        }
        earlier.erase(student);
    }
    for (const auto& [student, mark] : earlier) {
        changes.push_back({student, mark, ""});
    }
    return changes;
}

void OutFolder::remember(const std::vector<ResultSummary>& marks) {
    earlier_marks_.clear();
    for (size_t i = 0; i < marks.size(); ++i) {
        earlier_marks_[state_key(download_.submissions[i])] = short_mark(marks[i]);
    }
    save_state();
}

}  // namespace judge::grade
