// What can be wrong with an output, as data. The wording is in messages.hpp.
#pragma once

#include <string>
#include <vector>

namespace maze {

enum class FaultKind {
    kEmptyOutput,
    kInvisibleCharacter,
    kLookAlikeCharacter,
    kExpectedCell,
    kExpectedDashes,
    kExpectedYesOrNo,
    kExpectedEnd,
    kMissingDashes,
    kEmptyPath,
    kStartsAtExit,
    kWrongStart,
    kLeavesMaze,
    kNotAStep,
    kEntersWall,
    kRepeatsCell,
    kStopsShort,
    kPathExists,
    kNotShortest,
    kWrongTurn,
    kRepeatedPath,
    kMissingPaths,
    kTargetReachable,
    kTargetUnreachable,
    kTargetIsWall,
};

// Thrown by a check that finds the output wrong.
struct Fault {
    FaultKind kind = FaultKind::kEmptyOutput;
    int line = 0;  // of the output, from 1; 0 if no single line is to blame
    std::vector<std::string> values{};
};

// Thrown by a check that finds the test itself wrong.
struct JudgeError {
    std::string reason;
};

}  // namespace maze
