// A problem's page: its statement, the editor, and handing in.

#include "base/strings.hpp"
#include "engine/harness/driver_faults.hpp"
#include "explain/counterexample/visualizer.hpp"
#include "report/html/statement_html.hpp"
#include "report/statement.hpp"
#include "web/coursework.hpp"
#include "web/hand_in.hpp"
#include "web/handlers.hpp"
#include "web/listing.hpp"
#include "web/own_input.hpp"
#include "web/pages/student/downloads.hpp"
#include "web/pages/student/workspace.hpp"

namespace judge::web {
namespace {

constexpr size_t kRecentSubmissions = 5;

Json rubric_data(const RequestContext& context, const Problem& problem) {
    Json data;
    for (const problem::RubricItem& item : problem.rubric) {
        data["items"].push_back(
            {{"item", context.words(item.title)}, {"points", format_points(item.points)}});
    }
    return data;
}

// What the editor starts with, in place of the draft.
struct Opened {
    const Language* language = nullptr;
    store::TypedFiles files;
    Text fault;
};

Opened opened_work(const RequestContext& context, const Problem& problem) {
    const Languages& languages = context.site.judging.engine().languages;
    if (context.request.form.contains("source")) {
        return {languages.named(context.field("language")), typed_files(context, problem.id)};
    }
    if (context.query("from").empty()) {
        return {languages.named(context.query("language"))};
    }
    const term::StoredSubmission earlier = submission_for(context, context.query("from"));
    Submission work = context.site.store.files(earlier.id);
    work.encoding = context.query("encoding").empty() ? work.encoding : context.encoding();
    Opened opened{earlier.language.empty() ? languages.of_file(earlier.file_name)
                                           : languages.named(earlier.language)};
    try {
        opened.files = editable_files(work);
    } catch (const UserError& error) {
        opened.fault = error.text();
    }
    return opened;
}

// Each person's own, so that what a browser keeps of one is shut to the next.
std::string draft_key(const RequestContext& context) {
    Store& store = context.site.store;
    std::optional<std::string> secret = store.get("secret");
    secret = secret ? *secret : store.change("secret", [](std::string& value, Timestamp) {
        value = value.empty() ? random_token(32) : value;
    });
    return key_of("draft", *secret, context.user->id);
}

Json words_for_scripts(const RequestContext& context) {
    Json words;
    for (const char* name :
         {"saved", "saving", "offline", "unsafe", "signed_out", "failed", "input_saved",
          "file_name", "rename_file", "name_taken", "remove_file", "lines", "cell", "editor"}) {
        words[name] = context.words(say(std::string("site.draft.") + name));
    }
    return words;
}

Json draft_json(const store::SavedDraft& draft, const store::TypedFiles& starter) {
    return {{"starter", store::files_json(starter)},
            {"version", draft.version},
            {"files", store::files_json(draft.files)},
            {"history", store::history_json(draft.history)}};
}

// A page without JavaScript resets, or brings back an earlier draft, by a link.
const store::TypedFiles& files_asked_for(const RequestContext& context,
                                         const store::SavedDraft& draft,
                                         const store::TypedFiles& starter) {
    const auto place = static_cast<size_t>(parse_id(context.query("place")).value_or(0));
    if (context.query("start") == "aside" && place < draft.history.size()) {
        return draft.history[place].files;
    }
    return context.query("start") == "again" || draft.files.empty() ? starter : draft.files;
}

// What the box for one's own input holds until it is typed in.
store::TypedFiles first_input(const RequestContext& context, const Problem& problem) {
    if (const std::vector<store::TypedFiles> tests = drafts_of(context).tests(); !tests.empty()) {
        return tests.back();
    }
    for (const report::Sample& sample : report::samples_of(problem)) {
        worker::OwnInput own{sample.input, sample.args};
        for (const report::SampleFile& file : sample.files) {
            if (file.text) {
                own.files.push_back({file.name, replace_all(*file.text, "\r\n", "\n")});
            }
        }
        const auto is_there = [&](const report::SampleFile& file) {
            return file.text || problem.files.contains(file.name);
        };
        if (const std::optional<store::TypedFiles> typed = as_typed(own);
            typed && std::ranges::all_of(sample.files, is_there)) {
            return *typed;
        }
    }
    return {{"input", ""}};
}

// A page without JavaScript adds a file by filling in the blank one.
Json input_form_data(const Problem& problem, store::TypedFiles typed) {
    // What is there can be seen and removed, even if the problem has changed since.
    const Json present = own_input_data(typed);
    const bool has_files = takes_files(problem) || !present["given"].empty();
    if (has_files) {
        typed.push_back({"files/", ""});
    }
    Json data = own_input_data(typed);
    data["takes_files"] = has_files;
    data["takes_args"] = has_files || problem.has_commands() || !present.value("args", "").empty();
    return data;
}

bool library_serves(Revision& revision, const Language& language) try {
    return engine::has_code(revision.tools().library(language), revision.engine().languages);
} catch (const JudgeError&) {
    return false;  // a run reports it, and the editor must still open
}

// `last` is the language of the latest submission.
Json editor_data(const RequestContext& context, Revision& revision, const Opened& opened,
                 const std::string& last) {
    const Problem& problem = revision.problem();
    std::map<std::string, store::SavedDraft> drafts =
        context.impersonator ? std::map<std::string, store::SavedDraft>()
                             : drafts_of(context).drafts();
    const std::optional<Timestamp> since = context.exclusive_since();
    for (auto& [language, draft] : drafts) {
        std::erase_if(draft.history,
                      [&](const store::EarlierDraft& old) { return old.time <= since; });
    }
    const store::SavedDraft& input = drafts[store::kInputDraft];
    const store::TypedFiles input_starter = first_input(context, problem);
    Json script{{"owner", context.user->id},
                {"key", context.impersonator ? "" : draft_key(context)},
                {"words", words_for_scripts(context)},
                {"input", draft_json(input, input_starter)},
                {"opened", opened.files.empty() ? Json() : store::files_json(opened.files)}};
    std::map<std::string, store::TypedFiles> starters;
    std::vector<const Language*> offered;
    for (const Language& language : context.site.judging.engine().languages.all()) {
        if (!(starters[language.id] = starter_files(context, problem, language)).empty()) {
            offered.push_back(&language);
        }
    }
    if (offered.empty()) {
        return nullptr;
    }
    const Language& chosen = *std::ranges::max(offered, {}, [&](const Language* language) {
        return std::tuple(language == opened.language, drafts[language->id].time,
                          language->id == last, library_serves(revision, *language));
    });
    Json data{{"encodings", encodings_data(context)},
              {"version", std::to_string(drafts[chosen.id].version)},
              {"restored", (!context.query("from").empty() && opened.fault.empty()) ||
                               !context.query("start").empty()},
              {"input_version", std::to_string(input.version)},
              {"takes_input", problem.harness->takes_input},
              {"can_run", problem.harness->takes_input ||
                              std::ranges::any_of(problem.tests, [&](const problem::Test& test) {
                                  return !problem.groups[test.group].hidden;
                              })}};
    data.update(input_form_data(problem, context.request.form.contains("input")
                                             ? typed_input(context)
                                         : input.files.empty() ? input_starter
                                                               : input.files));
    for (const Language* language : offered) {
        data["languages"].push_back(
            {{"id", language->id}, {"name", language->name}, {"chosen", language == &chosen}});
        script["languages"][language->id] =
            draft_json(drafts[language->id], starters[language->id]);
    }
    for (const store::EarlierDraft& earlier : drafts[chosen.id].history) {
        const size_t place = data["earlier"].size();
        data["earlier"].push_back({{"place", std::to_string(place)},
                                   {"language", chosen.id},
                                   {"time", time_data(earlier.time)}});
    }
    for (const intake::SubmittedFile& file :
         opened.files.empty() ? files_asked_for(context, drafts[chosen.id], starters[chosen.id])
                              : opened.files) {
        const size_t number = data["files"].size();
        data["files"].push_back({{"suffix", number == 0 ? "" : "-" + std::to_string(number)},
                                 {"file_name", file.name},
                                 {"text", textarea_html(file.bytes)}});
    }
    data["script"] = replace_all(dump_json(script), "<", "\\u003c");
    return data;
}

}  // namespace

std::string statement_html(const RequestContext& context, const Problem& problem) {
    const Languages& languages = context.site.judging.engine().languages;
    Json samples = Json::array();
    for (const report::Sample& sample : report::samples_of(problem)) {
        if (!sample.command.empty()) {  // its parts do not fit two columns
            return report::statement_as_html(
                problem, report::statement_markdown(problem, languages, context.locale));
        }
        const size_t number = samples.size() + 1;
        samples.push_back({{"number", number},
                           {"input_title", context.words(say("statement.input", number))},
                           {"output_title", context.words(say("statement.output", number))},
                           {"input", sample.input},
                           {"answer", sample.answer},
                           {"is_interaction", !sample.interaction.empty()},
                           {"interaction_title", context.words(say("package.interaction", number))},
                           {"interaction", sample.interaction}});
    }
    const std::string html = report::statement_as_html(
        problem,
        report::statement_markdown(problem, languages, context.locale, "\n{{samples}}\n\n"));
    return replace_all(html, "<p>{{samples}}</p>",
                       context.fragment("samples", {{"samples", samples},
                                                    {"problem_path", url_path(problem.id)},
                                                    {"drawn", problem.visualizer.has_value()}}));
}

HttpResponse problem_page(const RequestContext& context, const Text& error) {
    const std::shared_ptr<Revision> revision = context.revision();
    const Problem& problem = revision->problem();
    const std::vector<term::SubmissionView> recent = submissions_seen(
        context, {.user = context.user->id, .problem = problem.id, .limit = kRecentSubmissions});
    const Opened opened = opened_work(context, problem);
    const std::string statement = statement_html(context, problem);
    const Json run =
        context.query("run").empty() ? Json() : run_data(context, context.query("run"));
    return context.page(
        "problem", problem.title,
        {{"wide", true},
         {"has_editor", true},
         {"has_math", contains(statement, "<span class=\"math\">")},
         {"error", context.words(error.empty() ? opened.fault : error)},
         {"undecoded", opened.fault.empty() ? "" : context.query("from")},
         {"problem_path", url_path(problem.id)},
         {"statement", statement},
         {"downloads", downloads_data(*revision)},
         {"rubric", rubric_data(context, problem)},
         {"terms",
          handlers::listed_data(context, problems_of(context, context.user->id, problem.id).at(0))},
         {"editor",
          editor_data(context, *revision, opened, recent.empty() ? "" : recent.front()->language)},
         {"personal", personal_tests_data(context)},
         {"run", run},
         {"submissions", submissions_data(context, recent)}});
}

namespace handlers {

HttpResponse problem(RequestContext& context) {
    if (std::optional<Parking> parking = context.query("run").empty()
                                             ? std::nullopt
                                             : wait_for_run(context, context.query("run"))) {
        return {.parking = std::move(parking)};
    }
    return problem_page(context, {});
}

HttpResponse sample_picture(RequestContext& context) {
    const std::shared_ptr<Revision> revision = context.revision();
    const std::vector<report::Sample> samples = report::samples_of(revision->problem());
    const auto number = static_cast<size_t>(parse_id(context.parts.at(1)).value_or(0));
    if (number == 0 || number > samples.size()) {
        throw HttpError::not_found();
    }
    const report::Sample& sample = samples[number - 1];
    const Text& svg = context.site.sample_pictures.get(
        key_of(revision->problem().id, sample.input, sample.answer), [&] {
            const Blob answer = Blob::of(sample.answer);
            const explain::Visualization drawn =
                explain::visualize(*revision, {Blob::of(sample.input), answer, answer});
            return drawn.picture.value_or(explain::Picture()).svg;
        });
    // Even if it is opened as a page of its own, it can run nothing.
    return {.content_type = "image/svg+xml",
            .headers = {{"Content-Security-Policy",
                         "default-src 'none'; style-src 'unsafe-inline'; sandbox"},
                        {"Cache-Control", "private, max-age=600"}},
            .body = svg.empty()
                        ? R"(<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>)"
                        : context.words(svg)};
}

HttpResponse submit(RequestContext& context) {
    const std::string& problem = context.problem_id();
    context.revision();  // a problem that never was good takes nothing
    try {
        const std::vector<FormField> files = context.uploads("file");
        keep_typed_draft(context);
        const Id id = files.empty() ? hand_in(context, problem, typed_uploads(context), "")
                                    : hand_in(context, problem, files, context.encoding());
        return redirect_to("/submissions/" + std::to_string(id));
    } catch (const UserError& error) {
        return refused(problem_page(context, error.text()), error);
    }
}

}  // namespace handlers
}  // namespace judge::web
