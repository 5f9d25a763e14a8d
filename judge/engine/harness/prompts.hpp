#pragma once

// Tells prompts from results by when they were printed: a prompt comes just before the program
// waits for a line. What follows the last line of input is always a result.

#include "engine/test_case.hpp"
#include "sandbox/request.hpp"

namespace judge::engine {

// What the output may be without its prompts, the likeliest first; there is at least one. Each
// reading treats every wait alike, and drops more or less than another. So a program gains nothing
// by printing one guess before a read and another after it.
std::vector<Blob> readings_without_prompts(const TestCase& test, const sandbox::Facts& facts);

// Of the reference solution's run. A JudgeError where a line could be a prompt or a result.
Blob answer_without_prompts(const TestCase& test, const sandbox::Facts& facts);

}  // namespace judge::engine
