#pragma once

// All that a server remembers, and its queue of work. Any number of threads may use a store. Each
// call is one transaction, on disk when it returns; a failure is a JudgeError and changes nothing.

#include <map>
#include <memory>

#include "explain/explanation.hpp"

namespace judge {

using Id = std::int64_t;
using Timestamp = std::chrono::sys_time<std::chrono::milliseconds>;

inline Timestamp time_now() {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

enum class Role { kStudent, kInstructor };

struct User {
    Id id = 0;
    std::string login;  // unique, whatever the case of its ASCII letters
    std::string name;
    Role role = Role::kStudent;
    std::string password_hash;
};

// Only the hash of its secret is kept.
struct Credential {
    enum class Kind { kSession, kToken };

    Kind kind = Kind::kSession;
    Digest hash;
    Id user = 0;
    Timestamp expires = Timestamp::max();
};

struct Upload {
    Id user = 0;
    std::string problem;
    std::string file_name;
    std::string source;  // the bytes as they came
    Timestamp time = time_now();
};

struct Standing {
    Verdict verdict = Verdict::kJE;
    double score = 0;
    double max_score = 0;

    bool operator==(const Standing&) const = default;
};

// A submission without its bulky parts.
struct Entry {
    Id id = 0;
    Id user = 0;
    std::string problem;
    std::string file_name;
    Timestamp time;
    bool late = false;                 // by the problem's deadline as it is now
    std::optional<Standing> standing;  // absent until it is judged
    bool explaining = false;           // an explanation is still to come
};

struct EntryFilter {
    std::optional<Id> user;
    std::optional<std::string> problem;
    std::optional<Verdict> verdict;
    bool only_unjudged = false;
    std::optional<Id> before;  // for the next page: the last id of this one
    size_t limit = 1000;
};

// The result is whole, so a student gets it through for_student(). The explanation is already fit
// for a student, and empty if there is none. Of long evidence only what a page shows is left.
struct Findings {
    Result result;
    Explanation explanation;
    bool evidence_cut = false;  // the result's
};

// The submission that counts for a user and a problem: the latest with the highest score, of those
// that are judged, on time and not JE.
struct Best {
    Id user = 0;
    std::string problem;
    Id submission = 0;
    Standing standing;
};

struct ScoreChange {
    Id user = 0;
    std::optional<Standing> before;  // of the submission that counts
    std::optional<Standing> after;
};

// New results for a problem's submissions, which count only once they are committed.
struct Rejudge {
    Id id = 0;
    std::string problem;
    size_t done = 0;
    size_t total = 0;
    size_t faults = 0;                 // JE this time: those submissions keep their results
    size_t changed = 0;                // submissions with another verdict or score
    std::vector<ScoreChange> changes;  // users whose best verdict or score would change, so far
};

struct Job {
    enum class Kind { kVerdict, kRejudge, kExplanation };  // the most urgent first

    Id id = 0;  // never used twice
    Kind kind = Kind::kVerdict;
    Id submission = 0;
    Id user = 0;
};

class Store {
public:
    virtual ~Store() = default;

    // All or none. It returns them with their ids; a login that is taken is a UserError.
    virtual std::vector<User> add_users(std::vector<User> users) = 0;
    virtual void rename_user(Id user, const std::string& name) = 0;
    // Also ends the user's sessions and tokens.
    virtual void set_password_hash(Id user, const std::string& hash) = 0;
    virtual std::optional<User> user(Id id) = 0;
    virtual std::optional<User> user_with_login(const std::string& login) = 0;
    virtual std::vector<User> users() = 0;  // by login

    // A user has one token, so a new one ends the last.
    virtual void add_credential(const Credential& credential) = 0;
    virtual void remove_credential(const Digest& hash) = 0;
    // Empty if it is unknown or has expired.
    virtual std::optional<User> holder_of(Credential::Kind kind, const Digest& hash) = 0;

    virtual void set_deadline(const std::string& problem, std::optional<Timestamp> time) = 0;
    virtual std::map<std::string, Timestamp> deadlines() = 0;

    // Also queues it.
    virtual Id add_submission(const Upload& upload) = 0;
    virtual std::optional<Entry> entry(Id submission) = 0;
    virtual std::vector<Entry> entries(const EntryFilter& filter) = 0;  // the newest first
    virtual std::string source(Id submission) = 0;
    virtual std::optional<Findings> findings(Id submission) = 0;
    // Of everyone, if no user is given.
    virtual std::vector<Best> best_scores(std::optional<Id> user) = 0;

    // Queues all the problem's submissions, and drops its earlier rejudge.
    virtual Id stage_rejudge(const std::string& problem) = 0;
    virtual std::optional<Rejudge> rejudge_of(const std::string& problem) = 0;
    // False if it is unfinished or gone.
    virtual bool commit_rejudge(Id rejudge) = 0;
    virtual void drop_rejudge(Id rejudge) = 0;
    // Queues the problem's JE submissions as if they were new, and returns how many.
    virtual size_t retry_faults(const std::string& problem) = 0;

    // The next job, of the most urgent kind that waits. Users take turns: first those with the
    // fewest jobs running, then those who have had the least time. Claims end with the process.
    virtual std::optional<Job> claim() = 0;
    virtual size_t waiting_verdicts() = 0;  // unclaimed, rejudges included
    // These do nothing if the job is gone. A verdict other than AC or JE queues its explanation.
    virtual void finish(const Job& job, const Result& result, Duration spent) = 0;
    virtual void finish(const Job& job, const Explanation& explanation) = 0;
    // Puts it back in the queue.
    virtual void release(const Job& job) = 0;
};

// Makes the database if need be, and brings its schema up to date. Throws a UserError if another
// server has it, if a newer judge wrote it, or if it is something else.
std::unique_ptr<Store> open_sqlite_store(const fs::path& file);

// A consistent copy, even while a server writes. Throws a UserError if `target` exists.
void back_up_sqlite_store(const fs::path& file, const fs::path& target);

}  // namespace judge
