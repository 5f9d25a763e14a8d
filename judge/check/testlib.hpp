#pragma once

// Checkers, interactors and validators that follow testlib's convention.

#include "check/protocol.hpp"

namespace judge::check {

constexpr int kTestlibValid = 0;

// The call `TOOL INPUT OUTPUT ANSWER`. An interactor is to write OUTPUT, not to read it.
sandbox::Request testlib_request(sandbox::Request tool, const CheckedFiles& files);

// A partial result carries its share as the score, and is accepted only if that is the whole.
// `full_points` is what quitp() gives for the whole. Throws a JudgeError for FAIL, and for any
// ending that testlib does not define.
Judgement testlib_judgement(const sandbox::Facts& facts, double full_points);

}  // namespace judge::check
