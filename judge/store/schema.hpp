#pragma once

#include <span>

#include "store/database.hpp"

namespace judge::store {

struct Migration {
    std::string_view script;
    void (*then)(Database&) = nullptr;  // what SQL cannot do
};

// Number n takes a database from schema n to n + 1. Once released, it never changes.
std::span<const Migration> migrations();

// Runs the steps that the database has not had, all or none. Throws a UserError, and changes
// nothing, if it is newer than they are or is not the judge's. `name` is for messages.
void migrate(const std::shared_ptr<Database>& database, const std::string& name,
             std::span<const Migration> steps = migrations());

}  // namespace judge::store
