#pragma once

#include "store/database.hpp"

namespace judge {

class SqliteStore final : public Store {
public:
    explicit SqliteStore(const fs::path& file);

    // sqlite_accounts.cpp
    std::vector<User> add_users(std::vector<User> users) override;
    void rename_user(Id user, const std::string& name) override;
    void set_password_hash(Id user, const std::string& hash) override;
    std::optional<User> user(Id id) override;
    std::optional<User> user_with_login(const std::string& login) override;
    std::vector<User> users() override;
    void add_credential(const Credential& credential) override;
    void remove_credential(const Digest& hash) override;
    std::optional<User> holder_of(Credential::Kind kind, const Digest& hash) override;

    // sqlite_submissions.cpp
    void set_deadline(const std::string& problem, std::optional<Timestamp> time) override;
    Deadlines deadlines() override;
    std::optional<StoredSubmission> submission(Id id) override;
    std::vector<StoredSubmission> submissions(const SubmissionFilter& filter) override;
    Submission files(Id submission) override;
    std::optional<ExplainedResult> result(Id submission) override;
    void move_submissions(const std::string& from, const std::string& to) override;
    std::optional<Rejudge> rejudge_of(const std::string& problem) override;

    // sqlite_queue.cpp
    Id add_submission(Id user, const std::string& problem, const Submission& submission,
                      Timestamp time) override;
    Id stage_rejudge(const std::string& problem) override;
    bool commit_rejudge(Id rejudge) override;
    void drop_rejudge(Id rejudge) override;
    void judge_again(const std::vector<Id>& submissions) override;
    bool explain_deeper(Id submission, Feedback depth) override;
    std::optional<Job> claim() override;
    size_t waiting_verdicts() override;
    void finish(const Job& job, const Result& result, Duration spent) override;
    void finish(const Job& job, const Explanation& explanation, Feedback depth) override;
    void save_provisional(const Job& job, const Explanation& explanation) override;
    void release(const Job& job) override;

private:
    Transaction reading() { return {reader_, Transaction::Mode::kRead}; }
    Transaction writing() { return {writer_, Transaction::Mode::kWrite}; }

    // A claim must outlive the process, but need not outlive the machine.
    Transaction claiming() { return {writer_, Transaction::Mode::kWriteWithoutSync}; }

    UniqueFd lock_;
    Database writer_;
    Database reader_;  // so that no page waits for the disk to finish a write
};

}  // namespace judge
