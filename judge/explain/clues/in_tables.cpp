// The order in which a table's cells get their values.

#include <algorithm>

#include "explain/clues/findings.hpp"

namespace judge::explain::clues {
namespace {

constexpr Rule kStaleCell{"stale-cell", Strength::kLikely, FaultKind::kOrder,
                          kNotInReference | kWrongAnswer};
constexpr Rule kOverwritten{"overwritten", Strength::kLikely, FaultKind::kMissing,
                            kNotInReference | kWrongAnswer};
constexpr Rule kUndoneAndRedone{"undone-and-redone", Strength::kLikely, FaultKind::kExtra,
                                kPassedLimit};
constexpr Rule kSetAgain{"set-again", Strength::kLikely, FaultKind::kType, kPassedLimit};
constexpr Rule kMarkedAgain{"marked-again", Strength::kLikely, FaultKind::kOrder, kPassedLimit};

constexpr size_t kOftenSet = 3;

bool assigns_item(const Action& action) {
    return action.sign == "=" && action.target.kind == Expression::Kind::kIndex;
}

// A step that works out one cell from others of its table, or tests whether to.
struct Derivation {
    const Deed* deed;
    const Action* assignment;
    Cell cell;
};

std::optional<Derivation> derivation_in(const Study& study, const Deed& deed) {
    const Action* assignment = deed.action->kind == Action::Kind::kIf
                                   ? study.text.first_in_branch(*deed.action, true)
                                   : deed.action;
    if (assignment == nullptr || !assigns_item(*assignment) || !deed.value ||
        !deed.action->mentions(assignment->target.root(), deed.action->value.span) ||
        assignment->value.kind == Expression::Kind::kIndex) {
        return std::nullopt;
    }
    const auto target = study.evaluator_at(deed.step).evaluate(assignment->target);
    return target && target->cell ? std::optional(Derivation{&deed, assignment, *target->cell})
                                  : std::nullopt;
}

// It is told only if the line would give something else with the table as it ends.
void find_stale_cell(const Study& study, Findings& found) {
    const History& history = study.history;
    std::map<Cell, size_t> last_change;
    for (const Change& change : study.changes) {
        if (change.kind == Change::Kind::kSet) {
            last_change[{change.object(), change.item}] = change.step;
        }
    }
    std::vector<Derivation> derivations;
    std::map<Cell, size_t> last_derived;
    for (const Deed& deed : study.deeds) {
        if (const std::optional<Derivation> derivation = derivation_in(study, deed)) {
            derivations.push_back(*derivation);
            last_derived[derivation->cell] = deed.step;
        }
    }
    for (const auto& [deed, assignment, cell] : derivations) {
        const size_t call = history[deed->step].call;
        // A helper may work out one cell, for a loop of its caller's.
        const bool is_helper = !study.is_recursive(call) && !study.recurses(call) &&
                               !study.text.is_in_loop(*deed->action);
        const size_t filler = is_helper ? study.trace.calls[call].caller.value_or(call) : call;
        const Moment end = history.calls()[filler].last_step.value_or(history.size() - 1) + 1;
        for (const Effects::Access& source : deed->effects.accesses) {
            const auto changed = source.cell ? last_change.find(*source.cell) : last_change.end();
            if (changed == last_change.end() || source.cell == cell || changed->second >= end ||
                changed->second <= last_derived[cell] ||
                source.expression->root() != assignment->target.root() ||
                (last_change.contains(cell) && last_change[cell] > changed->second)) {
                continue;
            }
            Evaluator later(history, call, deed->step, end);
            const bool applies =
                deed->action == assignment || later.holds(deed->action->value) == true;
            const auto target = later.evaluate(assignment->target);
            const auto value = later.evaluate(assignment->value);
            if (applies && target && value && number_in(value->value) &&
                number_in(value->value) != number_in(target->value)) {
                found.add(kStaleCell, deed->step,
                          [&study, &source, target, at = deed->step, step = changed->second,
                           read = changed->first] {
                              const auto text = [&](Moment moment) {
                                  const Object& holder = *study.history.object(read.object, moment);
                                  return study.history.text(holder.items.at(read.item), moment);
                              };
                              return say("clue.stale_cell", study.line(at), target->name,
                                         source.name, text(at), text(step + 1));
                          });
                return;
            }
        }
    }
}

bool is_in_search(const Study& study, const Deed& deed) {
    const size_t call = study.history[deed.step].call;
    return study.is_recursive(call) ||
           std::ranges::any_of(study.text.loops(), [&](const Loop& loop) {
               return loop.header->kind == Action::Kind::kWhile && loop.holds(deed.action->place);
           });
}

// A search replaces what it has noted for a cell, with no look at it, and not to undo anything.
void find_overwritten(const Study& study, Findings& found) {
    std::map<Cell, const Deed*> writers;
    for (const Deed& deed : study.deeds) {
        if (!assigns_item(*deed.action) || !deed.target || !deed.target->cell) {
            continue;
        }
        const Cell cell = *deed.target->cell;
        const Deed* earlier = std::exchange(writers[cell], &deed);
        const Object* holder = study.history.object(cell.object, deed.step + 1);
        // A new entry of a map is no assignment to a cell that was there.
        const bool was_noted = holder->kind == Object::Kind::kMap ||
                               (earlier != nullptr && (earlier->action == deed.action ||
                                                       !study.text.is_in_loop(*earlier->action)));
        if (!was_noted || cell.item >= holder->items.size() || !is_in_search(study, deed)) {
            continue;
        }
        const Value& before = deed.target->value;
        const Value& after = holder->items[cell.item];
        const bool reads_itself = std::ranges::count(deed.effects.accesses, std::optional(cell),
                                                     &Effects::Access::cell) > 1;
        const bool is_link = after.kind == Value::Kind::kObject;
        const bool is_worse =
            before.kind == Value::Kind::kNumber && number_in(before) >= 0 &&
            number_in(after) > number_in(before) && deed.action->value.word == "+" &&
            deed.action->mentions(deed.action->target.root(), deed.action->value.span);
        const bool is_stack = study.recurses(study.history[deed.step].call) ||
                              study.is_recursive(study.history[deed.step].call);
        if (!reads_itself && (is_worse || (is_link && !is_stack && before.kind == after.kind)) &&
            study.history.content(before, deed.step) !=
                study.history.content(after, deed.step + 1)) {
            found.add(kOverwritten, deed.step, [&study, &deed, &before, &after] {
                return say("clue.overwritten", study.line(deed.step), deed.target->name,
                           study.history.text(before, deed.step),
                           study.history.text(after, deed.step + 1));
            });
        }
    }
}

// A search sets a mark that it has set before, and that nothing has undone.
void find_marked_again(const Study& study, Findings& found) {
    std::set<std::pair<const Action*, Cell>> marked;
    for (const Deed& deed : study.deeds) {
        const Action& action = *deed.action;
        if (assigns_item(action) && deed.target && deed.target->cell &&
            number_in(action.value.literal).value_or(0) > 0 &&
            !marked.emplace(&action, *deed.target->cell).second &&
            deed.target->value == action.value.literal && is_in_search(study, deed)) {
            found.add(kMarkedAgain, deed.step, [&study, &deed] {
                return say("clue.marked_again", study.line(deed.step), deed.target->name);
            });
        }
    }
}

void find_set_again(const Study& study, Findings& found) {
    // Of a set, the member stands for the cell.
    std::map<std::tuple<ObjectId, size_t, std::string>, std::vector<const Change*>> by_cell;
    for (const Change& change : study.changes) {
        const bool is_member = change.holder == Object::Kind::kSet;
        if (is_member ||
            (change.kind == Change::Kind::kSet && change.holder != Object::Kind::kRecord &&
             change.holder != Object::Kind::kTuple)) {
            by_cell[{change.object(), is_member ? 0 : change.item, change.content}].push_back(
                &change);
        }
    }
    const std::vector<const Change*>* undone = nullptr;
    const std::vector<const Change*>* improved = nullptr;
    for (const auto& entry : by_cell) {
        const std::vector<const Change*>& all = entry.second;
        if (all.size() < kOftenSet) {
            continue;
        }
        const auto line = [&](size_t from_end) {
            return study.history[all[all.size() - from_end]->step].place;
        };
        const Change& last = *all.back();
        const Change& previous = *all[all.size() - 2];
        if (line(1) != line(2) && line(1) == line(3) && last.after == previous.before) {
            undone = undone == nullptr || all.size() > undone->size() ? &all : undone;
        } else if (line(1) == line(2) && last.after.kind == Value::Kind::kNumber &&
                   number_in(last.after) < number_in(last.before) &&
                   number_in(previous.after) < number_in(previous.before)) {
            improved = improved == nullptr || all.size() > improved->size() ? &all : improved;
        }
    }
    if (undone != nullptr) {
        // The first change of the cell may be the reading of the input.
        const size_t at =
            study.history[(*undone)[0]->step].place == study.history[(*undone)[2]->step].place ? 1
                                                                                               : 2;
        const Change* set = (*undone)[at - 1];
        const Change* undo = (*undone)[at];
        found.add(kUndoneAndRedone, undo->step, [&study, set, undo, all = *undone] {
            const SourceLine place = study.history[set->step].place;
            const auto times = std::ranges::count(all, place, [&](const Change* change) {
                return study.history[change->step].place;
            });
            const bool is_member = set->holder == Object::Kind::kSet;
            return say(
                is_member ? "clue.undone_and_redone.item" : "clue.undone_and_redone",
                study.line(undo->step),
                is_member ? study.history.text(set->after, set->step + 1) : study.cell_text(*set),
                study.line(place), times, set->path.text);
        });
    }
    if (improved != nullptr) {
        const Change* last = improved->back();
        found.add(kSetAgain, last->step, [&study, last, all = *improved] {
            return say("clue.set_again", study.line(last->step), study.cell_text(*last),
                       all[all.size() - 2]->before.text, last->before.text, last->after.text);
        });
    }
}

}  // namespace

void find_in_tables(const Study& study, Findings& found) {
    if (study.is_complete() && study.history.size() != 0) {
        find_stale_cell(study, found);
    }
    find_overwritten(study, found);
    find_set_again(study, found);
    find_marked_again(study, found);
}

}  // namespace judge::explain::clues
