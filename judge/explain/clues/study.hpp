#pragma once

#include <span>

#include "explain/clues/changes.hpp"
#include "explain/clues/evaluator.hpp"
#include "explain/clues/program_text.hpp"

namespace judge::explain::clues {

// A statement, as it ran once.
struct Deed {
    size_t step = 0;  // that starts its line
    const Action* action = nullptr;
    std::optional<bool> outcome;  // of a condition, as it was recorded
    // The rest is known only if nothing earlier on the line changed what it reads.
    std::optional<Evaluator::Result> target;  // with the value that it had
    std::optional<Value> value;
    Effects effects;
};

// One call's stay in a loop.
struct LoopRun {
    const Loop* loop = nullptr;
    size_t call = 0;
    std::vector<size_t> header_steps;
    size_t rounds = 0;
    size_t last_step = 0;  // the call's last in the loop
    bool has_ended = false;
    const Action* left_by = nullptr;  // a `return` or a `break`
};

// A trace beside its source: all that clues are read from. The trace must outlive it.
class Study {
public:
    explicit Study(const Trace& traced);

    bool is_python() const { return trace.language == "python"; }
    bool is_native() const { return !is_python() && trace.language != "java"; }
    // Only then may something be said never to happen.
    bool is_complete() const { return !trace.is_truncated(); }

    // Those of the step's line, in order.
    std::span<const Deed> deeds_at(size_t step) const;
    std::span<const Change> changes_in_steps(size_t first, size_t last) const;
    // The last step of the step's line in its call, which may be after other calls.
    size_t line_end(size_t step) const;
    // With the values from just before the step.
    Evaluator evaluator_at(size_t step) const { return {history, history[step].call, step, step}; }

    const std::string& function(size_t call) const { return trace.calls[call].function; }
    bool is_recursive(size_t call) const;  // its caller is the same function
    bool recurses(size_t call) const;      // it calls the same function
    // The statement that it ended with, if that is a `return`.
    const Deed* return_of(size_t call) const;
    std::optional<Value> result_of(size_t call) const;
    // Those that are no collections, which tell one call from another.
    std::vector<const Step::Write*> plain_arguments(size_t call) const;
    bool is_parameter(size_t call, std::string_view name) const;

    // For sentences: "12", with the file if there are several; "search(1, 0)"; "seen[1][0]".
    std::string line(SourceLine place) const;
    std::string line(size_t step) const { return line(history[step].place); }
    std::string call_text(size_t call) const;
    std::string cell_text(const Change& change) const;

    const Trace& trace;
    const History history;
    const ProgramText text;
    const std::vector<Change> changes;
    std::vector<Deed> deeds;
    std::vector<LoopRun> loop_runs;

private:
    void add_deeds(size_t step);
    void work_out(Deed& deed) const;
    void add_loop_runs(size_t call);
};

}  // namespace judge::explain::clues
