// The list of a problem's tests, and adding to it.

#include <algorithm>

#include "author/changes_json.hpp"
#include "author/corrections.hpp"
#include "author/inventory.hpp"
#include "author/locked_problem.hpp"
#include "base/shell_line.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "problem/course/test_files.hpp"
#include "web/handlers.hpp"
#include "web/pages/kept_pages.hpp"
#include "web/pages/kept_upload.hpp"
#include "web/pages/staff/editing/editor.hpp"
#include "web/pages/staff/editing/publishing.hpp"
#include "web/pages/staff/editing/test_fields.hpp"

namespace judge::web::handlers {
namespace {

constexpr size_t kMostTestsListed = 2000;
constexpr size_t kGlimpseWidth = 40;

// A new test is vetted as it is added, so alone it needs no check.
bool takes_tests_at_once(const Editor& editor) {
    return !editor.is_draft() && editor.copy().changes().empty();
}

std::string glimpse_of(const fs::path& file) {
    const std::string start =
        file.empty() ? "" : open_file(file, problem::kMaxTestFileSize).text(4 * kGlimpseWidth);
    return cut_to_width(
        printable_line(replace_all(replace_all(trim(start), "\r", ""), "\n", " ↵ ")),
        kGlimpseWidth);
}

Json listed_tests(const RequestContext& context, const Problem& problem) {
    Json rows = Json::array();
    for (const problem::Test& test :
         std::span(problem.tests).first(std::min(problem.tests.size(), kMostTestsListed))) {
        rows.push_back(
            {{"test", test.name},
             {"test_query", url_path(test.name)},
             {"is_hidden", problem.groups[test.group].hidden},
             {"given", test.recipe
                           ? context.words(say("edit.generated", shell_line(test.recipe->args)))
                           : shell_line(test.args) + " " + glimpse_of(test.input)},
             {"expected", glimpse_of(test.answer)}});
    }
    return rows;
}

HttpResponse tests_page(const RequestContext& context, const Editor& editor, Json data,
                        const Text& error = {}) {
    data["at_once"] = takes_tests_at_once(editor);
    if (const Problem* problem = editor.problem()) {
        const Json groups =
            group_options(context, *problem, error.empty() ? "" : context.field("group"));
        const bool is_lab = !problem->harness->takes_input;
        data.update(
            {{"groups", groups},
             // Where the command puts a test that is given no group.
             {"loose", groups.size() == 1 ? std::string(problem::kLooseGroup) : ""},
             {"is_command", problem->has_commands() || !problem->files.empty() ||
                                !data.value("args", "").empty() || !data["kept_files"].empty()},
             {"refusal",
              context.words(editor.is_package() ? say("edit.package")
                                                : author::why_tests_are_fixed(*problem))},
             {"is_lab", is_lab},
             {"takes_tests", author::why_tests_are_fixed(*problem).empty()},
             {"rows", listed_tests(context, *problem)},
             {"has_tests", !problem->tests.empty()},
             {"may_record", problem->reference && problem->harness->has_answers}});
    }
    return editor.page(context, "tests", std::move(data), error);
}

Json added_data(const RequestContext& context, const std::string& problem,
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
            {"run_summary", context.words(author::run_summary(problem, added.data))},
            {"answer_text", added.data.answer.text(4 * kKiB)},
            {"encounters", encounters}};
}

// `add` returns its words for the log. `page` then shows what it did.
HttpResponse change_tests(RequestContext& context, Editor& editor,
                          const std::function<Text(const Course&)>& add, const RenderPage& page) {
    worker::Judging& judging = context.site.judging;
    const auto act = [&] {
        if (takes_tests_at_once(editor) && context.field("later").empty()) {
            refuse_new_rules(context);
            const std::vector<std::string> followers = followers_of(context, editor.id());
            context.site.store.log(context.author(), editor.id() + ": " + add(judging.course()));
            judging.revisions().reload(editor.id());
            reload_followers(context, followers);
            context.site.rulebook.look_again();
            editor.copy().follow_course();
            editor.catch_up();
        } else {
            editor.edit(add);
        }
        return page;
    };
    return once_only(context, act, [&] { return author::key_of_files(editor.copy().hashes()); });
}

}  // namespace

HttpResponse test_form(RequestContext& context) {
    return tests_page(context, Editor(context), Json::object());
}

HttpResponse paste_test(RequestContext& context) {
    Editor editor(context);
    const auto form_again = [&](const Text& error) {
        return tests_page(context, editor,
                          {{"input", textarea_html(context.field("input"))},
                           {"answer", textarea_html(context.field("answer"))},
                           {"args", context.field("args")},
                           {"kept_files", keep_files(context)},
                           {"test_name", context.field("name")}},
                          error);
    };
    try {
        author::AddedTest added;
        const auto add = [&](const Course& course) {
            added = author::add_test(context.site.judging.engine(), course, editor.id(),
                                     pasted_test(context, editor.sound_problem()));
            return say("site.tests.added", added.slot.name);
        };
        return change_tests(context, editor, add, [&](const RequestContext& reader) {
            return tests_page(reader, editor, {{"added", added_data(reader, editor.id(), added)}});
        });
    } catch (const UserError& error) {
        return refused(form_again(error.text()), error);
    } catch (const std::exception& fault) {
        return refused(form_again(text_of(fault)), HttpError(500, {}));
    }
}

HttpResponse upload_tests(RequestContext& context) {
    Editor editor(context);
    try {
        author::AddedTests added;
        const auto add = [&](const Course& course) {
            const FormField zip = context.upload("file");
            const std::string group = context.field("group");
            added = author::add_tests(context.site.judging.engine(), course, editor.id(),
                                      problem::Unpacked(zip.content(), zip.file_name),
                                      group.empty() ? std::nullopt : std::optional(group));
            return author::summary_of(added);
        };
        return change_tests(context, editor, add, [&](const RequestContext& reader) {
            Json data = author::json_of(added, reader.locale);
            data["summary"] = reader.words(author::summary_of(added));
            return tests_page(reader, editor, {{"uploaded", data}});
        });
    } catch (const Error& error) {
        const int status = dynamic_cast<const UserError*>(&error) != nullptr ? 400 : 500;
        return refused(tests_page(context, editor, Json::object(), error.text()),
                       HttpError(status, {}));
    }
}

HttpResponse record_answers(RequestContext& context) {
    Editor editor(context);
    try {
        editor.edit([&](const Course& course) {
            author::record_answers_again(context.site.judging.engine(), course, editor.id());
            return say("edit.version.recorded");
        });
        return redirect_to(editor.path("tests"), "saved");
    } catch (const UserError& error) {
        return refused(tests_page(context, editor, Json::object(), error.text()), error);
    }
}

}  // namespace judge::web::handlers
