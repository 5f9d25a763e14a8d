#include "term/effects.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/strings.hpp"

namespace judge::term {
namespace {

constexpr size_t kMovesInASummary = 5;

using People = std::unordered_map<Id, const User*>;

People by_id(const std::vector<User>& people) {
    People found;
    for (const User& person : people) {
        found[person.id] = &person;
    }
    return found;
}

bool is_in_class(const People& people, Id id) {
    const auto found = people.find(id);
    return found != people.end() && found->second->is_active &&
           found->second->role == Role::kStudent;
}

// The id that each renamed problem had before, unless it joined another.
std::map<std::string, std::string> former_ids(const TermState& before, const TermState& after) {
    std::map<std::string, std::string> former;
    for (const FollowedRename& rename : renames_between(*before.rules, *after.rules)) {
        const auto earlier = former.extract(rename.from);
        if (!rename.joins) {
            former[rename.to] = earlier ? earlier.mapped() : rename.from;
        }
    }
    return former;
}

std::vector<MarkMove> moves_between(const TermState& before, const TermState& after) {
    const People were = by_id(before.people);
    const People are = by_id(after.people);
    const std::vector<FollowedRename> renames = renames_between(*before.rules, *after.rules);
    std::set<std::string> problems = before.marks.problems();
    problems.merge(after.marks.problems());
    for (const Rename& rename : renames) {
        problems.insert(rename.to);
    }
    std::vector<MarkMove> moves;
    for (const User& person : after.people) {
        const bool was_in_class = is_in_class(were, person.id);
        std::map<std::string_view, double> old;
        for (const std::string& problem : problems) {
            if (const auto score = before.marks.of(person.id, problem).score();
                score && was_in_class) {
                old[problem] = *score;
            }
        }
        // A mark that only follows its problem to a new id has not moved.
        for (const Rename& rename : renames) {
            if (old.contains(rename.from) && !old.contains(rename.to)) {
                old[rename.to] = old.extract(rename.from).mapped();
            }
        }
        for (const std::string& problem : problems) {
            const auto found = old.find(problem);
            const MarkMove move{person.id, problem,
                                found == old.end() ? std::nullopt : std::optional(found->second),
                                is_in_class(are, person.id)
                                    ? after.marks.of(person.id, problem).score()
                                    : std::nullopt};
            if (move.before != move.after) {
                moves.push_back(move);
            }
        }
    }
    return moves;
}

// What one student can see of one problem.
struct Sight {
    bool is_open = false;
    bool is_held = false;
    bool has_shown_held = false;
    problem::Feedback feedback = problem::Feedback::kVerdict;
    const Terms* terms = nullptr;
};

class ProblemSights {
public:
    ProblemSights(const TermState& state, const std::string& id, Timestamp now)
        : state_(state),
          id_(id),
          now_(now),
          is_open_(state.rules->is_open(id, now)),
          held_with_(state.rules->held_with(id, now)) {
        if (const auto found = state.rules->problems.find(id);
            found != state.rules->problems.end()) {
            rules_ = found->second;
        }
    }

    const ProblemRules& rules() const { return rules_; }
    Sight of(Id student) const {
        const Terms& terms = state_.policy.terms(student, id_);
        return {is_open_ && !terms.awaits_start(),
                rules_.has_hidden && state_.policy.holds_hidden(student, held_with_, now_),
                rules_.has_hidden && terms.has_shown_held(now_),
                std::min(rules_.feedback, terms.rules->feedback), &terms};
    }

private:
    const TermState& state_;
    const std::string& id_;
    Timestamp now_;
    bool is_open_;
    std::vector<std::string> held_with_;
    ProblemRules rules_;
};

// The message for each way in which a student's sight changes.
std::vector<std::string_view> sight_changes(const ProblemSights& before, const ProblemSights& after,
                                            Id student, Timestamp time) {
    const Sight old = before.of(student);
    const Sight now = after.of(student);
    if (old.is_open != now.is_open && !after.rules().is_gone) {
        return {now.is_open ? "effect.opens" : "effect.closes"};
    }
    std::vector<std::string_view> changes;
    const auto add_if = [&](bool applies, std::string_view message) {
        if (applies && old.is_open && now.is_open) {
            changes.push_back(message);
        }
    };
    add_if(old.is_held && !now.is_held, "effect.results_open");
    add_if(old.has_shown_held && now.is_held && now.terms->holds_hidden(time), "effect.held_again");
    add_if(now.feedback > old.feedback, "effect.feedback");
    add_if(before.rules().has_hidden &&
               !std::ranges::includes(before.rules().open_groups, after.rules().open_groups),
           "effect.tests_open");
    add_if(old.terms->clock && old.terms->clock->is_running(time) && now.terms->due() &&
               now.terms->due() < old.terms->due(),
           "effect.less_time");
    if (old.terms->is_extended && !now.terms->is_extended && now.terms->due() &&
        now.terms->due() < old.terms->due()) {
        changes.emplace_back("effect.extension_lost");
    }
    return changes;
}

void note_sights(const TermState& before, const TermState& after, Timestamp now, Effects& effects) {
    struct Reach {
        std::set<Id> students;
        std::set<std::string> problems;
    };
    std::map<std::string_view, Reach> reaches;
    const People were = by_id(before.people);
    const People are = by_id(after.people);
    const std::map<std::string, std::string> former = former_ids(before, after);
    for (const auto& [id, rules] : after.rules->problems) {
        const auto renamed = former.find(id);
        const ProblemSights old(before, renamed == former.end() ? id : renamed->second, now);
        const ProblemSights present(after, id, now);
        if (old.rules().max_score != rules.max_score && old.rules().max_score != 0) {
            effects.notes.push_back(say("effect.maximum", id, format_points(old.rules().max_score),
                                        format_points(rules.max_score)));
        }
        for (const User& person : after.people) {
            if (!is_in_class(were, person.id) || !is_in_class(are, person.id)) {
                continue;
            }
            for (const std::string_view change : sight_changes(old, present, person.id, now)) {
                reaches[change].students.insert(person.id);
                reaches[change].problems.insert(id);
            }
        }
    }
    for (const auto& [message, reach] : reaches) {
        const size_t count = reach.students.size();
        effects.notes.push_back(
            say(message, count == 1 ? say("effect.student") : say("effect.students", count),
                fmt::to_string(fmt::join(reach.problems, ", "))));
    }
}

void note_staff_rights(const TermState& before, const TermState& after, Effects& effects) {
    const People were = by_id(before.people);
    for (const User& staff : after.people) {
        if (!staff.is_active || staff.role == Role::kStudent) {
            continue;
        }
        const auto old = were.find(staff.id);
        if (old == were.end() || !old->second->is_active || old->second->role != staff.role) {
            effects.notes.push_back(
                say(staff.role == Role::kInstructor ? "effect.instructor" : "effect.assistant",
                    name_and_login(staff)));
            continue;
        }
        const auto gained = std::ranges::count_if(after.people, [&](const User& person) {
            const auto earlier = were.find(person.id);
            return earlier != were.end() && oversees(staff, person) &&
                   !oversees(*old->second, *earlier->second);
        });
        if (gained != 0) {
            effects.notes.push_back(say("effect.oversees", name_and_login(staff), gained));
        }
    }
}

}  // namespace

TermState::TermState(std::shared_ptr<const Rules> in_force, std::vector<User> everyone,
                     std::span<const Extension> extensions, const ExamRecords& exams,
                     const Ledger& ledger)
    : rules(std::move(in_force)),
      people(std::move(everyone)),
      policy(std::shared_ptr<const Calendar>(rules, &rules->calendar), extensions, people, exams),
      marks(policy, ledger) {}

std::vector<Text> Effects::summary() const {
    std::vector<Text> sentences = notes;
    Text moves;
    for (size_t i = 0; i < std::min(marks.size(), kMovesInASummary); ++i) {
        moves = moves + (i == 0 ? "" : ", ") +
                say("effect.move", mark_in_words(marks[i].before), mark_in_words(marks[i].after));
    }
    if (!marks.empty()) {
        sentences.insert(sentences.begin(),
                         say(marks.size() == 1                  ? "effect.one_mark"
                             : marks.size() <= kMovesInASummary ? "effect.marks"
                                                                : "effect.many_marks",
                             marks.size(), moves));
    }
    return sentences;
}

Effects effects_between(const TermState& before, const TermState& after, Timestamp now) {
    Effects effects{moves_between(before, after)};
    for (const MarkMove& move : effects.marks) {
        const auto rules = after.rules->problems.find(move.problem);
        if (rules != after.rules->problems.end() && move.after > rules->second.max_score &&
            move.after > move.before) {
            effects.notes.push_back(say("effect.above_maximum", format_points(*move.after),
                                        move.problem, format_points(rules->second.max_score)));
            break;
        }
    }
    note_sights(before, after, now, effects);
    note_staff_rights(before, after, effects);
    std::ranges::set_difference(after.marks.practice(), before.marks.practice(),
                                std::back_inserter(effects.practice));
    if (!effects.practice.empty()) {
        effects.notes.push_back(say("effect.practice", effects.practice.size()));
    }
    return effects;
}

Text mark_in_words(std::optional<double> mark) {
    return mark ? format_points(*mark) : say("effect.no_mark");
}

bool oversees(const User& staff, const User& person) {
    const auto is_shared = [&](const std::string& section) {
        return staff.sections.contains(section);
    };
    return staff.role == Role::kInstructor ||
           (staff.role == Role::kAssistant && person.role == Role::kStudent &&
            std::ranges::any_of(person.sections, is_shared));
}

}  // namespace judge::term
