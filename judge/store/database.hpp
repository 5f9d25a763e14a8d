#pragma once

// One connection, to SQLite or PostgreSQL. The SQL is SQLite's spelling of what both can do, with
// now_ms() for the database's clock and FOR UPDATE SKIP LOCKED. Every failure is a DatabaseError.

#include <memory>
#include <span>
#include <variant>

#include <functional>
#include "store/records.hpp"

namespace judge::store {

class DatabaseError : public JudgeError {
public:
    explicit DatabaseError(const Text& text, int code = 0) : JudgeError(text), code_(code) {}
    int code() const { return code_; }  // SQLite's primary result code

private:
    int code_;
};

struct RawBytes {
    std::string_view bytes;
};

using SqlValue = std::variant<std::monostate, std::int64_t, double, std::string_view, RawBytes>;

template <typename Value>
SqlValue sql_value(const Value& value) {
    if constexpr (std::is_enum_v<Value> || std::is_integral_v<Value>) {
        return static_cast<std::int64_t>(value);
    } else if constexpr (std::is_same_v<Value, Timestamp>) {
        return value.time_since_epoch().count();
    } else {
        return value;
    }
}

class Rows {
public:
    virtual ~Rows() = default;

    virtual bool next() = 0;
    virtual int columns() const = 0;
    // Valid until the next row.
    virtual SqlValue value(int column) const = 0;
    virtual size_t changes() const = 0;

    bool is_null(int column) const { return value(column).index() == 0; }
    // A value of another kind reads as 0 or as empty.
    std::int64_t integer(int column) const;
    double real(int column) const;
    std::string_view view(int column) const;
    std::string bytes(int column) const { return std::string(view(column)); }
    Timestamp time(int column) const { return Timestamp(Timestamp::duration(integer(column))); }
};

using Statement = std::unique_ptr<Rows>;

class Database {
public:
    enum class Mode {
        kRead,
        kAlone,    // no other write runs meanwhile
        kBeside,   // others of this mode and the next may: it locks the rows that it needs
        kPassing,  // the same, and a power cut may lose it
    };

    virtual ~Database() = default;

    virtual Statement execute(const std::string& sql, std::span<const SqlValue> values) = 0;
    virtual void run_script(const std::string& sql) = 0;
    virtual void begin(Mode mode) = 0;
    virtual void roll_back_if_open() noexcept = 0;
    // Absent if it is not the judge's; 0 if it is empty.
    virtual std::optional<size_t> schema() = 0;
    virtual void set_schema(size_t number) = 0;
    // In little memory, however many rows there are.
    virtual void each_row(const std::string& table,
                          const std::function<void(const Rows&)>& visit) = 0;
    // After rows were given their ids from outside.
    virtual void continue_ids(const std::string& table) = 0;

    template <typename... Values>
    Statement query(const std::string& sql, const Values&... values) {
        return execute(sql, std::array<SqlValue, sizeof...(Values)>{sql_value(values)...});
    }

    // Returns how many rows changed.
    template <typename... Values>
    size_t run(const std::string& sql, const Values&... values) {
        const Statement statement = query(sql, values...);
        statement->next();
        return statement->changes();
    }

    // The first column of the first row, or 0.
    template <typename... Values>
    std::int64_t number(const std::string& sql, const Values&... values) {
        const Statement statement = query(sql, values...);
        return statement->next() ? statement->integer(0) : 0;
    }

    // Returns the new row's id.
    template <typename... Values>
    Id insert(const std::string& sql, const Values&... values) {
        return number(sql + " RETURNING id", values...);
    }
};

// The file must exist.
std::unique_ptr<Database> connect_sqlite(const fs::path& file);

// It is rolled back unless it is committed.
class Transaction {
public:
    Transaction(std::shared_ptr<Database> database, Database::Mode mode);
    // A part of the one that is open, whose owner commits it or rolls it back.
    explicit Transaction(const Transaction* whole) : database_(whole->database_), is_part_(true) {}
    Transaction(const Transaction&) = delete;
    ~Transaction() {
        if (!is_part_) {
            database_->roll_back_if_open();
        }
    }

    Database* operator->() const { return database_.get(); }
    Database& operator*() const { return *database_; }
    void commit() {
        if (!is_part_) {
            database_->run_script("COMMIT");
        }
    }

private:
    std::shared_ptr<Database> database_;
    bool is_part_ = false;
};

}  // namespace judge::store
