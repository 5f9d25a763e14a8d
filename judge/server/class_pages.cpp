#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include "base/csv.hpp"
#include "grade/overview.hpp"
#include "report/wording.hpp"
#include "server/coursework.hpp"
#include "server/handlers.hpp"
#include "server/staleness.hpp"

namespace judge::handlers {
namespace {

class ClassMarks {
public:
    explicit ClassMarks(Site& site)
        : students_(site.store.users()), problems_(site.judging.course().problem_ids()) {
        std::erase_if(students_, [](const User& user) { return user.role != Role::kStudent; });
        const std::vector<StoredSubmission> all = site.store.submissions({.limit = kAll});
        marks_ = marks_of(all, site.store.deadlines(), staleness(site.judging.revisions()));
        for (const StoredSubmission& submission : all) {
            if (std::ranges::count(problems_, submission.problem) == 0) {
                missing_.insert(submission.problem);
            }
            is_pending_ |= submission.standing.value_or(Standing()).verdict == Verdict::kJE;
        }
        problems_.insert(problems_.end(), missing_.begin(), missing_.end());
    }

    const std::vector<User>& students() const { return students_; }
    // Those of the course, and then those that have submissions and are gone from it.
    const std::vector<std::string>& problems() const { return problems_; }
    bool is_missing(const std::string& problem) const { return missing_.contains(problem); }
    // Whether a mark may still rise, through a submission that waits or met a fault.
    bool is_pending() const { return is_pending_; }

    // Null if nothing counts.
    const Mark* mark(const User& student, const std::string& problem) const {
        const auto found = marks_.find({student.id, problem});
        return found == marks_.end() ? nullptr : &found->second;
    }

    double total(const User& student) const {
        double sum = 0;
        for (const std::string& problem : problems_) {
            const Mark* own = mark(student, problem);
            sum += own == nullptr ? 0 : own->standing.score;
        }
        return sum;
    }

    size_t count_stale(const std::string& problem) const {
        return static_cast<size_t>(std::ranges::count_if(students_, [&](const User& student) {
            const Mark* own = mark(student, problem);
            return own != nullptr && own->is_stale;
        }));
    }

private:
    std::vector<User> students_;
    std::vector<std::string> problems_;
    std::set<std::string> missing_;
    Marks marks_;
    bool is_pending_ = false;
};

void add_alerts(const Visit& visit, const ClassMarks& marks, const std::string& problem,
                Json& data) {
    const auto add = [&](const Text& words, const std::string& tab, const char* link) {
        data["alerts"].push_back({{"words", visit.words(words)},
                                  {"link", "/class/" + url_path(problem) + tab},
                                  {"link_words", visit.words(say(link))},
                                  {"alert_path", url_path(problem)}});
    };
    if (marks.is_missing(problem)) {
        return add(say("site.missing.alert", problem), "", "site.missing.move");
    }
    add_file_alerts(visit, problem, data);
    if (const size_t stale = marks.count_stale(problem); stale != 0) {
        add(say("site.stale.alert", problem, stale), "/rejudge", "site.rejudge.start");
    }
}

// It names the problems on which a student's mark is so flagged. It is there only if one is, so
// that a course without such marks gives just its problems and the total.
void add_flag_column(Csv& sheet, const ClassMarks& marks, const char* heading,
                     const std::function<bool(const Mark&, const std::string&)>& is_flagged) {
    CsvRow column{heading};
    bool is_needed = false;
    for (const User& student : marks.students()) {
        std::vector<std::string> flagged;
        std::ranges::copy_if(marks.problems(), std::back_inserter(flagged), [&](const auto& id) {
            const Mark* mark = marks.mark(student, id);
            return mark != nullptr && is_flagged(*mark, id);
        });
        is_needed |= !flagged.empty();
        column.push_back(text_cell(fmt::to_string(fmt::join(flagged, " "))));
    }
    for (size_t row = 0; is_needed && row < column.size(); ++row) {
        sheet.rows[row].push_back(column[row]);
    }
}

// Tests may have come and gone since it was judged, so they are matched by name.
ResultSummary summary_on_present_tests(const Problem& problem, const ExplainedResult& judged) {
    std::map<std::string, Verdict> verdicts;
    for (const TestResult& test : judged.result.tests) {
        verdicts[test.name] = test.verdict;
    }
    ResultSummary mark = summarize(judged.result, judged.explanation);
    mark.tests.clear();
    for (const Test& test : problem.tests) {
        mark.tests.push_back(verdicts.try_emplace(test.name, Verdict::kSkip).first->second);
    }
    return mark;
}

ClassMember member_of(Site& site, const Problem& problem, const User& student, const Mark* mark) {
    Store& store = site.store;
    ClassMember member{.name = name_and_login(student)};
    if (mark != nullptr) {
        member.url = "/submissions/" + std::to_string(mark->submission);
        member.mark = {mark->standing.verdict, mark->standing.score};
        deepen_explanation(site, mark->submission, problem);
        member.is_provisional =
            problem.feedback != Feedback::kVerdict &&
            store.submission(mark->submission).value_or(StoredSubmission()).explaining;
        try {
            if (const std::optional<ExplainedResult> judged = store.result(mark->submission)) {
                member.mark = summary_on_present_tests(problem, *judged);
            }
        } catch (const DamagedRow& damage) {
            member.mark.mistake = {"damaged", say("site.damaged"), say("site.damaged.advice")};
            member.note = damage.text();
        }
        return member;
    }
    const std::vector<StoredSubmission> last =
        store.submissions({.user = student.id, .problem = problem.id, .limit = 1});
    if (last.empty()) {
        member.note = say("site.class.nothing");
        return member;
    }
    member.url = "/submissions/" + std::to_string(last[0].id);
    member.note = is_late(last[0], store.deadlines()) ? say("site.late_note")
                  : last[0].standing                  ? name_of(last[0].standing->verdict)
                                                      : say("site.state.queued");
    return member;
}

}  // namespace

HttpResponse grades(Visit& visit) {
    const ClassMarks marks(visit.site);
    Json data{{"wide", true}, {"pending", marks.is_pending()}};
    for (const std::string& id : marks.problems()) {
        data["problems"].push_back(
            {{"id", id}, {"problem_path", url_path(id)}, {"missing", marks.is_missing(id)}});
        add_alerts(visit, marks, id, data);
    }
    for (const User& student : marks.students()) {
        Json row{{"id", student.id},
                 {"login", student.login},
                 {"name", student.name},
                 {"total", format_points(marks.total(student))}};
        for (const std::string& id : marks.problems()) {
            const Mark* mark = marks.mark(student, id);
            row["cells"].push_back(mark == nullptr
                                       ? Json{{"best", nullptr}}
                                       : Json{{"best", mark->submission},
                                              {"code", code_of(mark->standing.verdict)},
                                              {"points", format_points(mark->standing.score)},
                                              {"stale", mark->is_stale}});
        }
        data["rows"].push_back(std::move(row));
    }
    return visit.page("grades", say("site.class"), std::move(data));
}

HttpResponse grades_csv(Visit& visit) {
    const ClassMarks marks(visit.site);
    Csv sheet{.rows = {{"login", "name"}}, .byte_order_mark = true};
    std::ranges::transform(marks.problems(), std::back_inserter(sheet.rows[0]), text_cell);
    sheet.rows[0].emplace_back("total");
    for (const User& student : marks.students()) {
        CsvRow row{text_cell(student.login), text_cell(student.name)};
        for (const std::string& id : marks.problems()) {
            const Mark* mark = marks.mark(student, id);
            row.push_back(mark == nullptr ? "" : format_points(mark->standing.score));
        }
        row.push_back(format_points(marks.total(student)));
        sheet.rows.push_back(std::move(row));
    }
    add_flag_column(sheet, marks, "stale",
                    [](const Mark& mark, const std::string&) { return mark.is_stale; });
    add_flag_column(sheet, marks, "missing",
                    [&](const Mark&, const std::string& id) { return marks.is_missing(id); });
    return {.content_type = "text/csv; charset=utf-8",
            .headers = {{"Content-Disposition", "attachment; filename=\"grades.csv\""}},
            .body = format_csv(sheet)};
}

HttpResponse class_overview(Visit& visit) {
    if (!visit.site.judging.course().has(visit.parts.at(0))) {
        return missing_problem(visit);
    }
    const std::shared_ptr<Revision> revision = visit.revision();
    const Problem& problem = revision->problem();
    const ClassMarks marks(visit.site);
    std::vector<ClassMember> members;
    for (const User& student : marks.students()) {
        members.push_back(member_of(visit.site, problem, student, marks.mark(student, problem.id)));
    }
    return staff_page(visit, problem, "overview",
                      {{"summary", overview_fragment(problem, members, visit.locale)}});
}

}  // namespace judge::handlers
