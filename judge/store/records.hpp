#pragma once

// What a store holds, as plain values.

#include "base/error.hpp"
#include "explain/explanation.hpp"
#include "term/effects.hpp"
#include "term/exams.hpp"
#include "term/reviews.hpp"

namespace judge::store {

// Only the hash of its secret is kept.
struct Credential {
    enum class Kind { kSession, kToken };

    Kind kind = Kind::kSession;
    Digest hash;
    Id user = 0;
    Timestamp expires = Timestamp::max();
};

// It has a value while the problem is marked without the students' names.
inline std::string hidden_names_key(const std::string& problem) {
    return "hidden_names/" + problem;
}

struct LogEntry {
    Id id = 0;
    Timestamp time;
    std::string author;
    Text words;
    bool is_notice = false;  // nobody confirmed its effects, so instructors are shown them
    bool has_moves = false;
};

constexpr size_t kAll = std::numeric_limits<std::int64_t>::max();

struct SubmissionFilter {
    std::optional<Id> user;
    std::optional<std::string> problem;
    std::optional<Verdict> verdict;
    bool only_unjudged = false;
    std::optional<Id> before;  // for the next page: the last id of this one
    size_t limit = 1000;
    std::optional<std::vector<Id>> among;  // users
    std::optional<Id> after;               // with this, the oldest come first
};

// What was stored of one submission can no longer be read. It names the submission.
class DamagedRow : public JudgeError {
public:
    explicit DamagedRow(Id submission) : JudgeError(say("store.damaged_row", submission)) {}
};

// New results for a problem's submissions, which count only once they are committed.
struct Rejudge {
    Id id = 0;
    std::string problem;
    std::vector<term::StoredSubmission> done;  // as they would then be
    size_t left = 0;
    Text first_fault;  // if a new result is JE
};

struct Job {
    // The most urgent first. A delivery, of one student's marks to an LMS, is done by a server.
    enum class Kind { kVerdict, kRun, kRejudge, kExplanation, kDelivery };

    Id id = 0;  // never used twice
    Kind kind = Kind::kVerdict;
    Id submission = 0;  // 0 for a run or a delivery
    Id user = 0;
    std::int64_t deaths = 0;  // of a process that had claimed it
    std::int64_t claim = 0;   // how many there have been, this one included
    Id run = 0;
    bool is_guest = false;  // in the place of a long job, which waits meanwhile
};

struct Claimant {
    std::string name;
    std::optional<std::vector<std::string>> languages;  // ids; absent for all
    Duration lease = 365 * 24h;
};

struct QueueRow {
    Job::Kind kind = Job::Kind::kVerdict;
    std::string language;
    bool is_running = false;
    std::int64_t count = 0;
    Duration longest_wait{};
};

// Trying code without handing it in. The store does not look inside the two parts.
struct StoredRun {
    Id id = 0;
    Id user = 0;
    std::string problem;
    std::string request;
    std::string outcome;  // empty until it has ended
};

// Who somebody is to an LMS or a sign-in provider.
struct Identity {
    std::string issuer;
    std::string subject;
};

// Of a course of an LMS.
struct Member {
    std::string course;
    Identity identity;
    term::Role role = term::Role::kStudent;
    bool has_left = false;
    Id user = 0;  // of the identity
};

// A column of an LMS's gradebook.
struct LineItem {
    Id id = 0;
    std::string course;
    std::string url;
    std::string subject;  // as an extension names it
    std::string tagged;   // the subject that the LMS's list of columns last gave it
};

// One cell of such a column. The store does not look inside `wanted` and `sent`.
struct Delivery {
    Id item = 0;
    std::string person;  // their identity's subject
    Id user = 0;
    std::string wanted;  // empty while nothing is to be sent
    std::string sent;    // empty if it is not known what the LMS has
    Text fault;          // of the last try

    bool has_arrived() const { return sent == wanted || wanted.empty(); }
};

}  // namespace judge::store
