// The values that a line fails on, and where they came from.

#include <algorithm>

#include "base/strings.hpp"
#include "explain/clues/findings.hpp"

namespace judge::explain::clues {
namespace {

constexpr Rule kFailsWith{"fails-with", Strength::kWeak, FaultKind::kVariable};
constexpr Rule kNeverSet{"never-set", Strength::kLikely, FaultKind::kStart};
constexpr Rule kKindChanged{"kind-changed", Strength::kLikely, FaultKind::kVariable};

constexpr size_t kMostValuesOfLine = 3;

// The step that crashed, or that threw what nothing caught.
std::optional<size_t> failing_step(const Study& study) {
    const Trace& trace = study.trace;
    if (!study.is_complete() || trace.ending.empty() || trace.steps.empty()) {
        return std::nullopt;
    }
    const bool throws = trace.calls[trace.steps.back().call].ending == Call::Ending::kThrown;
    return throws || trace.fatal_step()
               ? std::optional(study.history.line_start(trace.steps.size() - 1))
               : std::nullopt;
}

// The latest step of the same call, before `step`, that gave the variable a value.
std::optional<size_t> last_setting(const Study& study, std::string_view name, size_t step) {
    const size_t call = study.history[step].call;
    for (size_t at = step; at-- > 0;) {
        if (std::ranges::any_of(study.history[at].writes, [&](const Step::Write& write) {
                return write.name == name && write.value && (write.call == call || !write.call);
            })) {
            return at;
        }
    }
    return std::nullopt;
}

// An earlier line put a number where a collection had been, and the line fails on that.
void find_kind_changed(const Study& study, std::string_view name, size_t step, Findings& found) {
    const size_t call = study.history[step].call;
    const std::optional<size_t> set = last_setting(study, name, step);
    const Value* before = set ? study.history.visible(call, name, *set) : nullptr;
    const Value* after = study.history.visible(call, name, step);
    if (before != nullptr && before->kind == Value::Kind::kObject &&
        (after->kind == Value::Kind::kNumber || after->kind == Value::Kind::kText)) {
        found.add(kKindChanged, *set, [&study, name, step, set, before, after] {
            return say("clue.kind_changed", study.line(*set), name,
                       study.history.text(*before, *set), study.history.text(*after, step),
                       study.line(step));
        });
    }
}

// Python has no such variable yet, since the loop that would set it had no round.
void find_never_set(const Study& study, size_t step, Findings& found) {
    const size_t call = study.history[step].call;
    for (const LoopRun& run : study.loop_runs) {
        const Action& header = *run.loop->header;
        const size_t names_end = header.code().find(header.span, {"in"});
        for (size_t at = header.span.begin; header.kind == Action::Kind::kFor && at < names_end;
             ++at) {
            const std::string_view name = header.code()[at];
            if (run.call == call && run.rounds == 0 &&
                contains(study.trace.ending.english(), "variable '" + std::string(name) + "'") &&
                study.history.visible(call, name, step) == nullptr) {
                found.add(kNeverSet, run.last_step, [&study, &header, name, step] {
                    return say("clue.never_set", study.line(header.place), name, study.line(step));
                });
            }
        }
    }
}

}  // namespace

void find_in_endings(const Study& study, Findings& found) {
    const std::optional<size_t> step = failing_step(study);
    // An earlier statement on the line may have changed the values.
    if (!step || study.text.on(study.history[*step].place).size() != 1 ||
        study.history[*step].kind != Step::Kind::kLine) {
        return;
    }
    find_never_set(study, *step, found);
    const Action& action = *study.text.on(study.history[*step].place).front();
    const size_t call = study.history[*step].call;
    std::vector<std::string_view> names;
    for (size_t at = action.span.begin; at < action.span.end; ++at) {
        const std::string_view name = action.code()[at];
        const Value* value = study.history.visible(call, name, *step);
        if (value != nullptr && value->kind != Value::Kind::kOther &&
            !action.code().is(at - 1, {".", "->"}) && study.text.may_read(action.place, name) &&
            std::ranges::count(names, name) == 0) {
            names.push_back(name);
            if (study.is_python()) {
                find_kind_changed(study, name, *step, found);
            }
        }
    }
    // A missing name has nothing to do with the values of the others.
    if (names.empty() || names.size() > kMostValuesOfLine || action.kind == Action::Kind::kFor ||
        contains(study.trace.ending.english(), "NameError") ||
        contains(study.trace.ending.english(), "UnboundLocalError")) {
        return;
    }
    found.add(kFailsWith, *step, [&study, names, call, at = *step] {
        Text words = say("clue.fails_with", study.line(at));
        for (const std::string_view name : names) {
            const Value& value = *study.history.visible(call, name, at);
            const std::optional<size_t> set = last_setting(study, name, at);
            // A list may have been changed since.
            const bool is_told =
                set && study.history[*set].kind != Step::Kind::kCall &&
                study.history.content(value, *set + 1) == study.history.content(value, at);
            words = words + say(is_told ? "clue.fails_with.set" : "clue.fails_with.value", name,
                                study.history.text(value, at), is_told ? study.line(*set) : "");
        }
        return words;
    });
}

}  // namespace judge::explain::clues
