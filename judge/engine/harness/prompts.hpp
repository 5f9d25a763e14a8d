#pragma once

// Tells prompts from results by when they were printed: a prompt comes just before the program
// waits for a line. What follows the last line of input is always a result.

#include <set>

#include "engine/test_case.hpp"
#include "sandbox/request.hpp"

namespace judge::engine {

// The lines of a problem's answers, less their numbers and the words of their inputs. A line of
// such a shape is a result, wherever it is printed.
using ResultShapes = std::set<Digest>;
// In a copy that lacks some tests, this file in the problem's folder has the shapes of them all.
constexpr std::string_view kResultShapesFile = "answer_lines.txt";
ResultShapes result_shapes_of(const Problem& problem);

// What the output may be without its prompts, the likeliest first; there is at least one. Each
// reading treats every wait alike, and drops more or less than another. So a program gains nothing
// by printing one guess before a read and another after it.
std::vector<Blob> readings_without_prompts(const TestCase& test, const sandbox::Facts& facts,
                                           const ResultShapes& shapes);

// Of the reference solution's run. A JudgeError where a line could be a prompt or a result.
Blob answer_without_prompts(const TestCase& test, const sandbox::Facts& facts);

}  // namespace judge::engine
