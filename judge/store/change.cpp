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
        within.log(author, words, outcome.effects.marks,
                   is_unconfirmed && !outcome.effects.empty());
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
    return assignment != nullptr && assignment->due ? calendar.zone.minute_of(*assignment->due)
                                                    : "";
}

bool has_work(Store& store, const std::string& problem) {
    return !store.submissions({.problem = problem, .limit = 1}).empty() ||
           std::ranges::count(store.ledger(), problem, &term::Decision::problem) != 0;
}

// Afterwards `earlier` has the new ids too.
void follow_renames(Store& store, term::Rules& earlier, const term::Rules& rules,
                    std::vector<Text>& notes) {
    for (const term::FollowedRename& rename : term::renames_between(earlier, rules)) {
        // The work on a removed problem must not count for one that only takes its id.
        if (!rename.joins && has_work(store, rename.to)) {
            const std::string aside = rename.to + "-removed-" + hash_of(rename.at).substr(0, 4);
            store.move_problem(rename.to, aside);
            notes.push_back(say("effect.set_aside", rename.to, aside));
        }
        store.move_problem(rename.from, rename.to);
        for (term::Assignment& assignment : earlier.calendar.assignments) {
            std::ranges::replace(assignment.problems, rename.from, rename.to);
        }
        if (const auto moved = earlier.problems.extract(rename.from)) {
            earlier.problems[rename.to] = moved.mapped();
        }
    }
}

void follow_dates(Store& store, const term::Calendar& earlier, const term::Calendar& next,
                  std::vector<Text>& notes) {
    std::set<std::string> fixed;  // subjects whose date was set in a zone of its own
    for (const term::Extension& date : store.extensions()) {
        if (!date.is_for_everyone()) {
            continue;
        }
        const std::string problem = date.subject.substr(1);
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
            store.shift_extension(extension.id,
                                  next.zone.same_clock_as(earlier.zone, extension.due));
        }
    }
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

bool has_assignments(const fs::path& file) try {
    const std::unique_ptr<Database> database = connect_sqlite(file);
    const Statement row = database->query("SELECT value FROM keyed WHERE name = ?", kRulesKey);
    return row->next() && !term::Rules::unpacked(row->view(0)).calendar.assignments.empty();
} catch (const DatabaseError&) {
    return false;
}

std::vector<Text> put_in_force(Store& store, const term::Rules& rules) {
    const std::shared_ptr<const term::Rules> old = rules_in_force(store);
    term::Rules earlier = old ? *old : term::Rules{.calendar = rules.calendar};
    std::vector<Text> notes;
    follow_renames(store, earlier, rules, notes);
    follow_dates(store, earlier.calendar, rules.calendar, notes);
    for (const auto& [id, now] : rules.problems) {
        const auto before = earlier.problems.find(id);
        if (before == earlier.problems.end() || before->second.max_score == now.max_score ||
            before->second.max_score == 0 || now.max_score == 0) {  // 0 while it is out of order
            continue;
        }
        if (const size_t count =
                store.change_maximum(id, before->second.max_score, now.max_score)) {
            notes.push_back(say("effect.stale_decisions", id, count));
        }
    }
    store.put(kRulesKey, rules.packed());
    return notes;
}

term::Ledger read_ledger(Store& store, const term::Rules& rules, std::optional<Id> user,
                         term::Audience audience) {
    term::Ledger ledger{store.ledger(user)};
    for (const term::Review& review : store.reviews(user)) {
        if (const term::HandMark mark = term::hand_mark_of(review, rules.rubric_of(review.problem));
            mark.is_released || audience == term::Audience::kStaff) {
            ledger.hand_marks.push_back(mark);
        }
    }
    return ledger;
}

term::ExamRecords read_exams(Store& store, const term::Calendar& calendar, std::optional<Id> user) {
    return calendar.has_exams() ? store.exam_records(user) : term::ExamRecords();
}

std::unique_ptr<term::TermState> read_term(Store& store, std::shared_ptr<const term::Rules> rules,
                                           const Scope& scope, term::Audience audience) {
    const term::ExamRecords exams = read_exams(store, rules->calendar);
    const term::Ledger ledger = read_ledger(store, *rules, scope.user, audience);

    auto state = std::make_unique<term::TermState>(std::move(rules), store.users(),
                                                   store.extensions(), exams, ledger);
    const auto add = [&](const term::StoredSubmission& submission) {
        state->marks.add(submission);
    };
    if (!scope.problems) {
        store.each_submission({.user = scope.user}, add);
    }
    for (const std::string& problem : scope.problems.value_or(std::vector<std::string>())) {
        store.each_submission({.user = scope.user, .problem = problem}, add);
    }
    return state;
}

}  // namespace judge::store
