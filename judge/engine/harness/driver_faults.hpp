#pragma once

// What is said when a solution and the problem's driver do not fit together.

#include "engine/revision.hpp"

namespace judge::engine {

// After the build, which may have failed. It makes the diagnostics safe to show, and says what the
// driver expected. A JudgeError if the driver does not build with the reference either.
void review_driven_build(Revision& revision, const Source& solution, Result& result);

// After a lab's tests, of which some may have needed what the solution lacks. If all did, it is CE.
void review_unbuilt_tests(Revision& revision, const Source& solution,
                          const std::vector<char>& is_unbuilt, Result& result);

// The first accepted solution in the language that can be read.
std::optional<Source> model_for(const Problem& problem, const Languages& languages,
                                const Language& language);
std::optional<Source> starter_for(const Problem& problem, const Languages& languages,
                                  const Language& language);

// The same words, for a language in which a missing name shows only when the program runs.
Text with_driver_expectation(Revision& revision, const Source& solution, const Text& message,
                             const Evidence& crash);

// More than headers and data.
bool has_code(const Driver& library, const Languages& languages);

// Empty unless the solution may have failed to link because the library is for another language.
Text lack_of_library(Revision& revision, const Source& solution, std::string_view diagnostics);

// Why the problem's library does not work in this language. Empty if it does, or has no code for
// it.
Text fault_of_library(Revision& revision, const Language& language);

}  // namespace judge::engine
