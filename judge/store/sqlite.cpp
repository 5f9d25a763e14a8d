#include <sqlite3.h>

#include "base/strings.hpp"
#include "store/database.hpp"
#include "store/sql_text.hpp"

namespace judge::store {
namespace {

constexpr int kBusyMilliseconds = 10'000;
constexpr std::int64_t kApplicationId = 0x4A554447;  // "JUDG"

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

class SqliteRows final : public Rows {
public:
    SqliteRows(sqlite3* connection, const std::string& sql, std::span<const SqlValue> values)
        : connection_(connection) {
        sqlite3_stmt* prepared = nullptr;
        require_success(connection,
                        sqlite3_prepare_v2(connection, sql.c_str(), -1, &prepared, nullptr));
        statement_.reset(prepared);
        int place = 0;
        for (const SqlValue& value : values) {
            require_success(connection, bind(++place, value));
        }
    }

    bool next() override {
        const int code = sqlite3_step(statement_.get());
        require_success(connection_, code);
        return code == SQLITE_ROW;
    }

    int columns() const override { return sqlite3_column_count(statement_.get()); }
    size_t changes() const override { return static_cast<size_t>(sqlite3_changes(connection_)); }

    SqlValue value(int column) const override {
        sqlite3_value* found = sqlite3_column_value(statement_.get(), column);
        const int type = sqlite3_value_type(found);
        if (type == SQLITE_TEXT || type == SQLITE_BLOB) {
            const auto* data = static_cast<const char*>(
                type == SQLITE_TEXT ? sqlite3_value_text(found) : sqlite3_value_blob(found));
            const std::string_view bytes(data, static_cast<size_t>(sqlite3_value_bytes(found)));
            return type == SQLITE_TEXT ? SqlValue(bytes) : RawBytes{bytes};
        }
        return type == SQLITE_INTEGER ? SqlValue(std::int64_t{sqlite3_value_int64(found)})
               : type == SQLITE_FLOAT ? SqlValue(sqlite3_value_double(found))
                                      : SqlValue();
    }

private:
    int bind(int place, const SqlValue& value) {
        sqlite3_stmt* statement = statement_.get();
        if (const auto* text = std::get_if<std::string_view>(&value)) {
            return sqlite3_bind_text64(statement, place, never_null(*text), text->size(),
                                       SQLITE_TRANSIENT, SQLITE_UTF8);
        }
        if (const auto* blob = std::get_if<RawBytes>(&value)) {
            return sqlite3_bind_blob64(statement, place, never_null(blob->bytes),
                                       blob->bytes.size(), SQLITE_TRANSIENT);
        }
        if (const auto* number = std::get_if<std::int64_t>(&value)) {
            return sqlite3_bind_int64(statement, place, *number);
        }
        const auto* real = std::get_if<double>(&value);
        return real != nullptr ? sqlite3_bind_double(statement, place, *real) : SQLITE_OK;
    }

    sqlite3* connection_;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_{nullptr, sqlite3_finalize};
};

class SqliteDatabase final : public Database {
public:
    explicit SqliteDatabase(const fs::path& file) {
        sqlite3* opened = nullptr;
        // Absolute, since a name that starts with "file:" would be read as a URI.
        const int code = sqlite3_open_v2(fs::absolute(file).c_str(), &opened,
                                         SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
        connection_.reset(opened);
        require_success(opened, code);
        sqlite3_busy_timeout(opened, kBusyMilliseconds);
        const auto now = [](sqlite3_context* call, int, sqlite3_value**) {
            sqlite3_result_int64(call, time_now().time_since_epoch().count());
        };
        require_success(opened, sqlite3_create_function(opened, "now_ms", 0, SQLITE_UTF8, nullptr,
                                                        now, nullptr, nullptr));
    }

    Statement execute(const std::string& sql, std::span<const SqlValue> values) override {
        const auto without_locks = [](std::string_view code) {
            return replace_all(code, "FOR UPDATE SKIP LOCKED", "");  // its one writer has every row
        };
        return std::make_unique<SqliteRows>(connection_.get(), respell_sql(sql, without_locks),
                                            values);
    }

    void run_script(const std::string& sql) override {
        require_success(connection_.get(),
                        sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
    }

    void begin(Mode mode) override {
        run_script(mode == Mode::kRead      ? "BEGIN"
                   : mode == Mode::kPassing ? "PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE"
                                            : "PRAGMA synchronous = FULL; BEGIN IMMEDIATE");
    }

    void roll_back_if_open() noexcept override {
        if (sqlite3_get_autocommit(connection_.get()) == 0) {
            sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        }
    }

    std::optional<size_t> schema() override try {
        const bool is_ours = number("PRAGMA application_id") == kApplicationId ||
                             number("SELECT count(*) FROM sqlite_schema") == 0;
        return is_ours ? std::optional(static_cast<size_t>(number("PRAGMA user_version")))
                       : std::nullopt;
    } catch (const DatabaseError& error) {
        if (error.code() != SQLITE_NOTADB) {
            throw;
        }
        return std::nullopt;
    }

    void set_schema(size_t number) override {
        run_script("PRAGMA application_id = " + std::to_string(kApplicationId) +
                   "; PRAGMA user_version = " + std::to_string(number));
    }

    void each_row(const std::string& table,
                  const std::function<void(const Rows&)>& visit) override {
        for (const Statement row = query("SELECT * FROM " + table); row->next();) {
            visit(*row);
        }
    }

    void continue_ids(const std::string& /*table*/) override {}  // it does so by itself

private:
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_{nullptr, sqlite3_close};
};

}  // namespace

std::unique_ptr<Database> connect_sqlite(const fs::path& file) {
    return std::make_unique<SqliteDatabase>(file);
}

}  // namespace judge::store
