// Adding a problem: a new one, a copy, an import, or one that was removed. Each is made in a course
// of its own, and then joins the real one as a draft.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "author/editing/history.hpp"
#include "base/folder_lock.hpp"
#include "base/strings.hpp"
#include "exchange/import/import.hpp"
#include "exchange/scaffold/problem_copy.hpp"
#include "exchange/scaffold/scaffold.hpp"
#include "intake/file_names.hpp"
#include "problem/course/manifest.hpp"
#include "problem/course/material.hpp"
#include "problem/course/test_pairs.hpp"
#include "problem/unpacked.hpp"
#include "syntax/outline.hpp"
#include "web/handlers.hpp"
#include "web/pages/kept_pages.hpp"
#include "web/pages/staff/editing/editor.hpp"

namespace judge::web::handlers {
namespace {

class StagingCourse {
public:
    // The shared code is copied, not linked, so that nothing can be written to it.
    explicit StagingCourse(const RequestContext& context)
        : context_(context),
          real_(context.site.judging.course()),
          course_(with_problems_folder(*folder_)) {
        problem::Material shared(real_.root());
        shared.add("languages.json");
        shared.add(fs::path("problems") / problem::kSharedFolder);
        for (const fs::path& path : shared.files()) {
            fs::create_directories((course_.root() / path).parent_path());
            fs::copy_file(real_.root() / path, course_.root() / path);
        }
    }

    const Course& course() const { return course_; }
    author::FileSet files(const std::string& id) const { return {course_.root(), id}; }

    void hand_over(const std::string& id) const {
        const UniqueFd one_at_a_time = lock_folder(real_.root() / "problems");
        Store& store = context_.site.store;
        // Their marks would pass for this one's.
        if (!real_.has(id) && (!store.submissions({.problem = id, .limit = 1}).empty() &&
                               context_.field("bring_back").empty())) {
            throw UserError(say("edit.id_has_work", id));
        }
        // No upload may bring a file that the site would refuse, such as one for git.
        for (const auto& [name, hash] : files(id).hashes()) {
            try {
                author::require_own_file_name(name);
            } catch (const UserError&) {
                files(id).remove(name);
            }
        }
        files(id).set_draft(true);
        if (real_.has(id)) {
            throw UserError(say("edit.id_taken", id));
        }
        exchange::require_free_id(real_, id);
        fs::remove(problem::edits_folder(real_.root(), id) /
                   "base");  // of a problem that had the id before
        exchange::copy_problem(course_, id, real_, id);
        store.log(context_.author(), say("edit.log.added", id));
        context_.site.judging.revisions().reload(id);
        context_.site.rulebook.look_again();
    }

private:
    static fs::path with_problems_folder(const fs::path& folder) {
        fs::create_directories(folder / "problems");
        return folder;
    }

    const RequestContext& context_;
    const Course& real_;
    const std::shared_ptr<const fs::path> folder_ = problem::make_scratch_folder();

    const Course course_;
};

// From the title, unless one was typed.
std::string id_for_new_problem(const RequestContext& context) {
    const Course& course = context.site.judging.course();
    if (std::string typed = context.trimmed_field("id"); !typed.empty()) {
        return typed;
    }
    std::string letters;
    for (const char c : to_lower(context.field("heading").substr(0, 40))) {
        letters += is_digit(c) || (c >= 'a' && c <= 'z') ? c : ' ';
    }
    const std::vector<std::string> words = split_words(letters);
    const std::string stem = words.empty() ? "problem" : fmt::to_string(fmt::join(words, "-"));
    std::string id = stem;
    for (int number = 2;
         course.has(id) || id == problem::kSharedFolder || context.rules->problems.contains(id);
         ++number) {
        id = stem + "-" + std::to_string(number);
    }
    return id;
}

void write_own_problem(const RequestContext& context, const StagingCourse& staging,
                       const std::string& id) {
    const Language* language =
        context.site.judging.engine().languages.named(context.field("language"));
    if (language == nullptr) {
        throw UserError(say("edit.empty", say("column.language")));
    }
    const fs::path reference =
        staging.course().root() / ("reference" + language->extensions.front());
    write_file(reference, typed_file(context, "source"));
    exchange::create_problem(staging.course(), id, exchange::OwnProblem{.reference = reference});
    if (context.trimmed_field("source").empty()) {
        staging.files(id).remove("solutions/" + reference.filename().string());
    }
}

void write_sent_problem(const RequestContext& context, const StagingCourse& staging,
                        const std::string& id) {
    const Course& real = context.site.judging.course();
    const std::string start = context.field("start");
    if (const std::optional<fs::path> package = start.starts_with('/') && real.has(start.substr(1))
                                                    ? real.package_of(start.substr(1))
                                                    : std::nullopt) {
        for (const exchange::Imported& one : exchange::import_problems(
                 context.site.judging.engine(), staging.course(), *package, {id})) {
            if (!one.refusal.empty()) {
                throw UserError(one.refusal);
            }
        }
    } else if (start.starts_with('/') && real.has(start.substr(1))) {
        exchange::copy_problem(author::WorkingCopy(real, start.substr(1)).course(), start.substr(1),
                               staging.course(), id);
    } else if (std::ranges::count(exchange::kExampleKinds, start) != 0) {
        exchange::create_problem(staging.course(), id, start);
    } else {
        write_own_problem(context, staging, id);
    }
    const author::FileSet files = staging.files(id);
    const std::string title = context.trimmed_field("heading");
    const Problem before = problem::read_problem_folder(files.path_of("problems/").parent_path());
    nlohmann::ordered_json manifest = files.manifest();
    manifest["title"] = title;
    files.save_manifest(manifest);
    retitle_statements(files, before, title);
    if (const std::string text = typed_file(context, "statement"); start.empty()) {
        files.put("problems/statement.md",
                  Blob::of((text.starts_with("# ") ? "" : "# " + title + "\n\n") + text +
                           (text.empty() || text.ends_with('\n') ? "" : "\n")));
    }
}

std::vector<std::string> removed_problems(const Course& course) {
    std::vector<std::string> ids;
    for (const fs::directory_entry& entry : list_folder(course.root() / problem::kEditsFolder)) {
        if (const std::string id = entry.path().filename();
            !course.has(id) && !author::History(entry).versions(1).empty()) {
            ids.push_back(id);
        }
    }
    return ids;
}

HttpResponse new_problem_page(const RequestContext& context, Json data, const Text& error = {}) {
    const Course& course = context.site.judging.course();
    const std::string start = context.field("start") + context.query("start");
    data.update({{"error", context.words(error)},
                 {"script", "editing.js"},
                 {"heading", context.field("heading")},
                 {"id", context.field("id")},
                 {"statement", textarea_html(context.field("statement"))},
                 {"source", textarea_html(context.field("source"))},
                 {"removed", removed_problems(course)}});
    data["has_removed"] = !data["removed"].empty();
    for (const std::string kind : exchange::kExampleKinds) {
        data["examples"].push_back(
            option_data(kind, context.words(say("edit.kind." + kind)), start));
    }
    for (const std::string& id : course.problem_ids()) {
        data["copies"].push_back(option_data("/" + id, id, start));
    }
    for (const Language& language : context.site.judging.engine().languages.all()) {
        data["languages"].push_back(
            option_data(language.id, language.name, context.field("language")));
    }
    return context.page("new_problem", say("edit.new"), std::move(data));
}

// Under its own name, which a problem's id may come from.
fs::path stored_upload(const FormField& upload, const fs::path& folder) {
    const fs::path name = syntax::last_name_in(upload.file_name);
    fs::path file =
        folder /
        (problem::plain_test_name(name.stem().string()) +
         (name.has_extension() ? "." + problem::plain_test_name(name.extension().string().substr(1))
                               : ""));
    fs::create_directories(folder);
    write_file(file, upload.content());
    return file;
}

std::vector<exchange::Imported> import_upload(const RequestContext& context) {
    const FormField upload = context.upload("file");
    if (upload.file_name.empty()) {
        throw UserError(say("export.no_file"));
    }
    const StagingCourse staging(context);
    const fs::path file = stored_upload(upload, staging.course().root() / "upload");
    const std::string id = context.trimmed_field("id");
    exchange::ImportOptions options{id.empty() ? std::nullopt : std::optional(id),
                                    split_words(replace_all(context.field("submit"), ",", " "))};
    std::optional<problem::Unpacked> unpacked;
    if (const FormField solution = context.upload("solution");
        intake::is_zip_name(solution.file_name)) {
        options.solution = unpacked.emplace(solution.content(), solution.file_name).root();
    } else if (!solution.file_name.empty()) {
        options.solution = stored_upload(solution, staging.course().root() / "solution");
    }
    try {
        std::vector<exchange::Imported> all = exchange::import_problems(
            context.site.judging.engine(), staging.course(), file, options);
        const std::vector<std::string> missing =
            exchange::missing_shared_files(staging.course(), context.site.judging.course());
        for (exchange::Imported& one : all) {
            try {
                if (one.refusal.empty()) {
                    staging.hand_over(one.id);
                }
                if (!missing.empty()) {
                    one.notes.push_back(say("edit.import.shared", intake::list_of_names(missing)));
                }
            } catch (const Error& error) {
                one.refusal = without_folder(error.text(), context.site.judging.course().root());
            }
            one.refusal = without_folder(without_folder(one.refusal, file.parent_path()),
                                         staging.course().root());
        }
        return all;
    } catch (const Error& error) {
        throw UserError(without_folder(error.text(), file.parent_path()));
    }
}

}  // namespace

HttpResponse new_problem_form(RequestContext& context) {
    return new_problem_page(context, Json::object());
}

HttpResponse add_problem(RequestContext& context) try {
    const Course& course = context.site.judging.course();
    // A second click finds the first one's problem.
    const std::string made = "passing/new_problem/" + key_of(context.secret, context.field("once"),
                                                             context.field("heading"));
    if (const std::optional<std::string> id = context.site.store.get(made);
        id && !context.field("once").empty() && course.has(*id)) {
        return redirect_to("/class/" + *id + "/tests", "created");
    }
    const StagingCourse staging(context);
    std::string id = context.field("bring_back");
    if (std::ranges::count(removed_problems(course), id) != 0) {
        const author::History history(problem::edits_folder(course.root(), id));
        history.restore(history.versions(1).at(0), staging.files(id));
    } else if (context.trimmed_field("heading").empty() || !id.empty()) {
        throw UserError(say("edit.empty", say("term.title")));
    } else {
        id = id_for_new_problem(context);
        exchange::require_free_id(course, id);
        write_sent_problem(context, staging, id);
    }
    staging.hand_over(id);
    context.site.store.put(made, id, time_now() + 1min);
    return redirect_to("/class/" + id + (context.field("start").empty() ? "/tests" : "/edit"),
                       "created");
} catch (const Error& error) {
    const UserError refusal(without_folder(error.text(), context.site.judging.course().root()));
    return refused(new_problem_page(context, Json::object(), refusal.text()), refusal);
}

HttpResponse import_problem(RequestContext& context) try {
    const auto act = [&]() -> RenderPage {
        return [all = import_upload(context)](const RequestContext& reader) {
            Json data = Json::object();
            for (const exchange::Imported& one : all) {
                Json notes = Json::array();
                for (const Text& note : one.notes) {
                    notes.push_back(reader.words(note));
                }
                data["imported"].push_back({{"imported_id", one.id},
                                            {"imported_path", url_path(one.id)},
                                            {"refusal", reader.words(one.refusal)},
                                            {"notes", notes}});
            }
            return new_problem_page(reader, std::move(data));
        };
    };
    return once_only(context, act, [] { return random_token(); });
} catch (const UserError& error) {
    return refused(new_problem_page(context, Json::object(), error.text()), error);
}

}  // namespace judge::web::handlers
