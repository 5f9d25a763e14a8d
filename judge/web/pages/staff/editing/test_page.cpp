// Looking at one test, and correcting, moving or removing it.

#include <algorithm>

#include "author/corrections.hpp"
#include "author/inventory.hpp"
#include "author/locked_problem.hpp"
#include "base/shell_line.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "problem/comparison.hpp"
#include "problem/yaml.hpp"
#include "report/json_report.hpp"
#include "web/handlers.hpp"
#include "web/pages/kept_upload.hpp"
#include "web/pages/staff/editing/editor.hpp"
#include "web/pages/staff/editing/test_fields.hpp"

namespace judge::web::handlers {
namespace {

constexpr Bytes kShownOfLargeTest = 4 * kKiB;

std::string test_asked_for(const RequestContext& context) {
    return context.field("test") + context.query("test");
}

// Its files, by their names in the working copy.
author::FileHashes files_of(const Editor& editor, const problem::Test& test) {
    author::FileHashes own;
    const Problem& problem = editor.sound_problem();
    for (const auto& [ending, path] : author::parts_of_test(problem, test)) {
        const fs::path part = "testcases" / path.lexically_relative(problem.tests_folder);
        for (auto file = editor.copy().hashes().lower_bound(part);
             file != editor.copy().hashes().end() && file->first.starts_with(part.native());
             ++file) {
            own.insert(*file);
        }
    }
    return own;
}

std::string plain_text_of(const Blob& file) {
    return replace_all(file.text(), "\r\n", "\n");
}
std::string typed_weight(const problem::Test& test) {
    return test.weight ? format_points(*test.weight) : "";
}

Json shown_test(const RequestContext& context, const Editor& editor, const problem::Test& test) {
    const Problem& problem = editor.sound_problem();
    const bool is_fixed = !author::why_tests_are_fixed(problem).empty();
    Json data{{"section", "tests"}, {"test", test.name}, {"may_change", !is_fixed}};
    engine::TestCase run;
    if (test.recipe || is_fixed) {
        Revision revision(context.site.judging.engine(), problem);
        run = revision.tests().load(static_cast<size_t>(&test - problem.tests.data()));
    } else {
        const author::NewTest stored = author::as_new_test(problem, test);
        run = stored.run;
        run.input = stored.input.content;
        run.answer = stored.answer ? stored.answer->content : Blob::of("");
    }
    const bool is_typed =
        !test.recipe && !is_fixed && can_be_typed(run.input) && can_be_typed(run.answer);
    const auto value = [&](const char* field, const std::string& stored) {
        return context.request.form.contains(field) ? context.field(field) : stored;
    };
    const auto text_of_side = [&](const char* field, const Blob& file) {
        return textarea_html(is_typed ? value(field, file.text())
                                      : printable(file.text(kShownOfLargeTest)) +
                                            (file.size() > kShownOfLargeTest ? "…" : ""));
    };
    const problem::Group& group = problem.groups[test.group];
    data.update(
        {{"is_typed", is_typed},
         {"origin", context.words(test.recipe ? say("edit.generated", shell_line(test.recipe->args))
                                              : Text())},
         {"is_cut", !is_typed && std::max(run.input.size(), run.answer.size()) > kShownOfLargeTest},
         {"input", text_of_side("input", run.input)},
         {"answer", text_of_side("answer", run.answer)},
         {"args", value("args", shell_line(run.args))},
         {"test_name", value("name", fs::path(test.name).filename())},
         {"test_title", value("title", test.title.english())},
         {"weight", value("weight", typed_weight(test))},
         {"has_weights", group.scores_each || group.scores_best},
         {"run_summary", context.words(author::run_summary(problem.id, run))},
         {"groups", group_options(context, problem, value("group", group.name))},
         {"is_command", run.is_command()},
         {"kept_files", keep_files(context)}});
    for (const NamedBlob& file : run.files) {
        data["given_files"].push_back(
            {{"given_name", file.name}, {"field", "drop-" + hash_of(file.name)}});
    }
    const author::FileHashes own = is_fixed ? author::FileHashes() : files_of(editor, test);
    for (const auto& [name, hash] : own) {
        data["parts"].push_back(
            {{"path_query", url_path(name)}, {"shown_name", name.substr(name.find('/') + 1)}});
    }
    data["base"] = author::key_of_files(own);
    return data;
}

HttpResponse test_page(const RequestContext& context, const Editor& editor, const Text& error) try {
    return editor.page(
        context, "test",
        shown_test(context, editor,
                   author::test_named(editor.sound_problem(), test_asked_for(context))),
        error);
} catch (const JudgeError& fault) {
    throw UserError(editor.in_course_terms(fault.text()));
}

// Absent if only its group or its name is another.
std::optional<author::NewTest> corrected_test(const RequestContext& context, const Problem& problem,
                                              const problem::Test& test) {
    if (!context.request.form.contains("input") || test.recipe) {
        return std::nullopt;
    }
    author::NewTest old = author::as_new_test(problem, test);
    std::vector<NamedBlob> kept = old.run.files;
    std::erase_if(kept, [&](const NamedBlob& file) {
        return !context.field("drop-" + hash_of(file.name)).empty();
    });
    const bool has_same_run = typed_file(context, "input") == plain_text_of(old.input.content) &&
                              split_shell_line(context.field("args")) == old.run.args &&
                              kept.size() == old.run.files.size() && sent_files(context).empty();
    const bool has_same_answer =
        typed_file(context, "answer") == (old.answer ? plain_text_of(old.answer->content) : "");
    const std::string title = context.trimmed_field("title");
    const std::string weight = context.request.form.contains("weight")
                                   ? context.trimmed_field("weight")
                                   : typed_weight(test);
    if (has_same_run && has_same_answer && title == test.title.english() &&
        weight == typed_weight(test)) {
        return std::nullopt;
    }

    const author::NewTest typed = pasted_test(context, problem, std::move(kept));
    author::NewTest next = old;
    next.input = typed.input;
    next.naming = typed.naming;
    next.run.args = typed.run.args;
    next.run.files = typed.run.files;
    if (problem.reference && (!has_same_run || !has_same_answer)) {
        author::forget_expectations(next);
    }
    // An answer that was left alone was for the old input, unless it is a pattern.
    if (!has_same_answer || !problem.reference || problem::mode_of(problem, test) == "pattern") {
        next.answer = typed.answer;
    }
    if (title != test.title.english()) {
        next.settings.erase("title");
        if (!title.empty()) {
            next.settings["title"] = title;
        }
    }
    next.settings.erase("points");
    if (!weight.empty()) {
        const std::optional<double> points = problem::parse_decimal(weight);
        if (!points || !(*points >= 0 && *points <= 1e6)) {
            throw UserError(say("term.number", say("edit.weight"), 0, 1'000'000));
        }
        next.settings["points"] = report::number_json(*points);
    }
    return next;
}

}  // namespace

HttpResponse edit_test(RequestContext& context) {
    return test_page(context, Editor(context), {});
}

HttpResponse save_test(RequestContext& context) {
    Editor editor(context);
    try {
        const problem::Test shown =
            author::test_named(editor.sound_problem(), test_asked_for(context));
        if (context.field("base") != author::key_of_files(files_of(editor, shown))) {
            throw HttpError(409, say("edit.test_overtaken"));
        }
        editor.edit([&](const Course& course) {
            const Problem problem = course.load(editor.id());
            const problem::Test& test = author::test_named(problem, shown.name);
            if (!context.field("remove").empty()) {
                author::remove_test(course, problem.id, test.name);
                return say("edit.version.removed", test.name);
            }
            if (const std::optional<author::NewTest> next =
                    corrected_test(context, problem, test)) {
                return say("edit.version.corrected",
                           author::replace_test(context.site.judging.engine(), course, problem.id,
                                                test.name, *next)
                               .slot.name);
            }
            const author::Naming naming{context.field("group"), context.trimmed_field("name")};
            const bool stays = naming.group == problem.groups[test.group].name &&
                               naming.name == fs::path(test.name).filename().string();
            return stays ? Text()
                         : say("edit.version.moved", test.name,
                               author::move_test(course, problem.id, test.name, naming));
        });
        return redirect_to(editor.path("tests"), "saved");
    } catch (const UserError& error) {
        return refused(test_page(context, editor, error.text()), error);
    }
}

}  // namespace judge::web::handlers
