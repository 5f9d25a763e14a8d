#pragma once

// Small inputs with their answers, for a copy of a problem that has no reference solution.

#include <map>

#include "problem/problem.hpp"

namespace judge {

class Inputs;

struct Bank {
    std::map<size_t, std::vector<std::string>>
        inputs;                                  // by the size that was asked of the generator
    std::map<std::string, std::string> answers;  // by input
    bool is_inferred = false;
};

// It has no input of a hidden test.
Bank fill_bank(Inputs& inputs, unsigned jobs);
std::string bank_text(const Bank& bank);
// Empty if the problem has none, or has a reference. A JudgeError if it is damaged.
Bank read_bank(const Problem& problem);

}  // namespace judge
