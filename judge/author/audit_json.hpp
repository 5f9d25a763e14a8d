#pragma once

#include <nlohmann/json_fwd.hpp>

#include "author/audit.hpp"

namespace judge::author {

nlohmann::json json_of(const Audit& audit, Locale locale);

}  // namespace judge::author
