// Loops that stop too soon, or whose ground shifts.

#include <algorithm>

#include "explain/clues/findings.hpp"

namespace judge::explain::clues {
namespace {

constexpr Rule kFirstRound{"first-round", Strength::kSure, FaultKind::kJump};
constexpr Rule kFirstTry{"first-try", Strength::kSure, FaultKind::kJump};
constexpr Rule kFirstSuccess{"first-success", Strength::kWeak, FaultKind::kJump,
                             kSupposedByOutput | kNotInReference, FaultKind::kType};
constexpr Rule kChangedInLoop{"changed-in-loop", Strength::kLikely, FaultKind::kOrder};
constexpr Rule kDrift{"drift", Strength::kLikely, FaultKind::kReset, kNotInReference};

// The recursive call that a loop's last round made.
std::optional<size_t> last_try(const Study& study, const LoopRun& run) {
    std::optional<size_t> found;
    for (const size_t callee : study.history.calls()[run.call].callees) {
        const size_t step = study.history.calls()[callee].called_at.value_or(0);
        if (study.is_recursive(callee) && step > run.header_steps.back() && step <= run.last_step) {
            found = callee;
        }
    }
    return found;
}

void find_early_exits(const Study& study, Findings& found) {
    std::map<const Loop*, size_t> most_rounds;
    for (const LoopRun& run : study.loop_runs) {
        most_rounds[run.loop] = std::max(most_rounds[run.loop], run.rounds);
    }
    for (const LoopRun& run : study.loop_runs) {
        if (run.left_by == nullptr) {
            continue;
        }
        if (run.loop->cannot_repeat && most_rounds[run.loop] == 1) {
            found.add(kFirstRound, run.last_step, [&study, &run] {
                return say("clue.first_round", study.line(run.loop->header->place),
                           study.line(run.last_step));
            });
        }
        const std::optional<size_t> tried = last_try(study, run);
        if (!tried || run.rounds >= most_rounds[run.loop]) {
            continue;
        }
        const std::optional<Value> result = study.result_of(*tried);
        const bool has_failed = result && !tells_of_success(*result);
        const bool is_blind = run.left_by->mentions(study.function(run.call));
        found.add(
            is_blind && has_failed ? kFirstTry : kFirstSuccess, run.last_step,
            [&study, &run, tried, result, is_blind, has_failed] {
                const std::string line = study.line(run.last_step);
                const std::string loop = study.line(run.loop->header->place);
                return is_blind && has_failed
                           ? say("clue.first_try", line, study.call_text(*tried),
                                 study.history.text(*result, run.last_step),
                                 study.call_text(run.call), loop)
                           : say("clue.first_success", line, study.call_text(*tried),
                                 study.call_text(run.call), loop);
            },
            study.history.calls()[*tried].last_step);
    }
}

// What a `for` runs over.
struct Range {
    enum class Kind { kItems, kFirstSize, kPresentSize };

    Kind kind;
    std::string_view name;
};

std::optional<Range> range_of(const Action& header) {
    const syntax::Code& code = header.code();
    const syntax::Span head = header.span;
    const std::vector<syntax::Span> clauses = code.split(head, ";");
    if (clauses.size() == 3) {
        const size_t size = code.find(clauses[1], {"size"});
        return size != clauses[1].end && !header.mentions("--")
                   ? std::optional(Range{Range::Kind::kPresentSize, code[size - 2]})
                   : std::nullopt;
    }
    const size_t over = code.find(head, {"in", ":"}) + 1;
    if (over + 1 == head.end || (code.is(over, {"enumerate"}) && over + 4 == head.end)) {
        return Range{Range::Kind::kItems, code[over + 1 == head.end ? over : over + 2]};
    }
    if (!code.is(over, {"range"}) || code.split(code.inside(over + 1), ",").size() > 2) {
        return std::nullopt;
    }
    const size_t length = code.find(code.inside(over + 1), {"len"});
    const std::string_view name = code[length + 2];
    // A search takes one layer out of its queue in this way, and never uses the index.
    for (size_t at = head.end; at < header.whole().span.end && code.is(length, {"len"}); ++at) {
        if (code[at] == name && code.is(at + 1, {"["}) &&
            header.mentions(code[head.begin], code.inside(at + 1))) {
            return Range{Range::Kind::kFirstSize, name};
        }
    }
    return std::nullopt;
}

void find_changed_in_loop(const Study& study, const LoopRun& run, Findings& found) {
    const History& history = study.history;
    const std::optional<Range> range = range_of(*run.loop->header);
    const size_t start = run.header_steps.front();
    const Value* first = range ? history.visible(run.call, range->name, start) : nullptr;
    if (first == nullptr || history.object(*first, start) == nullptr) {
        return;
    }
    const auto size_at = [&](Moment moment) {
        const Value* now = range->kind == Range::Kind::kItems
                               ? first
                               : history.visible(run.call, range->name, moment);
        const Object* object = now != nullptr ? history.object(*now, moment) : nullptr;
        return object != nullptr ? object->size : 0;
    };
    const std::vector<size_t>& own = history.calls()[run.call].steps;
    // A callee may take out what it has put in, and a loop that is left at once is safe.
    for (auto at = std::ranges::upper_bound(own, start);
         at != own.end() && *at < run.header_steps.back(); ++at) {
        const size_t step = *at;
        const size_t before = size_at(step);
        const size_t after = size_at(step + 1);
        if (after < before) {
            found.add(kChangedInLoop, step, [&study, &run, range, step, before, after] {
                constexpr std::array kEffects{"clue.changed_in_loop.items",
                                              "clue.changed_in_loop.first_size",
                                              "clue.changed_in_loop.present_size"};
                return say("clue.changed_in_loop", study.line(step), range->name, before, after,
                           study.line(run.loop->header->place)) +
                       say(kEffects.at(static_cast<size_t>(range->kind)));
            });
            return;
        }
    }
}

// A loop over alternatives moves a position by each in turn, and never moves it back.
void find_drift(const Study& study, const LoopRun& run, Findings& found) {
    const Action& header = *run.loop->header;
    if (run.rounds < 2 || (!study.recurses(run.call) && !study.text.is_in_loop(header))) {
        return;
    }
    std::map<std::string_view, std::vector<const Action*>> assignments;
    for (const Action& action : study.text.actions()) {
        if (run.loop->holds(action.place) && action.target.kind == Expression::Kind::kName) {
            assignments[action.target.word].push_back(&action);
        }
    }
    std::erase_if(assignments, [&](const auto& entry) {
        const auto& [name, actions] = entry;
        const Action& move = *actions.front();
        const bool adds = move.sign == "+=" ||
                          (move.value.word == "+" && move.value.operands.front().word == name);
        const Expression& by = move.sign == "=" && adds ? move.value.operands.back() : move.value;
        return actions.size() != 1 || !adds || by.root().empty() ||
               move.file->statements[move.whole().parent].parent != header.statement;
    });
    const auto is_index = [&](const auto& entry) {
        for (size_t at = header.span.end; at < header.whole().span.end; ++at) {
            if (header.code()[at] == entry.first && header.code().is(at - 1, {"[", "(", ","}) &&
                header.code().is(at + 1, {"]", ")", ","})) {
                return true;
            }
        }
        return false;
    };
    if (assignments.size() != 2 || !std::ranges::all_of(assignments, is_index)) {
        return;
    }
    for (const auto& [name, actions] : assignments) {
        const Value* first = study.history.visible(run.call, name, run.header_steps[0]);
        const size_t second_round =
            run.header_steps[std::min<size_t>(1, run.header_steps.size() - 1)];
        const Value* second = study.history.visible(run.call, name, second_round);
        const std::vector<size_t>& own = study.history.calls()[run.call].steps;
        const SourceLine place = actions.front()->place;
        const auto step = std::ranges::find_if(
            own, [&](size_t at) { return at > second_round && study.history[at].place == place; });
        if (first != nullptr && second != nullptr && *first != *second && step != own.end() &&
            first->kind == Value::Kind::kNumber) {
            found.add(kDrift, *step, [&study, &header, moved = name, place, first, second] {
                return say("clue.drift", study.line(place), moved, study.line(header.place),
                           second->text, first->text);
            });
            return;
        }
    }
}

}  // namespace

void find_in_loops(const Study& study, Findings& found) {
    find_early_exits(study, found);
    for (const LoopRun& run : study.loop_runs) {
        if (run.loop->header->kind == Action::Kind::kFor) {
            find_changed_in_loop(study, run, found);
            find_drift(study, run, found);
        }
    }
}

}  // namespace judge::explain::clues
