#pragma once

// A database's URL may hold a password, so no message quotes it.

#include <string>

namespace judge::store {

bool mentions_postgres_url(std::string_view text);

// Throws a UserError unless libpq can read it, and reads no part of a password as something else.
void require_postgres_url(const std::string& url);

// Its user, host, port and database alone, to be shown.
std::string postgres_address(const std::string& url);

}  // namespace judge::store
