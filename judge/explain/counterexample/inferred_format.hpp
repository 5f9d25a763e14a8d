#pragma once

#include "engine/revision.hpp"
#include "input_format/format.hpp"

namespace judge::explain {

// What the tests show, for the author to save. Empty if no format fits them.
std::optional<input_format::Format> format_to_save(Revision& revision);

// The same with nothing of a hidden test in it, for making students' examples. It is kept in the
// cache.
std::optional<input_format::Format> format_for_examples(Revision& revision);

// What a file has in common with those of other tests: the argument that names it, or else its
// name.
std::string role_of_file(const engine::TestCase& test, const std::string& name);
// As format_for_examples(), of the files in one role.
std::optional<input_format::Format> format_of_files(Revision& revision, const std::string& role);

// Of all that decides which inputs are made for a problem.
Digest examples_key(Revision& revision);

}  // namespace judge::explain
