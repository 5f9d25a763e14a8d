// The page on which a problem is checked and published.

#include <algorithm>

#include "author/additions.hpp"
#include "base/shell_line.hpp"
#include "base/strings.hpp"
#include "web/handlers.hpp"
#include "web/pages/staff/editing/findings.hpp"
#include "web/pages/staff/editing/publishing.hpp"
#include "web/pages/staff/editing/test_fields.hpp"

namespace judge::web::handlers {
namespace {

constexpr const char* kCheckKinds[] = {"check", "audit", "suggest"};
constexpr size_t kShownOfSuggestion = 2000;

std::string field_of_suggestion(const Json& one) {
    return "take-" + hash_of(pack_json({one.at("input"), one.at("args"), one.at("files")}));
}

Json findings_data(const RequestContext& context, Json found) {
    const auto in_words = [&](Json& object, const char* key) {
        object[key] = object.contains(key) ? context.words(object[key].get<Text>()) : "";
    };
    in_words(found, "failure");
    in_words(found, "conclusion");
    for (Json& remark : found["remarks"]) {
        in_words(remark, "words");
    }
    for (Json& one : found["suggestions"]) {
        in_words(one, "reason");
        one["field"] = field_of_suggestion(one);
        one["args"] = shell_line(one["args"].get<std::vector<std::string>>());
        for (const char* side : {"input", "answer"}) {
            one[side] = one[side].get<std::string>().substr(0, kShownOfSuggestion);
        }
    }
    found["has_solutions"] = found.contains("solutions");
    found["has_suggestions"] = !found["suggestions"].empty();
    return found;
}

bool has_clean_check(const RequestContext& context, const Editor& editor) {
    const Json found = context.site.checks.findings(editor.id(), "check");
    return !found.is_null() && found.value("is_clean", false) &&
           found.at("key") == author::key_of_files(editor.copy().hashes());
}

HttpResponse check_page(const RequestContext& context, const Editor& editor, const Text& error) {
    const Problem* problem = editor.problem();
    const bool has_news = editor.is_draft() || !editor.copy().changes().empty();
    Json data{{"reloads", false},
              {"groups", problem != nullptr ? group_options(context, *problem, "") : Json()}};
    for (const std::string kind : kCheckKinds) {
        // In this order, since a job saves its findings before it ends.
        Json running = context.site.checks.progress(editor.id(), kind);
        const Json found =
            running.is_null() ? context.site.checks.findings(editor.id(), kind) : Json();
        if (!running.is_null()) {
            running["stage"] = context.words(running["stage"].get<Text>());
            running["total"] = running["total"] == 0 ? Json() : running["total"];
            data["reloads"] = true;
        }
        const bool is_current =
            !found.is_null() && found.at("key") == author::key_of_files(editor.copy().hashes());
        if (kind == "check" ||
            (problem != nullptr && (problem->harness->has_answers ||
                                    (kind == "audit" && !problem->harness->takes_input)))) {
            data["jobs"].push_back({{"kind", kind},
                                    {"heading", context.words(say("check.title." + kind))},
                                    {"how", context.words(say("check.how." + kind))},
                                    {"running", running},
                                    {"found", is_current ? findings_data(context, found) : Json()},
                                    {"is_outdated", has_news && !found.is_null() && !is_current},
                                    {"is_next", kind == "check" && !is_current},
                                    {"publishes", kind == "check" && has_news && is_current &&
                                                      found.value("is_clean", false)}});
        }
    }
    data["is_stale"] = context.query("done") == "published" && editor.has_students_work();
    return editor.page(context, "check", std::move(data), error);
}

std::vector<author::NewTest> ticked_suggestions(const RequestContext& context,
                                                const Editor& editor) {
    std::vector<author::NewTest> tests;
    Json found = context.site.checks.findings(editor.id(), context.field("kind"));
    for (const Json& one : found["suggestions"]) {
        if (context.field(field_of_suggestion(one)).empty()) {
            continue;
        }
        author::NewTest& test = tests.emplace_back(
            author::NewTest{.input = {"suggested", Blob::of(one["input"].get<std::string>())},
                            .naming = {context.field("group"), "suggested"},
                            .run = {.args = one["args"]}});
        for (const auto& [name, text] : one["files"].items()) {
            test.run.files.push_back({name, Blob::of(text.get<std::string>())});
        }
    }
    if (tests.empty()) {
        throw UserError(say("suggest.none_ticked"));
    }
    return tests;
}

}  // namespace

HttpResponse check_form(RequestContext& context) {
    return check_page(context, Editor(context), {});
}

HttpResponse start_check(RequestContext& context) {
    const Editor editor(context);
    const std::string kind = context.field("kind");
    if (editor.is_package() || std::ranges::count(kCheckKinds, kind) == 0) {
        throw UserError(say("edit.package"));
    }
    const author::FrozenProblem frozen = editor.copy().freeze();
    context.site.checks.start(editor.id(), kind, frozen.key,
                              work_of_kind(context.site, kind, editor.id(), frozen));
    return redirect_to(editor.path("edit/check"));
}

HttpResponse take_suggestions(RequestContext& context) {
    Editor editor(context);
    try {
        editor.edit([&](const Course& course) {
            return author::summary_of(author::add_tests(context.site.judging.engine(), course,
                                                        editor.id(),
                                                        ticked_suggestions(context, editor)));
        });
        return redirect_to(editor.path("tests"), "saved");
    } catch (const UserError& error) {
        return refused(check_page(context, editor, error.text()), error);
    }
}

HttpResponse publish_problem(RequestContext& context) {
    Editor editor(context);
    try {
        const HttpResponse done = redirect_to(editor.path("edit/check"), "published");
        if (!editor.is_draft() && editor.copy().changes().empty() &&
            !editor.copy().is_half_published()) {
            return redirect_to(editor.path("edit/check"), "unchanged");
        }
        if (!has_clean_check(context, editor)) {
            throw HttpError(409, say("check.needed"));
        }
        return publish_or_ask(context, editor, /*as_draft=*/false).value_or(done);
    } catch (const UserError& error) {
        return refused(check_page(context, editor, error.text()), error);
    }
}

}  // namespace judge::web::handlers
