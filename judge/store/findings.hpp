#pragma once

// Results and explanations as versioned data, in every locale, with long evidence cut.

#include <nlohmann/json_fwd.hpp>

#include "store/store.hpp"

namespace judge {

nlohmann::json data_of(const Result& result);
nlohmann::json data_of(const Explanation& explanation);

// `explanation` may be null. Throws a JudgeError for data of another version or shape.
Findings findings_from(const nlohmann::json& result, const nlohmann::json& explanation);

}  // namespace judge
