#pragma once

// What a source says of its arrays. It only suggests: the trace's values have to bear it out.

#include <map>
#include <string>
#include <vector>

#include "explain/trace/trace.hpp"

namespace judge::report {

// A variable and its fields: {"here", "row"}.
using FieldPath = std::vector<std::string>;

// `seen[here.row][here.col]`
struct CellSubscript {
    std::string text;
    FieldPath table;
    FieldPath row;
    FieldPath col;
};

// The variables that may bound the part of an array that is in use.
struct ArrayEnds {
    std::vector<std::string> tails;  // it is written there
    std::vector<std::string> heads;  // it is read there
};

struct Subscripts {
    std::map<explain::SourceLine, std::vector<CellSubscript>> cells;
    std::map<std::string, ArrayEnds> ends;  // by the array's name
};

Subscripts subscripts_in(const std::vector<explain::TracedFile>& files);

}  // namespace judge::report
