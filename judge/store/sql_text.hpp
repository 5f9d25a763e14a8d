#pragma once

#include <functional>
#include <string>

namespace judge::store {

// Passes each stretch of the SQL through `respell`, but for string literals, quoted names and
// "--" comments, which stay as they are.
std::string respell_sql(std::string_view sql,
                        const std::function<std::string(std::string_view)>& respell);

}  // namespace judge::store
