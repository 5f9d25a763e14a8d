#pragma once

// All that a server remembers, and its queue of work, in one set of SQL for SQLite and PostgreSQL.
// Any number of threads may use a store. Each call is one transaction, on disk when it returns
// unless it says otherwise; a failure is a JudgeError and changes nothing.

#include "intake/submission.hpp"
#include "store/connections.hpp"

#include <set>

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
    bool is_practice = false;
};

class Store {
public:
    explicit Store(std::unique_ptr<Connections> connections)
        : connections_(std::move(connections)) {}

    // All the calls that `work` makes on its argument are one transaction, beside which nothing
    // else writes. It is committed if `work` returns true. A write to this store would wait for it.
    void atomically(const std::function<bool(Store&)>& work);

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
    std::optional<term::User> user(Id id);
    std::optional<term::User> user_with_login(const std::string& login);
    std::vector<term::User> users();  // by login

    // A user has one token, so a new one ends the last.
    void add_credential(const Credential& credential);
    void remove_credential(const Digest& hash);
    // Empty if it is unknown or has expired, or its holder is inactive.
    std::optional<term::User> holder_of(Credential::Kind kind, const Digest& hash);

    // decisions.cpp

    // It withdraws the same people's for the same subject.
    void add_extension(const term::Extension& extension);
    void withdraw_extension(Id id);
    // For a change of time zone, which leaves its meaning as it was.
    void shift_extension(Id id, Timestamp due);
    std::vector<term::Extension> extensions();  // that are in force
    void add_decision(const term::Decision& decision);
    void withdraw_decision(Id id);
    // Returns how many decisions in force gave points out of `before`.
    size_t change_maximum(const std::string& problem, double before, double after);
    std::vector<term::Decision> ledger(std::optional<Id> user = {});  // the oldest first
    // Nothing changes or removes an entry.
    void log(const std::string& author, const Text& words,
             const std::vector<term::MarkMove>& moves = {}, bool is_notice = false);
    std::vector<LogEntry> log_entries(std::optional<Id> before, size_t limit);  // the newest first
    std::vector<LogEntry> notices_after(Id entry);                              // the oldest first
    std::vector<term::MarkMove> moves_logged(Id entry);

    // exams.cpp
    // With `user`, only that person's sittings.
    term::ExamRecords exam_records(std::optional<Id> user = {});
    // It replaces the person's sitting of that exam.
    void save_sitting(const term::Sitting& sitting);
    void remove_sitting(const std::string& exam, Id user);
    void add_extra_time(const term::ExtraTime& extra);
    void withdraw_extra_time(Id id);
    void add_outage(const term::Outage& outage);

    // reviews.cpp
    // False if it is there already.
    bool add_comment(const term::Comment& comment);
    bool remove_comment(Id submission, Id id);
    std::vector<term::Comment> comments(Id submission);
    // A new one if it has no id. Returns the id.
    Id save_comment(const term::SavedComment& comment);
    void remove_saved_comment(Id id);
    std::vector<term::SavedComment> saved_comments(const std::string& problem);
    // The students on whose work it is.
    std::set<Id> users_of_saved_comment(Id id);
    // It replaces the student's review of that problem.
    void save_review(const term::Review& review);
    std::vector<term::Review> reviews(std::optional<Id> user,
                                      const std::optional<std::string>& problem = {});
    // With the private comments on all the student's work on the problem.
    void release_review(Id user, const std::string& problem);
    void ask_for_second_look(const term::SecondLook& request);
    void answer_second_look(Id id, const std::string& answer);
    // By student, the oldest first.
    std::map<Id, std::vector<term::SecondLook>> second_looks(const std::string& problem,
                                                             std::optional<Id> user = {});
    // Whether its student has yet to see what the staff wrote on it.
    void set_unread(Id submission, bool is_unread);
    std::vector<Id> unread(Id user);

    // lms.cpp

    std::optional<term::User> user_with_identity(const Identity& identity);
    std::vector<Identity> identities(Id user);
    // With the memberships that rest on them. Whoever came in by one is signed out.
    void remove_identities(Id user);
    void add_identity(const Identity& identity, Id user);
    std::vector<Member> members(std::optional<Id> user = {});
    void save_member(const Member& member);
    // Its members, its columns and their deliveries.
    void forget_lms_course(const std::string& course);
    std::vector<LineItem> line_items();
    void save_line_item(const LineItem& item);
    void remove_line_item(Id id);
    std::vector<Delivery> deliveries(std::optional<Id> user = {});
    // Each student with a delivery that has not arrived gets a job.
    void want_delivered(const std::vector<Delivery>& wanted);
    // With no more waiting.
    void deliver_again(bool even_if_arrived);
    std::optional<Job> claim_delivery(Duration lease);
    // Its `sent` and `fault`.
    void note_delivery(const Delivery& delivery);
    // Unless all has arrived, the job comes up again after the pause.
    void finish_delivery(const Job& job, Duration pause);

    // moving.cpp: submissions, runs, drafts and all that the staff decided, together

    // `from` is left inactive.
    void merge_users(Id from, Id into);
    // To a problem's new id, which may have some already.
    void move_problem(const std::string& from, const std::string& to);

    // submissions.cpp

    std::optional<term::StoredSubmission> submission(Id id);
    std::vector<term::StoredSubmission> submissions(
        const SubmissionFilter& filter);  // the newest first
    // Without holding them all, the oldest first, and without what marks do not need: `explaining`,
    // `worker` and `judged`.
    void each_submission(SubmissionFilter filter,
                         const std::function<void(const term::StoredSubmission&)>& visit);
    // These two throw DamagedRow. The result is whole, so a reader gets it through view_for().
    Submission files(Id submission);
    std::optional<explain::ExplainedResult> result(Id submission);
    void mark_as_practice(Id submission);
    std::optional<Rejudge> rejudge_of(const std::string& problem);

    // enqueue.cpp: what puts jobs in the queue

    Id add_submission(const NewSubmission& submission);
    // Queues the problem's submissions, or `only` those, and drops its earlier rejudge.
    Id stage_rejudge(const std::string& problem, const std::optional<std::vector<Id>>& only = {});
    // Each new result but a JE replaces the old one and its explanation. False if it is unfinished
    // or gone.
    bool commit_rejudge(Id rejudge);
    void drop_rejudge(Id rejudge);
    // Queues its explanation anew if that was made at a lower depth, or by a judge that knew of
    // none. The old one stands meanwhile. False if nothing was queued.
    bool explain_deeper(Id submission, problem::Feedback depth);
    // Whatever its verdict, once it has one. False if nothing was queued.
    bool queue_explanation(Id submission);
    // Only a user's latest few are kept, and a power cut may lose them. `spared` stays too.
    Id add_run(const StoredRun& run, const std::string& language, Id spared = 0);
    std::optional<StoredRun> run(Id id);
    void forget_runs(Id user);

    // queue.cpp

    // The one that next_job() chooses, no less urgent than `least`. If the lease runs out, or an
    // unshared store's process dies, the job waits again. A new job was never claimed before.
    std::optional<Job> claim(const Claimant& claimant = {},
                             Job::Kind least = Job::Kind::kExplanation, bool only_new = false);
    // False if the claim is lost.
    bool renew(const Job& job, Duration lease);
    // These do nothing if the job is gone or the claim lost. A verdict other than AC or JE queues
    // its explanation.
    void finish(const Job& job, const Result& result, Duration spent);
    void finish(const Job& job, const Explanation& explanation, problem::Feedback depth);
    // Of an explanation's job that did other work. explain_deeper() can queue it again.
    void finish_unexplained(const Job& job);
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
    Store(std::shared_ptr<Connections> connections, const Transaction& whole)
        : connections_(std::move(connections)), whole_(&whole) {}

    Transaction reading() {
        return whole_ != nullptr ? Transaction(whole_)
                                 : Transaction(connections_->take(false), Database::Mode::kRead);
    }
    Transaction writing(Database::Mode mode = Database::Mode::kAlone) {
        return whole_ != nullptr ? Transaction(whole_)
                                 : Transaction(connections_->take(true), mode);
    }
    // A transaction of one statement.
    template <typename... Values>
    void write(const std::string& sql, const Values&... values) {
        Transaction db = writing();
        db->run(sql, values...);
        db.commit();
    }

    std::shared_ptr<Connections> connections_;
    const Transaction* whole_ = nullptr;  // within atomically()
};

// Both make the tables if need be, and bring the schema up to date. They throw a UserError if a
// newer judge wrote it, or if it is damaged or something else.

// Also refused if another server has it.
std::unique_ptr<Store> open_sqlite_store(const fs::path& file);
// A worker must not migrate a database under older servers.
enum class Migrating { kIfNeeded, kNever };
std::unique_ptr<Store> open_postgres_store(const std::string& url,
                                           Migrating migrating = Migrating::kIfNeeded);

// Keeps servers off the file while the result lives. Throws a UserError if one has it.
UniqueFd lock_sqlite_store(const fs::path& file);
// A consistent copy, even while a server writes. Throws a UserError if `target` exists, or a part
// of an earlier database of that name.
void back_up_sqlite_store(const fs::path& file, const fs::path& target);

}  // namespace judge::store

namespace judge {
using store::Store;
}
