#pragma once

// "full_points" among a testlib checker's options is the number that its quitp() gives a whole
// answer. A problem that has it awards partial points.

#include "problem/problem.hpp"

namespace judge::problem {

constexpr const char* kFullPoints = "full_points";
constexpr double kMostFullPoints = 1e6;  // as testlib has it

Args full_points_args(double points);
std::optional<double> full_points_in(const Args& args);
bool has_partial_points(const Problem& problem);
// Throws a JudgeError unless a testlib checker alone judges each test of such a problem.
void require_sound_full_points(const Problem& problem);

}  // namespace judge::problem
