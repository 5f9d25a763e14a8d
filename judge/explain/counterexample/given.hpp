#pragma once

// What a test gives a program: its arguments, stdin and files.

#include "check/compare.hpp"
#include "engine/revision.hpp"

namespace judge::explain {

Bytes given_size(const engine::TestCase& test);
// All three as one text, each cut at `most` bytes.
std::string given_text(const engine::TestCase& test, Bytes most);

// Those of the problem's files that its arguments name become its own, so they count in its size.
engine::TestCase load_with_named_files(Revision& revision, size_t test);

// For a problem that has no checker.
check::CompareOptions compare_options_on(const Problem& problem, const engine::TestCase& test);
bool expects_pattern(const Problem& problem, const engine::TestCase& test);

}  // namespace judge::explain
