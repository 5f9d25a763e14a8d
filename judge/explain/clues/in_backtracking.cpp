// What a recursive call does on its way in, and whether it undoes that on its way out.

#include <algorithm>

#include "explain/clues/findings.hpp"

namespace judge::explain::clues {
namespace {

constexpr Rule kUndoSkipped{"undo-skipped", Strength::kLikely, FaultKind::kReset, kWrongAnswer};
constexpr Rule kNeverTakenOff{"never-taken-off", Strength::kLikely, FaultKind::kReset,
                              kNotInReference | kWrongAnswer};
constexpr Rule kNeverUndone{"never-undone", Strength::kWeak, FaultKind::kReset,
                            kSupposedByOutput | kNotInReference, FaultKind::kType};
constexpr Rule kSearchGoesOn{"search-goes-on", Strength::kLikely, FaultKind::kJump, kWrongAnswer};
constexpr Rule kRemembered{"remembered-too-soon", Strength::kSure, FaultKind::kOrder, kWrongAnswer};

// A change that a call of a recursive function makes to something that was there before it.
struct Mark {
    const Change* change;
    size_t call;
    size_t end;  // the call's last step
    bool is_undone;
    bool precedes_recursion;
};

bool is_undone_at(const Study& study, const Change& change, Moment moment) {
    const Object& now = *study.history.object(change.object(), moment);
    if (change.kind == Change::Kind::kAdd) {
        return now.size <= change.size;
    }
    return change.item < now.items.size() && now.items[change.item] == change.before;
}

// By the line that makes them.
std::map<SourceLine, std::vector<Mark>> marks_in(const Study& study) {
    std::map<SourceLine, std::vector<Mark>> marks;
    for (const Change& change : study.changes) {
        const size_t call = study.history[change.step].call;
        const History::Lifetime& life = study.history.calls()[call];
        const Value* shared =
            study.history.visible(call, change.path.variable, life.steps.front() + 1);
        if (!life.last_step || change.kind == Change::Kind::kRemove || shared == nullptr ||
            change.holder == Object::Kind::kRecord ||
            (!study.is_recursive(call) && !study.recurses(call))) {
            continue;
        }
        const bool is_copy =
            study.is_recursive(call) && study.is_native() &&
            study.history
                .paths_to(change.path.objects.front(), study.trace.calls[call].caller.value_or(0),
                          life.steps.front(), 1)
                .empty();
        const bool precedes = std::ranges::any_of(life.callees, [&](size_t callee) {
            return study.is_recursive(callee) &&
                   study.history.calls()[callee].steps.front() > change.step;
        });
        if (!is_copy) {
            marks[study.history[change.step].place].push_back(
                {&change, call, *life.last_step, is_undone_at(study, change, *life.last_step + 1),
                 precedes});
        }
    }
    std::erase_if(marks, [](const auto& line) {
        return std::ranges::none_of(line.second, &Mark::precedes_recursion);
    });
    return marks;
}

// Whether the search tries another way after the mark's call has ended.
bool goes_on_after(const Study& study, const Mark& mark) {
    size_t child = mark.call;
    while (study.is_recursive(child)) {
        const size_t parent = study.trace.calls[child].caller.value_or(0);
        if (std::ranges::any_of(study.history.calls()[parent].callees, [&](size_t other) {
                return other > child && study.is_recursive(other);
            })) {
            return true;
        }
        child = parent;
    }
    return false;
}

std::string mark_text(const Study& study, const Change& change) {
    return change.kind == Change::Kind::kAdd ? study.history.text(change.after, change.step + 1)
                                             : study.cell_text(change);
}

bool is_searched(const Study& study, const std::string& name) {
    return std::ranges::any_of(study.text.actions(), [&](const Action& action) {
        return action.kind == Action::Kind::kIf && action.mentions(name) &&
               (action.mentions("in") || action.mentions("contains") || action.mentions("find"));
    });
}

void find_kept_marks(const Study& study, const std::vector<Mark>& marks, bool undoes_any_cell,
                     Findings& found) {
    const bool is_ever_undone = std::ranges::any_of(marks, &Mark::is_undone);
    for (const Mark& mark : marks) {
        const Change& change = *mark.change;
        if (mark.is_undone || !study.is_recursive(mark.call)) {
            continue;
        }
        const bool adds = change.kind == Change::Kind::kAdd;
        const size_t last = study.history.calls()[mark.call].steps.back();
        const bool is_path = adds && change.holder != Object::Kind::kSet &&
                             change.holder != Object::Kind::kMap &&
                             !is_searched(study, change.path.variable);
        // A mark that stays may be just what keeps the search from going on.
        if ((is_ever_undone || is_path) && !goes_on_after(study, mark)) {
            continue;
        }
        if (is_ever_undone && study.return_of(mark.call) != nullptr) {
            found.add(kUndoSkipped, last, [&study, mark, &change, last, adds] {
                return say(adds ? "clue.undo_skipped.item" : "clue.undo_skipped", study.line(last),
                           study.call_text(mark.call), mark_text(study, change),
                           study.line(change.step), change.path.text);
            });
        } else if (!is_ever_undone && (is_path || !undoes_any_cell)) {
            found.add(is_path ? kNeverTakenOff : kNeverUndone, change.step,
                      [&study, mark, &change, adds, is_path] {
                          return say(is_path ? "clue.never_taken_off"
                                     : adds  ? "clue.never_undone.item"
                                             : "clue.never_undone",
                                     study.line(change.step), study.call_text(mark.call),
                                     mark_text(study, change), change.path.text);
                      });
        }
        return;
    }
}

// The innermost call sets a flag and keeps its item. Its callers then take items off all the same.
void find_search_going_on(const Study& study, const std::vector<Mark>& marks, Findings& found) {
    for (const Mark& mark : marks) {
        const Change& change = *mark.change;
        const std::vector<size_t>& own = study.history.calls()[mark.call].steps;
        const auto flag = std::ranges::find_if(own, [&](size_t step) {
            return std::ranges::any_of(study.deeds_at(step), [&](const Deed& deed) {
                const Action& action = *deed.action;
                return action.sign == "=" && action.target.kind == Expression::Kind::kName &&
                       number_in(action.value.literal) == 1 &&
                       study.history.variable(mark.call, action.target.word, step + 1) == nullptr;
            });
        });
        if (change.kind != Change::Kind::kAdd || mark.is_undone || mark.precedes_recursion ||
            flag == own.end() || study.history[mark.end].output_written != 0) {
            continue;
        }
        for (const Change& later : study.changes_in_steps(mark.end + 1, study.history.size())) {
            if (later.kind == Change::Kind::kRemove && later.object() == change.object() &&
                later.size == change.size + 1 && study.history[later.step].output_written == 0 &&
                study.function(study.history[later.step].call) == study.function(mark.call)) {
                found.add(kSearchGoesOn, later.step, [&study, mark, &later, last = own.back()] {
                    return say("clue.search_goes_on", study.line(last), study.call_text(mark.call),
                               study.line(later.step), study.history.text(later.before, later.step),
                               later.path.text);
                });
                return;
            }
        }
    }
}

// A result is stored while some marks are set, and handed out again while others are.
void find_remembered(const Study& study, const Change& marking, Findings& found) {
    const Value marks{Value::Kind::kObject, "", marking.path.objects.front()};
    std::map<Cell, const Change*> stored;
    for (const Deed& deed : study.deeds) {
        const size_t call = study.history[deed.step].call;
        for (const Change& change : study.changes_in_steps(deed.step, deed.step)) {
            if (study.recurses(call) && change.path.objects.front() != marks.object) {
                const bool is_entry = change.kind == Change::Kind::kAdd;
                stored[{change.object(), change.item + (is_entry ? 1 : 0)}] = &change;
            }
        }
        // The stored result may be a mark that says "give up here".
        const Action* taken = deed.action->kind == Action::Kind::kIf && deed.outcome == true
                                  ? study.text.first_in_branch(*deed.action, true)
                                  : deed.action;
        if (taken == nullptr || taken->kind != Action::Kind::kReturn || study.recurses(call) ||
            (deed.action->value.kind != Expression::Kind::kIndex &&
             (taken == deed.action || deed.action->value.word != "||")) ||
            deed.effects.accesses.empty()) {
            continue;
        }
        const Effects::Access& access = deed.effects.accesses.back();
        const auto known = access.cell ? stored.find(*access.cell) : stored.end();
        // A mark that is set on the way in is no result.
        const auto is_result = [&](const Change& change) {
            const History::Lifetime& life = study.history.calls()[study.history[change.step].call];
            return taken == deed.action ||
                   study.history.calls()[life.callees.back()].last_step < change.step;
        };
        if (known != stored.end() && is_result(*known->second) &&
            study.history.content(marks, known->second->step) !=
                study.history.content(marks, deed.step)) {
            found.add(kRemembered, deed.step,
                      [&study, &deed, &access, &marking, at = known->second] {
                          return say("clue.remembered", study.line(deed.step), access.name,
                                     study.line(at->step), marking.path.variable);
                      });
        }
    }
}

}  // namespace

void find_in_backtracking(const Study& study, Findings& found) {
    const std::map<SourceLine, std::vector<Mark>> marks = marks_in(study);
    const Change* undone_cell = nullptr;
    for (const auto& [place, made] : marks) {
        for (const Mark& mark : made) {
            if (mark.is_undone && undone_cell == nullptr &&
                (mark.change->kind == Change::Kind::kSet ||
                 mark.change->holder == Object::Kind::kSet)) {
                undone_cell = mark.change;
            }
        }
    }
    if (undone_cell != nullptr) {
        find_remembered(study, *undone_cell, found);
    }
    for (const auto& [place, made] : marks) {
        find_search_going_on(study, made, found);
        find_kept_marks(study, made, undone_cell != nullptr, found);
    }
}

}  // namespace judge::explain::clues
