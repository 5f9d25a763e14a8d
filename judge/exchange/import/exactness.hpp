#pragma once

// What the readers of Hydro and FPS share. Each function throws a UserError that names what would
// make marks differ.

#include "exchange/import/readers.hpp"

namespace judge::exchange {

[[noreturn]] void refuse_setting(const std::string& setting);

// Limits that a course can state.
Duration exact_time_limit(double milliseconds);
Bytes exact_memory_limit(double mebibytes);

// Not all of them are empty, and a course will read each as it is.
void require_usable_answers(const Problem& problem);

// Gives the problem one of our checkers that compare as another system does.
void compare_with(const ImportJob& job, const std::string& checker_source, Problem& problem);

}  // namespace judge::exchange
