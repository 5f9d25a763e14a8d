#include "author/additions.hpp"
#include "author/changes_json.hpp"
#include "base/strings.hpp"
#include "term/times.hpp"
#include "web/coursework.hpp"
#include "web/handlers.hpp"
#include "web/pages/kept_pages.hpp"
#include "worker/snapshot.hpp"

namespace judge::handlers {
namespace {

HttpResponse back_to_tab(const Visit& visit, const std::string& tab, const std::string& notice) {
    return redirect_to("/class/" + visit.parts.at(0) + "/" + tab, notice);
}

std::optional<Timestamp> own_deadline(const Visit& visit, const std::string& problem) {
    const auto found = visit.site.store.deadlines().extract(problem);
    return found ? std::optional(found.mapped()) : std::nullopt;
}

HttpResponse deadline_page(const Visit& visit, const Problem& problem, const Text& error) {
    const std::optional<Timestamp> deadline = own_deadline(visit, problem.id);
    const Assignment& rules = *visit.own_terms(problem.id).rules;
    return staff_page(visit, problem, "deadline",
                      {{"time", deadline ? time_data(*deadline) : Json()},
                       {"assigned", rules.due ? visit.words(say("term.overrides_due", rules.title,
                                                                readable_time(*rules.due)))
                                              : ""},
                       {"minute", visit.field("minute")},
                       {"zone", visit.field("zone")},
                       {"error", visit.words(error)}});
}

HttpResponse tests_page(const Visit& visit, const Problem& problem, Json data) {
    std::string chosen = visit.field("group");
    for (const Group& group : problem.groups) {
        if (chosen.empty() && group.name != kSampleGroup) {
            chosen = group.name;
        }
        data["groups"].push_back(
            {{"group", group.name}, {"hidden", group.hidden}, {"chosen", group.name == chosen}});
    }
    return staff_page(visit, problem, "tests", std::move(data));
}

NewTest pasted_test(const Visit& visit) {
    const auto given = [&](const char* field) {
        const std::string value = visit.trimmed_field(field);
        return value.empty() ? std::nullopt : std::optional(value);
    };
    if (!given("input")) {
        throw UserError(say("site.tests.no_input"));
    }
    NewTest test{.input = {visit.words(say("result.input")), Blob::of(visit.field("input"))},
                 .naming = {given("group"), given("name")}};
    if (given("answer")) {
        test.answer = {visit.words(say("site.tests.answer")), Blob::of(visit.field("answer"))};
    }
    return test;
}

Json added_data(const Visit& visit, const AddedTest& added) {
    Json encounters = Json::array();
    for (const Encounter& encounter : added.encounters) {
        encounters.push_back({{"solution", encounter.solution.name},
                              {"code", code_of(encounter.verdict)},
                              {"surprising", encounter.surprising}});
    }
    return {{"summary", visit.words(say("site.tests.added", added.slot.name))},
            {"answer_text", added.data.answer.text(4 * kKiB)},
            {"encounters", encounters}};
}

HttpResponse change_tests(Visit& visit, const std::function<RenderPage()>& add) {
    Judging& judging = visit.site.judging;
    const auto act = [&] {
        RenderPage page = add();
        judging.revisions().reload(visit.problem_id());
        return page;
    };
    return once_only(visit, act,
                     [&] { return stamp_of_problem(judging.course(), visit.problem_id()); });
}

}  // namespace

void add_file_alerts(const Visit& visit, const std::string& problem, Json& data) {
    Revisions& revisions = visit.site.judging.revisions();
    const auto [has_changed, fault] = revisions.status(problem);
    if (has_changed || !fault.empty()) {
        const Text words = fault.empty()
                               ? say("site.reload.changed", problem)
                               : say(has_changed ? "site.reload.broken" : "site.reload.never_good",
                                     problem, fault);
        data["alerts"].push_back({{"words", visit.words(words)},
                                  {"bad", !fault.empty()},
                                  {"alert_path", url_path(problem)},
                                  {"link", nullptr}});
    }
}

HttpResponse staff_page(const Visit& visit, const Problem& problem, const std::string& tab,
                        Json data) {
    data["problem"] = problem.id;
    data["problem_path"] = url_path(problem.id);
    data["on_" + tab] = true;
    if (visit.is_instructor()) {
        add_file_alerts(visit, problem.id, data);
    }
    return visit.page(tab, say("site.tab." + tab) + " · " + problem.title, std::move(data));
}

HttpResponse deadline_form(Visit& visit) {
    return deadline_page(visit, visit.revision()->problem(), {});
}

HttpResponse set_deadline(Visit& visit) {
    const std::shared_ptr<Revision> revision = visit.revision();
    try {
        std::optional<Timestamp> deadline;
        if (visit.field("remove").empty()) {
            deadline = parse_deadline(visit.trimmed_field("minute"), visit.trimmed_field("zone"));
        }
        if (const std::string& id = revision->problem().id; deadline != own_deadline(visit, id)) {
            visit.site.store.set_deadline(id, deadline);
            visit.log(say("log.deadline", id, deadline ? readable_time(*deadline) : "–"));
        }
        return back_to_tab(visit, "deadline", "deadline");
    } catch (const UserError& error) {
        return refused(deadline_page(visit, revision->problem(), error.text()), error);
    }
}

HttpResponse test_form(Visit& visit) {
    return tests_page(visit, visit.revision()->problem(), {});
}

HttpResponse paste_test(Visit& visit) {
    const std::shared_ptr<Revision> revision = visit.revision();
    const Problem& problem = revision->problem();
    Judging& judging = visit.site.judging;
    const auto form_again = [&](const Text& error) {
        return tests_page(visit, problem,
                          {{"error", visit.words(error)},
                           {"input", textarea_html(visit.field("input"))},
                           {"answer", textarea_html(visit.field("answer"))},
                           {"test_name", visit.field("name")}});
    };
    try {
        return change_tests(visit, [&]() -> RenderPage {
            const AddedTest added =
                add_test(judging.engine(), judging.course(), problem.id, pasted_test(visit));
            visit.log(problem.id + ": " + say("site.tests.added", added.slot.name));
            return [&problem, added](const Visit& reader) {
                return tests_page(reader, problem, {{"added", added_data(reader, added)}});
            };
        });
    } catch (const UserError& error) {
        return refused(form_again(error.text()), error);
    } catch (const std::exception& fault) {
        return refused(form_again(text_of(fault)), HttpError(500, {}));
    }
}

HttpResponse upload_tests(Visit& visit) {
    const std::shared_ptr<Revision> revision = visit.revision();
    const Problem& problem = revision->problem();
    Judging& judging = visit.site.judging;
    try {
        return change_tests(visit, [&]() -> RenderPage {
            const FormField zip = visit.upload("file");
            const std::string group = visit.field("group");
            const AddedTests added = add_tests(judging.engine(), judging.course(), problem.id,
                                               Unpacked(Blob::of(zip.value), zip.file_name),
                                               group.empty() ? std::nullopt : std::optional(group));
            visit.log(problem.id + ": " + summary_of(added));
            return [&problem, added](const Visit& reader) {
                Json data = json_of(added, reader.locale);
                data["summary"] = reader.words(summary_of(added));
                return tests_page(reader, problem, {{"uploaded", data}});
            };
        });
    } catch (const Error& error) {
        const int status = dynamic_cast<const UserError*>(&error) != nullptr ? 400 : 500;
        return refused(tests_page(visit, problem, {{"error", visit.words(error.text())}}),
                       HttpError(status, {}));
    }
}

}  // namespace judge::handlers
