#pragma once

#include <string>
#include <string_view>

#include "explain/explanation.hpp"
#include "intake/intake.hpp"

namespace judge {

struct ResultExtras {
    std::vector<ShownFile> files;  // that were judged, the main one first
    bool by_checker = false;       // the stored answer need not be the only right one
    std::string replay;            // a command that runs the solution on the counterexample
};

// A result and its explanation, which may be empty, as HTML for the body of a page. It shows all
// that it is given: pass them through view_for() first.
std::string result_fragment(const Result& result, const Explanation& explanation,
                            const ResultExtras& extras, Locale locale);

}  // namespace judge
