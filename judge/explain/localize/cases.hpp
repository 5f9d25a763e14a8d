#pragma once

#include "explain/counterexample/inputs.hpp"
#include "explain/effort.hpp"
#include "explain/explanation.hpp"
#include "mutate/edit.hpp"

namespace judge::explain {

// An input that an edit must get right.
struct Case {
    enum class Origin { kExample, kTest, kFresh };

    Origin origin = Origin::kTest;
    engine::TestCase data;
    bool is_known_to_pass = false;  // with no edit
};

// The inputs that are cheap enough to try many edits on. Hidden tests are among them, so nothing of
// them may be shown. No input is there twice.
struct Cases {
    std::optional<Case> failure;  // the example, or else the smallest failing test
    std::vector<Case> tests;      // small ones, those that fail first
    std::vector<Case> fresh;

    std::vector<const Case*> beside_failure() const;
    mutate::AnswerLines answer_lines() const;
};

// `example` may be null.
Cases cases_for(Inputs& inputs, const Result& result, const engine::TestCase* example,
                const Effort& effort);

}  // namespace judge::explain
