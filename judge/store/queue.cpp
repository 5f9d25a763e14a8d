// Claiming jobs and ending them.

#include "base/json.hpp"
#include "engine/revision.hpp"
#include "engine/stored_form.hpp"
#include "store/selection.hpp"
#include "store/store.hpp"
#include "store/turns.hpp"

namespace judge::store {
namespace {

// Turns are taken among so many of the oldest, so that a long queue does not slow each claim.
constexpr int kJobsInView = 400;
constexpr std::string_view kStillClaimed = " WHERE id = ?1 AND claims = ?2 AND lease > now_ms()";

// False if its outcome is no longer wanted.
bool close_job(Database& database, const Job& job) {
    return database.run("DELETE FROM jobs" + std::string(kStillClaimed), job.id, job.claim) != 0;
}

void put_explanation(Database& database, Id submission, const std::string& data,
                     problem::Feedback depth) {
    database.run(R"(INSERT INTO explanations (submission, data, depth) VALUES (?, ?, ?)
        ON CONFLICT (submission) DO UPDATE SET data = excluded.data, depth = excluded.depth)",
                 submission, RawBytes{data}, depth);
}

void charge(Database& database, Id user, Duration spent) {
    database.run("UPDATE users SET served = served + ? WHERE id = ?", spent.count(), user);
}

// All that runs, and the most urgent of what waits and the claimant can do.
std::vector<QueuedJob> read_queue(Database& database, const Claimant& claimant, Job::Kind least,
                                  bool only_new) {
    std::vector<SqlValue> values{sql_value(Job::Kind::kExplanation), sql_value(least), kJobsInView};
    std::string languages = "''";
    for (size_t i = 0; claimant.languages && i < claimant.languages->size(); ++i) {
        values.emplace_back((*claimant.languages)[i]);
        languages += ", ?" + std::to_string(values.size());
    }
    const Statement row = database.execute(
        R"(
        SELECT j.id, kind, submission, user, deaths, claims + 1, run, lease, served, CASE WHEN kind = ?1 THEN
            (SELECT count(*) FROM submissions n WHERE n.user = j.user AND n.id > j.submission) END
        FROM (SELECT * FROM jobs WHERE lease > 0 AND kind <= ?1 UNION ALL SELECT * FROM
                (SELECT * FROM jobs WHERE lease = 0 AND kind <= ?2)" +
            (claimant.languages ? " AND language IN (" + languages + ")" : "") +
            (only_new ? " AND claims = 0" : "") + R"(
                 ORDER BY kind, id LIMIT ?3) waiting) j JOIN users u ON u.id = user)",
        values);
    std::vector<QueuedJob> queue;
    while (row->next()) {
        queue.push_back({{row->integer(0), static_cast<Job::Kind>(row->integer(1)), row->integer(2),
                          row->integer(3), row->integer(4), row->integer(5), row->integer(6)},
                         row->integer(7) != 0,
                         Duration(row->integer(8)),
                         static_cast<size_t>(row->integer(9))});
    }
    return queue;
}

}  // namespace

std::optional<Job> Store::claim(const Claimant& claimant, Job::Kind least, bool only_new) {
    Transaction db = writing(Database::Mode::kPassing);
    db->run(R"(UPDATE jobs SET lease = 0, deaths = deaths + 1 WHERE id IN
               (SELECT id FROM jobs WHERE lease > 0 AND lease <= now_ms() FOR UPDATE SKIP LOCKED))");
    std::vector<QueuedJob> queue = read_queue(*db, claimant, least, only_new);
    std::optional<Job> job;
    while ((job = next_job(queue)) &&
           db->run(R"(
            UPDATE jobs SET lease = now_ms() + ?, worker = ?, claims = claims + 1 WHERE id IN
            (SELECT id FROM jobs WHERE id = ? AND lease = 0 AND claims = ? FOR UPDATE SKIP LOCKED))",
                   claimant.lease / 1ms, claimant.name, job->id, job->claim - 1) == 0) {
        // Another worker was quicker.
        std::ranges::find(queue, job->id, [](const QueuedJob& queued) {
            return queued.job.id;
        })->is_running = true;
    }
    db.commit();
    return job;
}

bool Store::renew(const Job& job, Duration lease) {
    Transaction db = writing(Database::Mode::kPassing);
    const size_t renewed =
        db->run("UPDATE jobs SET lease = now_ms() + ?3" + std::string(kStillClaimed), job.id,
                job.claim, lease / 1ms);
    db.commit();
    return renewed != 0;
}

void Store::finish(const Job& job, const Result& result, Duration spent) {
    const std::string data = pack_json(engine::stored_form(result));
    const std::string_view verdict = problem::code_of(result.verdict);
    const Digest revision = engine::revision_of(result);
    Transaction db = writing(Database::Mode::kBeside);
    Statement closed =
        db->query("DELETE FROM jobs" + std::string(kStillClaimed) + " RETURNING rejudge, worker",
                  job.id, job.claim);
    if (!closed->next()) {
        return;
    }
    const Id rejudge = closed->integer(0);
    const std::string worker = closed->bytes(1);
    closed.reset();
    if (rejudge != 0) {
        db->run("INSERT INTO staged_results VALUES (?, ?, ?, ?, ?, ?, ?, ?)", job.submission,
                rejudge, verdict, result.score, result.max_score, revision, RawBytes{data}, worker);
    } else {
        db->run("INSERT INTO results VALUES (?, ?)", job.submission, RawBytes{data});
        db->run(
            R"(UPDATE submissions SET verdict = ?, score = ?, max_score = ?, revision = ?, worker = ?,
                   judged = coalesce(judged, now_ms()) WHERE id = ?)",
            verdict, result.score, result.max_score, revision, worker, job.submission);
        if (result.verdict != Verdict::kAC && result.verdict != Verdict::kJE) {
            queue_jobs(*db, Job::Kind::kExplanation, "id = ?1", job.submission);
        }
        charge(*db, job.user, spent);
    }
    db.commit();
}

void Store::finish(const Job& job, const Explanation& explanation, problem::Feedback depth) {
    const std::string data = pack_json(engine::stored_form(explanation));
    Transaction db = writing(Database::Mode::kBeside);
    if (close_job(*db, job)) {
        put_explanation(*db, job.submission, data, depth);
    }
    db.commit();
}

void Store::finish_unexplained(const Job& job) {
    const std::string data = pack_json(engine::stored_form(Explanation()));
    Transaction db = writing(Database::Mode::kBeside);
    if (close_job(*db, job)) {
        db->run(
            "INSERT INTO explanations (submission, data, depth) VALUES (?, ?, ?) ON CONFLICT DO "
            "NOTHING",
            job.submission, RawBytes{data}, problem::Feedback::kVerdict);
    }
    db.commit();
}

void Store::finish_run(const Job& job, const std::string& outcome, Duration spent) {
    Transaction db = writing(Database::Mode::kPassing);
    // The run's row is locked before its job's, as when it is deleted.
    db->run("UPDATE runs SET outcome = ? WHERE id = ?", RawBytes{outcome}, job.run);
    if (close_job(*db, job)) {
        charge(*db, job.user, spent);
        db.commit();
    }
}

void Store::save_provisional(const Job& job, const Explanation& explanation) {
    const std::string data = pack_json(engine::stored_form(explanation));
    Transaction db = writing(Database::Mode::kPassing);  // if it is lost, the job makes it again
    if (db->run("UPDATE jobs SET lease = lease" + std::string(kStillClaimed), job.id, job.claim) !=
        0) {
        put_explanation(*db, job.submission, data, problem::Feedback::kVerdict);
    }
    db.commit();
}

void Store::release(const Job& job) {
    Transaction db = writing(Database::Mode::kPassing);
    db->run("UPDATE jobs SET lease = 0" + std::string(kStillClaimed), job.id, job.claim);
    db.commit();
}

size_t Store::waiting_before(Id submission) {
    return static_cast<size_t>(reading()->number(
        "SELECT count(*) FROM jobs WHERE lease = 0 AND kind = ? AND submission < ?",
        Job::Kind::kVerdict, submission));
}

std::vector<QueueRow> Store::queue() {
    const Transaction db = reading();
    std::vector<QueueRow> rows;
    for (const Statement row = db->query(R"(
            SELECT kind, language, lease > now_ms(), count(*), now_ms() - min(queued) FROM jobs
            GROUP BY 1, 2, 3 ORDER BY 1, 2, 3)");
         row->next();) {
        rows.push_back({static_cast<Job::Kind>(row->integer(0)), row->bytes(1),
                        row->integer(2) != 0, row->integer(3),
                        std::max(0ms, row->integer(4) * 1ms)});
    }
    return rows;
}

}  // namespace judge::store
