#pragma once

#include <string>
#include <vector>

#include "intake/intake.hpp"
#include "problem/problem.hpp"

namespace judge::report {

// What a view needs beside a result and its explanation.
struct ResultExtras {
    std::vector<intake::ShownFile> files;  // that were judged, the main one first
    bool takes_others = false;             // the stored answer need not be the only right one
    std::string replay;                    // a command that runs the solution on the counterexample
    const Problem* problem = nullptr;      // for its title, and those of its groups
    bool has_example_form = false;  // the page has a form `example`, which keeps the failing input
    bool counts = true;             // for a mark; if not, a pass gets no praise
    bool has_trace_form = false;    // the page has a form `trace`, which steps through the failure
    std::string trace_line;         // for a terminal: how to trace it
};

}  // namespace judge::report
