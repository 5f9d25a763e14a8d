#pragma once

// All that a server remembers, and its queue of work. Any number of threads may use a store. Each
// call is one transaction, on disk when it returns; a failure is a JudgeError and changes nothing.

#include <map>
#include <memory>

#include "base/error.hpp"
#include "explain/explanation.hpp"
#include "intake/submission.hpp"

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

using Deadlines = std::map<std::string, Timestamp>;  // by problem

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
};

constexpr size_t kAll = std::numeric_limits<std::int64_t>::max();

struct SubmissionFilter {
    std::optional<Id> user;
    std::optional<std::string> problem;
    std::optional<Verdict> verdict;
    bool only_unjudged = false;
    std::optional<Id> before;  // for the next page: the last id of this one
    size_t limit = 1000;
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
    enum class Kind { kVerdict, kRejudge, kExplanation };  // the most urgent first

    Id id = 0;  // never used twice
    Kind kind = Kind::kVerdict;
    Id submission = 0;
    Id user = 0;
    std::int64_t deaths = 0;  // of a process that had claimed it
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
    virtual Deadlines deadlines() = 0;

    // Also queues it.
    virtual Id add_submission(Id user, const std::string& problem, const Submission& submission,
                              Timestamp time) = 0;
    virtual std::optional<StoredSubmission> submission(Id id) = 0;
    virtual std::vector<StoredSubmission> submissions(
        const SubmissionFilter& filter) = 0;  // the newest first
    // These two throw DamagedRow. The result is whole, so a reader gets it through view_for().
    virtual Submission files(Id submission) = 0;
    virtual std::optional<ExplainedResult> result(Id submission) = 0;
    // To a problem's new id, with its deadline if that has none.
    virtual void move_submissions(const std::string& from, const std::string& to) = 0;

    // Queues all the problem's submissions, and drops its earlier rejudge.
    virtual Id stage_rejudge(const std::string& problem) = 0;
    virtual std::optional<Rejudge> rejudge_of(const std::string& problem) = 0;
    // Each new result but a JE replaces the old one and its explanation. False if it is unfinished
    // or gone.
    virtual bool commit_rejudge(Id rejudge) = 0;
    virtual void drop_rejudge(Id rejudge) = 0;
    // Drops their results, and queues them as if they were new.
    virtual void judge_again(const std::vector<Id>& submissions) = 0;

    // Queues its explanation anew if that was made at a lower depth, or by a judge that knew of
    // none. The old one stands meanwhile. False if nothing was queued.
    virtual bool explain_deeper(Id submission, Feedback depth) = 0;

    // The one that next_job() chooses. If the process dies, the next one finds the job waiting.
    virtual std::optional<Job> claim() = 0;
    virtual size_t waiting_verdicts() = 0;  // unclaimed, rejudges included
    // These do nothing if the job is gone. A verdict other than AC or JE queues its explanation.
    virtual void finish(const Job& job, const Result& result, Duration spent) = 0;
    virtual void finish(const Job& job, const Explanation& explanation, Feedback depth) = 0;
    // The job goes on, so the final one follows even after a restart.
    virtual void save_provisional(const Job& job, const Explanation& explanation) = 0;
    // Puts it back in the queue.
    virtual void release(const Job& job) = 0;
};

// Makes the database if need be, and brings its schema up to date. Throws a UserError if another
// server has it, if a newer judge wrote it, or if it is damaged or something else.
std::unique_ptr<Store> open_sqlite_store(const fs::path& file);

// A consistent copy, even while a server writes. Throws a UserError if `target` exists.
void back_up_sqlite_store(const fs::path& file, const fs::path& target);

}  // namespace judge
