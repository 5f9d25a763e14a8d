#include "base/strings.hpp"
#include "report/html/result_html.hpp"
#include "report/wording.hpp"
#include "store/drafts.hpp"
#include "web/coursework.hpp"
#include "web/handlers.hpp"
#include "web/listing.hpp"
#include "web/own_input.hpp"
#include "web/page_advice.hpp"
#include "web/pages/staff/class_marks.hpp"
#include "web/pages/student/traces.hpp"
#include "worker/staleness.hpp"

namespace judge::web::handlers {
namespace {

constexpr size_t kHistoryPageSize = 50;

Json progress_data(const RequestContext& context, const term::SubmissionView& shown, size_t ahead) {
    Json tests = Json::array();
    for (const engine::TestResult& test : shown->tests_so_far) {
        tests.push_back({{"name", test.name}, {"code", problem::code_of(test.verdict)}});
    }
    const bool is_idle = shown->stage == term::LiveProgress::Stage::kIdle;
    const auto failed =
        std::ranges::find_if(shown->tests_so_far, [](const engine::TestResult& test) {
            return is_failure(test.verdict) && test.verdict != Verdict::kJE;
        });
    const Text activity =
        is_idle && failed != shown->tests_so_far.end() && !failed->name.empty()
            ? say("site.state.failed_so_far", failed->name, problem::code_of(failed->verdict))
        : is_idle && shown->ended > 0 ? say("site.state.rest_waits")
        : ahead > 0                   ? say("site.state.ahead", ahead)
        : is_idle                     ? say("site.state.queued")
        : shown->total == 0           ? say("site.state.compiling")
                                      : say("site.state.testing", shown->ended, shown->total);
    return {{"activity", context.words(activity)},
            {"ended", shown->ended},
            {"total", shown->total == 0 ? Json() : Json(shown->total)},
            {"tests", tests}};
}

// None if they are damaged: the result is still worth showing.
std::vector<intake::ShownFile> files_to_show(const RequestContext& context, Id submission) try {
    return intake::shown_files(context.site.store.files(submission));
} catch (const store::DamagedRow&) {
    return {};
}

// The data of the template "news": the part of the page that changes.
Json news_data(const RequestContext& context, const OpenedSubmission& opened) {
    const term::ShownSubmission& stored = *opened.submission;
    const std::string state = state_of(opened.submission);
    const term::Counting counting =
        marks_seen(context, stored.user, stored.problem).counting(stored);
    const Text not_counted = term::why_not_counted(counting);
    const bool may_count_it =
        context.is_staff() && !not_counted.empty() && counting != term::Counting::kTooLate;
    Json data{{"id", stored.id},
              {"problem", context.words(title_of_problem(context, stored.problem))},
              {"problem_path", url_path(stored.problem)},
              {"file", stored.file_name},
              {"version", stored.version},
              {"not_counted", context.words(not_counted)},
              {"count_it", may_count_it ? path_of_person(stored.user) + "/override" : ""},
              {"state", state},
              {"reloads", state != "done"}};
    if (opened.is_damaged) {
        data["damage"] = context.words(store::DamagedRow(stored.id).text());
        return data;
    }
    if (!stored.view) {
        data["progress"] = progress_data(context, opened.submission, opened.ahead);
        return data;
    }
    const term::ResultView& view = *stored.view;
    const auto& [result, explanation] = *view;
    if (stored.explaining && opened.explains()) {
        data["explaining"] = context.words(
            say(explanation.is_provisional ? "site.state.finding_line" : "site.state.explaining"));
    }
    const std::vector<intake::ShownFile> files = files_to_show(context, stored.id);
    const std::optional<engine::Evidence> failure =
        explanation.counterexample ? explanation.counterexample->evidence : result.evidence;
    const std::optional<worker::OwnInput> given = failure ? given_in(*failure) : std::nullopt;
    if (const std::optional<store::TypedFiles> typed = given ? as_typed(*given) : std::nullopt;
        typed && store::size_of(*typed) <= store::kLargestPersonalTest &&
        stored.user == context.user->id) {
        data["example"] = own_input_data(*typed);
    }
    const bool traces = offers_trace(context, opened.viewer) && result.verdict != Verdict::kCE;
    const bool traces_failure = traces && trace_of_failure(opened.viewer, view);
    data["traces"] = traces;
    data["trace_label"] = context.words(say(
        traces_failure || result.verdict == Verdict::kAC ? "step.button" : "step.button.other"));
    data["result"] =
        with_page_advice(report::result_fragment(view,
                                                 {.files = files,
                                                  .takes_others = opened.takes_others(),
                                                  .problem = opened.viewer.problem,
                                                  .has_example_form = data.contains("example"),
                                                  .counts = not_counted.empty(),
                                                  .has_trace_form = traces_failure},
                                                 context.locale),
                         context.locale);
    data["marks"] = dump_json(report::line_marks(view, files, context.locale));
    return data;
}

}  // namespace

HttpResponse history(RequestContext& context) {
    store::SubmissionFilter filter{
        .user = context.is_staff() ? parse_id(context.query("user")) : context.user->id,
        .before = parse_id(context.query("before")),
        .limit = kHistoryPageSize + 1};
    if (!context.query("problem").empty()) {
        filter.problem = context.query("problem");
    }
    if (context.is_staff() && !context.is_instructor()) {
        filter.among = std::vector{context.user->id};
        std::ranges::transform(students_of(context), std::back_inserter(*filter.among),
                               &term::User::id);
    }
    std::vector<term::SubmissionView> submissions = submissions_seen(context, filter);
    Json data{{"only_problem", filter.problem.value_or("")}};
    if (context.is_staff() && filter.user && filter.user != context.user->id) {
        data["only_user"] = name_and_login(context.person(context.query("user")));
    }
    if (submissions.size() > kHistoryPageSize) {
        submissions.pop_back();
        data["older"] = "/submissions?before=" + std::to_string(submissions.back()->id) +
                        "&problem=" + url_path(context.query("problem")) +
                        "&user=" + url_path(context.query("user"));
    }
    data["submissions"] = submissions_data(context, submissions);
    return context.page("history", say("site.submissions"), std::move(data));
}

HttpResponse submission(RequestContext& context) {
    const OpenedSubmission opened = open_submission(context, context.parts.at(0));
    const term::StoredSubmission& stored = *opened.submission;
    Json data = news_data(context, opened);
    data["time"] = time_data(stored.time);
    const term::Terms& terms = context.policy().terms(stored.user, stored.problem);
    if (const int days = terms.days_late(stored.time).value_or(0);
        days > 0 && data.value("not_counted", "").empty()) {
        data["late"] =
            context.words(say("term.came_late", days, format_points(terms.percent_off(days))));
    }
    data["comments"] = comments_data(context, stored, files_to_show(context, stored.id));
    data["has_earlier"] =
        !context.site.store
             .submissions(
                 {.user = stored.user, .problem = stored.problem, .before = stored.id, .limit = 1})
             .empty();
    data["stale"] = worker::staleness(context.site.judging.revisions())(stored);
    data["editable"] = context.site.judging.course().has(stored.problem);
    if (context.is_staff()) {
        data["author"] =
            name_and_login(context.site.store.user(stored.user).value_or(term::User()));
        data["author_id"] = stored.user;
        data["worker"] = stored.worker;
    }
    return context.page("submission", say("site.submission", stored.id), std::move(data));
}

HttpResponse submission_news(RequestContext& context) {
    // No news comes as its place in the queue moves up.
    if (std::optional<Parking> parking = wait_for_news(context, 5s)) {
        return {.parking = std::move(parking)};
    }
    const OpenedSubmission opened = open_submission(context, context.parts.at(0));
    return {.body = context.fragment("news", news_data(context, opened))};
}

}  // namespace judge::web::handlers
