#pragma once

#include "cli/command.hpp"
#include "problem/verdict.hpp"

namespace judge::cli {

constexpr int exit_status_of(Verdict verdict) {
    return verdict == Verdict::kAC   ? kExitSuccess
           : verdict == Verdict::kJE ? kExitJudgeError
                                     : kExitFailure;
}

}  // namespace judge::cli
