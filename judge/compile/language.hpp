#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/hash.hpp"

namespace judge::compile {

using Command = std::vector<std::string>;

struct Framework;

// A row of languages.json. docs/languages.md describes each key.
struct Language {
    std::string id;
    std::string name;
    std::vector<std::string> extensions;  // the usual one first
    std::string packages;                 // Debian's
    std::string probe;
    std::vector<std::string> support;
    Command prepare;
    // A large file that only makes builds quicker. The language's variants share it.
    struct {
        std::vector<std::string> support;
        Command prepare;
        Command flags;  // they follow the tool in a build that has it
    } archive;
    Command compile;
    Command precompile;
    std::vector<std::string> preamble;  // headers that every unit gets, precompiled
    std::vector<Command> optional_flags;
    Command run;
    struct {
        std::vector<std::string> support;
        Command run;  // the first words of the language's
    } fork_server;
    std::vector<std::string> environment;  // of a run: NAME=value
    bool interpreted = false;
    std::string hello;
    double time_factor = 1;
    double memory_factor = 1;
    std::vector<std::string> stack_overflow_signs;
    std::vector<std::string> out_of_memory_signs;
    std::string exception_sign;
    Digest row_hash;
    Digest rules_hash;  // of how it builds and runs a program
    // The same language, built to stop at undefined behaviour. Null if it has no such build.
    std::shared_ptr<const Language> checked;
    // The same, built to count its steps and to switch edits on. Null if it has no such build.
    std::shared_ptr<const Language> switched;
    // The same, built to record its steps. Null if it has no such build.
    std::shared_ptr<const Language> traced;
    // The same, built to find leaks and bad accesses. Null if it has no such build.
    std::shared_ptr<const Language> memory;
    // The same with each unit-test framework that is for it, by the framework's id.
    std::map<std::string, std::shared_ptr<const Language>> labs;
    const Framework* framework = nullptr;  // in one of those

    // Whether the build is a program that the kernel starts.
    bool is_native() const { return run.front() == "{program}"; }
};

class Languages {
public:
    // The built-in rows, then those of the course's languages.json, if it has one.
    explicit Languages(const fs::path& course_root);

    const std::vector<Language>& all() const { return rows_; }
    // By id, name or extension, in any letter case. Null if there is none.
    const Language* named(std::string_view name) const;
    const Language* of_file(const fs::path& file) const;

private:
    std::vector<Language> rows_;
};

}  // namespace judge::compile

namespace judge {
using compile::Language;
using compile::Languages;
}  // namespace judge
