#include "author/additions.hpp"
#include "author/changes_json.hpp"
#include "author/inventory.hpp"
#include "author/locked_problem.hpp"
#include "base/shell_line.hpp"
#include "base/strings.hpp"
#include "problem/course/run_files.hpp"
#include "problem/course/test_files.hpp"
#include "web/coursework.hpp"
#include "web/handlers.hpp"
#include "web/own_input.hpp"
#include "web/pages/kept_pages.hpp"
#include "web/pages/kept_upload.hpp"
#include "worker/snapshot.hpp"

namespace judge::web::handlers {
namespace {

HttpResponse tests_page(const RequestContext& context, const Problem& problem, Json data) {
    std::string chosen = context.field("group");
    std::vector<problem::Group> groups = problem.groups;
    if (std::ranges::count(groups, problem::kSampleGroup, &problem::Group::name) == 0) {
        groups.insert(groups.begin(), {.name = std::string(problem::kSampleGroup)});
    }
    for (const problem::Group& group : groups) {
        if (chosen.empty() && group.name != problem::kSampleGroup) {
            chosen = group.name;
        }
        data["groups"].push_back(
            {{"group", group.name}, {"hidden", group.hidden}, {"chosen", group.name == chosen}});
    }
    // Where the command puts a test that is given no group.
    data["loose"] = groups.size() == 1 ? std::string(problem::kLooseGroup) : "";
    data["is_command"] = problem.has_commands() || !problem.files.empty() ||
                         !context.field("args").empty() || !data["kept_files"].empty();
    data["refusal"] = context.words(author::why_tests_are_fixed(problem));
    return staff_page(context, problem, "tests", std::move(data));
}

// A browser sends a file's name without its folder, so that is taken from the arguments.
std::string path_of_upload(const std::string& name, const problem::Args& args) {
    std::string found;
    for (const std::string& arg : args) {
        const fs::path path = fs::path(arg).lexically_normal();
        if (path == name || (found.empty() && path.filename() == name &&
                             problem::fault_of_file_name(path).empty())) {
            found = path;
        }
    }
    return found.empty() ? name : found;
}

author::NewTest pasted_test(const RequestContext& context, const Problem& problem) {
    const auto given = [&](const char* field) {
        const std::string value = context.trimmed_field(field);
        return value.empty() ? std::nullopt : std::optional(value);
    };
    worker::OwnInput own{.args = split_shell_line(context.field("args"))};
    std::vector<FormField> files = sent_files(context);
    for (FormField& file : files) {
        file.file_name = path_of_upload(file.file_name, own.args);
        own.files.push_back({file.file_name, ""});
    }
    require_runnable(own);
    if (!given("input") && own.args.empty() && own.files.empty() && !problem.has_commands()) {
        throw UserError(say("site.tests.no_input"));
    }
    author::NewTest test{
        .input = {context.words(say("result.input")), Blob::of(context.field("input"))},
        .naming = {given("group"), given("name")},
        .run = {.args = own.args}};
    for (const FormField& file : files) {
        test.run.files.push_back({file.file_name, Blob::of(file.value)});
    }
    std::ranges::sort(test.run.files, {}, &NamedBlob::name);
    if (given("answer")) {
        test.answer = {context.words(say("site.tests.answer")), Blob::of(context.field("answer"))};
    }
    return test;
}

Json added_data(const RequestContext& context, const Problem& problem,
                const author::AddedTest& added) {
    Json encounters = Json::array();
    for (const author::Encounter& encounter : added.encounters) {
        encounters.push_back({{"solution", encounter.solution.name},
                              {"code", problem::code_of(encounter.verdict)},
                              {"surprising", encounter.surprising}});
    }
    Json notes = Json::array();
    for (const Text& note : added.notes) {
        notes.push_back({{"note", context.words(note)}});
    }
    return {{"summary", context.words(say("site.tests.added", added.slot.name))},
            {"test_notes", notes},
            {"run_summary", context.words(author::run_summary(problem.id, added.data))},
            {"answer_text", added.data.answer.text(4 * kKiB)},
            {"encounters", encounters}};
}

HttpResponse change_tests(RequestContext& context, const std::function<RenderPage()>& add) {
    worker::Judging& judging = context.site.judging;
    const auto act = [&] {
        refuse_new_rules(context);
        RenderPage page = add();
        judging.revisions().reload(context.problem_id());
        context.site.rulebook.look_again();
        return page;
    };
    return once_only(context, act, [&] {
        return worker::stamp_of_problem(judging.course(), context.problem_id());
    });
}

}  // namespace

void add_file_alerts(const RequestContext& context, const std::vector<std::string>& problems,
                     Json& data) {
    if (!context.is_instructor()) {
        return;
    }
    const problem::SharedTests shared(context.site.judging.course());
    for (const std::string& problem : problems) {
        const auto [has_changed, fault] = context.site.judging.revisions().status(problem, shared);
        if (!has_changed && fault.empty()) {
            continue;
        }
        const Text words = fault.empty()
                               ? say("site.reload.changed", problem)
                               : say(has_changed ? "site.reload.broken" : "site.reload.never_good",
                                     problem, fault);
        data["alerts"].push_back({{"words", context.words(words)},
                                  {"bad", !fault.empty()},
                                  {"alert_path", url_path(problem)},
                                  {"link", nullptr}});
    }
}

HttpResponse staff_page(const RequestContext& context, const Problem& problem,
                        const std::string& tab, Json data) {
    data["problem"] = problem.id;
    data["problem_path"] = url_path(problem.id);
    data["on_" + tab] = true;
    add_file_alerts(context, {problem.id}, data);
    return context.page(tab, say("site.tab." + tab) + " · " + problem.title, std::move(data));
}

HttpResponse test_form(RequestContext& context) {
    return tests_page(context, context.revision()->problem(), {});
}

HttpResponse paste_test(RequestContext& context) {
    const std::shared_ptr<Revision> revision = context.revision();
    const Problem& problem = revision->problem();
    worker::Judging& judging = context.site.judging;
    const auto form_again = [&](const Text& error) {
        return tests_page(context, problem,
                          {{"error", context.words(error)},
                           {"input", textarea_html(context.field("input"))},
                           {"answer", textarea_html(context.field("answer"))},
                           {"args", context.field("args")},
                           {"kept_files", keep_files(context)},
                           {"test_name", context.field("name")}});
    };
    try {
        return change_tests(context, [&]() -> RenderPage {
            const author::AddedTest added = author::add_test(
                judging.engine(), judging.course(), problem.id, pasted_test(context, problem));
            context.site.store.log(context.author(),
                                   problem.id + ": " + say("site.tests.added", added.slot.name));
            return [&problem, added](const RequestContext& reader) {
                return tests_page(reader, problem, {{"added", added_data(reader, problem, added)}});
            };
        });
    } catch (const UserError& error) {
        return refused(form_again(error.text()), error);
    } catch (const std::exception& fault) {
        return refused(form_again(text_of(fault)), HttpError(500, {}));
    }
}

HttpResponse upload_tests(RequestContext& context) {
    const std::shared_ptr<Revision> revision = context.revision();
    const Problem& problem = revision->problem();
    worker::Judging& judging = context.site.judging;
    try {
        return change_tests(context, [&]() -> RenderPage {
            const FormField zip = context.upload("file");
            const std::string group = context.field("group");
            const author::AddedTests added =
                author::add_tests(judging.engine(), judging.course(), problem.id,
                                  problem::Unpacked(Blob::of(zip.value), zip.file_name),
                                  group.empty() ? std::nullopt : std::optional(group));
            context.site.store.log(context.author(), problem.id + ": " + author::summary_of(added));
            return [&problem, added](const RequestContext& reader) {
                Json data = author::json_of(added, reader.locale);
                data["summary"] = reader.words(author::summary_of(added));
                return tests_page(reader, problem, {{"uploaded", data}});
            };
        });
    } catch (const Error& error) {
        const int status = dynamic_cast<const UserError*>(&error) != nullptr ? 400 : 500;
        return refused(tests_page(context, problem, {{"error", context.words(error.text())}}),
                       HttpError(status, {}));
    }
}

}  // namespace judge::web::handlers
