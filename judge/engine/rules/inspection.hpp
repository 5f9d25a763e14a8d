#pragma once

#include "compile/program.hpp"
#include "engine/engine.hpp"
#include "engine/rules/code_facts.hpp"
#include "problem/source_rules.hpp"

namespace judge::engine {

// Puts questions about a program that builds to its toolchain, in the sandbox. The program is
// known to be sound, so whatever goes wrong is a JudgeError.
class Inspection {
public:
    Inspection(Engine& engine, const compile::Program& program);

    Engine& engine() const { return engine_; }
    const compile::Toolchain& toolchain() const { return program_.toolchain(); }
    const Source& source() const { return program_.source(); }
    const std::vector<const compile::SourceFile*>& own_files() const { return own_files_; }

    // Of the toolchain's tool with these arguments, beside the program's files. It collects out/.
    sandbox::Request request(const compile::Command& arguments) const;
    sandbox::Facts run(const sandbox::Request& request) const;
    // The same, but exit status 1 is an answer too.
    sandbox::Facts try_to_run(const sandbox::Request& request) const;
    // One that the run left in out/.
    static std::string file_of(const sandbox::Facts& facts, std::string_view name);

private:
    Engine& engine_;
    const compile::Program& program_;
    std::vector<const compile::SourceFile*> own_files_;
};

CodeFacts facts_of_gcc(const Inspection& inspection, const problem::SourceRules& rules);
CodeFacts facts_of_python(const Inspection& inspection, const problem::SourceRules& rules);
CodeFacts facts_of_java(const Inspection& inspection, const problem::SourceRules& rules);

}  // namespace judge::engine
