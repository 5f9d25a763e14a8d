// What the editor's script asks for.

#include "base/strings.hpp"
#include "input_format/grid.hpp"
#include "web/coursework.hpp"
#include "web/handlers.hpp"
#include "web/pages/student/workspace.hpp"

namespace judge::handlers {
namespace {

constexpr RateLimit kDraftsPerUser{"drafts", 120, 250ms};

TypedFiles files_in_field(const Visit& visit, const std::string& field) {
    return files_from(Json::parse(visit.field(field), nullptr, /*allow_exceptions=*/false));
}

}  // namespace

// After a new sign-in, the script must know who is there before it sends anything.
HttpResponse session_facts(Visit& visit) {
    return json_response({{"owner", visit.user->id}, {"csrf", visit.csrf_token()}});
}

HttpResponse save_draft(Visit& visit) {
    const Desk desk = desk_of(visit);
    const Language* language = visit.site.judging.engine().languages.named(visit.field("language"));
    const std::optional<Id> base = parse_id(visit.field("base"));
    if (language == nullptr || !base || *base > INT32_MAX) {
        throw UserError(say("site.draft.bad"));
    }
    take_turn(visit.site.store, kDraftsPerUser, std::to_string(visit.user->id),
              "site.submit.too_many");
    const DraftChange change{*base, files_in_field(visit, "files"),
                             visit.field("aside").empty()
                                 ? std::nullopt
                                 : std::optional(files_in_field(visit, "aside"))};
    const SavedDraft draft = desk.save(language->id, change);
    HttpResponse response =
        json_response({{"version", draft.version}, {"files", files_json(draft.files)}});
    response.status = draft.files == change.files ? 200 : 409;
    return response;
}

HttpResponse open_files(Visit& visit) {
    const std::string& problem = visit.problem_id();
    const std::vector<FormField> uploads = visit.uploads("file");
    if (uploads.empty()) {
        throw UserError(say("site.draft.bad"));
    }
    const TakenWork work = take_work(visit, problem, uploads, visit.encoding());
    return json_response(
        {{"language", work.language->id}, {"files", files_json(editable_files(work.submission))}});
}

HttpResponse input_grid(Visit& visit) {
    const std::shared_ptr<ServedProblem> served =
        visit.site.judging.revisions().served(visit.problem_id());
    const Problem& problem = served->revision.problem();
    const bool reads_input = !problem.is_lab && !problem.interactive;
    return json_response({{"grid", reads_input && served->inputs.input_format()
                                       ? format::grid_of(*served->inputs.input_format())
                                       : Json()}});
}

}  // namespace judge::handlers
