#pragma once

#include "compile/language.hpp"
#include "problem/problem.hpp"

namespace judge::report {

// With its images inside it, and each formula's TeX in a <span class="math"> for the page's script.
std::string statement_as_html(const Problem& problem, std::string_view markdown);

// A sentence for each image that a student would not see.
std::vector<Text> images_not_shown(const Problem& problem, std::string_view markdown);

// A statement that no student could be shown is a fault of the problem, and such an image a
// warning.
Problem with_statement_faults(Problem problem, const Languages& languages);

// The files of the problem's own that its statements show.
struct StatementImage {
    std::string name;  // as the statement spells it
    fs::path file;
};
std::vector<StatementImage> images_in(const Problem& problem, std::string_view markdown);

}  // namespace judge::report
