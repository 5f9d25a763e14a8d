#pragma once

#include "engine/experiment.hpp"
#include "explain/explanation.hpp"

namespace judge::term {

// Of trying code on the server without handing it in.
struct RunOutcome {
    static constexpr const char* kOwnTrial =
        "own";  // the id of the one on the input that was typed

    struct Trial {
        Text name;
        engine::Experiment experiment;
        explain::Picture picture;
        bool is_sample = false;               // else the input is the user's own
        std::optional<explain::Crash> crash;  // its file is always named
        std::string id;                       // a test's name, "own", or "personal-1" and so on

        bool has_failed() const {
            const Verdict verdict = experiment.result.verdict;
            return verdict != Verdict::kAC && verdict != Verdict::kSkip;
        }
    };

    std::vector<Trial> trials;  // they end at a compile error or a time-out
    Text fault;                 // why there are none
    sandbox::Isolation isolation = sandbox::Isolation::kNone;
    bool takes_others = false;
    // Of a lab, the names of the tests that were built. Each trial is then one of them, and the
    // first has the compiler's words.
    std::vector<std::string> unit_tests;
    std::vector<explain::Hint> compile_hints;

    bool is_of_lab() const { return !unit_tests.empty(); }
};

}  // namespace judge::term
