// A problem's files, of which the statement is one: listing, typing, uploading and removing them.

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "intake/file_names.hpp"
#include "problem/unpacked.hpp"
#include "report/html/statement_html.hpp"
#include "syntax/outline.hpp"
#include "web/handlers.hpp"
#include "web/pages/staff/editing/editor.hpp"
#include "web/pages/student/workspace.hpp"

namespace judge::web::handlers {
namespace {

constexpr size_t kMostFilesListed = 1000;

bool is_statement(const std::string& name) {
    return to_lower(name).starts_with("problems/statement.") && to_lower(name).ends_with(".md");
}

std::string statement_name(const Editor& editor, Locale locale) {
    if (const Problem* problem = editor.problem();
        problem != nullptr && problem->statements.contains(locale) && !editor.is_package()) {
        return "problems/" + problem->statements.at(locale).file.filename().string();
    }
    return locale == Locale::kEnglish ? "problems/statement.md" : "problems/statement.zh.md";
}

// Without one, the statement in the reader's language, or else the one that there is.
std::string name_asked_for(const RequestContext& context, const Editor& editor) {
    std::string name = context.field("path") + context.query("path");
    if (name.empty()) {
        name = statement_name(editor, context.locale);
        const std::string other = statement_name(
            editor, context.locale == Locale::kEnglish ? Locale::kChinese : Locale::kEnglish);
        return !editor.copy().hashes().contains(name) && editor.copy().hashes().contains(other)
                   ? other
                   : name;
    }
    if (!editor.copy().hashes().contains(name)) {
        author::require_own_file_name(name);
    }
    return name;
}

std::string preview_of(const RequestContext& context, Problem problem, const std::string& name,
                       const std::string& text) try {
    const std::shared_ptr<const fs::path> scratch = problem::make_scratch_folder();
    write_file(*scratch / "statement.md", text);
    RequestContext reader = context;
    reader.locale = to_lower(name).ends_with(".zh.md") ? Locale::kChinese : Locale::kEnglish;
    problem.statements = {{reader.locale, {*scratch / "statement.md"}}};
    problem.visualizer.reset();  // its pictures are of the revision that serves
    Json warnings = Json::array();
    for (const Text& warning : report::images_not_shown(problem, text)) {
        warnings.push_back(context.words(warning));
    }
    return context.fragment(
        "edit_preview", {{"warnings", warnings}, {"statement", statement_html(reader, problem)}});
} catch (const Error& error) {
    return context.fragment("edit_preview", {{"warnings", {context.words(error.text())}}});
}

HttpResponse file_page(const RequestContext& context, const Editor& editor, const std::string& name,
                       const Text& error) {
    const author::WorkingCopy& copy = editor.copy();
    const Digest hash = author::hash_in(copy.hashes(), name);
    const Blob content = hash.empty() ? Blob::of("") : copy.files().open(name);
    const bool was_sent = context.request.form.contains("source");
    const bool is_text = can_be_typed(content);
    const std::string text = was_sent  ? typed_file(context, "source")
                             : is_text ? content.text()
                                       : "";
    Json data{
        {"section", is_statement(name) ? "statement" : "files"},
        {"path", name},
        {"path_query", url_path(name)},
        {"shown_name", copy.files().shown_name(name)},
        {"base", hash},
        {"is_text", is_text || was_sent},
        {"size", format_size(content.size())},
        {"source", textarea_html(text)},
        {"script", "editing.js"},
        {"encodings", encodings_data(context)},
        {"own_name", was_sent && !context.field("name").empty()
                         ? context.field("name")
                         : fs::path(name).filename().string()},
        {"may_remove", !hash.empty() && name != author::kManifestName && !is_statement(name)},
        {"other_text", was_sent && is_text && context.field("base") != hash ? content.text() : ""}};
    if (is_statement(name)) {
        data.update({{"is_statement", true},
                     {"has_math", true},
                     {"preview", editor.problem() != nullptr
                                     ? preview_of(context, *editor.problem(), name, text)
                                     : ""}});
        for (const Locale locale : kLocales) {
            const std::string own = statement_name(editor, locale);
            data["locales"].push_back({{"locale_path", url_path(own)},
                                       {"label", locale == Locale::kEnglish ? "English" : "中文"},
                                       {"current", own == name}});
        }
    }
    return editor.page(context, "file", std::move(data), error);
}

// Returns the Markdown that shows those which the statement does not show yet.
std::string add_images(const RequestContext& context, const author::WorkingCopy& copy,
                       const std::string& statement) {
    std::string markdown;
    for (const FormField& image : context.uploads("images")) {
        std::string plain = printable_line(syntax::last_name_in(image.file_name));
        // These would end or escape a Markdown link.
        std::ranges::replace_if(
            plain,
            [](char c) {
                return contains(R"( ()[]<>"'#%?&*$`\)", {&c, 1});
            },
            '-');
        const fs::path own = plain;
        const std::string ending = to_lower(own.extension().string());
        if (!contains(".png .jpg .jpeg .gif .svg .webp ", ending + " ") || ending.size() < 4) {
            throw UserError(say("edit.no_image", image.file_name));
        }
        const Blob content = image.content();
        std::string name = own.stem().string() + ending;
        for (int number = 2; fs::exists(copy.files().path_of("problems/" + name)) &&
                             hash_of(copy.files().open("problems/" + name)) != hash_of(content);
             ++number) {
            name = fmt::format("{}-{}{}", own.stem().string(), number, ending);
        }
        author::require_own_file_name("problems/" + name);
        copy.files().put("problems/" + name, content);
        markdown += contains(statement, "(" + name + ")")
                        ? ""
                        : fmt::format("\n![{}]({})\n", own.stem().string(), name);
    }
    return markdown.empty() || statement.empty() || statement.ends_with('\n') ? markdown
                                                                              : "\n" + markdown;
}

// A page can show a statement only as UTF-8. Any other file keeps its bytes.
Blob content_for(const RequestContext& context, const std::string& name, const FormField& upload) {
    return is_statement(name) && upload.streamed.empty()
               ? Blob::of(decode_text(upload.value, context.encoding(), upload.file_name))
               : upload.content();
}

// In its folder. It is that of the form's file unless another was typed.
std::string new_name_for(const RequestContext& context, const std::string& name) {
    const std::string typed = context.trimmed_field("name");
    return typed.empty() || name == author::kManifestName
               ? name
               : name.substr(0, name.rfind('/') + 1) + typed;
}

Text save_sent_file(const RequestContext& context, const author::WorkingCopy& copy,
                    const std::string& name) {
    const author::FileSet files = copy.files();
    const Digest present = author::hash_in(copy.hashes(), name);
    const std::string old = present.empty() || !context.request.form.contains("source")
                                ? ""
                                : files.open(name).text(kMiB);
    const std::string text = typed_file(context, "source", old);
    if (context.field("base") != present &&
        !(context.request.form.contains("source") && hash_of(text) == present)) {
        throw HttpError(409, say("edit.overtaken"));
    }
    if (!context.field("remove").empty() && name != author::kManifestName) {
        files.remove(name);
        return say("edit.version.removed", files.shown_name(name));
    }
    if (const FormField upload = context.upload("replacement"); !upload.file_name.empty()) {
        files.put(name, content_for(context, name, upload));
    } else if (context.request.form.contains("source")) {
        files.put(name,
                  Blob::of(text + (is_statement(name) ? add_images(context, copy, text) : "")));
    }
    const std::string next = new_name_for(context, name);
    if (next != name) {
        author::require_own_file_name(next);
        if (copy.hashes().contains(next)) {
            throw UserError(say("scaffold.exists", files.shown_name(next)));
        }
        files.put(next, files.open(name));
        files.remove(name);
    }
    return say("edit.version.saved", files.shown_name(next));
}

// What the file is for, if its place says so.
Text role_of(const std::string& name) {
    constexpr std::pair<std::string_view, const char*> kRoles[] = {
        {"problems/problem.json", "settings"},
        {"problems/statement.", "statement"},
        {"problems/starter", "starter"},
        {"problems/driver/", "driver"},
        {"problems/library/", "library"},
        {"problems/files/", "given"},
        {"problems/checker.", "checker"},
        {"problems/validator.", "validator"},
        {"problems/generator.", "generator"},
        {"solutions/reference", "reference"},
        {"solutions/", "known"}};
    const auto* found = std::ranges::find_if(
        kRoles, [&](const auto& role) { return to_lower(name).starts_with(role.first); });
    return found == std::end(kRoles) ? Text() : say(std::string("edit.role.") + found->second);
}

HttpResponse files_page(const RequestContext& context, const Editor& editor, const Text& error) {
    const author::WorkingCopy& copy = editor.copy();
    const std::set<std::string> changes = copy.changes();
    Json data{{"own", Json::array()},
              {"of_tests", Json::array()},
              {"name", context.field("name")},
              {"encodings", encodings_data(context)}};
    std::set<std::string> folders{"problems/",
                                  "problems/driver/",
                                  "problems/files/",
                                  "problems/library/",
                                  "solutions/",
                                  "solutions/accepted/",
                                  "solutions/wrong_answer/",
                                  "solutions/time_limit_exceeded/"};
    for (const auto& [name, hash] : copy.hashes()) {
        Json& list = data[name.starts_with("testcases/") ? "of_tests" : "own"];
        if (list.size() < kMostFilesListed) {
            folders.insert(name.substr(0, name.rfind('/') + 1));
            list.push_back({{"path_query", url_path(name)},
                            {"shown_name", copy.files().shown_name(name)},
                            {"role", context.words(role_of(name))},
                            {"is_changed", changes.contains(name)}});
        }
    }
    for (const std::string& folder : folders) {
        data["folders"].push_back(
            option_data(folder, copy.files().shown_name(folder), context.field("folder")));
    }
    return editor.page(context, "files", std::move(data), error);
}

}  // namespace

HttpResponse edit_file(RequestContext& context) {
    const Editor editor(context);
    return file_page(context, editor, name_asked_for(context, editor), {});
}

HttpResponse save_file(RequestContext& context) {
    Editor editor(context);
    const std::string name = name_asked_for(context, editor);
    try {
        editor.edit([&](const Course&) { return save_sent_file(context, editor.copy(), name); });
    } catch (const UserError& error) {
        return refused(file_page(context, editor, name, error.text()), error);
    }
    const std::string saved = new_name_for(context, name);
    if (!editor.copy().hashes().contains(saved)) {
        return redirect_to(editor.path("edit/files"), "saved");
    }
    return see_other(local_link(editor.path("edit")) + "?done=saved&path=" + url_path(saved));
}

HttpResponse preview_statement(RequestContext& context) {
    const Editor editor(context);
    return {.body = preview_of(context, editor.sound_problem(), context.field("path"),
                               typed_file(context, "source"))};
}

HttpResponse download_file(RequestContext& context) {
    const Editor editor(context);
    const std::string name = context.query("path");
    const bool is_published = !context.query("published").empty();
    if (!(is_published ? editor.copy().published_hashes() : editor.copy().hashes())
             .contains(name)) {
        throw UserError(say("edit.no_file", name));
    }
    const fs::path file =
        (is_published ? editor.copy().published_files() : editor.copy().files()).path_of(name);
    return download(fs::path(name).filename(), "application/octet-stream",
                    open_file(file, kMaxUpload).text());
}

HttpResponse list_files(RequestContext& context) {
    return files_page(context, Editor(context), {});
}

HttpResponse add_files(RequestContext& context) {
    Editor editor(context);
    try {
        const std::string folder = context.field("folder");
        const std::vector<FormField> uploads = context.uploads("files");
        const std::string typed = context.trimmed_field("name");
        if (uploads.empty()) {
            author::require_own_file_name(folder + typed);
            return see_other(local_link(editor.path("edit")) + "?path=" + url_path(folder + typed));
        }
        editor.edit([&](const Course&) {
            std::vector<std::string> names;
            for (const FormField& upload : uploads) {
                const std::string name =
                    folder + (uploads.size() == 1 && !typed.empty()
                                  ? typed
                                  : std::string(syntax::last_name_in(upload.file_name)));
                author::require_own_file_name(name);
                editor.copy().files().put(name, content_for(context, name, upload));
                names.push_back(editor.copy().files().shown_name(name));
            }
            return say("edit.version.saved", intake::list_of_names(names));
        });
        return redirect_to(editor.path("edit/files"), "saved");
    } catch (const UserError& error) {
        return refused(files_page(context, editor, error.text()), error);
    }
}

}  // namespace judge::web::handlers
