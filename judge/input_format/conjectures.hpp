#pragma once

// Rules are inferred by claiming all, and letting the tests refute them.

#include "input_format/format.hpp"

namespace judge::input_format {

// Gives each field every rule that could apply to it.
void conjecture_rules(Format& format);

// Lets sizes go down to `smallest` where the tests show none that is small, drops the rules that
// say nothing, and names the fields.
void settle_rules(Format& format, Number smallest);

}  // namespace judge::input_format
