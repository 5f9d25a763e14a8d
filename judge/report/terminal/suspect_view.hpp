#pragma once

// The lines that an explanation points at, each in its place in the student's files.

#include <span>
#include <string>
#include <vector>

#include "explain/explanation.hpp"
#include "intake/intake.hpp"
#include "report/excerpt.hpp"

namespace judge::report {

struct MarkedLine {
    Text title;
    Text message;
    std::string edit;
    const intake::ShownFile* file = nullptr;  // null if it is not at hand
    size_t line = 0;
    Excerpt context;  // the line and its neighbours; empty if the line is unknown
};

// The suspects, the best first, and the crash unless it is one of them. They point into `files`.
std::vector<MarkedLine> marked_lines(const Result& result, const Explanation& explanation,
                                     std::span<const intake::ShownFile> files);

std::string render_marked_line(const Display& display, const MarkedLine& marked);

}  // namespace judge::report
