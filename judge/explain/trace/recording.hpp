#pragma once

// What a tracer gives back. There is one for each language in compile/support, and all are told:
//   support/files       the paths of the student's files, one on each line. The first is number 0
//   JUDGE_STEPS, JUDGE_MILLISECONDS, JUDGE_OUTPUT   past any of these, it stops the program
//   JUDGE_TRACE         "HEAD FROM BYTES". Steps count from 0. It records those before HEAD until
//                       it has written BYTES, and those from FROM on until it has written as much
//                       again. The others it only counts
// With no JUDGE_TRACE it records nothing. It follows only the thread that took the first step, and
// stops the program at kMaxCallDepth. It writes support/out/trace, a JSON list on each line:
//
//   ["call", FILE, LINE, NAME]    a step: a function starts, and its parameters are set
//   ["line", FILE, LINE]          a step: a line starts, or a loop comes back to it
//   ["return", ENDING, VALUE]     the innermost call ends. VALUE may be left out
//   ["skip", COUNT]               steps were left out, and all that was told is forgotten
//   ["frame", FILE, LINE, NAME]   after "skip", each call in progress, from the outermost
//   ["set", FRAME, NAME, VALUE]   a variable is new, has changed, or was assigned what it held.
//                                 FRAME 0 has the globals, and FRAME 1 is the outermost call
//   ["drop", FRAME, NAME]         it has left its scope
//   ["object", ID, KIND, TYPE, SIZE, [VALUE...], [NAME...]]   an object is new or has changed
//   ["io", READ, WRITTEN]         bytes of stdin and stdout so far
//   ["test", OUTCOME]             of the condition of an `if` or a loop
//   ["unset", NAME]               a value was read before it was set
//   ["runs", FILE, LINE, COUNT]   at the end: the steps of each line that had any
//   ["tests", FILE, LINE, TRUE, FALSE]   at the end: the outcomes of each condition that had any
//   ["end", STEPS, STOPPED]
//
// A record tells what the last step did; after "return", what the caller's line then did. ENDING
// and KIND are the enumerators of trace.hpp in lower case: "value", "list". A VALUE is a string,
// with the first letter that Value::Kind gives it.

#include <string>
#include <vector>

#include "base/text.hpp"
#include "base/units.hpp"

namespace judge::explain {

constexpr size_t kMaxCallDepth = 5000;

struct TracedFile {
    std::string name;  // as the student knows it
    std::string text;
};

// One traced run, as it is stored and passed on. trace_of() reads it.
struct Recording {
    std::string language;  // "c", "cpp", "java" or "python", also in a lab
    std::vector<TracedFile> files;
    std::string input;
    std::string output;
    std::string records;
    Text ending;  // of the plain run, if that crashed or passed a limit
    // The plain run printed something else, so the steps may not be the ones that it took.
    bool differs = false;
};

}  // namespace judge::explain
