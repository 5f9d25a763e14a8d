// The table of marks.

#include <fmt/format.h>

#include <future>

#include "report/wording.hpp"
#include "web/handlers.hpp"
#include "web/pages/staff/class_marks.hpp"

namespace judge::web::handlers {
namespace {

constexpr size_t kStudentsOnAPage = 200;

void add_alerts(const RequestContext& context, const ClassMarks& marks,
                std::span<const term::User> students, const std::string& problem, Json& data) {
    const auto add = [&](const Text& words, const std::string& tab, const char* link) {
        data["alerts"].push_back({{"words", context.words(words)},
                                  {"link", "/class/" + url_path(problem) + tab},
                                  {"link_words", context.words(say(link))},
                                  {"alert_path", url_path(problem)}});
    };
    if (marks.is_missing(problem)) {
        return add(say("site.missing.alert", problem), "", "site.missing.move");
    }
    if (const auto stale = std::ranges::count_if(students, [&](const term::User& student) {
            return marks.of(student, problem).is_stale;
        })) {
        add(say("site.stale.alert", problem, stale), "/rejudge", "site.rejudge.start");
    }
    if (const auto unreleased = std::ranges::count_if(students, [&](const term::User& student) {
            const std::optional<term::HandMark>& given = marks.of(student, problem).by_hand;
            return given && given->is_done && !given->is_released;
        })) {
        add(say("marking.unreleased", problem, unreleased), "/marking", "site.tab.marking");
    }
    const auto decided = std::ranges::find_if(students, [&](const term::User& student) {
        return marks.of(student, problem).has_stale_decision();
    });
    if (decided != students.end()) {
        data["alerts"].push_back({{"words", context.words(say("term.stale_decisions", problem))},
                                  {"link", path_of_person(decided->id)},
                                  {"link_words", name_and_login(*decided)},
                                  {"alert_path", url_path(problem)}});
    }
}

// A page has thousands of cells, which a template is too slow for. They hold no user's text.
class CellWriter {
public:
    CellWriter(const RequestContext& context, const ClassMarks& marks)
        : marks_(marks),
          late_(context.words(say("site.late"))),
          stale_(context.words(say("site.stale"))),
          changed_(context.words(say("term.changed"))),
          unjudged_(context.words(say("term.unjudged"))),
          left_out_(context.words(say("term.not_counted"))),
          to_mark_(context.words(say("marking.to_mark"))) {}

    std::string cell(const term::User& student, const MarkColumn& column) const {
        bool is_late = false, is_stale = false, is_changed = false;
        std::string links;
        for (const std::string& problem : column.problems) {
            const term::Mark& mark = marks_.of(student, problem);
            is_late |= mark.days_late > 0 || (mark.submission == 0 && mark.too_late != 0);
            is_stale |= mark.is_stale || mark.has_stale_decision();
            is_changed |= !mark.decisions.empty();
            links += link_to(mark.unjudged, unjudged_) + link_to(mark.left_out, left_out_);
            if (marks_.awaits_marking(student, problem)) {
                links += fmt::format(
                    R"( <a class="verdict JE" href="/staff/submissions/{}/marking">{}</a>)",
                    mark.submission, to_mark_);
            }
        }
        std::string html = "<td>" + score_html(student, column);
        for (const auto& [applies, kind, words] : {std::tuple(is_late, "late", &late_),
                                                   {is_stale, "stale", &stale_},
                                                   {is_changed, "changed", &changed_}}) {
            html +=
                applies ? fmt::format(R"( <span class="verdict {}">{}</span>)", kind, *words) : "";
        }
        return html + links + "</td>";
    }

private:
    static std::string link_to(Id submission, const std::string& words) {
        return submission == 0
                   ? ""
                   : fmt::format(R"( <a class="verdict JE" href="/submissions/{}">{}</a>)",
                                 submission, words);
    }

    std::string score_html(const term::User& student, const MarkColumn& column) const {
        const std::optional<double> score = marks_.sum(student, column.problems);
        if (!score) {
            return R"(<span class="dim">–</span>)";
        }
        const term::Mark& mark = marks_.of(student, column.problems.front());
        return column.is_assignment || mark.submission == 0
                   ? fmt::format(R"(<a class="verdict" href="/staff/people/{}">{}</a>)", student.id,
                                 format_points(*score))
                   : fmt::format(
                         R"(<a class="verdict {0}" href="/submissions/{1}" title="{0}">{2}</a>)",
                         problem::code_of(mark.standing.verdict), mark.submission,
                         format_points(*score));
    }

    const ClassMarks& marks_;
    std::string late_, stale_, changed_, unjudged_, left_out_, to_mark_;
};

}  // namespace

HttpResponse grades(RequestContext& context) {
    // Looking at every problem's files takes a third as long as reading the marks.
    std::future<Json> file_alerts = std::async(std::launch::async, [&context] {
        Json alerts = Json::object();
        add_file_alerts(context, context.site.judging.course().problem_ids(), alerts);
        return alerts;
    });
    const std::string section = context.query("section");
    const std::string assignment = context.query("assignment");
    const std::string choice =
        "section=" + url_path(section) + "&assignment=" + url_path(assignment);
    const std::vector<term::User> students = students_of(context, section);
    const term::Assignment* chosen = context.rules->calendar.named(assignment);
    std::optional<std::vector<Id>> among;
    if (!section.empty() || !context.is_instructor()) {
        std::ranges::transform(students, std::back_inserter(among.emplace()), &term::User::id);
    }
    const ClassMarks marks(
        context, chosen != nullptr ? std::optional(chosen->problems) : std::nullopt, among);
    const std::vector<MarkColumn> columns = columns_for(context, marks, assignment);
    Json data{{"wide", true},

              {"choice", choice},
              {"sections", section_options(context, section)}};
    for (const term::Assignment& each : context.policy().calendar().assignments) {
        data["assignments"].push_back(option_data(each.id, context.words(each.title), assignment));
    }
    data["has_choices"] = data.contains("assignments") || !data["sections"].empty();
    data.update(file_alerts.get());
    for (const std::string& id :
         context.is_instructor() ? marks.problems() : std::vector<std::string>()) {
        add_alerts(context, marks, students, id, data);
    }
    std::vector<std::string> shown;
    double max_total = 0;
    for (const MarkColumn& column : columns) {
        shown.insert(shown.end(), column.problems.begin(), column.problems.end());
        max_total += column.max_score;
        data["columns"].push_back(
            {{"id", column.is_assignment ? context.words(column.title) : column.id},
             {"link", column.is_assignment ? "/class?section=" + url_path(section) +
                                                 "&assignment=" + url_path(column.id)
                                           : "/class/" + url_path(column.id)},
             {"max", format_points(column.max_score)},
             {"missing", !column.is_assignment && marks.is_missing(column.id)}});
    }
    data["pending"] = std::ranges::any_of(shown, [&](const std::string& problem) {
        return std::ranges::any_of(students, [&](const term::User& student) {
            return marks.of(student, problem).unjudged != 0;
        });
    });
    add_rule_alerts(context, data);
    data["max_total"] = format_points(max_total);
    const size_t first =
        std::min(static_cast<size_t>(parse_id(context.query("from")).value_or(0)), students.size());
    const CellWriter writer(context, marks);
    for (const term::User& student :
         std::span(students).subspan(first, std::min(kStudentsOnAPage, students.size() - first))) {
        std::string cells;
        for (const MarkColumn& column : columns) {
            cells += writer.cell(student, column);
        }
        const std::optional<double> total = marks.sum(student, shown);
        const auto is_unjudged = [&](const std::string& problem) {
            return marks.of(student, problem).unjudged != 0;
        };
        data["rows"].push_back({{"id", student.id},
                                {"login", student.login},
                                {"name", student.name},
                                {"cells", cells},
                                {"total", total || std::ranges::none_of(shown, is_unjudged)
                                              ? format_points(total.value_or(0))
                                              : "–"}});
    }
    for (size_t start = 0; students.size() > kStudentsOnAPage && start < students.size();
         start += kStudentsOnAPage) {
        data["pages"].push_back({{"from", std::to_string(start)},
                                 {"label", students[start].login + "…"},
                                 {"current", start == first}});
    }
    return context.page("grades", say("site.class"), std::move(data));
}

}  // namespace judge::web::handlers
