#pragma once

// Small inputs with their answers, for a copy of a problem that has no reference solution.

#include <map>

#include "problem/problem.hpp"

namespace judge::explain {

class Inputs;

struct AnswerBank {
    std::map<size_t, std::vector<std::string>>
        inputs;                                  // by the size that was asked of the generator
    std::map<std::string, std::string> answers;  // by input
    bool is_inferred = false;
};

// It has no input of a hidden test.
AnswerBank make_answer_bank(Inputs& inputs, unsigned jobs);
std::string answer_bank_text(const AnswerBank& answer_bank);
// Empty if the problem has none, or has a reference. A JudgeError if it is damaged.
AnswerBank read_answer_bank(const Problem& problem);

}  // namespace judge::explain
