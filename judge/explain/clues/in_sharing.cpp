// One object that is taken for two, and two that are taken for one.

#include <algorithm>

#include "explain/clues/findings.hpp"

namespace judge::explain::clues {
namespace {

constexpr Rule kSharedRows{"shared-rows", Strength::kSure, FaultKind::kStart};
constexpr Rule kStoredTwice{"stored-then-changed", Strength::kSure, FaultKind::kReset};
constexpr Rule kStoredThenChanged{"stored-then-changed", Strength::kLikely, FaultKind::kReset};
constexpr Rule kSecondName{"second-name", Strength::kLikely, FaultKind::kStart};
constexpr Rule kEqualInSet{"equal-in-set", Strength::kSure, FaultKind::kType};
constexpr Rule kKeptDefault{"kept-default", Strength::kSure, FaultKind::kReset};
constexpr Rule kArgumentChanged{"argument-changed", Strength::kWeak, FaultKind::kVariable,
                                kNotWhenPassing | kNotInReference | kWrongAnswer};

// Each search for paths looks at all that a call can see.
constexpr size_t kMostChangesLookedAt = 300;

void find_shared_rows(const Study& study, Findings& found) {
    std::set<ObjectId> looked_at;
    for (const Change& change : study.changes) {
        if (change.path.objects.size() > 2 || change.holder != Object::Kind::kList ||
            !looked_at.insert(change.object()).second || looked_at.size() > kMostChangesLookedAt) {
            continue;
        }
        const Moment after = change.step + 1;
        const SourceLine place = study.history[change.step].place;
        std::vector<History::Path> paths =
            study.history.paths_to(change.object(), study.history[change.step].call, after, 8);
        std::erase_if(paths, [&](const History::Path& path) {
            return path.objects.size() != 2 ||
                   study.history.object(path.objects.front(), after)->kind != Object::Kind::kList;
        });
        const auto own = std::ranges::find_if(paths, [&](const History::Path& path) {
            return study.text.may_read(place, path.variable);
        });
        const auto other = std::ranges::find_if(paths, [&](const History::Path& path) {
            return own != paths.end() &&
                   (path.objects != own->objects || path.text.substr(path.variable.size()) !=
                                                        own->text.substr(own->variable.size()));
        });
        if (other != paths.end()) {
            found.add(kSharedRows, change.step, [&study, &change, a = own->text, b = other->text] {
                return say("clue.shared_rows", study.line(change.step), a, b);
            });
            return;
        }
    }
}

// Where an object was put into a collection, by itself or in a tuple, or got a second name.
struct Storing {
    size_t step;
    std::string holder;
    ObjectId holder_id;  // 0 for a name
};

// "paths", for "self.paths[2]".
std::string_view last_name_in(std::string_view path) {
    path = path.substr(0, path.find('['));
    return path.substr(path.rfind('.') + 1);
}

bool still_holds(const Study& study, const Storing& storing, ObjectId id, size_t step) {
    const auto is_it = [&](const Value& value) {
        return value.kind == Value::Kind::kObject && value.object == id;
    };
    if (storing.holder_id == 0) {
        const Value* named = study.history.visible(study.history[step].call, storing.holder, step);
        return named != nullptr && is_it(*named);
    }
    const Object* holder = study.history.object(storing.holder_id, step);
    return std::ranges::any_of(holder->items, [&](const Value& item) {
        const Object* tuple = study.history.object(item, step);
        return is_it(item) || (tuple != nullptr && tuple->kind == Object::Kind::kTuple &&
                               std::ranges::any_of(tuple->items, is_it));
    });
}

// Filling an empty list that is in its place already is usual, and so is updating a stored record.
void find_stored_then_changed(const Study& study, Findings& found) {
    std::map<ObjectId, Storing> stored;
    std::map<ObjectId, const Change*> changed_since;
    const auto tell = [&](const Rule& rule, const Storing& storing, const Change& change) {
        found.add(rule, storing.step, [&study, &change, storing] {
            const Value value{Value::Kind::kObject, "", change.object()};
            return say("clue.stored_then_changed", study.line(storing.step), storing.holder,
                       study.history.text(value, change.step), study.line(change.step),
                       study.history.text(value, change.step + 1));
        });
    };
    const auto store = [&](const Value& value, const Storing& storing) {
        if (value.kind != Value::Kind::kObject) {
            return;
        }
        const auto earlier = stored.find(value.object);
        if (earlier != stored.end() && changed_since.contains(value.object) &&
            storing.holder_id != 0 && earlier->second.holder_id == storing.holder_id &&
            still_holds(study, earlier->second, value.object, storing.step)) {
            tell(kStoredTwice, earlier->second, *changed_since[value.object]);
        }
        // Its place in a collection tells more than another name for it does.
        if (storing.holder_id == 0 && earlier != stored.end() && earlier->second.holder_id != 0 &&
            still_holds(study, earlier->second, value.object, storing.step)) {
            return;
        }
        stored.insert_or_assign(value.object, storing);
        changed_since.erase(value.object);
    };
    for (size_t step = 0; step < study.history.size(); ++step) {
        for (const Change& change : study.changes_in_steps(step, step)) {
            const auto known = stored.find(change.object());
            if (known != stored.end() && still_holds(study, known->second, change.object(), step) &&
                !study.text.may_read(study.history[step].place,
                                     last_name_in(known->second.holder))) {
                changed_since.try_emplace(change.object(), &change);
                const bool replaces = change.kind == Change::Kind::kSet &&
                                      change.holder == Object::Kind::kRecord &&
                                      known->second.holder_id != 0 &&
                                      study.history.object(known->second.holder_id, step)->kind ==
                                          Object::Kind::kQueue;
                if (change.kind == Change::Kind::kRemove || replaces) {
                    tell(kStoredThenChanged, known->second, change);
                }
            }
            const Object* added = study.history.object(change.after, step + 1);
            const Storing storing{step, change.path.text.substr(0, change.path.text.find('[')),
                                  change.object()};
            if (change.kind == Change::Kind::kAdd && added != nullptr) {
                for (const Value& part : added->kind == Object::Kind::kTuple
                                             ? std::span(added->items)
                                             : std::span(&change.after, 1)) {
                    store(part, storing);
                }
            }
        }
        for (const Deed& deed : study.deeds_at(step)) {
            if (deed.step == step && deed.action->sign == "=" && deed.value &&
                deed.action->target.kind == Expression::Kind::kName &&
                deed.action->value.kind == Expression::Kind::kName) {
                store(*deed.value, {step, deed.action->target.word, 0});
            }
        }
    }
}

// Two variables of one call have the same table, and the program uses it under both names.
void find_second_name(const Study& study, Findings& found) {
    std::set<ObjectId> looked_at;
    for (const Deed& deed : study.deeds) {
        const Action& action = *deed.action;
        const size_t call = study.history[deed.step].call;
        const std::string_view first = action.target.root();
        const std::string_view second = action.value.root();
        if (action.sign != "=" || action.target.kind != Expression::Kind::kName ||
            action.value.kind != Expression::Kind::kName || !deed.value ||
            deed.value->kind != Value::Kind::kObject ||
            !looked_at.insert(deed.value->object).second) {
            continue;
        }
        const auto is_both = [&](Moment moment) {
            return std::ranges::all_of(std::array{first, second}, [&](std::string_view name) {
                const Value* value = study.history.visible(call, name, moment);
                return value != nullptr && *value == *deed.value;
            });
        };
        const auto later = study.changes_in_steps(deed.step + 1, study.history.size());
        const auto change = std::ranges::find_if(later, [&](const Change& known) {
            return known.path.objects.front() == deed.value->object &&
                   known.holder != Object::Kind::kRecord;
        });
        if (change == later.end() || !is_both(change->step)) {
            continue;
        }
        const std::string_view unnamed =
            study.text.may_read(study.history[change->step].place, first) ? second : first;
        const auto reads_unnamed = [&](size_t step) {
            return step > change->step && is_both(step) &&
                   study.text.may_read(study.history[step].place, unnamed);
        };
        if (std::ranges::any_of(study.history.calls()[call].steps, reads_unnamed)) {
            found.add(kSecondName, deed.step, [&study, &deed, first, second, step = change->step] {
                return say("clue.second_name", study.line(deed.step), first, second,
                           study.line(step));
            });
        }
    }
}

// Its values, without its links to other objects. Empty if it has none, or one is unknown.
std::string own_values(const Study& study, const Value& value, Moment moment) {
    const Object* object = study.history.object(value, moment);
    std::string values;
    for (size_t at = 0; object != nullptr && object->is_whole() && at < object->items.size();
         ++at) {
        const Value& item = object->items[at];
        if (item.kind != Value::Kind::kObject && item.kind != Value::Kind::kNull) {
            values += values.empty() ? "" : ", ";
            values += object->names.empty() ? item.text : object->names[at] + " = " + item.text;
        }
    }
    return values;
}

void find_equal_in_set(const Study& study, Findings& found) {
    std::map<std::pair<ObjectId, std::string>, Value> members;
    for (const Change& change : study.changes) {
        const Object* added = study.history.object(change.after, change.step + 1);
        if (change.kind != Change::Kind::kAdd || added == nullptr ||
            added->kind == Object::Kind::kTuple ||
            (change.holder != Object::Kind::kSet && change.holder != Object::Kind::kMap)) {
            continue;
        }
        const std::string values = own_values(study, change.after, change.step + 1);
        const auto [twin, is_new] = members.try_emplace({change.object(), values}, change.after);
        if (!is_new && !values.empty() && twin->second != change.after &&
            own_values(study, twin->second, change.step) == values &&
            std::ranges::count(study.history.object(change.object(), change.step)->items,
                               twin->second) != 0) {
            found.add(kEqualInSet, change.step, [&study, &change, added, values] {
                const bool is_array = added->kind != Object::Kind::kRecord;
                return say("clue.equal_in_set", study.line(change.step), values, change.path.text) +
                       say(is_array            ? "clue.equal_in_set.array"
                           : study.is_python() ? "clue.equal_in_set.python"
                                               : "clue.equal_in_set.java",
                           added->type);
            });
            return;
        }
    }
}

void find_kept_default(const Study& study, Findings& found) {
    std::map<ObjectId, size_t> first_calls;
    for (size_t step = 0; step < study.history.size(); ++step) {
        const Step& header = study.history[step];
        if (header.kind != Step::Kind::kCall || study.is_recursive(header.call)) {
            continue;
        }
        for (const Step::Write& write : header.writes) {
            const syntax::Variable* parameter = study.text.parameter(header.place, write.name);
            const Object* object =
                write.value ? study.history.object(*write.value, step + 1) : nullptr;
            const std::optional<size_t> caller = study.trace.calls[header.call].caller;
            if (parameter == nullptr || object == nullptr ||
                !study.text.code(header.place.file)->is(parameter->at + 1, {"="})) {
                continue;
            }
            const size_t first = first_calls.try_emplace(write.value->object, step).first->second;
            if (first != step && object->size != 0 &&
                study.history.object(*write.value, first + 1)->size == 0 &&
                study.history.calls()[study.history[first].call].last_step.value_or(step) < step &&
                (!caller ||
                 study.history.paths_to(write.value->object, *caller, step, 1).empty())) {
                found.add(kKeptDefault, step, [&study, &write, step] {
                    return say("clue.kept_default", study.line(step), write.name,
                               study.history.text(*write.value, step + 1));
                });
            }
        }
    }
}

// Of a function that a driver or a test calls.
void find_argument_changed(const Study& study, Findings& found) {
    const History& history = study.history;
    for (size_t step = 0; step < history.size(); ++step) {
        const size_t call = history[step].call;
        if (study.trace.calls[call].caller || history[step].kind != Step::Kind::kLine) {
            continue;
        }
        for (const Step::Write& given : history[history.calls()[call].steps.front()].writes) {
            const auto is_given = [&](const auto& object) {
                return given.value && given.value->object == object.first;
            };
            if (std::ranges::any_of(history[step].objects, is_given) && given.name != "self" &&
                study.is_parameter(call, given.name) &&
                history.content(*given.value, step) != history.content(*given.value, step + 1)) {
                found.add(kArgumentChanged, step, [&study, &given, step] {
                    return say("clue.argument_changed", study.line(step), given.name,
                               study.history.text(*given.value, step),
                               study.history.text(*given.value, step + 1));
                });
                return;
            }
        }
    }
}

}  // namespace

void find_in_sharing(const Study& study, Findings& found) {
    // C and C++ copy unless they are told otherwise, and give one address to many objects in turn.
    if (!study.is_native()) {
        find_shared_rows(study, found);
        find_equal_in_set(study, found);
        find_stored_then_changed(study, found);
        find_second_name(study, found);
        find_argument_changed(study, found);
    }
    if (study.is_python()) {
        find_kept_default(study, found);
    }
}

}  // namespace judge::explain::clues
