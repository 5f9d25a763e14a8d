#pragma once

#include <pugixml.hpp>

#include "exchange/import/readers.hpp"

namespace judge::exchange {

// All of an element's text. It comes in several pieces if it holds "]]>".
std::string fps_text(const pugi::xml_node& element);

// Adds the tests with the points that HUSTOJ gives them. A UserError if one cannot pass there.
void add_fps_tests(const ImportJob& job, const pugi::xml_node& item, Problem& problem);

// As Markdown, with those samples that are not in the problem's group of samples. The images go
// into the problem's folder.
std::string fps_statement(const ImportJob& job, const pugi::xml_node& item, const Problem& problem);

}  // namespace judge::exchange
