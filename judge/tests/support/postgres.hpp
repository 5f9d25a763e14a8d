#pragma once

#include <memory>

#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::tests {

// A private PostgreSQL server on loopback, which ends with this.
class TestPostgres {
public:
    TestPostgres();
    ~TestPostgres() { stop(); }

    // The URL of a new, empty database. `options` are those of CREATE DATABASE.
    std::string new_database(const std::string& options = "");
    const std::string& password() const { return password_; }
    // Returns what psql prints.
    std::string run(const std::string& sql) const;
    // As after a crash.
    void stop();
    void start();

private:
    std::string url_of(const std::string& database) const;

    TempFolder folder_;
    std::string password_;
    std::string port_;
    std::unique_ptr<Process> server_;
    int databases_ = 0;
};

}  // namespace judge::tests
