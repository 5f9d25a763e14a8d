// A problem's unpublished changes and earlier versions, and what is done to it as a whole.

#include <algorithm>

#include "base/strings.hpp"
#include "exchange/scaffold/problem_copy.hpp"
#include "exchange/scaffold/rename.hpp"
#include "intake/file_names.hpp"
#include "problem/course/shared_tests.hpp"
#include "problem/unpacked.hpp"
#include "web/handlers.hpp"
#include "web/pages/staff/editing/publishing.hpp"

namespace judge::web::handlers {
namespace {

constexpr size_t kMostChangesListed = 200;

HttpResponse versions_page(const RequestContext& context, const Editor& editor, const Text& error) {
    const author::WorkingCopy& copy = editor.copy();
    Json data{{"changes", Json::array()},
              {"key", copy.is_half_published() ? "" : author::key_of_files(copy.hashes())},
              {"new_id", context.field("id")},
              {"is_draft", editor.is_draft()},
              {"may_remove", editor.is_draft() && !editor.has_students_work()}};
    for (const std::string& name : copy.changes()) {
        if (data["changes"].size() < kMostChangesListed) {
            const bool is_removed = !copy.hashes().contains(name);
            data["changes"].push_back(
                {{"shown_name", copy.files().shown_name(name)},
                 {"path_query", is_removed ? "" : url_path(name)},
                 {"how", context.words(say(is_removed ? "edit.change.removed"
                                           : copy.published_hashes().contains(name)
                                               ? "edit.change.changed"
                                               : "edit.change.added"))}});
        }
    }
    data["has_changes"] = !data["changes"].empty();
    for (const author::Version& version : copy.history().versions()) {
        data["versions"].push_back(
            {{"version", version.number},
             {"time", time_data(version.time)},
             {"by", version.author},
             {"words", context.words(version.words)},
             {"is_present", version.files == copy.hashes()},
             {"is_published", !editor.is_draft() && version.files == copy.published_hashes()}});
    }
    return editor.page(context, "versions", std::move(data), error);
}

HttpResponse change_whole(RequestContext& context,
                          const std::function<HttpResponse(Editor&)>& act) {
    Editor editor(context);
    try {
        return act(editor);
    } catch (const UserError& error) {
        return refused(versions_page(context, editor, error.text()), error);
    }
}

void restore_version(Editor& editor, Id number) {
    const std::vector<author::Version> versions = editor.copy().history().versions();
    const auto version = std::ranges::find(versions, number, &author::Version::number);
    if (version == versions.end()) {
        throw UserError(say("edit.no_version"));
    }
    editor.edit([&](const Course&) {
        editor.copy().history().restore(*version, editor.copy().files());
        return say("edit.version.restored", number);
    });
}

}  // namespace

HttpResponse list_versions(RequestContext& context) {
    return versions_page(context, Editor(context), {});
}

HttpResponse change_version(RequestContext& context) {
    return change_whole(context, [&](Editor& editor) {
        const std::string path = editor.path("edit/versions");
        if (const std::optional<Id> number = parse_id(context.field("restore"))) {
            restore_version(editor, *number);
            return redirect_to(path, "restored");
        }
        if (!context.field("conflict").empty()) {
            editor.copy().settle_conflict(context.field("conflict"), context.field("keep") == "own",
                                          context.author());
            editor.catch_up();
            return redirect_to(path, "saved");
        }
        // Another instructor's changes may have joined those that the page showed.
        if (context.field("discard") != author::key_of_files(editor.copy().hashes())) {
            throw HttpError(409, say("edit.changed_meanwhile"));
        }
        editor.copy().discard();
        return redirect_to(path, "discarded");
    });
}

HttpResponse rename_problem(RequestContext& context) {
    return change_whole(context, [&](Editor& editor) {
        const std::string id = context.trimmed_field("id");
        if (id == editor.id()) {
            return redirect_to(editor.path("edit/versions"), "unchanged");
        }
        if (const Text doubt = context.site.rulebook.doubt(); !doubt.empty()) {
            throw HttpError(409, say("term.mend_first", doubt));
        }
        exchange::rename_problem(context.site.judging.course(), editor.id(), id);
        context.site.store.log(context.author(), say("log.renamed", editor.id(), id));
        context.site.rulebook.look_again();
        return redirect_to("/class/" + id + "/edit/versions", "saved");
    });
}

HttpResponse retire_problem(RequestContext& context) {
    return change_whole(context, [&](Editor& editor) {
        editor.refuse_package();
        const HttpResponse done = redirect_to(editor.path("edit/versions"), "saved");
        return editor.is_draft()
                   ? done
                   : publish_or_ask(context, editor, /*as_draft=*/true).value_or(done);
    });
}

HttpResponse remove_problem(RequestContext& context) {
    return change_whole(context, [&](Editor& editor) {
        editor.refuse_package();
        if (!editor.copy().changes().empty()) {
            throw HttpError(409, say("edit.has_changes"));
        }
        if (!editor.is_draft() || editor.has_students_work()) {
            throw HttpError(409, say("edit.remove.refused"));
        }
        if (const term::Assignment* assignment = context.rules->calendar.of_problem(editor.id())) {
            throw HttpError(409, say("edit.remove.assigned", assignment->title));
        }
        const Problem* problem = editor.problem();
        if (const std::vector<std::string> others =
                problem::SharedTests(context.site.judging.course()).others_of(editor.id());
            !others.empty() && (problem == nullptr || problem->tests_from.empty())) {
            throw HttpError(409, say("edit.remove.shared", intake::list_of_names(others)));
        }
        editor.copy().remove_problem(context.author(), say("edit.version.found"));
        context.site.store.log(context.author(), say("edit.log.removed", editor.id()));
        context.site.rulebook.look_again();
        return redirect_to("/staff/problems", "saved");
    });
}

HttpResponse download_problem(RequestContext& context) {
    const Editor editor(context);
    editor.refuse_package();
    const std::shared_ptr<const fs::path> scratch = problem::make_scratch_folder();
    exchange::write_problem_zip(editor.copy().course(), editor.id(), *scratch / "zip");
    if (fs::file_size(*scratch / "zip") > kMaxUpload) {
        throw UserError(say("site.files.too_big", format_size(kMaxUpload)));
    }
    return download(editor.id() + ".zip", "application/zip",
                    open_file(*scratch / "zip", kMaxUpload).text());
}

}  // namespace judge::web::handlers
