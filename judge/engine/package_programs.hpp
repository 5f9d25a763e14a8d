#pragma once

// A package's programs, some of which this machine may be unable to run.

#include "engine/result_cache.hpp"

namespace judge {

// Throws a UserError or MissingToolchain with the reason for which it must be skipped.
Source read_package_solution(const Engine& engine, const Problem& problem,
                             const KnownSolution& solution);
// Absent if it must be skipped or does not compile.
std::optional<Program> build_package_solution(Engine& engine, const Problem& problem,
                                              const KnownSolution& solution);
// Whether the compiler's words show that the source is Python 2.
bool speaks_of_python2(const std::string& diagnostics);

// Those that cannot run here are left out. Any number of threads may use it.
class InputValidators {
public:
    InputValidators(Engine& engine, const Problem& problem) : engine_(engine), problem_(problem) {}

    // The first refusal, under its validator's name. `args` has a list for each validator, or none.
    std::optional<std::string> complaint(const Blob& input, const Digest& input_hash,
                                         const std::vector<Args>& args);
    // Why each was left out, as far as complaint() has found.
    std::vector<Text> left_out() const;

private:
    struct Built {
        std::optional<Program> program;
        std::unique_ptr<ResultCache> results;
    };
    Built build(size_t validator);
    std::optional<std::string> ask(const Built& built, const Blob& input, const Digest& input_hash,
                                   const Args& args);
    void leave_out(size_t validator, const Text& reason);

    Engine& engine_;
    const Problem& problem_;
    Memo<size_t, Built> built_;
    mutable std::mutex mutex_;
    std::map<size_t, Text> left_out_;
};

}  // namespace judge
