#pragma once

// The ways in which some lines can be read as one line of a format.

#include <map>

#include "input_format/format.hpp"

namespace judge::input_format {

// By field, the whole numbers that an input has given so far.
using Known = std::map<FieldId, Number>;

struct SeenLine {
    std::string_view text;
    size_t width = 0;  // in words
    const Known* known = nullptr;
};

// What leaves a length unexplained costs far more than what explains it.
constexpr int kFieldCost = 2;
constexpr int kOpenCost = 20;

struct LineShape {
    size_t before = 0;  // single values
    // Its field is one of those before it if `is_counted_here`, and is to be added if it is open.
    std::optional<Count> list;
    bool is_counted_here = false;
    size_t after = 0;
    bool is_text = false;
    int cost = 0;
};

// Lines that start with a tag, by the tag.
using Branches = std::map<std::string_view, LineShape>;

// The counts that a field may stand for, the plainest first.
std::vector<Count> counts_from(FieldId field);
int cost_of(const Count& count);

// The cheapest first. `counts` are the fields that every line's input has given.
std::vector<LineShape> shapes_of(const std::vector<SeenLine>& lines,
                                 const std::vector<FieldId>& counts);
// Empty unless the first word looks like a command.
Branches branches_of(const std::vector<SeenLine>& lines, const std::vector<FieldId>& counts);

void use_as_count(Format& format, const Count& count);
Item add_line(Format& format, const LineShape& shape);
Item add_either(Format& format, const Branches& branches);

}  // namespace judge::input_format
