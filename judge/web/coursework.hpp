#pragma once

// Submissions as one visitor may see them. Pages and the API both go through here.

#include "term/marks.hpp"
#include "term/view.hpp"
#include "web/request_context.hpp"

namespace judge::web {

// For a student: without those to problems that are not open, and with the standing of the visible
// groups alone while the hidden ones are held back.
std::vector<term::StoredSubmission> submissions_seen(const RequestContext& context,
                                                     const store::SubmissionFilter& filter);
term::FeedbackPolicy feedback_policy(const RequestContext& context, const std::string& problem);

struct SubmissionView {
    term::StoredSubmission submission;
    worker::LiveProgress progress;
    std::vector<engine::TestResult> tests_so_far;  // names and verdicts, while it is judged
    std::optional<explain::ExplainedResult> judged;
    size_t ahead = 0;                    // in the queue
    std::shared_ptr<Revision> revision;  // null if the problem is gone or broken
    bool takes_others = false;
    bool explains = true;     // the problem's `feedback` is more than the verdict
    bool is_damaged = false;  // it has a result, which cannot be read
};

// An explanation is made again when it is next looked at, if the problem now allows a deeper one.
// That spares the workers those that nobody reads. True if it was queued.
bool deepen_explanation(Site& site, Id submission, const Problem& problem);

// Refuses one that the visitor may not see as it does one that does not exist.
term::StoredSubmission submission_for(const RequestContext& context, std::string_view id);
// For a student it holds nothing of a hidden test.
SubmissionView view_submission(const RequestContext& context, std::string_view id);
// If the query's `after` is still the version of the path's submission, this waits for the next.
std::optional<Parking> wait_for_news(const RequestContext& context, Duration at_most = 25s);

// "queued", "judging", "explaining" or "done"
std::string state_of(const term::StoredSubmission& stored, const worker::LiveProgress& progress);

// The data of the templates "standing" and "submissions".
Json standing_data(const term::Standing& standing, Locale locale);
Json submissions_data(const RequestContext& context,
                      const std::vector<term::StoredSubmission>& submissions);

}  // namespace judge::web
