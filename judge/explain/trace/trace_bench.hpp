#pragma once

// For tests of the tracers.

#include <fmt/format.h>

#include "explain/test_bench.hpp"
#include "explain/trace/replay.hpp"
#include "explain/trace/tracer.hpp"

namespace judge::explain {

// One program, built once.
class TraceBench {
public:
    // The main file first.
    TraceBench(std::initializer_list<intake::SubmittedFile> files)
        : revision_(bench_.engine, {.limits = {.time = 1s, .memory = 256 * kMiB, .output = kMiB}}),
          solution_(revision_, bench_.source(files)),
          tracer_(solution_) {}

    Trace trace(std::string_view input) const { return tracer_.trace({Blob::of(input)}, {}); }
    const Tracer& tracer() const { return tracer_; }

private:
    TestBench bench_;
    Revision revision_;
    EditableSource solution_;
    Tracer tracer_;
};

// Each step as "LINE name=value name=value >output".
inline std::vector<std::string> story_of(const Trace& trace) {
    std::vector<std::string> story;
    for (Replay replay(trace); replay.next();) {
        std::string& line = story.emplace_back(std::to_string(replay.step().place.line));
        for (const Replay::Variable* variable : replay.changes()) {
            line += fmt::format(" {}={}", variable->name, replay.text_of(variable->value, 200));
        }
        const std::string_view output = trace.output_of(replay.number());
        line += output.empty() ? "" : " >" + std::string(output);
    }
    return story;
}

// By name, the last value that each variable was given.
inline std::map<std::string, std::string> last_values_in(const Trace& trace) {
    std::map<std::string, std::string> values;
    for (Replay replay(trace); replay.next();) {
        for (const Replay::Variable* variable : replay.changes()) {
            values[variable->name] = replay.text_of(variable->value, 200);
        }
    }
    return values;
}

}  // namespace judge::explain
