#pragma once

// Problems and submissions as one visitor may see them. Pages and the API both go through here.

#include "server/visit.hpp"

namespace judge {

struct Assignment {
    std::string id;
    Text title;
    std::optional<double> max_score;  // absent if the problem is broken
    std::optional<Timestamp> deadline;
    std::optional<Best> best;  // the visitor's
};
std::vector<Assignment> assignments_of(const Visit& visit);

std::optional<Timestamp> deadline_of(Store& store, const std::string& problem);
bool has_checker(const Visit& visit, const std::string& problem);

// Checks the source and the visitor's rate, and stores it. A refusal is a UserError.
Id hand_in(const Visit& visit, const Problem& problem, const std::string& file_name,
           const std::string& bytes);

struct SubmissionView {
    Entry entry;
    LiveProgress progress;
    std::vector<TestResult> tests_so_far;  // names and verdicts, while it is judged
    std::optional<Findings> findings;
};

// Refuses another student's submission as it does one that does not exist.
Entry entry_for(const Visit& visit, std::string_view id);
// For a student it holds nothing of a hidden test.
SubmissionView view_submission(const Visit& visit, std::string_view id);
// If the query's `after` is still the version of the path's submission, this waits for the next.
std::optional<Parking> wait_for_news(const Visit& visit);

// "queued", "judging", "explaining" or "done"
std::string state_of(const Entry& entry, const LiveProgress& progress);

// The data of the templates "standing" and "entries".
Json standing_data(const Standing& standing, Locale locale);
Json entries_data(const Visit& visit, const std::vector<Entry>& entries);

// "Li Wei (lw42)"
std::string name_and_login(const User& user);

}  // namespace judge
