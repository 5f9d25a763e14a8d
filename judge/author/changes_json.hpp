#pragma once

#include <nlohmann/json_fwd.hpp>

#include "author/additions.hpp"
#include "author/inventory.hpp"
#include "author/pins.hpp"

namespace judge::author {

nlohmann::json json_of(const AddedTest& added, Locale locale);
nlohmann::json json_of(const AddedTests& added, Locale locale);
nlohmann::json json_of(const ListedTest& listed, Locale locale);
nlohmann::json json_of(const PinCheck& check, Locale locale);

// "as_pinned", "changed", "repinned" or "fault"
std::string code_of(PinCheck::Status status);

}  // namespace judge::author
