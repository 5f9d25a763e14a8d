#include "base/strings.hpp"
#include "explain/visualizer.hpp"
#include "intake/intake.hpp"
#include "problem/driven.hpp"
#include "report/statement.hpp"
#include "report/statement_html.hpp"
#include "server/coursework.hpp"
#include "server/handlers.hpp"

namespace judge::handlers {
namespace {

constexpr size_t kRecentSubmissions = 5;

struct Draft {
    const Language* language = nullptr;
    std::optional<std::string> text;  // if absent, the starter
};

std::string statement_html(const Visit& visit, const Problem& problem) {
    Json samples = Json::array();
    for (const Sample& sample : samples_of(problem)) {
        const size_t number = samples.size() + 1;
        samples.push_back({{"number", number},
                           {"input_title", visit.words(say("statement.input", number))},
                           {"output_title", visit.words(say("statement.output", number))},
                           {"input", sample.input},
                           {"answer", sample.answer},
                           {"is_interaction", !sample.interaction.empty()},
                           {"interaction_title", visit.words(say("package.interaction", number))},
                           {"interaction", sample.interaction}});
    }
    const std::string html = statement_as_html(
        problem, statement_markdown(problem, visit.site.judging.engine().languages, visit.locale,
                                    "\n{{samples}}\n\n"));
    return replace_all(html, "<p>{{samples}}</p>",
                       visit.fragment("samples", {{"samples", samples},
                                                  {"problem_path", url_path(problem.id)},
                                                  {"lang", code_of(visit.locale)},
                                                  {"drawn", problem.visualizer.has_value()}}));
}

std::string starter_text(const Problem& problem, const Languages& languages,
                         const Language& language) {
    const std::vector<StarterFile> starters = starters_in(problem, language, languages);
    return starters.size() == 1 ? read_text_file(starters.front().path, kMaxSourceSize) : "";
}

Json editor_data(const Visit& visit, const Problem& problem, const Draft& draft) {
    const Languages& languages = visit.site.judging.engine().languages;
    const Language& chosen = draft.language != nullptr ? *draft.language : languages.all().front();
    Json data{
        {"text", textarea_html(draft.text.value_or(starter_text(problem, languages, chosen)))},
        {"is_starter", !draft.text},
        {"encodings", encodings_data(visit)},
        {"draft_key", visit.user->login + "/" + problem.id}};
    for (const Language& language : languages.all()) {
        data["languages"].push_back({{"id", language.id},
                                     {"name", language.name},
                                     {"chosen", &language == &chosen},
                                     {"starter", starter_text(problem, languages, language)}});
    }
    return data;
}

Json deadline_data(std::optional<Timestamp> deadline) {
    return deadline ? Json{{"time", time_data(*deadline)}, {"passed", *deadline < time_now()}}
                    : Json();
}

HttpResponse problem_page(const Visit& visit, const Problem& problem, Draft draft,
                          const Text& error) {
    Site& site = visit.site;
    const std::vector<StoredSubmission> recent = site.store.submissions(
        {.user = visit.user->id, .problem = problem.id, .limit = kRecentSubmissions});
    if (draft.language == nullptr && !recent.empty()) {
        draft.language = site.judging.engine().languages.of_file(recent.front().file_name);
    }
    const std::string statement = statement_html(visit, problem);
    return visit.page("problem", problem.title,
                      {{"wide", true},
                       {"has_math", contains(statement, "<span class=\"math\">")},
                       {"error", visit.words(error)},
                       {"problem_path", url_path(problem.id)},
                       {"statement", statement},
                       {"deadline", deadline_data(deadline_of(site.store, problem.id))},
                       {"editor", editor_data(visit, problem, draft)},
                       {"submissions", submissions_data(visit, recent)}});
}

}  // namespace

HttpResponse problems(Visit& visit) {
    Json rows = Json::array();
    for (const Assignment& assignment : assignments_of(visit)) {
        const std::optional<Mark>& best = assignment.mark;
        rows.push_back({{"id", assignment.id},
                        {"problem_path", url_path(assignment.id)},
                        {"name", visit.words(assignment.title)},
                        {"broken", !assignment.max_score},
                        {"deadline", deadline_data(assignment.deadline)},
                        {"best", best ? Json(best->submission) : Json()},
                        {"standing", best ? standing_data(best->standing, visit.locale) : Json()}});
    }
    Json data{{"rows", rows}};
    for (size_t i = 0; i < rows.size() && visit.is_instructor(); ++i) {
        add_file_alerts(visit, rows[i].at("id"), data);
    }
    return visit.page("problems", say("site.problems"), std::move(data));
}

HttpResponse problem(Visit& visit) {
    const std::shared_ptr<Revision> revision = visit.revision();
    const Languages& languages = visit.site.judging.engine().languages;
    Draft draft{languages.named(visit.query("language"))};
    if (!visit.query("from").empty()) {
        const StoredSubmission earlier = submission_for(visit, visit.query("from"));
        draft = {languages.of_file(earlier.file_name),
                 shown_files(visit.site.store.files(earlier.id)).front().text};
    }
    return problem_page(visit, revision->problem(), draft, {});
}

HttpResponse sample_picture(Visit& visit) {
    const std::shared_ptr<Revision> revision = visit.revision();
    const std::vector<Sample> samples = samples_of(revision->problem());
    const auto number = static_cast<size_t>(parse_id(visit.parts.at(1)).value_or(0));
    if (number == 0 || number > samples.size()) {
        throw HttpError::not_found();
    }
    const Sample& sample = samples[number - 1];
    const Text& svg = visit.site.sample_pictures.get(
        key_of(revision->problem().id, sample.input, sample.answer), [&] {
            const Blob answer = Blob::of(sample.answer);
            const Visualization drawn =
                visualize(*revision, {Blob::of(sample.input), answer, answer});
            return drawn.picture.value_or(Picture()).svg;
        });
    // Even if it is opened as a page of its own, it can run nothing.
    return {.content_type = "image/svg+xml",
            .headers = {{"Content-Security-Policy",
                         "default-src 'none'; style-src 'unsafe-inline'; sandbox"},
                        {"Cache-Control", "private, max-age=600"}},
            .body = svg.empty()
                        ? R"(<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>)"
                        : visit.words(svg)};
}

HttpResponse submit(Visit& visit) {
    const std::shared_ptr<Revision> revision = visit.revision();
    const Problem& problem = revision->problem();
    const Language* language = visit.site.judging.engine().languages.named(visit.field("language"));
    // A browser sends a text area's lines with CRLF.
    const std::string typed = replace_all(visit.field("source"), "\r\n", "\n");
    try {
        std::vector<FormField> files = visit.uploads("file");
        const std::string encoding = files.empty() ? "" : visit.encoding();
        if (files.empty()) {
            files.push_back(
                {typed, problem.id + (language != nullptr ? language->extensions.front() : "")});
        }
        const Id id = hand_in(visit, problem.id, std::move(files), encoding);
        return redirect_to("/submissions/" + std::to_string(id));
    } catch (const UserError& error) {
        return refused(problem_page(visit, problem, {language, typed}, error.text()), error);
    }
}

}  // namespace judge::handlers
