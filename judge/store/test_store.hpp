#pragma once

#include <cstdlib>

#include "store/postgres.hpp"
#include "store/store.hpp"
#include "tests/support/postgres.hpp"

namespace judge::store {

// The tests that use these run once on each database: CMakeLists.txt sets the variable.

// Of the database that stands for the file. Empty on SQLite.
inline std::string test_database_url(const fs::path& file) {
    if (std::getenv("JUDGE_TEST_POSTGRES") == nullptr) {
        return "";
    }
    static tests::TestPostgres server;
    static std::map<fs::path, std::string> urls;
    std::string& url = urls[file];
    return url = url.empty() ? server.new_database() : url;
}

inline std::unique_ptr<Store> open_test_store(const fs::path& file) {
    const std::string url = test_database_url(file);
    return url.empty() ? open_sqlite_store(file) : open_postgres_store(url);
}

// For SQL behind the store's back.
inline std::shared_ptr<Database> connect_test_database(const fs::path& file) {
    const std::string url = test_database_url(file);
    if (url.empty()) {
        return connect_sqlite(file);
    }
    return std::make_shared<PostgresDatabase>(url);
}

}  // namespace judge::store
