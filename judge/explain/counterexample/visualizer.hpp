#pragma once

#include "engine/revision.hpp"
#include "explain/hints/observation.hpp"

namespace judge::explain {

// A misconception that would produce one output.
struct Clue {
    Observation observation;
    bool is_telling = false;  // if not, the output merely fits it, as it fits other causes
};

struct Visualization {
    std::optional<Picture> picture;
    std::vector<Clue> clues;  // the most specific first
};

// Runs the problem's visualizer. Empty if there is none; a JudgeError if it fails. With the answer
// as the output, it draws just the input and its answer.
Visualization visualize(Revision& revision, const check::CheckedFiles& files);

}  // namespace judge::explain
