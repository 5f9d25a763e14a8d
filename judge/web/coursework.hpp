#pragma once

// Submissions as one visitor may see them. Pages and the API both go through here, which gathers
// the facts for term::view_for() and decides nothing itself.

#include "term/marks.hpp"
#include "term/view.hpp"
#include "web/request_context.hpp"

namespace judge::web {

// The visitor as a reader of one problem's work.
struct ProblemViewer : term::Viewer {
    std::shared_ptr<Revision> revision;  // keeps `problem` alive
};
ProblemViewer viewer_of(const RequestContext& context, const std::string& problem);

// Without those to problems that the visitor may not see. They need not have their results.
std::vector<term::SubmissionView> submissions_seen(const RequestContext& context,
                                                   const store::SubmissionFilter& filter);
// Refuses one that the visitor may not see as it does one that does not exist.
term::StoredSubmission submission_for(const RequestContext& context, std::string_view id);

struct OpenedSubmission {
    ProblemViewer viewer;
    term::SubmissionView submission;
    size_t ahead = 0;         // in the queue
    bool is_damaged = false;  // it has a result, which cannot be read

    bool takes_others() const {
        return viewer.problem != nullptr && viewer.problem->takes_other_answers();
    }
    bool explains() const { return viewer.feedback() != problem::Feedback::kVerdict; }
};
// With its result. It also queues the explanation that the visitor may see, if that is missing.
OpenedSubmission open_submission(const RequestContext& context, std::string_view id);
// If the query's `after` is still the version of the path's submission, this waits for the next.
std::optional<Parking> wait_for_news(const RequestContext& context, Duration at_most = 25s);

// An explanation is made again when it is next looked at, if the problem now allows a deeper one.
// That spares the workers those that nobody reads. True if it was queued.
bool deepen_explanation(Site& site, Id submission, const Problem& problem);

// "queued", "judging", "explaining" or "done"
std::string state_of(const term::SubmissionView& submission);

// The data of the templates "standing" and "submissions".
Json standing_data(const term::Standing& standing, Locale locale);
Json submissions_data(const RequestContext& context,
                      const std::vector<term::SubmissionView>& submissions);

}  // namespace judge::web
