#pragma once

#include <span>

#include "store/database.hpp"

namespace judge {

// Script n takes a database from schema n to n + 1. Once released, a script never changes.
std::span<const std::string_view> migrations();

// Runs the scripts that the database has not had, all or none. Throws a UserError, and changes
// nothing, if it is newer than they are or is not the judge's. `name` is for messages.
void migrate(Database& database, const std::string& name,
             std::span<const std::string_view> scripts = migrations());

}  // namespace judge
