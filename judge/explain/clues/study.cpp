#include "explain/clues/study.hpp"

#include <algorithm>

namespace judge::explain::clues {
namespace {

constexpr size_t kArgumentWidth = 24;
constexpr size_t kMostArgumentsShown = 5;

}  // namespace

Study::Study(const Trace& traced)
    : trace(traced), history(traced), text(traced), changes(changes_in(history)) {
    for (size_t step = 0; step < history.size(); ++step) {
        // Python gives a comprehension or a lambda a call of its own, on its statement's line.
        const std::string& name = function(history[step].call);
        const bool is_expression = is_python() && name.starts_with('<') && name != "<module>";
        if (history[step].kind == Step::Kind::kLine && !is_expression) {
            add_deeds(step);
        }
    }
    for (size_t call = 0; call < trace.calls.size(); ++call) {
        add_loop_runs(call);
    }
    std::ranges::stable_sort(loop_runs, {}, &LoopRun::last_step);
}

size_t Study::line_end(size_t step) const {
    const std::vector<size_t>& own = history.calls()[history[step].call].steps;
    auto at = std::ranges::upper_bound(own, step);
    while (at != own.end() && history[*at].kind == Step::Kind::kResume) {
        ++at;
    }
    return *std::prev(at);
}

void Study::work_out(Deed& deed) const {
    const Action& action = *deed.action;
    Evaluator evaluator = evaluator_at(deed.step);
    if (const std::optional<Evaluator::Result> result = evaluator.evaluate(action.value)) {
        deed.value = result->value;
    }
    if (deed.outcome) {
        const auto truth = evaluator_at(deed.step).holds(action.value);
        if (truth && truth != deed.outcome) {
            deed.value.reset();
            return;  // the line was misread
        }
    }
    deed.effects = std::move(evaluator.effects);
    if (action.kind == Action::Kind::kAssignment && !action.declares) {
        Evaluator of_target = evaluator_at(deed.step);
        deed.target = of_target.evaluate(action.target);
        std::ranges::move(of_target.effects.accesses, std::back_inserter(deed.effects.accesses));
    }
}

void Study::add_deeds(size_t step) {
    using enum Action::Kind;
    const std::vector<size_t>& own = history.calls()[history[step].call].steps;
    const size_t end = line_end(step);
    std::deque<bool> outcomes;
    for (auto at = std::ranges::lower_bound(own, step); at != own.end() && *at <= end; ++at) {
        std::ranges::copy(history[*at].conditions, std::back_inserter(outcomes));
    }
    const size_t first = deeds.size();
    for (const Action* action : text.on(history[step].place)) {
        bool is_skipped = false;
        bool is_disturbed = end != step && deeds.size() != first;
        for (const Deed& earlier : std::span(deeds).subspan(first)) {
            const Action& done = *earlier.action;
            is_skipped |= earlier.outcome && text.is_in_branch(*action, done, !*earlier.outcome);
            const bool is_harmless = earlier.outcome
                                         ? earlier.value.has_value()
                                         : !done.target.root().empty() && earlier.value &&
                                               !action->mentions(done.target.root());
            is_disturbed |= !is_harmless;
        }
        if (is_skipped) {
            continue;
        }
        if (action->kind == kFor) {
            return;  // a step does not tell which part of the header ran
        }
        Deed& deed = deeds.emplace_back(Deed{step, action});
        if ((action->kind == kIf || action->kind == kWhile) && !outcomes.empty()) {
            deed.outcome = outcomes.front();
            outcomes.pop_front();
        }
        if (!is_disturbed) {
            work_out(deed);
        }
        if (action->kind == kWhile || action->kind == kReturn || action->kind == kBreak ||
            (action->kind == kIf && !deed.outcome) || action->mentions("continue")) {
            return;
        }
    }
}

void Study::add_loop_runs(size_t call) {
    const History::Lifetime& life = history.calls()[call];
    std::vector<LoopRun> open;
    const auto close = [&](bool has_ended) {
        LoopRun& run = loop_runs.emplace_back(std::move(open.back()));
        open.pop_back();
        run.has_ended = has_ended;
        const std::span<const Deed> last = deeds_at(run.last_step);
        if (const Action* jump = has_ended && !last.empty() ? last.back().action : nullptr;
            jump != nullptr &&
            (jump->kind == Action::Kind::kReturn || jump->kind == Action::Kind::kBreak)) {
            run.left_by = jump;
        }
    };
    for (const size_t step : life.steps) {
        if (history[step].kind != Step::Kind::kLine) {
            continue;
        }
        const SourceLine place = history[step].place;
        while (!open.empty() && !open.back().loop->holds(place)) {
            close(true);
        }
        for (LoopRun& run : open) {
            const size_t body = run.loop->body_line;
            run.rounds += history[run.last_step].place.line < body && place.line >= body ? 1U : 0U;
            run.last_step = step;
        }
        const auto loop = std::ranges::find(text.loops(), place,
                                            [](const Loop& known) { return known.header->place; });
        if (loop != text.loops().end()) {
            if (open.empty() || open.back().loop != &*loop) {
                open.push_back({.loop = &*loop, .call = call, .last_step = step});
            }
            open.back().header_steps.push_back(step);
        }
    }
    while (!open.empty()) {
        close(life.last_step.has_value());
    }
}

std::span<const Deed> Study::deeds_at(size_t step) const {
    const size_t start = history.line_start(step);
    return {std::ranges::lower_bound(deeds, start, {}, &Deed::step),
            std::ranges::upper_bound(deeds, start, {}, &Deed::step)};
}

std::span<const Change> Study::changes_in_steps(size_t first, size_t last) const {
    const auto begin = std::ranges::lower_bound(changes, first, {}, &Change::step);
    return {begin, std::ranges::upper_bound(begin, changes.end(), last, {}, &Change::step)};
}

bool Study::is_recursive(size_t call) const {
    const std::optional<size_t> caller = trace.calls[call].caller;
    return caller && trace.calls[*caller].place == trace.calls[call].place &&
           function(*caller) == function(call);
}

bool Study::recurses(size_t call) const {
    return std::ranges::any_of(history.calls()[call].callees,
                               [&](size_t callee) { return is_recursive(callee); });
}

const Deed* Study::return_of(size_t call) const {
    const History::Lifetime& life = history.calls()[call];
    const std::span<const Deed> last = life.last_step && !life.steps.empty()
                                           ? deeds_at(life.steps.back())
                                           : std::span<const Deed>();
    return !last.empty() && last.back().action->kind == Action::Kind::kReturn ? &last.back()
                                                                              : nullptr;
}

std::optional<Value> Study::result_of(size_t call) const {
    // A `return f(x)` hands on what its last call gave.
    for (; !trace.calls[call].result; call = history.calls()[call].callees.back()) {
        const Deed* last = return_of(call);
        if (last == nullptr) {
            return std::nullopt;
        }
        const Expression& given = last->action->value;
        if (given.kind == Expression::Kind::kLiteral) {
            return given.literal;
        }
        const std::vector<size_t>& callees = history.calls()[call].callees;
        if (given.kind != Expression::Kind::kCall || callees.empty() ||
            function(callees.back()) != given.word) {
            return last->value;
        }
    }
    return trace.calls[call].result;
}

std::vector<const Step::Write*> Study::plain_arguments(size_t call) const {
    std::vector<const Step::Write*> arguments;
    const size_t first = history.calls()[call].steps.front();
    for (const Step::Write& write : history[first].writes) {
        if (write.call != call || !write.value || write.name == "this" || write.name == "self") {
            continue;
        }
        const Object* object = history.object(*write.value, first + 1);
        if (object != nullptr
                ? object->kind == Object::Kind::kTuple || object->kind == Object::Kind::kRecord
                : write.value->kind != Value::Kind::kOther) {
            arguments.push_back(&write);
        }
    }
    return arguments;
}

bool Study::is_parameter(size_t call, std::string_view name) const {
    return text.parameter(trace.calls[call].place, name) != nullptr &&
           history.variable(call, name, history.calls()[call].steps.front() + 1) != nullptr;
}

std::string Study::line(SourceLine place) const {
    return std::to_string(place.line) +
           (trace.files.size() > 1 ? " (" + trace.files[place.file].name + ")" : "");
}

std::string Study::call_text(size_t call) const {
    const size_t first = history.calls()[call].steps.front();
    std::string arguments;
    size_t count = 0;
    for (const Step::Write& write : history[first].writes) {
        if (write.call != call || !write.value || write.name == "self" ||
            !is_parameter(call, write.name) || ++count > kMostArgumentsShown + 1) {
            continue;
        }
        const std::string value = history.text(*write.value, first + 1);
        arguments += arguments.empty() ? "" : ", ";
        arguments += count > kMostArgumentsShown     ? "…"
                     : value.size() > kArgumentWidth ? write.name
                                                     : value;
    }
    return function(call) + "(" + arguments + ")";
}

std::string Study::cell_text(const Change& change) const {
    const Moment after = change.step + 1;
    return change.path.text +
           history.suffix(*history.object(change.object(), after), change.item, after);
}

}  // namespace judge::explain::clues
