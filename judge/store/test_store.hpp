#pragma once

#include <cstdlib>

#include "store/store.hpp"
#include "tests/support/postgres.hpp"

namespace judge::store {

// The tests that use this run once on each database: CMakeLists.txt sets the variable.
inline std::unique_ptr<Store> open_test_store(const fs::path& file) {
    if (std::getenv("JUDGE_TEST_POSTGRES") == nullptr) {
        return open_sqlite_store(file);
    }
    static tests::TestPostgres server;
    static std::map<fs::path, std::string> urls;
    std::string& url = urls[file];
    return open_postgres_store(url = url.empty() ? server.new_database() : url);
}

}  // namespace judge::store
