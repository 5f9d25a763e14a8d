#pragma once

#include <string>
#include <string_view>

#include "explain/explanation.hpp"

namespace judge {

struct ResultExtras {
    std::string_view source;  // the text that was judged; not shown if empty
    bool by_checker = false;  // the stored answer need not be the only right one
    std::string replay;       // a command that runs the solution on the counterexample
};

// A result and its explanation, which may be empty, as HTML for the body of a page. It shows all
// that it is given: for a student's eyes, pass the result through for_student() first.
std::string result_fragment(const Result& result, const Explanation& explanation,
                            const ResultExtras& extras, Locale locale);

}  // namespace judge
