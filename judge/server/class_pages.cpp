#include <algorithm>

#include "base/csv.hpp"
#include "grade/overview.hpp"
#include "report/wording.hpp"
#include "server/coursework.hpp"
#include "server/handlers.hpp"

namespace judge::handlers {
namespace {

class ClassScores {
public:
    explicit ClassScores(Store& store) : students_(store.users()) {
        std::erase_if(students_, [](const User& user) { return user.role != Role::kStudent; });
        for (const Best& best : store.best_scores(std::nullopt)) {
            bests_.emplace(std::pair(best.user, best.problem), best);
        }
    }

    const std::vector<User>& students() const { return students_; }
    // Null if nothing counts.
    const Best* best(const User& student, const std::string& problem) const {
        const auto found = bests_.find({student.id, problem});
        return found == bests_.end() ? nullptr : &found->second;
    }

private:
    std::vector<User> students_;
    std::map<std::pair<Id, std::string>, Best> bests_;
};

// Tests may have come and gone since it was judged, so they are matched by name.
ResultSummary mark_on_present_tests(const Problem& problem, const Findings& findings) {
    std::map<std::string, Verdict> verdicts;
    for (const TestResult& test : findings.result.tests) {
        verdicts[test.name] = test.verdict;
    }
    ResultSummary mark = summarize(findings.result, findings.explanation);
    mark.tests.clear();
    for (const Test& test : problem.tests) {
        mark.tests.push_back(verdicts.try_emplace(test.name, Verdict::kSkip).first->second);
    }
    return mark;
}

ClassMember member_of(Store& store, const Problem& problem, const User& student, const Best* best) {
    ClassMember member{.name = name_and_login(student)};
    if (best != nullptr) {
        member.url = "/submissions/" + std::to_string(best->submission);
        member.mark = mark_on_present_tests(problem, store.findings(best->submission).value());
        return member;
    }
    const std::vector<Entry> last =
        store.entries({.user = student.id, .problem = problem.id, .limit = 1});
    if (last.empty()) {
        member.note = say("site.class.nothing");
        return member;
    }
    member.url = "/submissions/" + std::to_string(last[0].id);
    member.note = last[0].late       ? say("site.late_note")
                  : last[0].standing ? name_of(last[0].standing->verdict)
                                     : say("site.state.queued");
    return member;
}

// Whether a mark may still rise, through a submission that waits or met a fault.
bool marks_are_pending(Store& store) {
    return !store.entries({.only_unjudged = true, .limit = 1}).empty() ||
           !store.entries({.verdict = Verdict::kJE, .limit = 1}).empty();
}

}  // namespace

HttpResponse grades(Visit& visit) {
    const ClassScores scores(visit.site.store);
    const std::vector<std::string> problems = visit.site.judging.course().problem_ids();
    Json data{{"wide", true}, {"pending", marks_are_pending(visit.site.store)}};
    for (const std::string& id : problems) {
        data["problems"].push_back({{"id", id}, {"problem_path", url_path(id)}});
    }
    for (const User& student : scores.students()) {
        Json row{{"id", student.id}, {"login", student.login}, {"name", student.name}};
        double total = 0;
        for (const std::string& id : problems) {
            const Best* best = scores.best(student, id);
            row["cells"].push_back(best == nullptr
                                       ? Json{{"best", nullptr}}
                                       : Json{{"best", best->submission},
                                              {"code", code_of(best->standing.verdict)},
                                              {"points", format_points(best->standing.score)}});
            total += best == nullptr ? 0 : best->standing.score;
        }
        row["total"] = format_points(total);
        data["rows"].push_back(std::move(row));
    }
    return visit.page("grades", say("site.class"), std::move(data));
}

HttpResponse grades_csv(Visit& visit) {
    const ClassScores scores(visit.site.store);
    const std::vector<std::string> problems = visit.site.judging.course().problem_ids();
    Csv sheet{.rows = {{"login", "name"}}, .byte_order_mark = true};
    std::ranges::transform(problems, std::back_inserter(sheet.rows[0]), text_cell);
    sheet.rows[0].emplace_back("total");
    for (const User& student : scores.students()) {
        CsvRow row{text_cell(student.login), text_cell(student.name)};
        double total = 0;
        for (const std::string& id : problems) {
            const Best* best = scores.best(student, id);
            row.push_back(best == nullptr ? "" : format_points(best->standing.score));
            total += best == nullptr ? 0 : best->standing.score;
        }
        row.push_back(format_points(total));
        sheet.rows.push_back(std::move(row));
    }
    return {.content_type = "text/csv; charset=utf-8",
            .headers = {{"Content-Disposition", "attachment; filename=\"grades.csv\""}},
            .body = format_csv(sheet)};
}

HttpResponse class_overview(Visit& visit) {
    const std::shared_ptr<Revision> revision = visit.revision();
    const Problem& problem = revision->problem();
    const ClassScores scores(visit.site.store);
    std::vector<ClassMember> members;
    for (const User& student : scores.students()) {
        members.push_back(
            member_of(visit.site.store, problem, student, scores.best(student, problem.id)));
    }
    return staff_page(visit, problem, "overview",
                      {{"summary", overview_fragment(problem, members, visit.locale)}});
}

}  // namespace judge::handlers
