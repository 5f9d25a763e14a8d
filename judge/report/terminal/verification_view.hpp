#pragma once

#include <string>

#include "report/display.hpp"
#include "report/tally.hpp"

namespace judge::report {

// What `judge all` prints: a table of every solution, what went wrong, and the conclusion.
std::string render_verification(const Display& display, const engine::Verification& verification,
                                const Tally& tally);

}  // namespace judge::report
