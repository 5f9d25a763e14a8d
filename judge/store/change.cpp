#include "store/change.hpp"

namespace judge::store {
namespace {

const std::string kRulesKey = "rules";

Outcome pass_gate(Store& store, const Change& change, const std::string& author,
                  const Confirm& confirm, bool is_unconfirmed) {
    Outcome outcome;
    store.atomically([&](Store& within) {
        const auto before = read_term(within, rules_in_force(within), change.scope);
        outcome.deed = change.apply(within);
        if (outcome.deed.words.empty()) {
            return outcome.is_applied = true;
        }
        const auto after = read_term(within, rules_in_force(within), change.scope);
        outcome.effects = term::effects_between(*before, *after, time_now());
        std::ranges::copy(outcome.deed.notes, std::back_inserter(outcome.effects.notes));
        if (!confirm(within, outcome)) {
            return false;
        }
        Text words = outcome.deed.words;
        for (const Text& sentence : outcome.effects.summary()) {
            words = words + "\n" + sentence;
        }
        within.log(author, words, outcome.effects.marks, is_unconfirmed && !outcome.effects.empty());
        if (change.finish) {
            change.finish();
        }
        return outcome.is_applied = true;
    });
    return outcome;
}

// As it is written, so that a change of zone is no change of date. Empty if there is none.
std::string due_minute(const term::Calendar& calendar, const std::string& problem) {
    const term::Assignment* assignment = calendar.of_problem(problem);
    return assignment != nullptr && assignment->due ? calendar.zone.minute_of(*assignment->due) : "";
}

}  // namespace

Digest Outcome::fingerprint() const {
    Hasher hasher;
    hasher.add(deed.words.english());
    for (const Text& note : effects.notes) {
        hasher.add(note.english());
    }
    for (const term::MarkMove& move : effects.marks) {
        hasher.add(move.user).add(move.problem);
        hasher.add(term::mark_in_words(move.before).english());
        hasher.add(term::mark_in_words(move.after).english());
    }
    return hasher.finish();
}

Outcome try_change(Store& store, const Change& change, const std::string& author,
                   const Confirm& confirm) {
    return pass_gate(store, change, author, confirm, /*is_unconfirmed=*/false);
}

Outcome record_change(Store& store, const Change& change, const std::string& author) {
    return pass_gate(
        store, change, author, [](Store&, const Outcome&) { return true; },
        /*is_unconfirmed=*/true);
}

std::string packed_rules(Store& store) {
    return store.get(kRulesKey).value_or("");
}

std::shared_ptr<const term::Rules> rules_in_force(Store& store) {
    const std::string packed = packed_rules(store);
    return packed.empty() ? nullptr : std::make_shared<term::Rules>(term::Rules::unpacked(packed));
}

std::vector<Text> put_in_force(Store& store, const term::Rules& rules) {
    const std::shared_ptr<const term::Rules> old = rules_in_force(store);
    const term::Calendar& next = rules.calendar;
    term::Calendar earlier = old ? old->calendar : next;
    for (const term::Rename& rename : term::new_renames(old ? earlier : term::Calendar(), next)) {
        store.move_problem(rename.from, rename.to);
        for (term::Assignment& assignment : earlier.assignments) {
            std::ranges::replace(assignment.problems, rename.from, rename.to);
        }
    }
    std::vector<Text> notes;
    std::set<std::string> fixed;  // subjects whose date was set in a zone of its own
    for (const term::Extension& date : store.extensions()) {
        const std::string problem = date.subject.substr(1);
        if (!date.is_for_everyone()) {
            continue;
        }
        if (const std::string due = due_minute(next, problem);
            !due.empty() && due != due_minute(earlier, problem)) {
            store.withdraw_extension(date.id);
            notes.push_back(say("effect.own_date_ends", problem, term::readable_time(date.due)));
        } else {
            fixed.insert(date.subject);
        }
    }
    for (const term::Extension& extension : store.extensions()) {
        if (earlier.zone.name() != next.zone.name() && !fixed.contains(extension.subject)) {
            store.shift_extension(extension.id, next.zone.same_clock_as(earlier.zone, extension.due));
        }
    }
    store.put(kRulesKey, rules.packed());
    return notes;
}

std::unique_ptr<term::TermState> read_term(Store& store, std::shared_ptr<const term::Rules> rules,
                                           const Scope& scope) {
    auto state = std::make_unique<term::TermState>(std::move(rules), store.users(),
                                                   store.extensions(), store.ledger(scope.user));
    const auto add = [&](const term::StoredSubmission& submission) { state->marks.add(submission); };
    if (!scope.problems) {
        store.each_submission({.user = scope.user}, add);
    }
    for (const std::string& problem : scope.problems.value_or(std::vector<std::string>())) {
        store.each_submission({.user = scope.user, .problem = problem}, add);
    }
    return state;
}

}  // namespace judge::store
