#pragma once

#include <functional>
#include <string>

#include "report/markdown/markdown_parser.hpp"

namespace judge::report {

// Makes code of each $formula$ and $$formula$$, so that Markdown leaves its TeX alone.
// As in Pandoc, "$5 and $6" is no formula.
std::string with_formulas_as_code(std::string_view markdown);

// What `render_tree` makes of the Markdown. What `render_formula` makes of each formula, with its
// dollars, goes into that as it is.
std::string render_with_formulas(
    std::string_view markdown, const std::function<std::string(const MarkdownTree&)>& render_tree,
    const std::function<std::string(const std::string&)>& render_formula);

}  // namespace judge::report
