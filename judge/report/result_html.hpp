#pragma once

#include <string>
#include <string_view>

#include "explain/explanation.hpp"
#include "report/result_extras.hpp"

namespace judge {

// A result and its explanation, which may be empty, as HTML for the body of a page. It shows all
// that it is given: pass them through view_for() first.
std::string result_fragment(const Result& result, const Explanation& explanation,
                            const ResultExtras& extras, Locale locale);

}  // namespace judge
