#pragma once

#include <set>
#include <unordered_map>

#include "base/json.hpp"
#include "explain/trace/trace.hpp"

namespace judge::explain {

// The state of a traced program after each step in turn. The trace must outlive it.
class Replay {
public:
    struct Variable {
        std::optional<size_t> call;  // none for a global
        std::string name;
        Value value;
    };

    explicit Replay(const Trace& trace) : trace_(trace) {}

    // Takes the first step, and then each next one. False after the last.
    bool next();

    const Trace& trace() const { return trace_; }
    size_t number() const { return taken_ - 1; }
    const Step& step() const { return trace_.steps[number()]; }

    // The calls in progress, from the outermost.
    std::vector<size_t> stack() const;
    // Of a call in progress, or the globals, in the order of their first values.
    const std::vector<Variable>& variables(std::optional<size_t> call) const;
    // Those of the step's own call, then the globals that they do not hide.
    std::vector<const Variable*> visible() const;
    // Null unless the value is an object, and one that the tracer had room for.
    const Object* object(const Value& value) const;
    // What it was before this step, if the step changed it.
    const Object* former(ObjectId object) const;

    // What the step set, and each visible variable that reaches an object which it changed. One
    // that was only declared is among them, as unset.
    std::vector<const Variable*> changes() const;

    // A record or a map is an object, and any other collection a list. What JSON has no form for is
    // {"unset": true}, {"points_to": "a[3]"}, {"cycle": true} or {"more": COUNT}.
    Json json_of(const Value& value) const;
    // As the program's language writes it, or nearly: "[(0, 1), (1, 1)]". An unset value is "?". It
    // is cut to about `width` characters, and is not yet printable.
    std::string text_of(const Value& value, size_t width) const;

private:
    bool reaches_change(const Value& value, std::set<ObjectId>& seen) const;

    const Trace& trace_;
    size_t taken_ = 0;
    std::map<std::optional<size_t>, std::vector<Variable>> variables_;
    std::unordered_map<ObjectId, const Object*> objects_;
    std::unordered_map<ObjectId, const Object*> former_;
};

}  // namespace judge::explain
