#pragma once

#include "store/database.hpp"

struct pg_conn;

namespace judge::store {

class PostgresDatabase final : public Database {
public:
    // What the URL leaves out comes from libpq's own settings, such as PGPASSWORD and ~/.pgpass.
    explicit PostgresDatabase(const std::string& url);

    Statement execute(const std::string& sql, std::span<const SqlValue> values) override;
    void run_script(const std::string& sql) override;
    // It connects again if the connection was lost.
    void begin(Mode mode) override;
    void roll_back_if_open() noexcept override;
    std::optional<size_t> schema() override;
    void set_schema(size_t number) override;
    void each_row(const std::string& table, const std::function<void(const Rows&)>& visit) override;
    void continue_ids(const std::string& table) override;

    std::string encoding();
    // The payloads of NOTIFY that have come, or come within that time.
    std::vector<std::string> await_news(Duration at_most);

private:
    std::unique_ptr<pg_conn, void (*)(pg_conn*)> connection_;
};

}  // namespace judge::store
