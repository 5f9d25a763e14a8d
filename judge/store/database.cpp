#include "store/database.hpp"

#include <sqlite3.h>

namespace judge {
namespace {

constexpr int kBusyMilliseconds = 10'000;

void require_success(sqlite3* connection, int code) {
    if (code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE) {
        const char* file = code == SQLITE_FULL || code == SQLITE_IOERR
                               ? sqlite3_db_filename(connection, "main")
                               : nullptr;
        const std::string place = file != nullptr ? std::string(file) + ": " : "";
        throw DatabaseError(say("store.failed", place + sqlite3_errmsg(connection)), code);
    }
}

// SQLite takes a null pointer for NULL, however short the value.
const char* never_null(std::string_view bytes) {
    return bytes.empty() ? "" : bytes.data();
}

}  // namespace

Statement::Statement(sqlite3* connection, const std::string& sql)
    : connection_(connection), statement_(nullptr, sqlite3_finalize) {
    sqlite3_stmt* prepared = nullptr;
    require_success(connection,
                    sqlite3_prepare_v2(connection, sql.c_str(), -1, &prepared, nullptr));
    statement_.reset(prepared);
}

void Statement::bind(int place, std::int64_t number) {
    require_success(connection_, sqlite3_bind_int64(statement_.get(), place, number));
}

void Statement::bind(int place, double number) {
    require_success(connection_, sqlite3_bind_double(statement_.get(), place, number));
}

void Statement::bind(int place, std::string_view text) {
    require_success(connection_, sqlite3_bind_text64(statement_.get(), place, never_null(text),
                                                     text.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind(int place, RawBytes blob) {
    require_success(connection_,
                    sqlite3_bind_blob64(statement_.get(), place, never_null(blob.bytes),
                                        blob.bytes.size(), SQLITE_TRANSIENT));
}

bool Statement::next_row() {
    const int code = sqlite3_step(statement_.get());
    require_success(connection_, code);
    return code == SQLITE_ROW;
}

bool Statement::is_null(int column) const {
    return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::int64_t Statement::integer(int column) const {
    return sqlite3_column_int64(statement_.get(), column);
}

double Statement::real(int column) const {
    return sqlite3_column_double(statement_.get(), column);
}

std::string Statement::bytes(int column) const {
    const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
    const auto size = static_cast<size_t>(sqlite3_column_bytes(statement_.get(), column));
    return data == nullptr ? std::string() : std::string(data, size);
}

Database::Database(const fs::path& file) : connection_(nullptr, sqlite3_close) {
    sqlite3* opened = nullptr;
    // Absolute, since a name that starts with "file:" would be read as a URI.
    const int code =
        sqlite3_open_v2(fs::absolute(file).c_str(), &opened, SQLITE_OPEN_READWRITE, nullptr);
    connection_.reset(opened);
    require_success(opened, code);
    sqlite3_busy_timeout(opened, kBusyMilliseconds);
}

void Database::run_script(const std::string& sql) {
    require_success(connection_.get(),
                    sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

size_t Database::changes() const {
    return static_cast<size_t>(sqlite3_changes(connection_.get()));
}

Id Database::last_id() const {
    return sqlite3_last_insert_rowid(connection_.get());
}

Transaction::Transaction(Database& database, Mode mode)
    : database_(database), lock_(database.mutex_) {
    if (const bool syncs = mode != Mode::kWriteWithoutSync; syncs != database_.syncs_) {
        database_.run_script(syncs ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
        database_.syncs_ = syncs;
    }
    database_.run_script(mode == Mode::kRead ? "BEGIN" : "BEGIN IMMEDIATE");
}

Transaction::~Transaction() {
    sqlite3* connection = database_.connection_.get();
    if (sqlite3_get_autocommit(connection) == 0) {
        sqlite3_exec(connection, "ROLLBACK", nullptr, nullptr, nullptr);
    }
}

}  // namespace judge
