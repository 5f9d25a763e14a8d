#pragma once

#include <string>
#include <string_view>

#include "report/display.hpp"
#include "report/markdown/markdown_parser.hpp"

namespace judge::report {

// Any bytes as one line of code, in which no Markdown, HTML or link is live, in a table or not.
std::string markdown_code(std::string_view bytes);
// The same for whole lines.
std::string markdown_code_block(std::string_view bytes);

// GitHub's Markdown, laid out for a terminal. It throws as parse_markdown() does.
std::string render_markdown(const Display& display, std::string_view markdown);
// The same as HTML. Raw HTML is left out, and so are links that could run a script.
std::string markdown_html(const MarkdownTree& tree);
std::string markdown_tex(std::string_view markdown);

}  // namespace judge::report
