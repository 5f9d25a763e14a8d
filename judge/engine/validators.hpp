#pragma once

#include "engine/engine.hpp"
#include "engine/result_cache.hpp"
#include "input_format/format.hpp"
#include "problem/problem.hpp"

namespace judge::engine {

// A problem's input validators. An optional one that cannot run here is left out; any other causes
// a JudgeError. Any number of threads may use it.
class Validators {
public:
    Validators(Engine& engine, const Problem& problem) : engine_(engine), problem_(problem) {}

    bool exist() const { return !problem_.validators.empty() || !problem_.input_format.empty(); }
    // It checks the inputs of a problem that has no validator.
    const std::optional<input_format::Format>& saved_format();

    // The first refusal. `args` has a list for each validator; if none, the first test's serve.
    std::optional<Text> complaint(const Blob& input, const Digest& input_hash,
                                  const std::vector<problem::Args>& args = {});
    // Whether there would be no complaint, as far as is known without the input.
    bool is_known_valid(const Digest& input_hash, const std::vector<problem::Args>& args);
    // Ahead of their first use.
    void build_all();
    // Why each was left out, as far as has been found.
    std::vector<Text> left_out() const;

private:
    struct Built {
        std::optional<compile::Program> program;
        std::unique_ptr<ResultCache> results;
    };

    const Built& built(size_t validator);
    problem::Args args_for(size_t validator, const std::vector<problem::Args>& args) const;
    std::optional<Text> ask(size_t validator, const Blob& input, const Digest& input_hash,
                            const problem::Args& args);
    std::optional<Text> ask_format(const Blob& input);
    void leave_out(size_t validator, const Text& reason);

    Engine& engine_;
    const Problem& problem_;
    Memo<size_t, Built> built_;
    Memo<int, std::optional<input_format::Format>> format_;
    mutable std::mutex mutex_;
    std::map<size_t, Text> left_out_;
};

}  // namespace judge::engine
