#include "author/additions.hpp"
#include "base/strings.hpp"
#include "server/coursework.hpp"
#include "server/handlers.hpp"
#include "server/times.hpp"

namespace judge::handlers {
namespace {

HttpResponse back_to_tab(const Visit& visit, const std::string& tab, const std::string& notice) {
    return redirect_to("/class/" + visit.parts.at(0) + "/" + tab, notice);
}

HttpResponse deadline_page(const Visit& visit, const Problem& problem, const Text& error) {
    const std::optional<Timestamp> deadline = deadline_of(visit.site.store, problem.id);
    return staff_page(visit, problem, "deadline",
                      {{"time", deadline ? time_data(*deadline) : Json()},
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

Json rejudge_data(const Visit& visit, const Rejudge& staged) {
    const auto side = [&](const std::optional<Standing>& standing) {
        return Json{{"standing", standing ? standing_data(*standing, visit.locale) : Json()}};
    };
    Json data{{"id", staged.id},
              {"ended", staged.done},
              {"total", staged.total},
              {"finished", staged.done == staged.total},
              {"summary", visit.words(say("site.rejudge.summary", staged.done, staged.total,
                                          staged.changed, staged.changes.size()))},
              {"faults",
               staged.faults == 0 ? "" : visit.words(say("site.rejudge.faults", staged.faults))}};
    for (const ScoreChange& change : staged.changes) {
        data["changes"]["rows"].push_back(
            {{"author", name_and_login(visit.site.store.user(change.user).value_or(User()))},
             {"author_id", change.user},
             {"before", side(change.before)},
             {"after", side(change.after)}});
    }
    return data;
}

// The one that the instructor looked at, and no later one.
Id reviewed_rejudge(const Visit& visit) {
    const std::optional<Rejudge> staged =
        visit.site.store.rejudge_of(visit.revision()->problem().id);
    if (!staged || staged->id != parse_id(visit.field("rejudge"))) {
        throw HttpError(409, say("site.rejudge.stale"));
    }
    return staged->id;
}

}  // namespace

HttpResponse staff_page(const Visit& visit, const Problem& problem, const std::string& tab,
                        Json data) {
    data["problem"] = problem.id;
    data["problem_path"] = url_path(problem.id);
    data["on_" + tab] = true;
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
        visit.site.store.set_deadline(revision->problem().id, deadline);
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
        const AddedTest added =
            add_test(judging.engine(), judging.course(), problem.id, pasted_test(visit));
        judging.reload(problem.id);
        return tests_page(visit, problem, {{"added", added_data(visit, added)}});
    } catch (const UserError& error) {
        return refused(form_again(error.text()), error);
    } catch (const std::exception& fault) {
        return refused(form_again(text_of(fault)), HttpError(500, {}));
    }
}

HttpResponse rejudge(Visit& visit) {
    const std::shared_ptr<Revision> revision = visit.revision();
    const std::string& id = revision->problem().id;
    const std::optional<Rejudge> staged = visit.site.store.rejudge_of(id);
    const size_t faults = visit.site.store.entries({.problem = id, .verdict = Verdict::kJE}).size();
    return staff_page(visit, revision->problem(), "rejudge",
                      {{"staged", staged ? rejudge_data(visit, *staged) : Json()},
                       {"reloads", staged && staged->done < staged->total},
                       {"retry", faults == 0 ? "" : visit.words(say("site.retry.count", faults))}});
}

HttpResponse start_rejudge(Visit& visit) {
    visit.site.judging.start_rejudge(visit.revision()->problem().id);
    return back_to_tab(visit, "rejudge", "");
}

HttpResponse commit_rejudge(Visit& visit) {
    if (!visit.site.store.commit_rejudge(reviewed_rejudge(visit))) {
        throw HttpError(409, say("site.rejudge.stale"));
    }
    visit.site.judging.wake();
    return back_to_tab(visit, "rejudge", "rejudged");
}

HttpResponse drop_rejudge(Visit& visit) {
    visit.site.store.drop_rejudge(reviewed_rejudge(visit));
    return back_to_tab(visit, "rejudge", "dropped");
}

HttpResponse retry_faults(Visit& visit) {
    const std::string id = visit.revision()->problem().id;
    visit.site.judging.reload(id);
    visit.site.store.retry_faults(id);
    visit.site.judging.wake();
    return back_to_tab(visit, "rejudge", "retried");
}

}  // namespace judge::handlers
