#pragma once

// All that a server remembers, and its queue of work, in one set of SQL for SQLite and PostgreSQL.
// Any number of threads may use a store. Each call is one transaction, on disk when it returns
// unless it says otherwise; a failure is a JudgeError and changes nothing.

#include "intake/submission.hpp"
#include "store/connections.hpp"

namespace judge::store {

struct NewSubmission {
    Id user = 0;
    std::string problem;
    Submission files;
    Timestamp time;
    std::string language;
    // If the user's latest submission to the problem has this too, that one is the answer.
    std::string once;
    // Gets the user's submissions to it, and throws to refuse this one. No other can come between.
    std::function<void(const std::vector<term::StoredSubmission>&)> admit;
};

class Store {
public:
    explicit Store(std::unique_ptr<Connections> connections)
        : connections_(std::move(connections)) {}

    // Whether other processes may use it too.
    bool is_shared() const { return connections_->is_shared(); }
    // To every process that listens, this one included. It may be lost.
    void announce(const std::string& news) { connections_->announce(news); }
    // Until the result is destroyed. After news may have been lost, `hear` gets an empty string.
    std::jthread listen(const Hear& hear) { return connections_->listen(hear); }

    // accounts.cpp

    // All or none. Those with an id are changed, but for their passwords, and the others added. It
    // returns them with their ids; a login that is taken is a UserError.
    std::vector<term::User> save_users(std::vector<term::User> users);
    // Also ends the users' sessions and tokens.
    void set_password_hashes(const std::map<Id, std::string>& hashes);
    // Gives `into` the work, overrides and extensions of `from`, which is left inactive.
    void merge_users(Id from, Id into);
    std::optional<term::User> user(Id id);
    std::optional<term::User> user_with_login(const std::string& login);
    std::vector<term::User> users();  // by login

    // A user has one token, so a new one ends the last.
    void add_credential(const Credential& credential);
    void remove_credential(const Digest& hash);
    // Empty if it is unknown or has expired, or its holder is inactive.
    std::optional<term::User> holder_of(Credential::Kind kind, const Digest& hash);

    // decisions.cpp

    void set_deadline(const std::string& problem, std::optional<Timestamp> time);
    term::Deadlines deadlines();
    // It replaces the same people's for the same subject.
    void add_extension(const term::Extension& extension);
    void remove_extension(Id id);
    std::vector<term::Extension> extensions();
    void set_override(const term::Override& decision);
    void remove_override(Id user, const std::string& problem);
    std::vector<term::Override> overrides(std::optional<Id> user = {});
    // False if it is there already.
    bool add_comment(const Comment& comment);
    bool remove_comment(Id submission, Id id);
    std::vector<Comment> comments(Id submission);
    // Nothing changes or removes an entry.
    void log(const std::string& author, const Text& words);
    std::vector<LogEntry> log_entries(std::optional<Id> before, size_t limit);  // the newest first

    // submissions.cpp

    std::optional<term::StoredSubmission> submission(Id id);
    std::vector<term::StoredSubmission> submissions(
        const SubmissionFilter& filter);  // the newest first
    // Without holding them all, in any order, and without what marks do not need: `explaining`,
    // `worker` and `judged`.
    void each_submission(SubmissionFilter filter,
                         const std::function<void(const term::StoredSubmission&)>& visit);
    // These two throw DamagedRow. The result is whole, so a reader gets it through view_for().
    Submission files(Id submission);
    std::optional<explain::ExplainedResult> result(Id submission);
    // To a problem's new id, with its deadline and overrides where that has none.
    void move_submissions(const std::string& from, const std::string& to);
    std::optional<Rejudge> rejudge_of(const std::string& problem);

    // requests.cpp: what puts jobs in the queue

    Id add_submission(const NewSubmission& submission);
    // Queues all the problem's submissions, and drops its earlier rejudge.
    Id stage_rejudge(const std::string& problem);
    // Each new result but a JE replaces the old one and its explanation. False if it is unfinished
    // or gone.
    bool commit_rejudge(Id rejudge);
    void drop_rejudge(Id rejudge);
    // Drops their results, and queues them as if they were new.
    void judge_again(const std::vector<Id>& submissions);
    // Queues its explanation anew if that was made at a lower depth, or by a judge that knew of
    // none. The old one stands meanwhile. False if nothing was queued.
    bool explain_deeper(Id submission, problem::Feedback depth);
    // Only a user's latest few are kept, and a power cut may lose them.
    Id add_run(const StoredRun& run, const std::string& language);
    std::optional<StoredRun> run(Id id);

    // queue.cpp

    // The one that next_job() chooses, no less urgent than `least`. If the lease runs out, or an
    // unshared store's process dies, the job waits again.
    std::optional<Job> claim(const Claimant& claimant = {},
                             Job::Kind least = Job::Kind::kExplanation);
    // False if the claim is lost.
    bool renew(const Job& job, Duration lease);
    // These do nothing if the job is gone or the claim lost. A verdict other than AC or JE queues
    // its explanation.
    void finish(const Job& job, const Result& result, Duration spent);
    void finish(const Job& job, const Explanation& explanation, problem::Feedback depth);
    void finish_run(const Job& job, const std::string& outcome, Duration spent);
    // The job goes on, so the final one follows even after a restart.
    void save_provisional(const Job& job, const Explanation& explanation);
    // Puts it back in the queue.
    void release(const Job& job);
    // How many submissions came before this one, and still wait for their verdicts.
    size_t waiting_before(Id submission);
    std::vector<QueueRow> queue();

    // keyed.cpp: values that need no table of their own. Keys under "passing/" are in no backup,
    // and a power cut may lose them.

    std::optional<std::string> get(const std::string& key);
    std::map<std::string, std::string> get_under(const std::string& prefix);
    void put(const std::string& key, std::string_view value, Timestamp expires = Timestamp::max());
    void expire_under(const std::string& prefix, Timestamp expires);
    // `edit` gets the value, empty if there is none, and the database's time. No other change can
    // come between. Returns the value as it is left.
    std::string change(const std::string& key,
                       const std::function<void(std::string&, Timestamp)>& edit,
                       Timestamp expires = Timestamp::max());

    // copying.cpp

    // As of one moment, even while a server writes. A UserError unless `target` has no accounts.
    void copy_to(Store& target);

private:
    Transaction reading() { return {connections_->take(false), Database::Mode::kRead}; }
    Transaction writing(Database::Mode mode = Database::Mode::kAlone) {
        return {connections_->take(true), mode};
    }

    std::unique_ptr<Connections> connections_;
};

// Both make the tables if need be, and bring the schema up to date. They throw a UserError if a
// newer judge wrote it, or if it is damaged or something else.

// Also refused if another server has it.
std::unique_ptr<Store> open_sqlite_store(const fs::path& file);
// A worker must not migrate a database under older servers.
enum class Migrating { kIfNeeded, kNever };
std::unique_ptr<Store> open_postgres_store(const std::string& url,
                                           Migrating migrating = Migrating::kIfNeeded);

// A consistent copy, even while a server writes. Throws a UserError if `target` exists.
void back_up_sqlite_store(const fs::path& file, const fs::path& target);

}  // namespace judge::store

namespace judge {
using store::Store;
}
