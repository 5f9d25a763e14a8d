#include "worker/rulebook.hpp"

#include "problem/course/manifest.hpp"

namespace judge::worker {
namespace {

// A problem's revision seldom changes unannounced, and asking for each costs queries in a cluster.
constexpr Duration kBetweenReadings = 1s;

// Of one that is out of order, its manifest may still tell.
std::optional<term::ProblemRules> rules_of(const Course& course, Revisions& revisions,
                                           const std::string& id) try {
    const std::shared_ptr<Revision> revision = revisions.find(id);
    return term::ProblemRules::of(
        revision ? revision->problem()
                 : problem::read_problem_folder(course.root() / "problems" / id));
} catch (const std::exception&) {
    return std::nullopt;
}

// Database schema 4 knew no practice, and counted attempts only as work came in.
void start_term(Store& store, const term::CourseState& state) {
    if (!state.fault.empty()) {
        throw JudgeError(state.fault);
    }
    term::Rules known;
    for (const auto& [id, found] : state.problems) {
        if (!store.submissions({.problem = id, .limit = 1}).empty()) {
            known.problems[id] = {};
        }
    }
    known.course_file = state.course_file;
    known.calendar = term::calendar_in(state.course_file);
    known.renames = known.calendar.renames;
    auto rules = std::make_shared<term::Rules>(term::rules_after(known, state));
    store::put_in_force(store, *rules);
    const auto unlimited = std::make_shared<term::Rules>(*rules);
    for (term::Assignment& assignment : unlimited->calendar.assignments) {
        assignment.attempts = 0;
    }
    const auto before = store::read_term(store, unlimited);
    std::vector<Id> practice;
    store.each_submission({}, [&](const term::StoredSubmission& one) {
        if (rules->has_hidden(one.problem) &&
            before->policy.terms(one.user, one.problem).has_shown_held(one.time)) {
            practice.push_back(one.id);
        }
    });
    std::ranges::for_each(practice, [&](Id id) { store.mark_as_practice(id); });
    const term::Effects effects{
        term::effects_between(*before, *store::read_term(store, rules), time_now()).marks};
    if (!effects.empty()) {
        store.log("judge", say("log.upgraded") + "\n" + effects.summary().front(), effects.marks,
                  /*is_notice=*/true);
    }
}

Text words_on_edit(const term::Rules& before, const term::Rules& after) {
    Text words =
        say(before.course_file != after.course_file ? "log.file_edited" : "log.problems_edited");
    for (const term::Rename& rename : term::new_renames(before, after.renames)) {
        words = words + "\n" + say("log.renamed", rename.from, rename.to);
    }
    return words;
}

}  // namespace

term::CourseState Rulebook::read_folder(bool reads_problems) {
    term::CourseState state;
    try {
        state.course_file = term::read_course_file(course_);
        if (!seen_ || state.course_file != seen_->course_file) {
            term::calendar_in(state.course_file);
        }
    } catch (const std::exception& error) {
        state = {.fault = text_of(error)};
    }
    for (const std::string& id : course_.problem_ids()) {
        const bool is_known = !reads_problems && seen_ && seen_->problems.contains(id) &&
                              seen_->problems.at(id).has_value();
        state.problems[id] = is_known ? seen_->problems.at(id) : rules_of(course_, revisions_, id);
    }
    return state;
}

void Rulebook::take_up(const term::CourseState& state) {
    revisions_.follow_renames();  // before jobs get the new id
    store_.atomically([&](Store& store) {
        const std::shared_ptr<const term::Rules> before = store::rules_in_force(store);
        if (!before) {
            start_term(store, state);
            return true;
        }
        // The site may have saved the file since it was read.
        term::CourseState latest = state;
        if (state.fault.empty()) {
            latest.course_file = term::read_course_file(course_);
        }
        const term::Rules after = term::rules_after(*before, latest);
        if (after.packed() != before->packed()) {
            const auto apply = [&](Store& within) {
                return store::Deed{words_on_edit(*before, after),
                                   store::put_in_force(within, after)};
            };
            store::record_change(store, {apply}, "judge");
        }
        return true;
    });
}

void Rulebook::follow_folder() try {
    const auto now = std::chrono::steady_clock::now();
    const bool reads_problems = now >= problems_read_ + kBetweenReadings;
    problems_read_ = reads_problems ? now : problems_read_;
    if (read_folder(reads_problems) != seen_ || stored()->course_file != file_in_force_) {
        term::CourseState state = read_folder(/*reads_problems=*/true);
        take_up(state);
        seen_ = std::move(state);
        file_in_force_ = stored()->course_file;
    }
} catch (const std::exception&) {
    // The rules in force hold, as on a full disk, and the next request tries again.
    if (!stored()) {
        throw;
    }
}

std::shared_ptr<const term::Rules> Rulebook::stored() {
    std::string packed = store::packed_rules(store_);
    const std::lock_guard lock(unpacking_);
    if (packed != packed_) {
        rules_ = std::make_shared<term::Rules>(term::Rules::unpacked(packed));
        packed_ = std::move(packed);
    }
    return rules_;
}

std::shared_ptr<const term::Rules> Rulebook::current() {
    // A new problem can take long to load, and holds up only the request that met it.
    std::unique_lock lock(following_, std::try_to_lock);
    if (!lock && !stored()) {
        lock.lock();
    }
    if (lock) {
        follow_folder();
        lock.unlock();
    }
    return stored();
}

Text Rulebook::doubt() {
    const std::lock_guard lock(following_);
    follow_folder();
    return seen_ ? term::doubt_about(*stored(), *seen_) : Text();
}

void Rulebook::look_again() {
    const std::lock_guard lock(following_);
    problems_read_ = {};
    follow_folder();
}

store::Change Rulebook::course_edit(Edit edit) {
    struct Editing {
        UniqueFd lock;
        term::CourseState state;
    };
    const auto editing = std::make_shared<Editing>(Editing{term::lock_course_file(course_)});
    {
        const std::lock_guard lock(following_);
        follow_folder();
        editing->state = read_folder(/*reads_problems=*/false);
    }
    const auto apply = [editing, edit = std::move(edit)](Store& store) {
        term::CourseState& state = editing->state;
        const std::shared_ptr<const term::Rules> rules = store::rules_in_force(store);
        // A file that is missing is written anew. One that is in doubt holds somebody's work.
        const bool is_missing = term::is_file_lost(*rules, state);
        if (!state.fault.empty() || (!is_missing && state.course_file != rules->course_file)) {
            throw UserError(say("term.mend_first", term::doubt_about(*rules, state)));
        }
        store::Deed deed;
        state.course_file = term::edited_course_file(
            rules->course_file,
            [&](term::CourseJson& file) { deed = edit(file, rules->calendar); });
        if (deed.words.empty() && is_missing) {
            deed.words = say("log.file_restored");
        }
        if (!deed.words.empty()) {
            const term::Rules next = term::rules_after(*rules, state);
            if (next.course_file != state.course_file) {
                throw UserError(say("term.mend_first", term::doubt_about(*rules, state)));
            }
            std::ranges::copy(store::put_in_force(store, next), std::back_inserter(deed.notes));
        }
        return deed;
    };
    return {apply, {}, [editing, file = course_.root() / problem::kCourseFile] {
                write_file(file, editing->state.course_file);
            }};
}

store::Change Rulebook::reload(const Problem& successor, const Text& words) {
    const auto apply = [id = successor.id, next = term::ProblemRules::of(successor),
                        words](Store& store) {
        term::Rules rules = *store::rules_in_force(store);
        const bool is_quarantined = rules.problems[id].is_quarantined;
        rules.problems[id] = next;
        rules.problems[id].is_quarantined = is_quarantined;
        return store::Deed{words, store::put_in_force(store, rules)};
    };
    return {apply, {.problems = std::vector{successor.id}}};
}

}  // namespace judge::worker
