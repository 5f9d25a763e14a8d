#include "store/schema.hpp"

#include <sqlite3.h>
#include "engine/revision.hpp"
#include "engine/stored_form.hpp"

namespace judge {
namespace {

constexpr std::int64_t kApplicationId = 0x4A554447;  // "JUDG"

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

void name_revisions(Database& database) {
    for (const std::string table : {"results", "staged_results"}) {
        std::map<Id, Digest> revisions;
        for (Statement row = database.query("SELECT submission, data FROM " + table);
             row.next_row();) {
            try {
                revisions[row.integer(0)] =
                    revision_of(from_stored_form<Result>(unpack_json(row.bytes(1))));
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

constexpr Migration kMigrations[] = {{kSchema1}, {kSchema2, name_revisions}, {kSchema3}};

bool belongs_to_judge(Database& database) try {
    return database.number("PRAGMA application_id") == kApplicationId ||
           database.number("SELECT count(*) FROM sqlite_schema") == 0;
} catch (const DatabaseError& error) {
    if (error.code() != SQLITE_NOTADB) {
        throw;
    }
    return false;
}

}  // namespace

std::span<const Migration> migrations() {
    return kMigrations;
}

void migrate(Database& database, const std::string& name, std::span<const Migration> steps) {
    if (!belongs_to_judge(database)) {
        throw UserError(say("store.foreign", name));
    }
    Transaction transaction(database, Transaction::Mode::kWrite);
    const auto version = static_cast<size_t>(database.number("PRAGMA user_version"));
    if (version > steps.size()) {
        throw UserError(say("store.newer", name, version, steps.size()));
    }
    for (const Migration& step : steps.subspan(version)) {
        database.run_script(std::string(step.script));
        if (step.then != nullptr) {
            step.then(database);
        }
    }
    database.run_script("PRAGMA application_id = " + std::to_string(kApplicationId) +
                        "; PRAGMA user_version = " + std::to_string(steps.size()));
    transaction.commit();
}

}  // namespace judge
