#include "store/schema.hpp"

#include <sqlite3.h>

namespace judge {
namespace {

constexpr std::int64_t kApplicationId = 0x4A554447;  // "JUDG"

// Times are milliseconds since 1970. Roles and kinds are the numbers of their enumerators.
constexpr std::string_view kMigrations[] = {R"(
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
)"};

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

std::span<const std::string_view> migrations() {
    return kMigrations;
}

void migrate(Database& database, const std::string& name,
             std::span<const std::string_view> scripts) {
    if (!belongs_to_judge(database)) {
        throw UserError(say("store.foreign", name));
    }
    Transaction transaction(database, Transaction::Mode::kWrite);
    const auto version = static_cast<size_t>(database.number("PRAGMA user_version"));
    if (version > scripts.size()) {
        throw UserError(say("store.newer", name, version, scripts.size()));
    }
    for (const std::string_view script : scripts.subspan(version)) {
        database.run_script(std::string(script));
    }
    database.run_script("PRAGMA application_id = " + std::to_string(kApplicationId) +
                        "; PRAGMA user_version = " + std::to_string(scripts.size()));
    transaction.commit();
}

}  // namespace judge
