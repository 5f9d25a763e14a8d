#pragma once

// What a student's program did on one input, step by step.

#include <map>
#include <optional>

#include "explain/source_line.hpp"
#include "explain/trace/recording.hpp"

namespace judge::explain {

using ObjectId = std::uint64_t;

struct Value {
    enum class Kind : char {
        kNumber = 'n',  // as JSON writes one
        kText = 's',
        kCharacter = 'c',
        kTruth = 'b',  // "true" or "false"
        kNull = 'z',
        kUnset = 'u',
        kObject = 'o',
        kPointer = 'p',  // to a value that is no object. Its text names that: "a[3]"
        kOther = 'x',    // shown as it is: an enumerator, "inf", "<Scanner>"
    };

    Kind kind = Kind::kUnset;
    std::string text;
    ObjectId object = 0;

    bool operator==(const Value&) const = default;
};

// Two values with one id are one object. In C and C++, a later object may get an earlier one's id.
struct Object {
    enum class Kind {
        kList,
        kTuple,  // or a pair
        kQueue,  // from its front. Also a deque, a linked list and a priority queue
        kStack,  // from its bottom
        kSet,
        kMap,  // its items are keys and values by turns
        kRecord,
    };

    Kind kind = Kind::kList;
    std::string type;  // "vector", "Cell"
    size_t size = 0;   // of a long one, only the first items are known
    std::vector<Value> items;
    std::vector<std::string> names;  // of a record's items

    bool is_whole() const { return items.size() == size * (kind == Kind::kMap ? 2 : 1); }
};

struct Call {
    enum class Ending {
        kOpen,     // not within the steps
        kValue,    // by a `return` with a value
        kNothing,  // with no value, where the function is not declared to have none
        kVoid,     // it is declared so, or is a constructor or a module
        kThrown,
    };

    std::string function;
    std::optional<size_t> caller;  // among the trace's calls
    size_t depth = 0;              // 0 for the outermost
    SourceLine place;              // where it starts, or where it was after a gap
    Ending ending = Ending::kOpen;
    std::optional<Value> result;  // unknown in C and C++
};

// One line's work, until the next line starts or a call starts or ends.
struct Step {
    enum class Kind {
        kCall,    // the function's header, which sets its parameters
        kLine,    // from its start
        kResume,  // the rest of a line after a call, if that changed or printed anything
        kGap,     // stands for the steps that were left out, and sets all variables anew
    };

    struct Write {
        std::optional<size_t> call;  // none for a global
        std::string name;
        std::optional<Value> value;  // none if it left its scope
    };

    Kind kind = Kind::kLine;
    SourceLine place;
    size_t call = 0;
    std::vector<Write> writes;
    std::vector<std::pair<ObjectId, Object>> objects;  // new, or changed
    Bytes input_read = 0;                              // so far, with this step
    Bytes output_written = 0;
    std::vector<bool> conditions;          // the outcomes, in order
    std::vector<std::string> unset_reads;  // "sum", "seen[2][3]"
    std::vector<size_t> ended_calls;       // right after it, the innermost first
    size_t skipped = 0;                    // by a gap
};

// Over all of the run, with the steps that were left out.
struct Counts {
    struct Condition {
        SourceLine place;
        size_t times_true = 0;
        size_t times_false = 0;
    };

    size_t steps = 0;
    std::map<SourceLine, size_t> runs;
    std::vector<Condition> conditions;
};

struct Trace : Recording {
    std::vector<Call> calls;
    std::vector<Step> steps;
    Counts counts;             // empty if the tracer did not get to its end
    bool was_stopped = false;  // the program would have gone on
    bool reaches_end = false;  // the last step is the last that it took

    // Whether any step of the run is missing.
    bool is_truncated() const;
    // The last one, if the run failed and that step never ended: it crashed, or called `exit`.
    std::optional<size_t> fatal_step() const;
    std::string_view output_of(size_t step) const;
    // The step that printed this byte of the output.
    std::optional<size_t> step_that_printed(Bytes offset) const;
};

// The program could have written anything in the records. They are read as far as they make sense,
// so every number in the trace that is an index can be trusted.
Trace trace_of(Recording recording);

}  // namespace judge::explain
