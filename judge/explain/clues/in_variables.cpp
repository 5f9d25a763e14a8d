// Values that are lost before they are used, and variables that are not the ones meant.

#include <algorithm>

#include "explain/clues/findings.hpp"

namespace judge::explain::clues {
namespace {

constexpr Rule kOwnCopy{"own-copy", Strength::kLikely, FaultKind::kVariable};
constexpr Rule kCopiedArgument{"own-copy", Strength::kLikely, FaultKind::kVariable,
                               kNotWhenPassing};
constexpr Rule kCopiedInVain{"own-copy", Strength::kLikely, FaultKind::kVariable, kWrongAnswer};
constexpr Rule kCopiedEachCall{"own-copy", Strength::kLikely, FaultKind::kVariable, kPassedLimit};
constexpr Rule kSharedByCalls{"shared-by-calls", Strength::kLikely, FaultKind::kVariable};
constexpr Rule kRefilledByCalls{"shared-by-calls", Strength::kSure, FaultKind::kVariable};
constexpr Rule kReplacedUnread{"replaced-unread", Strength::kLikely, FaultKind::kMissing,
                               kNotWhenPassing | kWrongAnswer};
constexpr Rule kSuccessReplaced{"replaced-unread", Strength::kLikely, FaultKind::kMissing,
                                kWrongAnswer};
constexpr Rule kNeverUsed{"never-used", Strength::kWeak, FaultKind::kVariable, kWrongAnswer};

bool sets_variable(const Deed& deed) {
    return deed.action->kind == Action::Kind::kAssignment &&
           deed.action->target.kind == Expression::Kind::kName;
}

// The call that has the variable, or none for a global.
std::optional<size_t> owner_of(const Study& study, const Deed& deed) {
    const size_t call = study.history[deed.step].call;
    return study.history.variable(call, deed.action->target.word, study.line_end(deed.step) + 1)
               ? std::optional(call)
               : std::nullopt;
}

// The first step after `after`, up to `last`, that may read the name.
std::optional<size_t> next_read(const Study& study, std::optional<size_t> owner,
                                std::string_view name, size_t after, size_t last) {
    for (size_t step = after + 1; step <= last; ++step) {
        const Step& taken = study.history[step];
        // A function inside the owner may read it too.
        if (taken.kind == Step::Kind::kLine && study.text.may_read(taken.place, name) &&
            (!owner || taken.call == *owner ||
             study.function(taken.call) != study.function(*owner))) {
            return step;
        }
    }
    return std::nullopt;
}

// A call sets a parameter, or a variable that hides an outer one, and ends without reading it.
void find_own_copies(const Study& study, Findings& found) {
    const History& history = study.history;
    std::map<const Action*, const Deed*> lost;  // null once a value of it is read
    for (const Deed& deed : study.deeds) {
        const size_t call = history[deed.step].call;
        const std::optional<size_t> end = history.calls()[call].last_step;
        const auto known = lost.find(deed.action);
        if (!sets_variable(deed) || !end || owner_of(study, deed) != call ||
            (known != lost.end() && known->second == nullptr)) {
            continue;
        }
        const std::string& name = deed.action->target.word;
        const syntax::Variable* parameter =
            study.text.parameter(study.trace.calls[call].place, name);
        const bool is_reference =
            parameter != nullptr && deed.action->code().is(parameter->at - 1, {"&"});
        const size_t step = study.line_end(deed.step);
        const Value* before = history.variable(call, name, deed.step);
        const Value* after = history.variable(call, name, step + 1);
        bool has_namesake = history.variable(std::nullopt, name, step) != nullptr;
        for (auto outer = study.trace.calls[call].caller; outer && !has_namesake;
             outer = study.trace.calls[*outer].caller) {
            has_namesake = study.function(*outer) != study.function(call) &&
                           history.variable(outer, name, step) != nullptr;
        }
        if (is_reference || !has_namesake || next_read(study, call, name, step, *end) ||
            study.deeds_at(step).back().action != deed.action ||
            (after->kind == Value::Kind::kObject && deed.action->sign != "=")) {
            lost[deed.action] = nullptr;
        } else if ((before == nullptr || *before != *after) && deed.action->sign != "--" &&
                   deed.action->sign != "-=") {
            lost.try_emplace(deed.action, &deed);
        }
    }
    for (const Deed& deed : study.deeds) {
        if (const auto known = lost.find(deed.action);
            known != lost.end() && known->second == &deed) {
            found.add(kOwnCopy, deed.step, [&study, &deed] {
                return say("clue.own_variable", study.line(deed.step), deed.action->target.word,
                           study.function(study.history[deed.step].call));
            });
        }
    }
}

// A call that returns nothing sets a parameter to a constant, as if to tell its caller something.
void find_flag_parameters(const Study& study, Findings& found) {
    const History& history = study.history;
    for (const Deed& deed : study.deeds) {
        const size_t call = history[deed.step].call;
        const Call& callee = study.trace.calls[call];
        const std::string& name = deed.action->target.word;
        const std::optional<size_t> end = history.calls()[call].last_step;
        if (!sets_variable(deed) || deed.action->sign != "=" || !end || !callee.caller ||
            deed.action->value.kind != Expression::Kind::kLiteral || study.is_recursive(call) ||
            callee.ending == Call::Ending::kValue || !study.is_parameter(call, name)) {
            continue;
        }
        const Value* outer = history.visible(*callee.caller, name, *end + 1);
        const Value* own = history.variable(call, name, *end + 1);
        const Value* given = history.variable(call, name, history.calls()[call].steps.front() + 1);
        const std::optional<size_t> read =
            next_read(study, callee.caller, name, *end, history.size() - 1);
        if (outer != nullptr && own != nullptr && *outer == *given && *outer != *own && read &&
            history[*read].call == *callee.caller) {
            found.add(kCopiedInVain, deed.step, [&study, &deed, &name, call, outer, read] {
                return say("clue.flag_parameter", study.line(deed.step), name, study.function(call),
                           study.line(*read), study.history.text(*outer, *read));
            });
        }
    }
}

// C and C++ give a call its own copy of a collection or a record.
void find_copied_arguments(const Study& study, Findings& found) {
    for (const Change& change : study.changes) {
        const size_t call = study.history[change.step].call;
        const Call& callee = study.trace.calls[call];
        const std::string& name = change.path.variable;
        const syntax::Variable* parameter = study.text.parameter(callee.place, name);
        const std::optional<size_t> end = study.history.calls()[call].last_step;
        if (parameter == nullptr || !callee.caller || change.kind == Change::Kind::kRemove) {
            continue;
        }
        const syntax::Code& code = *study.text.code(callee.place.file);
        const Moment start = study.history.calls()[call].steps.front();
        const Value* outer = study.history.visible(*callee.caller, name, start);
        const Value copy{Value::Kind::kObject, "", change.path.objects.front()};
        if (code.find(parameter->declarator, {"&", "*", "**", "["}) != parameter->declarator.end ||
            outer == nullptr || *outer == copy ||
            study.history.content(*outer, start) != study.history.content(copy, start + 1)) {
            continue;
        }
        const auto words = [&study, &change, call] {
            return say("clue.copied_argument", study.line(change.step), change.path.variable,
                       study.function(call));
        };
        if (study.is_recursive(call) && change.kind == Change::Kind::kSet) {
            found.add(kCopiedEachCall, change.step, words);
        } else if (!study.is_recursive(call) && end) {
            const std::vector<size_t>& later = study.history.calls()[*callee.caller].steps;
            if (std::ranges::any_of(later, [&](size_t step) {
                    return step > *end && study.history[step].kind == Step::Kind::kLine &&
                           study.text.may_read(study.history[step].place, name);
                })) {
                // A function that returns something may have wanted a copy to work on.
                found.add(callee.ending == Call::Ending::kVoid ? kCopiedInVain : kCopiedArgument,
                          change.step, words);
            }
        }
    }
}

// A counter is meant to be shared, unless a loop starts it anew.
bool sets_anew(const Study& study, SourceLine place, const std::string& name) {
    return std::ranges::any_of(study.text.on(place), [&](const Action* action) {
        return action->kind == Action::Kind::kFor
                   ? action->code()[action->span.begin] == name &&
                         action->code().is(action->span.begin + 1, {"="})
                   : action->sign == "=" && action->target.word == name &&
                         action->value.kind == Expression::Kind::kBinary &&
                         !action->mentions(name, action->value.span);
    });
}

// A call sets a global, an inner call changes it, and the outer one reads it again.
void find_shared_by_calls(const Study& study, Findings& found) {
    const History& history = study.history;
    for (size_t call = 0; call < history.calls().size(); ++call) {
        if (!study.recurses(call)) {
            continue;
        }
        std::map<std::string, const Value*> own;  // as this call left them
        for (const size_t step : history.calls()[call].steps) {
            const SourceLine place = history[step].place;
            for (const auto& [name, left] : own) {
                const Value* now = history.variable(std::nullopt, name, step);
                if (now != nullptr && *left != *now && history[step].kind == Step::Kind::kLine &&
                    study.text.may_read(place, name)) {
                    found.add(kSharedByCalls, step,
                              [&study, step, call, was = left, now, global = name] {
                                  return say("clue.shared_by_calls", study.line(step), global,
                                             study.function(call), study.history.text(*was, step),
                                             study.history.text(*now, step));
                              });
                    return;
                }
            }
            for (const Step::Write& write : history[step].writes) {
                if (!write.call && write.value && sets_anew(study, place, write.name)) {
                    own[write.name] = &*write.value;
                } else if (!write.call) {
                    own.erase(write.name);
                }
            }
        }
    }
}

// Whether the statement starts the collection afresh.
bool refills(const Action& action, std::string_view name) {
    const Expression& call = action.value;
    if (action.kind == Action::Kind::kAssignment) {
        return action.sign == "=" && action.target.kind == Expression::Kind::kName &&
               action.target.word == name && !action.mentions(name, call.span);
    }
    return call.kind == Expression::Kind::kCall &&
           ((call.word == "memset" && call.operands.size() > 1 &&
             call.operands[1].root() == name) ||
            ((call.word == "clear" || call.word == "assign") && call.operands[0].root() == name));
}

// Each call fills one global collection afresh, and a loop goes on using it after an inner call.
void find_refilled_by_calls(const Study& study, Findings& found) {
    const History& history = study.history;
    std::map<std::string_view, std::vector<size_t>> refillings;
    for (const Deed& deed : study.deeds) {
        const Action& action = *deed.action;
        const std::vector<Expression>& parts = action.value.operands;
        for (const std::string_view name :
             {action.target.root(), parts.empty() ? "" : parts[0].root(),
              parts.size() < 2 ? "" : parts[1].root()}) {
            if (!name.empty() && refills(action, name) &&
                history.variable(history[deed.step].call, name, deed.step + 1) == nullptr) {
                refillings[name].push_back(deed.step);
            }
        }
    }
    for (const auto& [name, steps] : refillings) {
        for (size_t call = 0; call < history.calls().size(); ++call) {
            const History::Lifetime& inner = history.calls()[call];
            if (!study.is_recursive(call) || !inner.last_step || inner.steps.empty()) {
                continue;
            }
            const Moment start = inner.steps.front();
            const size_t outer = study.trace.calls[call].caller.value_or(0);
            const std::vector<size_t>& own = history.calls()[outer].steps;
            const auto refilled = std::ranges::lower_bound(steps, start);
            const auto next = std::ranges::upper_bound(steps, *inner.last_step);
            const auto read = std::ranges::find_if(own, [&, global = name](size_t step) {
                return step > *inner.last_step && history[step].kind == Step::Kind::kLine &&
                       study.text.may_read(history[step].place, global);
            });
            if (refilled == next || refilled == steps.begin() ||
                *std::prev(refilled) < own.front() || read == own.end() ||
                (next != steps.end() && *next <= *read)) {
                continue;
            }
            const Value* before = history.variable(std::nullopt, name, start);
            const Value* after = history.variable(std::nullopt, name, *read);
            if (before != nullptr && after != nullptr && before->kind == Value::Kind::kObject &&
                history.content(*before, start) != history.content(*after, *read)) {
                found.add(kRefilledByCalls, *read,
                          [&study, global = name, step = *read, at = *refilled] {
                              return say("clue.refilled_by_calls", study.line(step), global,
                                         study.line(at));
                          });
                return;
            }
        }
    }
}

// One line sets a variable twice, and nothing reads the first value.
void find_replaced_unread(const Study& study, Findings& found) {
    std::map<std::pair<std::optional<size_t>, std::string>, const Deed*> latest;
    std::set<const Action*> judged;
    for (const Deed& deed : study.deeds) {
        if (!sets_variable(deed)) {
            continue;
        }
        const std::string& name = deed.action->target.word;
        const std::optional<size_t> owner = owner_of(study, deed);
        const Deed* earlier = std::exchange(latest[{owner, name}], &deed);
        const size_t step = study.line_end(deed.step);
        const Value* before = study.history.variable(owner, name, step);
        const Value* after = study.history.variable(owner, name, step + 1);
        const bool is_from_search = deed.action->mentions(study.function(study.history[step].call),
                                                          deed.action->value.span);
        // A value that is worked out in each round, and not always needed, is no loss.
        const auto is_needed_later = [&] {
            const std::optional<size_t> read =
                next_read(study, owner, name, step, study.history.size() - 1);
            return read && std::ranges::none_of(study.text.loops(), [&](const Loop& loop) {
                       return loop.holds(deed.action->place) &&
                              loop.holds(study.history[*read].place);
                   });
        };
        if (earlier != nullptr && earlier->action == deed.action && !deed.action->declares &&
            deed.action->sign == "=" && before != nullptr && after != nullptr &&
            *before != *after && study.line_end(earlier->step) < step &&
            (!is_from_search || number_in(*before).value_or(1) > 0) &&
            (owner || is_from_search || study.is_recursive(study.history[step].call) ||
             study.is_python()) &&
            !next_read(study, owner, name, study.line_end(earlier->step), step) &&
            !study.text.may_read(deed.action->place, name) && judged.insert(deed.action).second &&
            is_needed_later()) {
            found.add(is_from_search ? kSuccessReplaced : kReplacedUnread, step,
                      [&study, &name, step, before, after] {
                          return say("clue.replaced_unread", study.line(step), name,
                                     study.history.text(*before, step),
                                     study.history.text(*after, step + 1));
                      });
        }
    }
}

// A function fills a collection, and then returns the one that it was given.
void find_never_used(const Study& study, Findings& found) {
    std::map<std::string, const Change*> last_added;
    for (const Change& change : study.changes) {
        if (change.kind == Change::Kind::kAdd && change.path.objects.size() == 1) {
            last_added[change.path.variable] = &change;
        }
    }
    for (const auto& [name, change] : last_added) {
        const size_t call = study.history[change->step].call;
        const Deed* last = study.return_of(call);
        if (last != nullptr && study.history.variable(call, name, change->step) != nullptr &&
            !study.is_parameter(call, name) && !last->action->mentions(name) && last->value &&
            last->value->kind == Value::Kind::kObject && last->value->object != change->object() &&
            last->action->value.kind == Expression::Kind::kName &&
            study.is_parameter(call, last->action->value.word) &&
            study.history.content(*last->value, last->step) ==
                study.history.content(*last->value,
                                      study.history.calls()[call].steps.front() + 1)) {
            found.add(kNeverUsed, last->step, [&study, last, filled = change] {
                return say("clue.never_used", study.line(last->step), last->action->value.word,
                           filled->path.variable, study.line(filled->step));
            });
        }
    }
}

}  // namespace

void find_in_variables(const Study& study, Findings& found) {
    find_own_copies(study, found);
    if (study.is_native()) {
        find_copied_arguments(study, found);
    }
    find_flag_parameters(study, found);
    find_shared_by_calls(study, found);
    find_refilled_by_calls(study, found);
    find_replaced_unread(study, found);
    find_never_used(study, found);
}

}  // namespace judge::explain::clues
