// Results that are missing, or that go nowhere.

#include <algorithm>

#include "base/strings.hpp"
#include "explain/clues/findings.hpp"

namespace judge::explain::clues {
namespace {

constexpr Rule kNoValue{"no-value", Strength::kSure, FaultKind::kMissing};
// Python's None does for False.
constexpr Rule kNoValueMayDo{"no-value", Strength::kWeak, FaultKind::kMissing, kNotWhenPassing};
constexpr Rule kResultDropped{"result-dropped", Strength::kSure, FaultKind::kJump};
constexpr Rule kResultMayBeNeeded{"result-dropped", Strength::kLikely, FaultKind::kJump,
                                  kNotWhenPassing};
constexpr Rule kFirstWay{"first-try", Strength::kLikely, FaultKind::kJump,
                         kNotInReference | kWrongAnswer};
constexpr Rule kNoneKept{"none-kept", Strength::kSure, FaultKind::kExtra};
constexpr Rule kNotCalled{"not-called", Strength::kLikely, FaultKind::kMissing};
constexpr Rule kNoEffect{"no-effect", Strength::kLikely, FaultKind::kMissing};

// The statement that made the call, if the line has only one that could have.
const Action* calling_action(const Study& study, size_t call) {
    const std::optional<size_t> step = study.history.calls()[call].called_at;
    const Action* found = nullptr;
    for (const Deed& deed : step ? study.deeds_at(*step) : std::span<const Deed>()) {
        if (deed.action->mentions(study.function(call)) && std::exchange(found, deed.action)) {
            return nullptr;
        }
    }
    return found;
}

bool is_bare_call(const Action& action, std::string_view function) {
    const Expression& call = action.value;
    return action.kind == Action::Kind::kOther && call.kind == Expression::Kind::kCall &&
           call.word == function &&
           !action.mentions(function, {call.operands.front().span.end, call.span.end});
}

Text why_no_value(const Study& study, size_t call) {
    const size_t last = study.history.calls()[call].steps.back();
    const Text what = say(study.is_python() ? "clue.no_value.python" : "clue.no_value",
                          study.call_text(call), study.line(last));
    for (const LoopRun& run : study.loop_runs) {
        if (run.call == call && run.last_step == last && run.header_steps.back() == last) {
            return what + say(run.rounds == 0 ? "clue.no_value.no_round" : "clue.no_value.ran_out");
        }
    }
    const std::span<const Deed> deeds = study.deeds_at(last);
    return !deeds.empty() && deeds.back().outcome == false ? what + say("clue.no_value.test")
                                                           : what;
}

void find_no_value(const Study& study, Findings& found) {
    // If None is an answer, the output does not say where it came from. So the last one is told.
    const bool shows_none =
        contains(study.trace.output, "None") || contains(study.trace.ending.english(), "NoneType");
    for (size_t step = study.history.size(); step-- > 0;) {
        for (const size_t call : study.history[step].ended_calls) {
            const Call& ended = study.trace.calls[call];
            const Action* action = calling_action(study, call);
            const bool is_used = action != nullptr
                                     ? !is_bare_call(*action, ended.function)
                                     : !ended.caller && study.is_python() && shows_none;
            if (ended.ending == Call::Ending::kNothing && is_used && ended.function != "main" &&
                !ended.function.starts_with('<')) {
                found.add(!study.is_python() || shows_none ? kNoValue : kNoValueMayDo,
                          study.history.calls()[call].steps.back(),
                          [&study, call] { return why_no_value(study, call); });
                return;
            }
        }
    }
}

// Whether anything outside the call's own variables is different after it.
bool leaves_a_mark(const Study& study, size_t first, size_t last) {
    const History& history = study.history;
    for (size_t step = first; step <= last; ++step) {
        const auto is_outer = [&](const Step::Write& write) {
            return !write.call || *write.call < history[first].call;
        };
        const auto was_there = [&](const auto& object) {
            return history.object(object.first, first + 1) != nullptr;
        };
        if (std::ranges::any_of(history[step].writes, is_outer) ||
            (step != first && std::ranges::any_of(history[step].objects, was_there))) {
            return true;
        }
    }
    return history[last].output_written != history[first].output_written ||
           history[last].input_read != history[first].input_read;
}

void find_dropped_results(const Study& study, Findings& found) {
    for (size_t step = 0; step < study.history.size(); ++step) {
        for (const size_t call : study.history[step].ended_calls) {
            const Call& ended = study.trace.calls[call];
            const History::Lifetime& life = study.history.calls()[call];
            const Action* action = calling_action(study, call);
            const std::optional<Value> result = action != nullptr &&
                                                        is_bare_call(*action, ended.function) &&
                                                        ended.ending == Call::Ending::kValue
                                                    ? study.result_of(call)
                                                    : std::nullopt;
            if (!result || result->kind == Value::Kind::kNull || !ended.caller || !life.called_at) {
                continue;
            }
            const std::optional<Value> handed_on = study.result_of(*ended.caller);
            const bool is_lost = study.is_recursive(call) && tells_of_success(*result) &&
                                 study.history.calls()[*ended.caller].last_step &&
                                 handed_on != result;
            if (is_lost || !leaves_a_mark(study, life.steps.front(), step)) {
                found.add(
                    study.is_recursive(call) && !is_lost ? kResultMayBeNeeded : kResultDropped,
                    *life.called_at, [&study, call, result, step, at = *life.called_at] {
                        return say("clue.result_dropped", study.line(at), study.call_text(call),
                                   study.history.text(*result, step + 1));
                    });
            }
        }
    }
}

// A search has a `return` for each way. With only two, as in a search tree, one may be enough.
void find_first_way(const Study& study, Findings& found) {
    constexpr std::ptrdiff_t kLeastWays = 3;
    for (size_t call = 0; call < study.trace.calls.size(); ++call) {
        const std::optional<size_t> caller = study.trace.calls[call].caller;
        const Deed* last = study.is_recursive(call) ? study.return_of(*caller) : nullptr;
        const std::optional<Value> result = last != nullptr ? study.result_of(call) : std::nullopt;
        const auto is_way = [&](const Action& action) {
            return action.kind == Action::Kind::kReturn && action.file == last->action->file &&
                   action.whole().function == last->action->whole().function &&
                   action.value.kind == Expression::Kind::kCall &&
                   action.value.word == study.function(call);
        };
        const auto is_later_way = [&](const Action& action) {
            return is_way(action) && action.statement > last->action->statement;
        };
        if (result && !tells_of_success(*result) && is_way(*last->action) &&
            study.history.calls()[call].called_at == last->step &&
            std::ranges::count_if(study.text.actions(), is_way) >= kLeastWays &&
            std::ranges::any_of(study.text.actions(), is_later_way)) {
            const std::optional<size_t> end = study.history.calls()[call].last_step;
            found.add(
                kFirstWay, last->step,
                [&study, last, call, caller, result] {
                    return say("clue.first_way", study.line(last->step), study.call_text(call),
                               study.history.text(*result, last->step), study.call_text(*caller));
                },
                end);
            return;
        }
    }
}

// The message for a statement that can do nothing but give a result.
std::string_view why_idle(const Study& study, const Action& action) {
    const Expression& whole = action.value;
    if (whole.kind == Expression::Kind::kBinary) {
        return whole.word == "==" || whole.word == "+" ? "clue.no_effect" : "";
    }
    if (whole.kind != Expression::Kind::kCall) {
        return study.is_python() && whole.kind == Expression::Kind::kMember ? "clue.not_called"
                                                                            : "";
    }
    for (const Action& other : study.text.actions()) {
        const syntax::CodeStatement& function = other.file->statements[other.whole().function];
        if (study.is_python() && other.mentions("yield") &&
            other.code()[function.span.begin + 1] == whole.word) {
            return "clue.generator_dropped";
        }
    }
    const size_t name = whole.operands.front().span.end - 1;
    if (action.code().is(name, {"remove"}) && !study.is_python() && action.mentions("new")) {
        return "clue.nothing_removed";
    }
    return !study.is_native() &&
                   action.code().is(
                       name, {"sorted", "reversed", "strip", "trim", "replace", "split", "upper",
                              "lower", "toUpperCase", "toLowerCase", "concat", "substring", "min",
                              "max", "abs", "union", "copy"})
               ? "clue.no_effect"
               : "";
}

void find_idle_statements(const Study& study, Findings& found) {
    std::map<const Action*, const Deed*> idle;  // null once it has done something
    for (const Deed& deed : study.deeds) {
        if (deed.action->kind != Action::Kind::kOther) {
            continue;
        }
        const Step& step = study.history[deed.step];
        const size_t next = deed.step + 1;
        const bool changes = std::ranges::any_of(step.objects, [&](const auto& object) {
            return study.history.object(object.first, deed.step) != nullptr;
        });
        const bool has_ended = next < study.history.size()
                                   ? study.history[next].kind != Step::Kind::kCall
                                   : study.is_complete();
        const auto known = idle.try_emplace(deed.action, &deed).first;
        if (changes || !has_ended || study.trace.calls[step.call].ending == Call::Ending::kThrown) {
            known->second = nullptr;
        }
    }
    for (const Deed& deed : study.deeds) {
        const auto known = idle.find(deed.action);
        const std::string_view key =
            known != idle.end() && known->second == &deed ? why_idle(study, *deed.action) : "";
        if (!key.empty()) {
            found.add(kNoEffect, deed.step, [&study, &deed, key] {
                return say(key, study.line(deed.step), deed.action->quote(deed.action->span));
            });
        }
    }
}

bool is_method_of_list(const Study& study, const Deed& deed, const Expression& member) {
    const auto holder = study.evaluator_at(deed.step).evaluate(member.operands.front());
    const Object* list = holder ? study.history.object(holder->value, deed.step) : nullptr;
    // As in list.reverse(items).
    return list != nullptr ? list->type == "list"
                           : !holder && member.operands.front().word == "list";
}

// A part whose value is used. Python's methods that change a list give None, and one that has no
// brackets gives itself. That is how a quick program gives `append` or `pop` a short name.
void find_misused_method(const Study& study, const Deed& deed, const Expression& part,
                         Findings& found) {
    using enum Expression::Kind;
    const Action& action = *deed.action;
    const Expression& member = part.kind == kCall ? part.operands.front() : part;
    const bool changes = member.kind == kMember &&
                         action.code().is(member.span.end - 1, {"append", "extend", "insert",
                                                                "remove", "reverse", "sort"});
    if (part.kind == kCall && changes && is_method_of_list(study, deed, member)) {
        found.add(kNoneKept, deed.step, [&study, &deed, &part] {
            return say("clue.none_kept", study.line(deed.step), deed.action->quote(part.span),
                       part.word);
        });
    } else if (part.kind == kMember && !action.code().is(part.span.end - 1, {"append", "pop"}) &&
               is_method_of_list(study, deed, member)) {
        found.add(kNotCalled, deed.step, [&study, &deed, &part] {
            return say("clue.method_kept", study.line(deed.step), deed.action->quote(part.span));
        });
    } else if (member.kind == kMember || member.kind == kIndex) {
        find_misused_method(study, deed, member.operands.front(), found);
    }
}

void find_misused_methods(const Study& study, Findings& found) {
    for (const Deed& deed : study.deeds) {
        const Expression& value = deed.action->value;
        if (deed.action->sign == "=" || deed.action->kind == Action::Kind::kReturn) {
            find_misused_method(study, deed, value, found);
        } else if (value.word == "append" && value.operands.size() == 2) {
            find_misused_method(study, deed, value.operands.back(), found);
        }
    }
}

}  // namespace

void find_in_calls(const Study& study, Findings& found) {
    if (study.is_python()) {
        find_misused_methods(study, found);
    }
    find_dropped_results(study, found);
    find_first_way(study, found);
    find_idle_statements(study, found);
    find_no_value(study, found);
}

}  // namespace judge::explain::clues
