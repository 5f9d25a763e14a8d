#include "store/schema.hpp"

#include "engine/revision.hpp"
#include "engine/stored_form.hpp"

namespace judge::store {
namespace {

// Times are milliseconds since 1970. Roles and kinds are the numbers of their enumerators.
constexpr std::string_view kSchema1 = R"(
CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    login TEXT NOT NULL UNIQUE COLLATE NOCASE,
    name TEXT NOT NULL,
    role INTEGER NOT NULL,
    password_hash TEXT NOT NULL,
    served INTEGER NOT NULL DEFAULT 0);
CREATE TABLE credentials (
    hash TEXT PRIMARY KEY,
    kind INTEGER NOT NULL,
    user INTEGER NOT NULL REFERENCES users,
    expires INTEGER NOT NULL);
CREATE TABLE deadlines (problem TEXT PRIMARY KEY, time INTEGER NOT NULL);
CREATE TABLE submissions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user INTEGER NOT NULL REFERENCES users,
    problem TEXT NOT NULL,
    file_name TEXT NOT NULL,
    time INTEGER NOT NULL);
CREATE INDEX submissions_by_user ON submissions (user);
CREATE INDEX submissions_by_problem ON submissions (problem);
CREATE TABLE sources (submission INTEGER PRIMARY KEY REFERENCES submissions, bytes BLOB NOT NULL);
CREATE TABLE results (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    verdict TEXT NOT NULL,
    score REAL NOT NULL,
    max_score REAL NOT NULL,
    data BLOB NOT NULL);
CREATE TABLE explanations (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    data BLOB NOT NULL);
CREATE TABLE rejudges (id INTEGER PRIMARY KEY AUTOINCREMENT, problem TEXT NOT NULL UNIQUE);
CREATE TABLE staged_results (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    rejudge INTEGER NOT NULL REFERENCES rejudges ON DELETE CASCADE,
    verdict TEXT NOT NULL,
    score REAL NOT NULL,
    max_score REAL NOT NULL,
    data BLOB NOT NULL);
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind INTEGER NOT NULL,
    submission INTEGER NOT NULL REFERENCES submissions,
    rejudge INTEGER REFERENCES rejudges ON DELETE CASCADE,
    UNIQUE (submission, kind));
)";

// The results are copied, not altered: a column behind `data` would cost reading all of that.
constexpr std::string_view kSchema2 = R"(
CREATE TABLE files (
    submission INTEGER NOT NULL REFERENCES submissions,
    place INTEGER NOT NULL,
    name TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (submission, place));
INSERT INTO files SELECT id, 0, file_name, bytes FROM sources JOIN submissions ON id = submission;
DROP TABLE sources;
ALTER TABLE submissions ADD encoding TEXT NOT NULL DEFAULT '';
ALTER TABLE jobs ADD claimed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD deaths INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results RENAME TO old_results;
CREATE TABLE results (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    verdict TEXT NOT NULL,
    score REAL NOT NULL,
    max_score REAL NOT NULL,
    revision TEXT NOT NULL,
    data BLOB NOT NULL);
INSERT INTO results SELECT submission, verdict, score, max_score, '', data FROM old_results;
DROP TABLE old_results;
ALTER TABLE staged_results RENAME TO old_results;
CREATE TABLE staged_results (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    rejudge INTEGER NOT NULL REFERENCES rejudges ON DELETE CASCADE,
    verdict TEXT NOT NULL,
    score REAL NOT NULL,
    max_score REAL NOT NULL,
    revision TEXT NOT NULL,
    data BLOB NOT NULL);
INSERT INTO staged_results
    SELECT submission, rejudge, verdict, score, max_score, '', data FROM old_results;
DROP TABLE old_results;
)";

// The number of a Feedback. What an earlier judge explained counts as the least.
constexpr std::string_view kSchema3 = R"(
ALTER TABLE explanations ADD depth INTEGER NOT NULL DEFAULT 0;
)";

// A standing moves to its submission, so that marks are read from one narrow table. A job's `lease`
// is when its claim runs out, and 0 while it waits. The kind kRun comes in as number 1.
constexpr std::string_view kSchema4 = R"(
ALTER TABLE users ADD sections TEXT NOT NULL DEFAULT '';
ALTER TABLE users ADD active INTEGER NOT NULL DEFAULT 1;
CREATE UNIQUE INDEX users_by_login ON users (lower(login));
ALTER TABLE submissions ADD language TEXT NOT NULL DEFAULT '';
ALTER TABLE submissions ADD once TEXT NOT NULL DEFAULT '';
ALTER TABLE submissions ADD verdict TEXT;
ALTER TABLE submissions ADD score REAL;
ALTER TABLE submissions ADD max_score REAL;
ALTER TABLE submissions ADD revision TEXT;
ALTER TABLE submissions ADD worker TEXT;
ALTER TABLE submissions ADD judged INTEGER;
UPDATE submissions SET verdict = r.verdict, score = r.score, max_score = r.max_score,
    revision = r.revision FROM results r WHERE r.submission = id;
ALTER TABLE results RENAME TO old_results;
CREATE TABLE results (submission INTEGER PRIMARY KEY REFERENCES submissions, data BLOB NOT NULL);
INSERT INTO results SELECT submission, data FROM old_results;
DROP TABLE old_results;
ALTER TABLE staged_results ADD worker TEXT;
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user INTEGER NOT NULL REFERENCES users,
    problem TEXT NOT NULL,
    request BLOB NOT NULL,
    outcome BLOB);
CREATE INDEX runs_by_user ON runs (user);
ALTER TABLE jobs RENAME TO old_jobs;
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind INTEGER NOT NULL,
    submission INTEGER REFERENCES submissions,
    run INTEGER REFERENCES runs ON DELETE CASCADE,
    rejudge INTEGER REFERENCES rejudges ON DELETE CASCADE,
    user INTEGER NOT NULL REFERENCES users,
    language TEXT NOT NULL,
    queued INTEGER NOT NULL,
    lease INTEGER NOT NULL DEFAULT 0,
    worker TEXT,
    claims INTEGER NOT NULL DEFAULT 0,
    deaths INTEGER NOT NULL DEFAULT 0,
    UNIQUE (submission, kind));
INSERT INTO jobs (id, kind, submission, rejudge, user, language, queued, lease, deaths)
    SELECT j.id, CASE kind WHEN 0 THEN 0 ELSE kind + 1 END, submission, rejudge, user, '', time,
        claimed, deaths FROM old_jobs j JOIN submissions s ON s.id = submission;
DROP TABLE old_jobs;
CREATE INDEX jobs_in_order ON jobs (lease, kind, id);
CREATE INDEX jobs_by_run ON jobs (run);
CREATE TABLE extensions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    subject TEXT NOT NULL,
    user INTEGER NOT NULL,
    section TEXT NOT NULL,
    due INTEGER NOT NULL);
CREATE TABLE overrides (
    user INTEGER NOT NULL REFERENCES users,
    problem TEXT NOT NULL,
    kind INTEGER NOT NULL,
    points REAL NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (user, problem));
CREATE TABLE comments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    submission INTEGER NOT NULL REFERENCES submissions,
    file TEXT NOT NULL,
    line INTEGER NOT NULL,
    words TEXT NOT NULL,
    author TEXT NOT NULL);
CREATE INDEX comments_by_submission ON comments (submission);
CREATE TABLE log (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time INTEGER NOT NULL,
    author TEXT NOT NULL,
    words BLOB NOT NULL);
CREATE TABLE keyed (name TEXT PRIMARY KEY, expires INTEGER NOT NULL, value BLOB NOT NULL);
CREATE INDEX keyed_by_expiry ON keyed (expires);
)";

// A problem's deadline becomes a date for everyone, and each override the first entry of a ledger.
// A comment's `user` is 0 if its author's name does not tell who wrote it.
constexpr std::string_view kSchema5 = R"(
ALTER TABLE submissions ADD practice INTEGER NOT NULL DEFAULT 0;
ALTER TABLE submissions ADD spared INTEGER NOT NULL DEFAULT 0;
ALTER TABLE extensions ADD withdrawn INTEGER NOT NULL DEFAULT 0;
INSERT INTO extensions (subject, user, section, due)
    SELECT '/' || problem, 0, '', time FROM deadlines ORDER BY problem;
DROP TABLE deadlines;
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user INTEGER NOT NULL REFERENCES users,
    problem TEXT NOT NULL,
    kind INTEGER NOT NULL,
    points REAL NOT NULL,
    reason TEXT NOT NULL,
    submission INTEGER NOT NULL DEFAULT 0,
    author INTEGER NOT NULL DEFAULT 0,
    withdrawn INTEGER NOT NULL DEFAULT 0,
    old_maximum REAL NOT NULL DEFAULT 0);
CREATE INDEX decisions_by_user ON decisions (user);
INSERT INTO decisions (user, problem, kind, points, reason)
    SELECT user, problem, kind, points, reason FROM overrides ORDER BY user, problem;
DROP TABLE overrides;
ALTER TABLE comments ADD user INTEGER NOT NULL DEFAULT 0;
UPDATE comments SET user = (SELECT CASE count(*) WHEN 1 THEN min(u.id) ELSE 0 END FROM users u
    WHERE u.name = author AND u.role != 0);
ALTER TABLE log ADD notice INTEGER NOT NULL DEFAULT 0;
ALTER TABLE log ADD moves BLOB;
CREATE INDEX log_notices ON log (notice, id);
)";

// Exams, and marking by hand. A sitting's `finished` is 0 unless it was ended early.
constexpr std::string_view kSchema6 = R"(
CREATE TABLE sittings (
  exam TEXT NOT NULL, user INTEGER NOT NULL REFERENCES users, started INTEGER NOT NULL,
  finished INTEGER NOT NULL, session TEXT NOT NULL, PRIMARY KEY (user, exam));
CREATE TABLE extra_time (
  id INTEGER PRIMARY KEY AUTOINCREMENT, exam TEXT NOT NULL, user INTEGER NOT NULL,
  section TEXT NOT NULL, minutes INTEGER NOT NULL);
CREATE TABLE outages (began INTEGER PRIMARY KEY, ended INTEGER NOT NULL);
CREATE TABLE reviews (
  user INTEGER NOT NULL REFERENCES users, problem TEXT NOT NULL,
  submission INTEGER NOT NULL REFERENCES submissions, latest INTEGER NOT NULL, given BLOB NOT NULL,
  summary TEXT NOT NULL, marker INTEGER NOT NULL, version INTEGER NOT NULL, done INTEGER NOT NULL,
  released INTEGER NOT NULL, PRIMARY KEY (user, problem));
CREATE TABLE saved_comments (
  id INTEGER PRIMARY KEY AUTOINCREMENT, problem TEXT NOT NULL, words TEXT NOT NULL,
  item TEXT NOT NULL, points REAL NOT NULL, author INTEGER NOT NULL);
ALTER TABLE comments ADD private INTEGER NOT NULL DEFAULT 0;
ALTER TABLE comments ADD saved INTEGER NOT NULL DEFAULT 0;
CREATE INDEX comments_by_saved ON comments (saved);
CREATE TABLE second_looks (
  id INTEGER PRIMARY KEY AUTOINCREMENT, submission INTEGER NOT NULL REFERENCES submissions,
  subject TEXT NOT NULL, words TEXT NOT NULL, answer TEXT NOT NULL);
CREATE TABLE unread (submission INTEGER PRIMARY KEY REFERENCES submissions);
)";

// People and marks of an LMS. A job of kind 4 delivers one student's marks, and waits until
// `queued`.
constexpr std::string_view kSchema7 = R"(
CREATE TABLE identities (
  issuer TEXT NOT NULL, subject TEXT NOT NULL, user INTEGER NOT NULL REFERENCES users,
  PRIMARY KEY (issuer, subject));
CREATE INDEX identities_by_user ON identities (user);
CREATE TABLE members (
  course TEXT NOT NULL, issuer TEXT NOT NULL, subject TEXT NOT NULL, role INTEGER NOT NULL,
  has_left INTEGER NOT NULL, PRIMARY KEY (issuer, subject, course));
CREATE TABLE line_items (
  id INTEGER PRIMARY KEY AUTOINCREMENT, course TEXT NOT NULL, url TEXT NOT NULL,
  subject TEXT NOT NULL, tagged TEXT NOT NULL, UNIQUE (course, url));
CREATE TABLE deliveries (
  item INTEGER NOT NULL REFERENCES line_items ON DELETE CASCADE, person TEXT NOT NULL,
  user INTEGER NOT NULL REFERENCES users, wanted TEXT NOT NULL, sent TEXT NOT NULL, fault BLOB,
  PRIMARY KEY (item, person));
CREATE INDEX deliveries_by_user ON deliveries (user);
CREATE UNIQUE INDEX jobs_of_delivery ON jobs (user) WHERE kind = 4;
)";

void name_revisions(Database& database) {
    for (const std::string table : {"results", "staged_results"}) {
        std::map<Id, Digest> revisions;
        for (const Statement row = database.query("SELECT submission, data FROM " + table);
             row->next();) {
            try {
                revisions[row->integer(0)] = engine::revision_of(
                    engine::from_stored_form<Result>(unpack_json(row->bytes(1))));
            } catch (const std::exception&) {
                // It keeps its score, and its page says that it is damaged.
            }
        }
        for (const auto& [submission, revision] : revisions) {
            database.run("UPDATE " + table + " SET revision = ? WHERE submission = ?", revision,
                         submission);
        }
    }
}

constexpr Migration kMigrations[] = {
    {kSchema1}, {kSchema2, name_revisions}, {kSchema3}, {kSchema4}, {kSchema5}, {kSchema6},
    {kSchema7}};

}  // namespace

std::span<const Migration> migrations() {
    return kMigrations;
}

void migrate(const std::shared_ptr<Database>& database, const std::string& name,
             std::span<const Migration> steps) {
    if (!database->schema()) {
        throw UserError(say("store.foreign", name));
    }
    Transaction transaction(database, Database::Mode::kAlone);
    const size_t version = database->schema().value_or(0);  // another server may have been first
    if (version > steps.size()) {
        throw UserError(say("store.newer", name, version, steps.size()));
    }
    for (const Migration& step : steps.subspan(version)) {
        database->run_script(std::string(step.script));
        if (step.then != nullptr) {
            step.then(*database);
        }
    }
    database->set_schema(steps.size());
    transaction.commit();
}

}  // namespace judge::store
