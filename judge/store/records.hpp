#pragma once

// What a store holds, as plain values.

#include <map>
#include <set>

#include "base/error.hpp"
#include "explain/explanation.hpp"

namespace judge {

using Id = std::int64_t;
using Timestamp = std::chrono::sys_time<std::chrono::milliseconds>;

inline Timestamp time_now() {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

enum class Role { kStudent, kInstructor, kAssistant };

struct User {
    Id id = 0;
    std::string login;  // unique, whatever the case of its ASCII letters
    std::string name;
    Role role = Role::kStudent;
    std::string password_hash;
    std::set<std::string> sections;
    bool is_active = true;  // one who has left cannot sign in, and keeps all work
};

// Only the hash of its secret is kept.
struct Credential {
    enum class Kind { kSession, kToken };

    Kind kind = Kind::kSession;
    Digest hash;
    Id user = 0;
    Timestamp expires = Timestamp::max();
};

using Deadlines = std::map<std::string, Timestamp>;  // by problem

// A later time for an assignment, or for a problem that is in none.
struct Extension {
    Id id = 0;
    std::string subject;
    Id user = 0;          // or else
    std::string section;  // all of these
    Timestamp due;
};

// An assignment's subject is its id, which has no slash.
inline std::string subject_of_problem(const std::string& problem) {
    return "/" + problem;
}

// What the staff decided on one person's mark for one problem.
struct Override {
    enum class Kind { kScore, kAdjustment };

    Id user = 0;
    std::string problem;
    Kind kind = Kind::kScore;
    double points = 0;
    std::string reason;

    bool operator==(const Override&) const = default;
};

struct Comment {
    Id id = 0;
    Id submission = 0;
    std::string file;
    std::int64_t line = 0;
    std::string words;
    std::string author;
};

struct LogEntry {
    Id id = 0;
    Timestamp time;
    std::string author;
    Text words;
};

struct Standing {
    Verdict verdict = Verdict::kJE;
    double score = 0;
    double max_score = 0;

    bool operator==(const Standing&) const = default;
};

// A submission without its bulky parts.
struct StoredSubmission {
    Id id = 0;
    Id user = 0;
    std::string problem;
    std::string file_name;  // of its main file
    Timestamp time;
    std::optional<Standing> standing;  // absent until it is judged
    Digest revision;                   // revision_of() its result
    bool explaining = false;           // an explanation is still to come
    std::string language;              // its id; empty if an earlier judge stored it
    std::string worker;                // that judged it
    std::optional<Timestamp> judged;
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
    std::vector<StoredSubmission> done;  // as they would then be
    size_t left = 0;
    Text first_fault;  // if a new result is JE
};

struct Job {
    enum class Kind { kVerdict, kRun, kRejudge, kExplanation };  // the most urgent first

    Id id = 0;  // never used twice
    Kind kind = Kind::kVerdict;
    Id submission = 0;  // 0 for a run
    Id user = 0;
    std::int64_t deaths = 0;  // of a process that had claimed it
    std::int64_t claim = 0;   // how many there have been, this one included
    Id run = 0;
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

}  // namespace judge
