#pragma once

#include "explain/explanation.hpp"

namespace judge::explain {

// What the sanitizers and the C++ library wrote, in plain words. Empty if it is nothing known.
std::optional<Hint> cause_in_report(std::string_view report);

// The same for the line of a trace that names an exception.
Hint cause_of_exception(std::string_view exception);

}  // namespace judge::explain
