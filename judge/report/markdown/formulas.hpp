#pragma once

#include <functional>
#include <string>

#include "report/markdown/markdown_parser.hpp"

namespace judge::report {

// Makes code of each $formula$ and $$formula$$, so that Markdown leaves its TeX alone. `mark`
// starts each such piece of code. As in Pandoc, "$5 and $6" is no formula.
std::string with_formulas_as_code(std::string_view markdown, std::string_view mark = "");

// What `render` makes of a formula, with its dollars, goes into the output as it is.
MarkdownTree parse_with_formulas(std::string_view markdown,
                                 const std::function<std::string(const std::string&)>& render);

}  // namespace judge::report
