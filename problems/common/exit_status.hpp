// How validators and checkers report, by the Kattis convention.
#pragma once

namespace maze {

inline constexpr int kExitAccepted = 42;
inline constexpr int kExitRejected = 43;
inline constexpr int kExitJudgeError = 1;

}  // namespace maze
