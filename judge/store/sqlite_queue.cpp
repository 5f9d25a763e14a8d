#include "base/json.hpp"
#include "store/findings.hpp"
#include "store/sqlite_store.hpp"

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
    database.run("DELETE FROM claims WHERE job = ?", job.id);
    return database.run("DELETE FROM jobs WHERE id = ?", job.id) != 0;
}

// The staged results that differ from those that count, with whether each needs an explanation.
std::map<Id, bool> changed_by(Database& database, Id rejudge) {
    Statement row = database.query(R"(
        SELECT submission, n.verdict != 'AC'
        FROM staged_results n LEFT JOIN results o USING (submission)
        WHERE rejudge = ? AND n.verdict != 'JE'
            AND (n.verdict, n.score) IS NOT (o.verdict, o.score))",
                                   rejudge);
    std::map<Id, bool> changed;
    while (row.next_row()) {
        changed[row.integer(0)] = row.integer(1) != 0;
    }
    return changed;
}

}  // namespace

Id SqliteStore::add_submission(const Upload& upload) {
    Transaction db = writing();
    const Id id =
        db->insert("INSERT INTO submissions (user, problem, file_name, time) VALUES (?, ?, ?, ?)",
                   upload.user, upload.problem, upload.file_name, upload.time);
    db->run("INSERT INTO sources VALUES (?, ?)", id, RawBytes{upload.source});
    join_queue(*db, upload.user);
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
    for (const auto& [submission, needs_explanation] : changed_by(*db, rejudge)) {
        db->run("DELETE FROM explanations WHERE submission = ?", submission);
        db->run("DELETE FROM jobs WHERE submission = ?", submission);
        if (needs_explanation) {
            queue_job(*db, Job::Kind::kExplanation, submission);
        }
    }
    db->run(R"(REPLACE INTO results SELECT submission, verdict, score, max_score, data
               FROM staged_results WHERE rejudge = ? AND verdict != 'JE')",
            rejudge);
    const bool existed = db->run("DELETE FROM rejudges WHERE id = ?", rejudge) != 0;
    db.commit();
    return existed;
}

void SqliteStore::drop_rejudge(Id rejudge) {
    Transaction db = writing();
    db->run("DELETE FROM rejudges WHERE id = ?", rejudge);
    db.commit();
}

size_t SqliteStore::retry_faults(const std::string& problem) {
    const std::string faults = R"( FROM results WHERE verdict = 'JE'
        AND submission IN (SELECT id FROM submissions WHERE problem = ?1))";
    Transaction db = writing();
    db->run("INSERT INTO jobs (kind, submission) SELECT ?2, submission" + faults, problem,
            Job::Kind::kVerdict);
    const size_t count = db->run("DELETE" + faults, problem);
    db.commit();
    return count;
}

std::optional<Job> SqliteStore::claim() {
    Transaction db = writing();
    std::optional<Job> job;
    // Explanations take turns by age instead: everyone's latest, then the one before, and so on.
    if (Statement row = db->query(R"(
            SELECT j.id, kind, submission, user
            FROM waiting j JOIN submissions s ON s.id = submission JOIN users u ON u.id = user
            WHERE kind = (SELECT min(kind) FROM waiting)
            ORDER BY (SELECT count(*) FROM claims c WHERE c.user = s.user),
                iif(kind != ?, served,
                    (SELECT count(*) FROM submissions n WHERE n.user = s.user AND n.id > s.id)),
                j.id
            LIMIT 1)",
                                  Job::Kind::kExplanation);
        row.next_row()) {
        job = {row.integer(0), static_cast<Job::Kind>(row.integer(1)), row.integer(2),
               row.integer(3)};
    }
    if (job) {
        db->run("INSERT INTO claims VALUES (?, ?)", job->id, job->user);
        db.commit();
    }
    return job;
}

size_t SqliteStore::waiting_verdicts() {
    return static_cast<size_t>(
        writing()->number("SELECT count(*) FROM waiting WHERE kind != ?", Job::Kind::kExplanation));
}

void SqliteStore::finish(const Job& job, const Result& result, Duration spent) {
    const std::string data = pack_json(data_of(result));
    const std::string_view verdict = code_of(result.verdict);
    Transaction db = writing();
    const Id rejudge = db->number("SELECT rejudge FROM jobs WHERE id = ?", job.id);
    const bool is_wanted = close_job(*db, job);
    if (is_wanted && rejudge != 0) {
        db->run("INSERT INTO staged_results VALUES (?, ?, ?, ?, ?, ?)", job.submission, rejudge,
                verdict, result.score, result.max_score, RawBytes{data});
    } else if (is_wanted) {
        db->run("INSERT INTO results VALUES (?, ?, ?, ?, ?)", job.submission, verdict, result.score,
                result.max_score, RawBytes{data});
        db->run("UPDATE users SET served = served + ? WHERE id = ?", spent.count(), job.user);
        if (result.verdict != Verdict::kAC && result.verdict != Verdict::kJE) {
            queue_job(*db, Job::Kind::kExplanation, job.submission);
        }
    }
    db.commit();
}

void SqliteStore::finish(const Job& job, const Explanation& explanation) {
    const std::string data = pack_json(data_of(explanation));
    Transaction db = writing();
    if (close_job(*db, job)) {
        db->run("INSERT INTO explanations VALUES (?, ?)", job.submission, RawBytes{data});
    }
    db.commit();
}

void SqliteStore::release(const Job& job) {
    Transaction db = writing();
    db->run("DELETE FROM claims WHERE job = ?", job.id);
    db.commit();
}

}  // namespace judge
