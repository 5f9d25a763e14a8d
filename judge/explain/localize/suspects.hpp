#pragma once

#include "explain/counterexample/inputs.hpp"
#include "explain/effort.hpp"
#include "explain/localize/editable_source.hpp"

namespace judge::explain {

constexpr size_t kMaxSuspects = 3;

struct EditSuspects {
    std::vector<Suspect> suspects;  // the best first
    std::optional<Shortfall> shortfall;
};

// The lines at which a small edit mends the program, or else one of its bugs. `example` is the
// failing run that the reader is shown, or null.
EditSuspects suspects_by_edits(const EditableSource& editable, Inputs& inputs, const Result& result,
                               const engine::TestCase* example, const Effort& effort);

// Empty if its line is unknown.
std::optional<Suspect> suspect_of(const Crash& crash, const Source& source);

// The edits' suspects, with room kept for the line at which the program crashes or spends its time.
std::vector<Suspect> best_suspects(std::vector<Suspect> by_edits,
                                   const std::optional<Suspect>& observed);

}  // namespace judge::explain
