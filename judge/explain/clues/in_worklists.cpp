// A queue or a stack of work that is still to be done.

#include <algorithm>

#include "base/strings.hpp"
#include "explain/clues/findings.hpp"

namespace judge::explain::clues {
namespace {

constexpr Rule kQueuedAgain{"queued-again", Strength::kLikely, FaultKind::kOrder, kPassedLimit};
constexpr Rule kCountsItems{"counts-items", Strength::kLikely, FaultKind::kBlock,
                            kNotInReference | kWrongAnswer, FaultKind::kArithmetic};
constexpr Rule kListsItems{"lists-items", Strength::kWeak, FaultKind::kReset, kSupposedByOutput};
constexpr Rule kNewestFirst{"newest-first", Strength::kWeak, FaultKind::kType,
                            kSupposedByOutput | kNotInReference};
constexpr Rule kOldestFirst{"oldest-first", Strength::kWeak, FaultKind::kType,
                            kSupposedByOutput | kNotInReference};
constexpr Rule kListSearched{"list-searched", Strength::kLikely, FaultKind::kSlow, kPassedLimit};

constexpr size_t kLongList = 6;
constexpr size_t kLongestItem = 4;
constexpr size_t kOftenAdded = 3;

// One call takes items out of it and puts others in by turns, or else only moves an index along it.
struct Worklist {
    std::vector<const Change*> added;
    std::vector<const Change*> taken;
};

std::vector<Worklist> worklists_in(const Study& study) {
    std::map<ObjectId, Worklist> lists;
    for (const Change& change : study.changes) {
        const size_t call = study.history[change.step].call;
        if (change.kind != Change::Kind::kSet && change.holder != Object::Kind::kSet &&
            change.holder != Object::Kind::kMap && !study.is_recursive(call) &&
            !study.recurses(call)) {
            Worklist& list = lists[change.object()];
            (change.kind == Change::Kind::kAdd ? list.added : list.taken).push_back(&change);
        }
    }
    std::vector<Worklist> found;
    for (auto& [id, list] : lists) {
        if (!list.added.empty() &&
            (list.taken.empty() || list.taken.front()->step < list.added.back()->step)) {
            found.push_back(std::move(list));
        }
    }
    return found;
}

bool is_heap(const Study& study, const Change& change) {
    const SourceLine place = study.history[change.step].place;
    return contains(to_lower(study.history.object(change.object(), change.step)->type),
                    "priority") ||
           study.text.may_read(place, "heappop") || study.text.may_read(place, "heappush");
}

// An item that has more than a position often has its distance, or its way there, after that.
std::string likeness_of(const Study& study, const Change& change) {
    const bool is_added = change.kind == Change::Kind::kAdd;
    const Moment moment = change.step + (is_added ? 1 : 0);
    const Object* item = study.history.object(is_added ? change.after : change.before, moment);
    if (item == nullptr || item->items.size() < 2) {
        return change.content;
    }
    const Object* start = study.history.object(item->items.front(), moment);
    const Object* end = study.history.object(item->items.back(), moment);
    // All ways start alike, so a list of cells counts whole.
    if (item->kind != Object::Kind::kTuple && item->kind != Object::Kind::kRecord &&
        start != nullptr && end != nullptr && start->type == end->type) {
        return change.content;
    }
    const std::string first = study.history.content(item->items[0], moment);
    return item->items[0].kind == Value::Kind::kObject
               ? first
               : first + "," + study.history.content(item->items[1], moment);
}

// An item may well enter once from each side, if it is dealt with only once.
void find_queued_again(const Study& study, const Worklist& list, Findings& found) {
    std::map<std::string, size_t> times_used;
    for (size_t at = 0; at < list.taken.size(); ++at) {
        const auto next =
            std::ranges::upper_bound(list.added, list.taken[at]->step, {}, &Change::step);
        if (next != list.added.end() &&
            (at + 1 == list.taken.size() || (*next)->step < list.taken[at + 1]->step)) {
            ++times_used[likeness_of(study, *list.taken[at])];
        }
    }
    std::map<std::string, std::vector<const Change*>> alike;
    const std::vector<const Change*>* most = nullptr;
    for (const Change* change : list.added) {
        const std::string likeness = likeness_of(study, *change);
        std::vector<const Change*>& same = alike[likeness];
        same.push_back(change);
        const Object* item = study.history.object(change->after, change->step + 1);
        const bool is_repeated = list.taken.empty()
                                     ? item != nullptr && item->items.size() <= kLongestItem &&
                                           same.size() >= kOftenAdded
                                     : times_used[likeness] > 1 && same.size() > 1;
        if (is_repeated && History::is_known(likeness) &&
            (most == nullptr || same.size() > most->size())) {
            most = &same;
        }
    }
    if (most == nullptr || is_heap(study, *most->front())) {
        return;
    }
    const Change* again = (*most)[1];
    const bool are_equal =
        std::ranges::count(*most, again->content, &Change::content) == std::ssize(*most);
    found.add(kQueuedAgain, again->step,
              [&study, again, are_equal, first = most->front(), times = most->size()] {
                  return say(are_equal ? "clue.queued_again" : "clue.queued_alike",
                             study.line(again->step),
                             study.history.text(again->after, again->step + 1), again->path.text,
                             times, study.history.text(first->after, first->step + 1));
              });
}

void find_order(const Study& study, const Worklist& list, Findings& found) {
    if (is_heap(study, *list.taken.front())) {
        return;
    }
    // By their contents, in the order of their arrival.
    std::vector<std::string> waiting;
    const Change* newest = nullptr;
    const Change* oldest = nullptr;
    auto added = list.added.begin();
    for (const Change* taken : list.taken) {
        for (; added != list.added.end() && (*added)->step < taken->step; ++added) {
            waiting.push_back((*added)->content);
        }
        if (waiting.size() > 1 && waiting.front() != waiting.back()) {
            newest = newest == nullptr && taken->content == waiting.back() ? taken : newest;
            oldest = oldest == nullptr && taken->content == waiting.front() ? taken : oldest;
        }
        if (const auto gone = std::ranges::find(waiting, taken->content); gone != waiting.end()) {
            waiting.erase(gone);
        }
    }
    if (const Change* taken = newest != nullptr ? newest : oldest;
        (newest == nullptr) != (oldest == nullptr)) {
        found.add(newest != nullptr ? kNewestFirst : kOldestFirst, taken->step,
                  [&study, taken, newest] {
                      return say(newest != nullptr ? "clue.newest_first" : "clue.oldest_first",
                                 study.line(taken->step),
                                 study.history.text(taken->before, taken->step), taken->path.text);
                  });
    }
}

// A variable goes up once for each item, and is then the answer.
void find_counter(const Study& study, const Worklist& list, Findings& found) {
    std::map<const Action*, std::vector<const Deed*>> counts;
    for (const Deed& deed : study.deeds) {
        const Action& action = *deed.action;
        const bool adds_one =
            action.sign == "++" || (action.sign == "+=" && action.value.literal.text == "1") ||
            (action.value.word == "+" && action.value.operands.front().word == action.target.word &&
             action.value.operands.back().literal.text == "1");
        if (adds_one && action.target.kind == Expression::Kind::kName) {
            counts[&action].push_back(&deed);
        }
    }
    const bool had_choice =
        std::ranges::any_of(list.taken, [](const Change* change) { return change->size > 1; });
    for (const auto& [action, deeds] : counts) {
        const Deed& last = *deeds.back();
        const Value* total = study.history.visible(study.history[last.step].call,
                                                   action->target.word, last.step + 1);
        const auto stands_in_one_block = [&, counting = action, times = deeds.size()](
                                             const std::vector<const Change*>& all) {
            const std::vector<const Action*>& others =
                study.text.on(study.history[all.back()->step].place);
            return !others.empty() && others.back()->whole().parent == counting->whole().parent &&
                   times + 1 >= all.size() && times <= all.size();
        };
        const bool counts_taken = stands_in_one_block(list.taken);
        if (had_choice && total != nullptr && trim(study.trace.output) == total->text &&
            (counts_taken || stands_in_one_block(list.added))) {
            found.add(kCountsItems, last.step,
                      [&study, &last, total, counts_taken, name = list.taken.front()->path.text] {
                          return say(counts_taken ? "clue.counts_taken" : "clue.counts_added",
                                     study.line(last.step), last.action->target.word, name,
                                     total->text);
                      });
        }
    }
}

// Another list gets an item in each round, and never loses one.
void find_list_of_items(const Study& study, const Worklist& list, Findings& found) {
    std::map<ObjectId, std::vector<const Change*>> others;
    for (const Change& change :
         study.changes_in_steps(list.taken.front()->step, study.history.size())) {
        if (change.object() != list.taken.front()->object() && change.path.objects.size() == 1) {
            others[change.object()].push_back(&change);
        }
    }
    for (const auto& [id, all] : others) {
        const Change* last = all.back();
        const SourceLine place = study.history[last->step].place;
        const SourceLine taking = study.history[list.taken.back()->step].place;
        const auto is_one_more = [&](const Change* change) {
            return change->kind == Change::Kind::kAdd && change->holder == Object::Kind::kList &&
                   study.history[change->step].place == place;
        };
        const auto holds_both = [&](const Loop& loop) {
            return loop.holds(place) && loop.holds(taking);
        };
        if (all.size() > 2 && std::ranges::all_of(all, is_one_more) &&
            std::ranges::any_of(study.text.loops(), holds_both) &&
            split_lines(study.trace.output).size() == last->size + 1) {
            found.add(
                kListsItems, last->step, [&study, last, name = list.taken.front()->path.text] {
                    return say("clue.lists_items", study.line(last->step), last->path.text, name);
                });
        }
    }
}

void find_list_searched(const Study& study, Findings& found) {
    std::set<ObjectId> growing;
    for (const Change& change : study.changes) {
        if (change.kind == Change::Kind::kAdd && change.holder == Object::Kind::kList) {
            growing.insert(change.object());
        }
    }
    for (const Deed& deed : study.deeds) {
        const Action& action = *deed.action;
        const syntax::Code& code = action.code();
        for (size_t at = action.span.begin;
             action.kind == Action::Kind::kIf && at < action.span.end; ++at) {
            const size_t name = study.is_python() && code.is(at, {"in"}) ? at + 1
                                : code.is(at, {"contains", "indexOf"})   ? at - 2
                                                                         : code.size();
            const Value* list =
                name < code.size() && !code.is(at + 2, {"["})
                    ? study.history.visible(study.history[deed.step].call, code[name], deed.step)
                    : nullptr;
            const Object* object =
                list != nullptr ? study.history.object(*list, deed.step) : nullptr;
            if (object != nullptr && object->size >= kLongList && growing.contains(list->object) &&
                study.text.is_in_loop(action)) {
                found.add(kListSearched, deed.step, [&study, &deed, object, word = code[name]] {
                    return say("clue.list_searched", study.line(deed.step), word, object->size);
                });
            }
        }
    }
}

}  // namespace

void find_in_worklists(const Study& study, Findings& found) {
    for (const Worklist& list : worklists_in(study)) {
        find_queued_again(study, list, found);
        if (list.taken.empty()) {
            continue;
        }
        if (study.is_complete()) {
            find_counter(study, list, found);
            find_list_of_items(study, list, found);
        }
        find_order(study, list, found);
    }
    find_list_searched(study, found);
}

}  // namespace judge::explain::clues
