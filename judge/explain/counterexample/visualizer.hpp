#pragma once

#include "engine/revision.hpp"
#include "explain/hints/visualizer_hints.hpp"

namespace judge::explain {

struct Visualization {
    std::optional<Picture> picture;
    VisualizerHints hints;
};

// Runs the problem's visualizer. Empty if there is none; a JudgeError if it fails. With the answer
// as the output, it draws just the input and its answer.
Visualization visualize(Revision& revision, const check::CheckedFiles& files);

}  // namespace judge::explain
