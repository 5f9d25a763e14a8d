#pragma once

// The files that a run can reach, and that a student is not to be shown.

#include <set>

#include "engine/revision.hpp"

namespace judge::engine {

// Those of the problem's own files that a hidden test names and no visible one does, in an argument
// or at the start of its input.
std::set<std::string> files_for_hidden_tests(const Problem& problem);

// Why the reference must not run on what a student gave: it could be led to read its own program or
// one of those files, or to import a file of the student's. Empty if it may.
Text risk_of_solving(Revision& revision, const TestCase& given);

}  // namespace judge::engine
