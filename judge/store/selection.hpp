#pragma once

// What the parts of the store share.

#include "store/database.hpp"

namespace judge::store {

// Store::submissions(), within a transaction.
std::vector<term::StoredSubmission> select_submissions(Database& database,
                                                       const SubmissionFilter& filter);

// Until the transaction ends, others that lock this user wait. To rule out a deadlock it must be
// the transaction's first lock, and rows that are not this user's are then locked with SKIP LOCKED.
void lock_user(Database& database, Id user);

// For the submissions that the condition chooses, in which ?1 is `value`.
size_t queue_jobs(Database& database, Job::Kind kind, const std::string& condition,
                  const SqlValue& value, std::optional<Id> rejudge = {});

// A job for each student whose marks have not all arrived. There is only one, so they go in order.
void queue_deliveries(Database& database);

}  // namespace judge::store
