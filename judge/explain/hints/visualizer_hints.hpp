#pragma once

// What a problem's visualizer makes of outputs, and which of its hints they bear out together.

#include <functional>
#include <span>

#include "explain/hints/observation.hpp"

namespace judge::explain {

// Of one output.
struct VisualizerHints {
    // A misconception that would produce it.
    struct Fit {
        std::string key;  // the hint's id, and after a dot the variant of it, if it has several
        Observation observation;
        bool is_telling = false;  // if not, the output merely fits it, as it fits other causes
        bool is_exact = false;    // it predicts every output
    };

    std::vector<Fit> fits;               // the most specific first
    std::vector<std::string> ruled_out;  // the keys of those that could not have produced it
};

// `list` is hints.txt, and `read_file` gives the text of "hint-ID" and the like.
VisualizerHints read_visualizer_hints(std::string_view list,
                                      const std::function<Text(const std::string&)>& read_file);

// The first of the example's hints that most failures fit, one tells of, and no output rules out.
// It has no supposed cause if another explains every output as well.
std::optional<Observation> agreed_hint(const VisualizerHints& example,
                                       std::span<const VisualizerHints> failures,
                                       std::span<const VisualizerHints> passes);

}  // namespace judge::explain
