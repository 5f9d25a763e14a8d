#pragma once

#include "explain/explanation.hpp"
#include "grade/jury.hpp"

namespace judge {

// A misconception that would produce one output.
struct Clue {
    Hint hint;
    bool is_telling = false;  // if not, the output merely fits it, as it fits other causes
};

struct Visualization {
    std::optional<Picture> picture;
    std::vector<Clue> clues;  // the most specific first
};

// Runs the problem's visualizer. Empty if there is none; a JudgeError if it fails. With the answer
// as the output, it draws just the input and its answer.
Visualization visualize(Jury& jury, const CheckedFiles& files);

}  // namespace judge
