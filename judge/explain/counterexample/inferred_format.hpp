#pragma once

#include "engine/revision.hpp"
#include "input_format/format.hpp"

namespace judge::explain {

// What the tests show, for the author to save. Empty if no format fits them.
std::optional<input_format::Format> format_to_save(Revision& revision);

// The same with nothing of a hidden test in it, for making students' examples. It is kept in the
// cache.
std::optional<input_format::Format> format_for_examples(Revision& revision);

// Of all that decides which inputs are made for a problem.
Digest examples_key(Revision& revision);

}  // namespace judge::explain
