// What puts jobs in the queue.

#include "store/selection.hpp"
#include "store/store.hpp"

namespace judge::store {
namespace {

constexpr int kRunsKept = 4;

// `served` is the judging time that a user has had since the queue was last empty. Whoever joins
// starts level with the least served of those in it, so that staying away earns no credit.
void join_queue(Database& database, Id user) {
    const Statement least =
        database.query("SELECT min(served) FROM jobs JOIN users u ON u.id = user WHERE kind = ?",
                       Job::Kind::kVerdict);
    if (least->next() && !least->is_null(0)) {
        database.run("UPDATE users SET served = ?1 WHERE id = ?2 AND served < ?1",
                     least->integer(0), user);
    } else {
        database.run(R"(UPDATE users SET served = 0 WHERE id IN
                        (SELECT id FROM users WHERE served > 0 FOR UPDATE SKIP LOCKED))");
    }
}

}  // namespace

void lock_user(Database& database, Id user) {
    database.run("UPDATE users SET served = served WHERE id = ?", user);
}

size_t queue_jobs(Database& database, Job::Kind kind, const std::string& condition,
                  const SqlValue& value, std::optional<Id> rejudge) {
    return database.run(R"(INSERT INTO jobs (kind, submission, rejudge, user, language, queued)
        SELECT ?2, id, nullif(?3, 0), user, language, now_ms() FROM submissions WHERE )" +
                            condition + " ORDER BY id ON CONFLICT DO NOTHING",
                        value, kind, rejudge.value_or(0));
}

Id Store::add_submission(const NewSubmission& submission) {
    const auto& [user, problem, files, time, language, once, admit, is_practice] = submission;
    Transaction db = writing(Database::Mode::kBeside);
    lock_user(*db, user);
    // Only the latest can be repeated: after A and B, A again is new work.
    if (const Id same = once.empty() ? 0
                                     : db->number(R"(SELECT id FROM submissions WHERE once = ?
            AND id = (SELECT max(id) FROM submissions WHERE user = ? AND problem = ?))",
                                                  once, user, problem)) {
        return same;
    }
    if (admit) {
        admit(select_submissions(*db, {.user = user, .problem = problem, .limit = kAll}));
    }
    const Id id = db->insert(
        R"(INSERT INTO submissions (user, problem, file_name, time, encoding, language, once, practice)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?))",
        user, problem, files.name(), time, files.encoding, language, once, is_practice);
    std::int64_t place = 0;
    for (const intake::SubmittedFile& file : files.files) {
        db->run("INSERT INTO files VALUES (?, ?, ?, ?)", id, place++, file.name,
                RawBytes{file.bytes});
    }
    join_queue(*db, user);
    queue_jobs(*db, Job::Kind::kVerdict, "id = ?1", id);
    db.commit();
    return id;
}

Id Store::stage_rejudge(const std::string& problem, const std::optional<std::vector<Id>>& only) {
    Transaction db = writing();
    db->run("DELETE FROM rejudges WHERE problem = ?", problem);
    const Id id = db->insert("INSERT INTO rejudges (problem) VALUES (?)", problem);
    if (!only) {
        queue_jobs(*db, Job::Kind::kRejudge, "problem = ?1", problem, id);
    }
    for (const Id submission : only.value_or(std::vector<Id>())) {
        queue_jobs(*db, Job::Kind::kRejudge, "id = ?1", submission, id);
    }
    db.commit();
    return id;
}

bool Store::commit_rejudge(Id rejudge) {
    Transaction db = writing();
    if (db->number("SELECT count(*) FROM jobs WHERE rejudge = ?", rejudge) != 0) {
        return false;
    }
    const std::string accepted = " FROM staged_results r WHERE rejudge = ?1 AND r.verdict != 'JE'";
    const std::string replaced = " WHERE submission IN (SELECT submission" + accepted + ")";
    for (const std::string table : {"results", "explanations", "jobs"}) {
        db->run(("DELETE FROM " + table).append(replaced), rejudge);
    }
    db->run("INSERT INTO results SELECT submission, data" + accepted, rejudge);
    db->run(R"(UPDATE submissions SET verdict = r.verdict, score = r.score, max_score = r.max_score,
               revision = r.revision, worker = r.worker, judged = coalesce(judged, now_ms()),
               spared = CASE WHEN submissions.verdict IN ('CE', 'JE') THEN 1 ELSE spared END)" +
                accepted + " AND submission = id",
            rejudge);
    queue_jobs(*db, Job::Kind::kExplanation,
               "id IN (SELECT submission" + accepted + " AND r.verdict != 'AC')", rejudge);
    const bool existed = db->run("DELETE FROM rejudges WHERE id = ?", rejudge) != 0;
    db.commit();
    return existed;
}

void Store::drop_rejudge(Id rejudge) {
    write("DELETE FROM rejudges WHERE id = ?", rejudge);
}

bool Store::explain_deeper(Id submission, problem::Feedback depth) {
    const std::string shallow =
        "SELECT submission FROM explanations WHERE submission = ?1 AND depth < " +
        std::to_string(static_cast<int>(depth));
    // Pages ask, and should not wait for the writer when there is nothing to write.
    if (reading()->number(
            shallow + " AND NOT EXISTS (SELECT * FROM jobs WHERE submission = ?1 AND kind = ?2)",
            submission, Job::Kind::kExplanation) == 0) {
        return false;
    }
    Transaction db = writing(Database::Mode::kPassing);  // if it is lost, the next page asks again
    const bool is_queued =
        queue_jobs(*db, Job::Kind::kExplanation, "id IN (" + shallow + ")", submission) != 0;
    db.commit();
    return is_queued;
}

bool Store::queue_explanation(Id submission) {
    Transaction db = writing(Database::Mode::kPassing);  // if it is lost, the next page asks again
    const bool is_queued = queue_jobs(*db, Job::Kind::kExplanation,
                                      "id = ?1 AND verdict IS NOT NULL", submission) != 0;
    db.commit();
    return is_queued;
}

Id Store::add_run(const StoredRun& run, const std::string& language, Id spared) {
    Transaction db = writing(Database::Mode::kPassing);
    db->run(
        "DELETE FROM runs WHERE user = ?1 AND id != ?3 AND id NOT IN (SELECT id FROM runs WHERE "
        "user = ?1 ORDER "
        "BY id DESC LIMIT ?2)",
        run.user, kRunsKept - 1, spared);
    const Id id = db->insert("INSERT INTO runs (user, problem, request) VALUES (?, ?, ?)", run.user,
                             run.problem, RawBytes{run.request});
    db->run("INSERT INTO jobs (kind, run, user, language, queued) VALUES (?, ?, ?, ?, now_ms())",
            Job::Kind::kRun, id, run.user, language);
    db.commit();
    return id;
}

void Store::forget_runs(Id user) {
    write("DELETE FROM runs WHERE user = ?", user);
}

std::optional<StoredRun> Store::run(Id id) {
    const Transaction db = reading();
    const Statement row = db->query("SELECT * FROM runs WHERE id = ?", id);
    return row->next() ? std::optional(StoredRun{id, row->integer(1), row->bytes(2), row->bytes(3),
                                                 row->bytes(4)})
                       : std::nullopt;
}

}  // namespace judge::store
