#include "web/hand_in.hpp"

#include "base/strings.hpp"
#include "intake/intake.hpp"
#include "problem/driven.hpp"
#include "syntax/outline.hpp"
#include "term/marks.hpp"
#include "web/coursework.hpp"

namespace judge::web {
namespace {

constexpr size_t kMaxFileNameSize = 255;
constexpr RateLimit kSubmissionsPerUser{"submissions", 10, 6s};

// A browser may send a whole path, or else a path within the folder that was chosen.
std::string name_of_upload(const std::string& sent, bool is_alone) {
    const fs::path path = fs::path(replace_all(sent, "\\", "/")).lexically_normal();
    const bool keeps_folders = !is_alone && !path.empty() && path.is_relative() &&
                               *path.begin() != ".." && !contains(sent, ":");
    std::string name = keeps_folders ? path.string() : std::string(syntax::last_name_in(sent));
    if (name.empty() || name.ends_with('/') || name.size() > kMaxFileNameSize) {
        throw UserError(say("site.submit.bad_name", kMaxFileNameSize));
    }
    return name;
}

}  // namespace

TakenWork take_work(const RequestContext& context, const std::string& problem,
                    std::vector<FormField> uploads, const std::string& encoding) {
    Site& site = context.site;
    std::vector<intake::SubmittedFile> files;
    files.reserve(uploads.size());
    for (FormField& upload : uploads) {
        files.push_back(
            {name_of_upload(upload.file_name, uploads.size() == 1), std::move(upload.value)});
    }
    if (const auto& [name, bytes] = files.front();
        files.size() == 1 && !intake::is_zip_name(name) && bytes.size() > compile::kMaxSourceSize) {
        throw HttpError(413, say("file.too_big", name, format_size(compile::kMaxSourceSize)));
    }
    // Work is taken even while its problem is out of order.
    const std::shared_ptr<Revision> revision = site.judging.revisions().find(problem);
    const intake::IntakeOptions options =
        problem::intake_options(revision ? revision->problem() : Problem{problem}, {encoding});
    const Languages& languages = site.judging.engine().languages;
    const Submission submission = intake::take_in(files, languages, options).submission;
    return {submission, intake::source_of(submission, languages, options).language};
}

Id hand_in(const RequestContext& context, const std::string& problem,
           std::vector<FormField> uploads, const std::string& encoding) {
    Site& site = context.site;
    const TakenWork work = take_work(context, problem, std::move(uploads), encoding);
    take_turn(site.store, kSubmissionsPerUser, std::to_string(context.user->id),
              "site.submit.too_many");
    store::NewSubmission added{context.user->id, problem, work.submission, context.request.arrived,
                               work.language->id};
    if (const std::string form = context.field("once"); !form.empty()) {
        Hasher same;
        same.add(form).add(problem);
        for (const intake::SubmittedFile& file : work.submission.files) {
            same.add(file.name).add(file.bytes);
        }
        added.once = same.finish();
    }
    // Work that cannot count any more is practice.
    const term::Terms& terms = context.own_terms(problem);
    // So is what comes while an exam's clock stands, when nothing watches over the student.
    added.is_practice =
        (terms.has_shown_held(added.time) && context.rules->has_hidden(problem)) ||
        (terms.clock && terms.clock->sitting && !terms.clock->is_running(added.time));
    if (const size_t attempts = terms.rules->attempts;
        attempts != 0 && !context.is_staff() && terms.days_late(added.time)) {
        // A judge error that is held back uses an attempt for now, or getting one more would tell
        // of it.
        std::map<Id, std::optional<term::Standing>> seen;
        for (const term::SubmissionView& view : submissions_seen(
                 context, {.user = added.user, .problem = problem, .verdict = Verdict::kJE})) {
            seen[view->id] = view->standing;
        }
        added.admit = [&, attempts, seen](std::vector<term::StoredSubmission> earlier) {
            for (term::StoredSubmission& one : earlier) {
                one.standing = seen.contains(one.id) ? seen.at(one.id) : one.standing;
            }
            term::Marks marks(context.policy(), {site.store.ledger(added.user)});
            if (marks.add_all(earlier).of(added.user, problem).attempts_used >= attempts) {
                throw HttpError(403, say("term.no_attempts", attempts));
            }
        };
    }
    const Id id = site.store.add_submission(added);
    site.judging.wake();
    return id;
}

}  // namespace judge::web
