#pragma once

#include <unordered_map>

#include "explain/trace/trace.hpp"

namespace judge::explain::clues {

// Just before the step of this number, and so just after the one before.
using Moment = size_t;

// The state of a run at any moment before its first gap. The trace must outlive it.
class History {
public:
    struct Lifetime {
        std::vector<size_t> steps;  // its own. None if it starts after the gap
        std::vector<size_t> callees;
        std::optional<size_t> called_at;  // the step that starts the caller's line
        std::optional<size_t> last_step;  // of it or a callee, if it ended
    };

    // One way to an object from a variable.
    struct Path {
        std::string variable;
        std::string text;               // "seen[2]"
        std::vector<ObjectId> objects;  // from the variable's to the one sought
    };

    explicit History(const Trace& trace);

    const Trace& trace() const { return trace_; }
    size_t size() const { return size_; }
    const Step& operator[](size_t step) const { return trace_.steps[step]; }
    const std::vector<Lifetime>& calls() const { return calls_; }
    // The step that started the line, if this one resumes it.
    size_t line_start(size_t step) const { return line_starts_[step]; }

    // Of this call only, or a global. Null if there is none.
    const Value* variable(std::optional<size_t> call, std::string_view name, Moment moment) const;
    // What the name means in a call.
    const Value* visible(size_t call, std::string_view name, Moment moment) const;
    const Object* object(ObjectId id, Moment moment) const;
    const Object* object(const Value& value, Moment moment) const;

    // Equal for values that look the same, be they one object or two. It has kUnknownPart where
    // something was not recorded.
    std::string content(const Value& value, Moment moment) const;
    static constexpr char kUnknownPart = '\1';
    static bool is_known(std::string_view content) {
        return content.find(kUnknownPart) == std::string_view::npos;
    }

    // The shortest ways from what the call sees, at most `most` of them.
    std::vector<Path> paths_to(ObjectId id, size_t call, Moment moment, size_t most) const;
    // "[2]" or ".row"
    std::string suffix(const Object& object, size_t item, Moment moment) const;
    // For a sentence. It replays the run, so it is slow.
    std::string text(const Value& value, Moment moment) const;

private:
    template <typename Held>
    using Versions = std::vector<std::pair<size_t, const Held*>>;
    using Frame = std::map<std::string, Versions<Value>, std::less<>>;

    void add_content(std::string& text, const Value& value, Moment moment, size_t depth) const;

    const Trace& trace_;
    size_t size_ = 0;
    std::vector<Lifetime> calls_;
    std::vector<size_t> line_starts_;
    std::map<std::optional<size_t>, Frame> frames_;
    std::unordered_map<ObjectId, Versions<Object>> objects_;
};

// Of a number, a truth value or a character.
std::optional<long double> number_in(const Value& value);

// Whether a call's result is anything but null, false, 0 or a negative number.
bool tells_of_success(const Value& result);

}  // namespace judge::explain::clues
