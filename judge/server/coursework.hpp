#pragma once

// Problems and submissions as one visitor may see them. Pages and the API both go through here.

#include "server/visit.hpp"

#include "server/marks.hpp"

namespace judge {

struct Assignment {
    std::string id;
    Text title;
    std::optional<double> max_score;  // absent if the problem is broken
    std::optional<Timestamp> deadline;
    std::optional<Mark> mark;  // the visitor's
};
std::vector<Assignment> assignments_of(const Visit& visit);

std::optional<Timestamp> deadline_of(Store& store, const std::string& problem);

// Takes in the files, checks the visitor's rate, and stores the submission. A refusal is a
// UserError.
Id hand_in(const Visit& visit, const std::string& problem, std::vector<FormField> uploads,
           const std::string& encoding);

struct SubmissionView {
    StoredSubmission submission;
    LiveProgress progress;
    std::vector<TestResult> tests_so_far;  // names and verdicts, while it is judged
    std::optional<ExplainedResult> judged;
    bool takes_others = false;
    bool explains = true;     // the problem's `feedback` is more than the verdict
    bool is_damaged = false;  // it has a result, which cannot be read
};

// An explanation is made again when it is next looked at, if the problem now allows a deeper one.
// That spares the workers those that nobody reads. True if it was queued.
bool deepen_explanation(Site& site, Id submission, const Problem& problem);

// Refuses another student's submission as it does one that does not exist.
StoredSubmission submission_for(const Visit& visit, std::string_view id);
// For a student it holds nothing of a hidden test.
SubmissionView view_submission(const Visit& visit, std::string_view id);
// If the query's `after` is still the version of the path's submission, this waits for the next.
std::optional<Parking> wait_for_news(const Visit& visit);

// "queued", "judging", "explaining" or "done"
std::string state_of(const StoredSubmission& stored, const LiveProgress& progress);

// The data of the templates "standing" and "submissions".
Json standing_data(const Standing& standing, Locale locale);
Json submissions_data(const Visit& visit, const std::vector<StoredSubmission>& submissions);

// "Li Wei (lw42)"
std::string name_and_login(const User& user);

}  // namespace judge
