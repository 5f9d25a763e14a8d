#pragma once

// What the parts of the store share.

#include "store/database.hpp"

namespace judge::store {

// Store::submissions(), within a transaction.
std::vector<term::StoredSubmission> select_submissions(Database& database,
                                                       const SubmissionFilter& filter);

// For the submissions that the condition chooses, in which ?1 is `value`.
size_t queue_jobs(Database& database, Job::Kind kind, const std::string& condition,
                  const SqlValue& value, std::optional<Id> rejudge = {});

}  // namespace judge::store
