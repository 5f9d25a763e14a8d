#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

#include "explain/explanation.hpp"
#include "report/display.hpp"

namespace judge::report {

Text growth_title(const explain::Growth& growth);
// A row of bars for each input, the solution's beside the reference's, on one scale.
std::string render_growth(const Display& display, const explain::Growth& growth);
// The data of the template "chart". Null if there are too few points for a line.
nlohmann::json growth_chart(const explain::Growth& growth, Locale locale);

}  // namespace judge::report
