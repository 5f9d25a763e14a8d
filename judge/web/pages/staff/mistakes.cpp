#include "grade/overview.hpp"
#include "report/wording.hpp"
#include "store/change.hpp"
#include "web/coursework.hpp"
#include "web/handlers.hpp"
#include "web/pages/staff/class_marks.hpp"

namespace judge::web::handlers {
namespace {

// Tests may have come and gone since it was judged, so they are matched by name.
grade::ResultSummary summary_on_present_tests(const Problem& problem,
                                              const explain::ExplainedResult& judged) {
    std::map<std::string, Verdict> verdicts;
    for (const engine::TestResult& test : judged.result.tests) {
        verdicts[test.name] = test.verdict;
    }
    grade::ResultSummary mark = grade::summarize(judged.result, judged.explanation);
    mark.tests.clear();
    for (const problem::Test& test : problem.tests) {
        mark.tests.push_back(verdicts.try_emplace(test.name, Verdict::kSkip).first->second);
    }
    return mark;
}

void add_causes(Site& site, const Problem& problem, const term::Mark& mark,
                grade::ClassMember& member) {
    const bool is_queued =
        mark.standing.verdict != Verdict::kAC && deepen_explanation(site, mark.submission, problem);
    member.is_provisional |= is_queued && problem.feedback != problem::Feedback::kVerdict;
    try {
        if (const std::optional<explain::ExplainedResult> judged =
                site.store.result(mark.submission)) {
            member.mark = summary_on_present_tests(problem, *judged);
        }
    } catch (const store::DamagedRow& damage) {
        member.mark.mistake = {"damaged", say("site.damaged"), say("site.damaged.advice")};
        member.note = damage.text();
    }
}

// `own` is the submission that counts, or else the latest; null if there is none.
grade::ClassMember member_of(Site& site, const Problem& problem, const term::User& student,
                             const term::Mark& mark, const term::StoredSubmission* own) {
    grade::ClassMember member{.name = name_and_login(student), .note = mark.reckoning()};
    if (own != nullptr) {
        member.url = "/submissions/" + std::to_string(own->id);
        member.is_provisional = own->explaining && mark.submission != 0 &&
                                problem.feedback != problem::Feedback::kVerdict;
    }
    if (mark.submission == 0) {
        member.note = !member.note.empty() ? member.note
                      : own == nullptr     ? say("site.class.nothing")
                      : own->standing      ? problem::name_of(own->standing->verdict)
                                           : say("site.state.queued");
    } else {
        member.mark.verdict = mark.standing.verdict;
        add_causes(site, problem, mark, member);
    }
    member.mark.score = mark.score();
    return member;
}

}  // namespace

HttpResponse class_overview(RequestContext& context) {
    if (!context.site.judging.course().has(context.parts.at(0))) {
        return missing_problem(context);
    }
    const std::shared_ptr<Revision> revision = context.revision();
    const Problem& problem = revision->problem();
    const std::vector<term::StoredSubmission> all =
        context.site.store.submissions({.problem = problem.id, .limit = store::kAll});
    term::Marks marks(context.policy(), store::read_ledger(context.site.store, *context.rules));
    marks.add_all(all);
    std::map<Id, const term::StoredSubmission*> shown;
    for (const term::StoredSubmission& one : all) {
        if (!shown.contains(one.user) || marks.of(one.user, problem.id).submission == one.id) {
            shown[one.user] = &one;
        }
    }
    std::vector<grade::ClassMember> members;
    for (const term::User& student : students_of(context, context.query("section"))) {
        members.push_back(member_of(context.site, problem, student,
                                    marks.of(student.id, problem.id), shown[student.id]));
    }
    Problem with_rubric = problem;
    with_rubric.scoring.max_score = problem.max_mark();
    return staff_page(
        context, problem, "overview",
        {{"summary", grade::overview_fragment(with_rubric, members, context.locale)}});
}

}  // namespace judge::web::handlers
