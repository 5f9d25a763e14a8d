#include "base/json.hpp"
#include "engine/revision.hpp"
#include "engine/stored_form.hpp"
#include "store/sqlite_store.hpp"
#include "store/turns.hpp"

namespace judge {
namespace {

// `served` is the judging time that a user has had since the queue was last empty. Whoever joins
// starts level with the least served of those in it, so that staying away earns no credit.
void join_queue(Database& database, Id user) {
    Statement least = database.query(R"(
        SELECT min(served) FROM jobs JOIN submissions s ON s.id = submission
            JOIN users u ON u.id = user WHERE kind = ?)",
                                     Job::Kind::kVerdict);
    if (least.next_row() && !least.is_null(0)) {
        database.run("UPDATE users SET served = max(served, ?) WHERE id = ?", least.integer(0),
                     user);
    } else {
        database.run("UPDATE users SET served = 0 WHERE served > 0");
    }
}

void queue_job(Database& database, Job::Kind kind, Id submission) {
    database.run("INSERT INTO jobs (kind, submission) VALUES (?, ?)", kind, submission);
}

// False if the job is gone, so that its outcome is no longer wanted.
bool close_job(Database& database, const Job& job) {
    return database.run("DELETE FROM jobs WHERE id = ?", job.id) != 0;
}

void put_explanation(Database& database, Id submission, const std::string& data, Feedback depth) {
    database.run(R"(INSERT INTO explanations (submission, data, depth) VALUES (?, ?, ?)
        ON CONFLICT (submission) DO UPDATE SET data = excluded.data, depth = excluded.depth)",
                 submission, RawBytes{data}, depth);
}

// All that runs, and what waits up to the most urgent kind that surely can start.
std::vector<QueuedJob> read_queue(Database& database) {
    Statement row = database.query(R"(
        SELECT j.id, kind, submission, user, deaths, claimed, served, CASE WHEN kind = ?1 THEN
               (SELECT count(*) FROM submissions n WHERE n.user = s.user AND n.id > s.id) END
        FROM jobs j JOIN submissions s ON s.id = submission JOIN users u ON u.id = user
        WHERE claimed = 1 OR kind <= (
              SELECT coalesce(min(kind), ?1) FROM jobs WHERE claimed = 0 AND deaths = 0))",
                                   Job::Kind::kExplanation);
    std::vector<QueuedJob> queue;
    while (row.next_row()) {
        queue.push_back({{row.integer(0), static_cast<Job::Kind>(row.integer(1)), row.integer(2),
                          row.integer(3), row.integer(4)},
                         row.integer(5) != 0,
                         Duration(row.integer(6)),
                         static_cast<size_t>(row.integer(7))});
    }
    return queue;
}

}  // namespace

Id SqliteStore::add_submission(Id user, const std::string& problem, const Submission& submission,
                               Timestamp time) {
    Transaction db = writing();
    const Id id = db->insert(
        "INSERT INTO submissions (user, problem, file_name, time, encoding) VALUES (?, ?, ?, ?, ?)",
        user, problem, submission.name(), time, submission.encoding);
    std::int64_t place = 0;
    for (const SubmittedFile& file : submission.files) {
        db->run("INSERT INTO files VALUES (?, ?, ?, ?)", id, place++, file.name,
                RawBytes{file.bytes});
    }
    join_queue(*db, user);
    queue_job(*db, Job::Kind::kVerdict, id);
    db.commit();
    return id;
}

Id SqliteStore::stage_rejudge(const std::string& problem) {
    Transaction db = writing();
    db->run("DELETE FROM rejudges WHERE problem = ?", problem);
    const Id id = db->insert("INSERT INTO rejudges (problem) VALUES (?)", problem);
    db->run(R"(INSERT INTO jobs (kind, submission, rejudge)
               SELECT ?, id, ? FROM submissions WHERE problem = ?)",
            Job::Kind::kRejudge, id, problem);
    db.commit();
    return id;
}

bool SqliteStore::commit_rejudge(Id rejudge) {
    Transaction db = writing();
    if (db->number("SELECT count(*) FROM jobs WHERE rejudge = ?", rejudge) != 0) {
        return false;
    }
    const std::string accepted = " FROM staged_results WHERE rejudge = ?1 AND verdict != 'JE'";
    const std::string replaced = " WHERE submission IN (SELECT submission" + accepted + ")";
    for (const std::string table : {"results", "explanations", "jobs"}) {
        db->run(("DELETE FROM " + table).append(replaced), rejudge);
    }
    db->run("INSERT INTO results SELECT submission, verdict, score, max_score, revision, data" +
                accepted,
            rejudge);
    db->run("INSERT INTO jobs (kind, submission) SELECT ?2, submission" + accepted +
                " AND verdict != 'AC'",
            rejudge, Job::Kind::kExplanation);
    const bool existed = db->run("DELETE FROM rejudges WHERE id = ?", rejudge) != 0;
    db.commit();
    return existed;
}

void SqliteStore::drop_rejudge(Id rejudge) {
    Transaction db = writing();
    db->run("DELETE FROM rejudges WHERE id = ?", rejudge);
    db.commit();
}

void SqliteStore::judge_again(const std::vector<Id>& submissions) {
    Transaction db = writing();
    for (const Id id : submissions) {
        db->run("DELETE FROM results WHERE submission = ?", id);
        db->run("DELETE FROM explanations WHERE submission = ?", id);
        db->run("DELETE FROM jobs WHERE submission = ? AND kind != ?", id, Job::Kind::kRejudge);
        queue_job(*db, Job::Kind::kVerdict, id);
    }
    db.commit();
}

bool SqliteStore::explain_deeper(Id submission, Feedback depth) {
    const std::string shallow = R"( FROM explanations WHERE submission = ?1 AND depth < ?2
        AND NOT EXISTS (SELECT * FROM jobs WHERE submission = ?1 AND kind = ?3))";
    constexpr Job::Kind kKind = Job::Kind::kExplanation;
    // Pages ask, and should not wait for the writer when there is nothing to write.
    if (reading()->number("SELECT count(*)" + shallow, submission, depth, kKind) == 0) {
        return false;
    }
    Transaction db = claiming();  // if it is lost, the next page asks again
    const bool is_queued =
        db->run("INSERT INTO jobs (kind, submission) SELECT ?3, submission" + shallow, submission,
                depth, kKind) != 0;
    db.commit();
    return is_queued;
}

std::optional<Job> SqliteStore::claim() {
    Transaction db = claiming();
    const std::optional<Job> job = next_job(read_queue(*db));
    if (job) {
        db->run("UPDATE jobs SET claimed = 1 WHERE id = ?", job->id);
        db.commit();
    }
    return job;
}

size_t SqliteStore::waiting_verdicts() {
    return static_cast<size_t>(reading()->number(
        "SELECT count(*) FROM jobs WHERE claimed = 0 AND kind != ?", Job::Kind::kExplanation));
}

void SqliteStore::finish(const Job& job, const Result& result, Duration spent) {
    const std::string data = pack_json(stored_form(result));
    const std::string_view verdict = code_of(result.verdict);
    const Digest revision = revision_of(result);
    Transaction db = writing();
    const Id rejudge = db->number("SELECT rejudge FROM jobs WHERE id = ?", job.id);
    const bool is_wanted = close_job(*db, job);
    if (is_wanted && rejudge != 0) {
        db->run("INSERT INTO staged_results VALUES (?, ?, ?, ?, ?, ?, ?)", job.submission, rejudge,
                verdict, result.score, result.max_score, revision, RawBytes{data});
    } else if (is_wanted) {
        db->run("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)", job.submission, verdict,
                result.score, result.max_score, revision, RawBytes{data});
        db->run("UPDATE users SET served = served + ? WHERE id = ?", spent.count(), job.user);
        if (result.verdict != Verdict::kAC && result.verdict != Verdict::kJE) {
            queue_job(*db, Job::Kind::kExplanation, job.submission);
        }
    }
    db.commit();
}

void SqliteStore::finish(const Job& job, const Explanation& explanation, Feedback depth) {
    const std::string data = pack_json(stored_form(explanation));
    Transaction db = writing();
    if (close_job(*db, job)) {
        put_explanation(*db, job.submission, data, depth);
    }
    db.commit();
}

void SqliteStore::save_provisional(const Job& job, const Explanation& explanation) {
    const std::string data = pack_json(stored_form(explanation));
    Transaction db = claiming();  // if it is lost, the job makes it again
    if (db->number("SELECT count(*) FROM jobs WHERE id = ?", job.id) != 0) {
        put_explanation(*db, job.submission, data, Feedback::kVerdict);
    }
    db.commit();
}

void SqliteStore::release(const Job& job) {
    Transaction db = claiming();
    db->run("UPDATE jobs SET claimed = 0 WHERE id = ?", job.id);
    db.commit();
}

}  // namespace judge
