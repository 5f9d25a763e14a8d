#pragma once

#include "engine/experiment.hpp"
#include "explain/explanation.hpp"

namespace judge::term {

// Of trying code on the server without handing it in.
struct RunOutcome {
    struct Trial {
        Text name;
        engine::Experiment experiment;
        explain::Picture picture;
        bool is_sample = false;  // else the input is the user's own
    };

    std::vector<Trial> trials;  // they end at a compile error or a time-out
    Text fault;                 // why there are none
    sandbox::Isolation isolation = sandbox::Isolation::kNone;
    bool takes_others = false;
};

}  // namespace judge::term
