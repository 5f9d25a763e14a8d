#pragma once

// Why a solution fails, as data. As in a Result, a program's bytes are held as they came.

#include <optional>
#include <string>
#include <vector>

#include "engine/result.hpp"
#include "mutate/fault_kind.hpp"

namespace judge::explain {

// From the problem's visualizer. Either form may be empty.
struct Picture {
    Text text;  // lines for a terminal; the only escapes with a meaning are colours (ESC [ n m)
    Text svg;
};

struct Hint {
    std::string id;  // the same for all who make this mistake: "path-reversed"
    Text message;
    std::optional<size_t> step;  // of the counterexample's trace, at which it can be seen; from 0
};

// An input on which the solution really fails, under the problem's own limits.
struct Counterexample {
    Verdict verdict = Verdict::kWA;
    Text message;
    engine::Evidence evidence;
    std::string from_test;    // the test that it was made from; empty if all of it was generated
    bool is_minimal = false;  // nothing simpler that the shrinker offers fails too
    std::optional<Picture> picture;
    // Only what was inferred from the tests says that it is valid. So it is with every command that
    // is not a test as it stands.
    bool is_inferred = false;
    bool ran_out_of_time = false;  // while it was being shrunk
    int status = 0;                // the exit status that is expected
};

// A crash, or undefined behaviour that a checked build found.
struct Crash {
    std::string id;           // "index-out-of-bounds"
    size_t line = 0;          // 0 if unknown
    std::string source_line;  // its text
    Text message;             // one plain sentence
    std::string file;         // as the student named it; empty means the main one
};

// A line at which something that was run points.
struct Suspect {
    std::string file;  // as the student named it
    size_t line = 0;
    FaultKind kind{};
    std::string source_line;
    Text message;             // the evidence, in one sentence
    std::string edit;         // the line as mended, if an edit is the evidence; never for a student
    bool is_partial = false;  // the edit leaves more to mend

    bool has_whole_repair() const { return !edit.empty() && !is_partial; }
    bool is_same_line(const Suspect& other) const {
        return file == other.file && line == other.line;
    }
};

// Why the search for edits has no more to show.
enum class Shortfall { kFoundNothing, kCutShort };

inline Text sentence_of(Shortfall shortfall) {
    return say(shortfall == Shortfall::kCutShort ? "repair.cut_short" : "repair.found_nothing");
}

struct GrowthPoint {
    Bytes input_size = 0;
    Duration cpu{};
    Bytes memory = 0;
    bool over_limit = false;  // it was stopped, so the figures are lower bounds
    Duration reference_cpu{};
    Bytes reference_memory = 0;
    size_t input_values = 0;  // its numbers or words; 0 if an earlier judge measured it
};

struct Growth {
    enum class Class { kExponential, kQuadratic, kLinear, kStuck, kUnclear };
    enum class Measure { kTime, kMemory };

    Class kind = Class::kUnclear;
    Measure measure = Measure::kTime;
    std::vector<GrowthPoint> points;  // by input size
    Text message;
};

struct Explanation {
    std::optional<Counterexample> counterexample;
    Text note;  // why there is no counterexample, or what the problem lacks for a better one
    std::vector<Hint> hints;
    std::optional<Crash> crash;
    std::optional<Growth> growth;
    std::vector<Suspect> suspects;  // at most three, the best first
    std::optional<Shortfall> shortfall;
    bool is_provisional = false;  // the search for the line is still to come
};

struct ExplainedResult {
    Result result;
    Explanation explanation;  // empty if there is none
};

}  // namespace judge::explain

namespace judge {
using explain::Explanation;
}
