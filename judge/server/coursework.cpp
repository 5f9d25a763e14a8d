#include "server/coursework.hpp"

#include "base/strings.hpp"
#include "intake/intake.hpp"
#include "intake/outline.hpp"
#include "problem/driven.hpp"
#include "report/visibility.hpp"
#include "report/wording.hpp"
#include "server/staleness.hpp"

namespace judge {
namespace {

constexpr size_t kMaxFileNameSize = 255;

Audience audience_of(const Visit& visit) {
    return visit.is_instructor() ? Audience::kStaff : Audience::kStudent;
}

// A browser may send a whole path, or else a path within the folder that was chosen.
std::string name_of_upload(const std::string& sent, bool is_alone) {
    const fs::path path = fs::path(replace_all(sent, "\\", "/")).lexically_normal();
    const bool keeps_folders = !is_alone && !path.empty() && path.is_relative() &&
                               *path.begin() != ".." && !contains(sent, ":");
    std::string name = keeps_folders ? path.string() : std::string(last_name_in(sent));
    if (name.empty() || name.ends_with('/') || name.size() > kMaxFileNameSize) {
        throw UserError(say("site.submit.bad_name", kMaxFileNameSize));
    }
    return name;
}

std::vector<TestResult> tests_in_progress(const Visit& visit, const Problem& problem,
                                          const LiveProgress& progress) {
    if (problem.tests.size() != progress.total) {  // it has changed since judging began
        return {};
    }
    Result result;
    for (const Group& group : problem.groups) {
        result.groups.push_back({group});
    }
    for (size_t i = 0; i < progress.verdicts.size(); ++i) {
        const Test& test = problem.tests.at(i);
        result.tests.push_back({test.name, test.group, progress.verdicts[i]});
    }
    return view_for(audience_of(visit), {result}, &problem).result.tests;
}

}  // namespace

std::vector<Assignment> assignments_of(const Visit& visit) {
    Site& site = visit.site;
    const Marks marks = marks_of(site.store.submissions({.user = visit.user->id, .limit = kAll}),
                                 site.store.deadlines());
    std::vector<Assignment> assignments;
    for (const std::string& id : site.judging.course().problem_ids()) {
        Assignment assignment{.id = id, .title = id, .deadline = deadline_of(site.store, id)};
        if (const auto found = marks.find({visit.user->id, id}); found != marks.end()) {
            assignment.mark = found->second;
        }
        try {
            const std::shared_ptr<Revision> revision = site.judging.revisions().current(id);
            assignment.title = revision->problem().title;
            assignment.max_score = revision->problem().max_score();
        } catch (const std::exception&) {  // its own page reports the fault; the others stay usable
        }
        assignments.push_back(std::move(assignment));
    }
    return assignments;
}

std::optional<Timestamp> deadline_of(Store& store, const std::string& problem) {
    const Deadlines deadlines = store.deadlines();
    const auto found = deadlines.find(problem);
    return found == deadlines.end() ? std::nullopt : std::optional(found->second);
}

Id hand_in(const Visit& visit, const std::string& problem, std::vector<FormField> uploads,
           const std::string& encoding) {
    Site& site = visit.site;
    std::vector<SubmittedFile> files;
    files.reserve(uploads.size());
    for (FormField& upload : uploads) {
        files.push_back(
            {name_of_upload(upload.file_name, uploads.size() == 1), std::move(upload.value)});
    }
    if (const auto& [name, bytes] = files.front();
        files.size() == 1 && !is_zip_name(name) && bytes.size() > kMaxSourceSize) {
        throw HttpError(413, say("file.too_big", name, format_size(kMaxSourceSize)));
    }
    // Work is taken even while its problem is out of order.
    const std::shared_ptr<Revision> revision = site.judging.revisions().find(problem);
    const IntakeOptions options =
        intake_options(revision ? revision->problem() : Problem{problem}, {encoding});
    const Submission submission =
        take_in(files, site.judging.engine().languages, options).submission;
    take_turn(site.submissions_per_user, std::to_string(visit.user->id), "site.submit.too_many");
    const Id id = site.store.add_submission(visit.user->id, problem, submission, time_now());
    site.judging.wake();
    return id;
}

bool deepen_explanation(Site& site, Id submission, const Problem& problem) try {
    const bool is_queued = site.store.explain_deeper(submission, problem.feedback);
    if (is_queued) {
        site.judging.wake();
    }
    return is_queued;
} catch (const JudgeError&) {
    return false;  // a full disk must not cost the page
}

StoredSubmission submission_for(const Visit& visit, std::string_view id) {
    const std::optional<StoredSubmission> stored =
        visit.site.store.submission(parse_id(id).value_or(0));
    if (!stored || (stored->user != visit.user->id && !visit.is_instructor())) {
        throw HttpError::not_found();
    }
    return *stored;
}

SubmissionView view_submission(const Visit& visit, std::string_view id) {
    // The version comes first, so that what follows is at least as new.
    SubmissionView view{.progress = visit.site.judging.progress(parse_id(id).value_or(0))};
    view.submission = submission_for(visit, id);
    const std::shared_ptr<Revision> revision =
        visit.site.judging.revisions().find(view.submission.problem);
    const Problem* problem = revision ? &revision->problem() : nullptr;
    view.takes_others = problem != nullptr && problem->takes_other_answers();
    if (problem != nullptr) {
        view.explains = problem->feedback != Feedback::kVerdict;
        view.submission.explaining |= deepen_explanation(visit.site, view.submission.id, *problem);
    }
    if (!view.submission.standing && problem != nullptr) {
        view.tests_so_far = tests_in_progress(visit, *problem, view.progress);
    }
    try {
        if (auto whole = view.submission.standing ? visit.site.store.result(view.submission.id)
                                                  : std::nullopt) {
            view.judged = view_for(audience_of(visit), std::move(*whole), problem);
        }
    } catch (const DamagedRow&) {
        view.is_damaged = true;
    }
    return view;
}

std::optional<Parking> wait_for_news(const Visit& visit) {
    Judging& judging = visit.site.judging;
    const Id id = submission_for(visit, visit.parts.at(0)).id;
    const std::uint64_t version = judging.progress(id).version;
    const StoredSubmission stored = submission_for(visit, visit.parts.at(0));
    const bool is_done = stored.standing && !stored.explaining;
    if (is_done || visit.request.waited_out || visit.query("after") != std::to_string(version)) {
        return std::nullopt;
    }
    return Parking{[&judging, id, version](std::function<void()> wake) {
        judging.watch(id, version, std::move(wake));
    }};
}

std::string state_of(const StoredSubmission& stored, const LiveProgress& progress) {
    if (stored.standing) {
        return stored.explaining ? "explaining" : "done";
    }
    return progress.stage == LiveProgress::Stage::kIdle ? "queued" : "judging";
}

Json standing_data(const Standing& standing, Locale locale) {
    const bool is_fault = standing.verdict == Verdict::kJE;
    return {{"code", code_of(standing.verdict)},
            {"verdict", name_of(standing.verdict).in(locale)},
            {"score", is_fault ? "" : format_score(standing.score, standing.max_score)},
            {"points", format_points(standing.score)}};
}

Json submissions_data(const Visit& visit, const std::vector<StoredSubmission>& submissions) {
    const Deadlines deadlines = visit.site.store.deadlines();
    const IsStale is_stale = staleness(visit.site.judging.revisions());
    Json rows = Json::array();
    for (const StoredSubmission& stored : submissions) {
        Json row{
            {"id", stored.id},
            {"problem", stored.problem},
            {"time", time_data(stored.time)},
            {"late", is_late(stored, deadlines)},
            {"stale", is_stale(stored)},
            {"standing", stored.standing ? standing_data(*stored.standing, visit.locale) : Json()}};
        if (visit.is_instructor()) {
            row["author"] = visit.site.store.user(stored.user).value_or(User()).name;
            row["author_id"] = stored.user;
        }
        rows.push_back(std::move(row));
    }
    return rows.empty() ? Json() : Json{{"rows", std::move(rows)}};
}

std::string name_and_login(const User& user) {
    return user.name == user.login ? user.login : user.name + " (" + user.login + ")";
}

}  // namespace judge
