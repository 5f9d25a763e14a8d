// What the editor's script asks for.

#include "base/strings.hpp"
#include "input_format/grid.hpp"
#include "web/coursework.hpp"
#include "web/exam_clock.hpp"
#include "web/hand_in.hpp"
#include "web/handlers.hpp"
#include "web/pages/student/workspace.hpp"

namespace judge::web::handlers {
namespace {

constexpr RateLimit kDraftsPerUser{"drafts", 120, 250ms};

Json json_in_field(const RequestContext& context, const std::string& field) {
    return Json::parse(context.field(field), nullptr, /*allow_exceptions=*/false);
}

std::vector<store::TypedFiles> replaced_drafts(const RequestContext& context) {
    const Json json =
        context.field("replaced").empty() ? Json::array() : json_in_field(context, "replaced");
    if (!json.is_array() || json.size() > store::kMostEarlierDrafts) {
        throw UserError(say("site.draft.bad"));
    }
    std::vector<store::TypedFiles> drafts(json.size());
    std::transform(json.begin(), json.end(), drafts.begin(), store::files_from);
    return drafts;
}

}  // namespace

// After a new sign-in, the script must know who is there before it sends anything.
HttpResponse session_facts(RequestContext& context) {
    return json_response({{"owner", context.user->id}, {"csrf", context.csrf_token()}});
}

HttpResponse save_draft(RequestContext& context) {
    const store::DraftStore saved = drafts_of(context);
    const Language* language =
        context.site.judging.engine().languages.named(context.field("language"));
    const std::optional<Id> base = parse_id(context.field("base"));
    const bool is_input = context.field("language") == store::kInputDraft;
    if ((language == nullptr && !is_input) || !base || *base > INT32_MAX) {
        throw UserError(say("site.draft.bad"));
    }
    take_turn(context.site.store, kDraftsPerUser, std::to_string(context.user->id),
              "site.submit.too_many");
    const store::DraftChange change{*base, store::files_from(json_in_field(context, "files")),
                                    replaced_drafts(context)};
    const store::SavedDraft draft =
        saved.save(is_input ? store::kInputDraft : language->id, change);
    if (!is_input && draft.files == change.files) {
        keep_exam_draft(context, language->id, draft.files);
    }
    return json_response({{"version", draft.version}, {"files", store::files_json(draft.files)}},
                         draft.files == change.files ? 200 : 409);
}

HttpResponse open_files(RequestContext& context) {
    const std::string& problem = context.problem_id();
    const std::vector<FormField> uploads = context.uploads("file");
    if (uploads.empty()) {
        throw UserError(say("site.draft.bad"));
    }
    const TakenWork work = take_work(context, problem, uploads, context.encoding());
    return json_response({{"language", work.language->id},
                          {"files", store::files_json(editable_files(work.submission))}});
}

HttpResponse input_grid(RequestContext& context) {
    const std::shared_ptr<worker::ServedProblem> served =
        context.site.judging.revisions().served(context.problem_id());
    const Problem& problem = served->revision.problem();
    const bool reads_input = problem.harness->has_answers;
    return json_response({{"grid", reads_input && served->inputs.input_format()
                                       ? input_format::grid_of(*served->inputs.input_format())
                                       : Json()}});
}

}  // namespace judge::web::handlers
