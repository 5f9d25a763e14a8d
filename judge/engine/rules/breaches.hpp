#pragma once

#include "engine/rules/code_facts.hpp"
#include "problem/source_rules.hpp"

namespace judge::engine {

struct RuleBreach {
    enum class Kind { kForbidden, kNotRecursive, kLoop, kLoopInHelper, kNoFunction };
    Kind kind = Kind::kForbidden;
    std::string name;  // as the rule has it
    CodePlace place;   // line 0 if there is none
};

// In the order of their places, and at most one for each name in each rule.
std::vector<RuleBreach> breaches_of(const problem::SourceRules& rules, const CodeFacts& facts);

// The student's functions that a rule means by this name.
std::vector<size_t> functions_called(const std::string& name, const CodeFacts& facts);

}  // namespace judge::engine
