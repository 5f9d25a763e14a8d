#pragma once

// A thin cover for SQLite. Every failure is a DatabaseError.

#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "store/store.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace judge {

class DatabaseError : public JudgeError {
public:
    DatabaseError(const Text& text, int code) : JudgeError(text), code_(code) {}
    int code() const { return code_; }  // SQLite's primary result code

private:
    int code_;
};

struct RawBytes {
    std::string_view bytes;
};

class Statement {
public:
    Statement(sqlite3* connection, const std::string& sql);

    void bind(int place, std::int64_t number);
    void bind(int place, double number);
    void bind(int place, std::string_view text);
    void bind(int place, RawBytes blob);
    void bind(int place, Timestamp time) { bind(place, time.time_since_epoch().count()); }
    template <typename Enum>
    requires std::is_enum_v<Enum>
    void bind(int place, Enum value) { bind(place, static_cast<std::int64_t>(value)); }
    template <typename Value>
    void bind(int place, const std::optional<Value>& value) {
        if (value) {  // a place that is left alone is NULL
            bind(place, *value);
        }
    }

    bool next_row();

    bool is_null(int column) const;
    std::int64_t integer(int column) const;
    double real(int column) const;
    std::string bytes(int column) const;
    Timestamp time(int column) const { return Timestamp(Timestamp::duration(integer(column))); }

private:
    sqlite3* connection_;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

// One connection. Threads share it through transactions.
class Database {
public:
    // The file must exist.
    explicit Database(const fs::path& file);

    void run_script(const std::string& sql);

    template <typename... Values>
    Statement query(const std::string& sql, const Values&... values) {
        Statement statement(connection_.get(), sql);
        [[maybe_unused]] int place = 0;
        (statement.bind(++place, values), ...);
        return statement;
    }

    // Returns how many rows changed.
    template <typename... Values>
    size_t run(const std::string& sql, const Values&... values) {
        query(sql, values...).next_row();
        return changes();
    }

    // Returns the new row's id.
    template <typename... Values>
    Id insert(const std::string& sql, const Values&... values) {
        run(sql, values...);
        return last_id();
    }

    // The first column of the first row, or 0.
    template <typename... Values>
    std::int64_t number(const std::string& sql, const Values&... values) {
        Statement statement = query(sql, values...);
        return statement.next_row() ? statement.integer(0) : 0;
    }

private:
    friend class Transaction;

    size_t changes() const;
    Id last_id() const;

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
    std::mutex mutex_;
    bool syncs_ = true;
};

// Has the connection to itself. It is rolled back unless it is committed.
class Transaction {
public:
    enum class Mode { kRead, kWrite, kWriteWithoutSync };

    Transaction(Database& database, Mode mode);
    Transaction(const Transaction&) = delete;
    ~Transaction();

    Database* operator->() const { return &database_; }
    Database& operator*() const { return database_; }
    void commit() { database_.run_script("COMMIT"); }

private:
    Database& database_;
    std::lock_guard<std::mutex> lock_;
};

}  // namespace judge
