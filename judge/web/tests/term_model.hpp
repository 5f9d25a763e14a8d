#pragma once

// What docs/term.md says about marks, written without the judge's own code. Times are whole hours
// on the course's clock, except a submission's, which is in UTC.

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace judge::web::model {

struct Person {
    std::string login;
    std::set<std::string> sections;
    bool is_active = true;
};

struct Rule {
    int due = 0;
    int percent = 0;
    int days = 0;
    int attempts = 0;
    bool last_counts = false;
    bool holds = false;
};

struct Work {
    int person = 0;
    int problem = 0;
    int hour = 0;
    std::optional<int> score;  // absent for JE
    bool compiles = true;
    bool is_free = false;  // it is or was CE or JE
    bool is_practice = false;
};

struct MoreTime {
    std::string whom;  // a login or a section
    bool is_for_assignment = false;
    int problem = 0;
    int due = 0;
    bool is_withdrawn = false;
};

struct Entry {
    int person = 0;
    int problem = 0;
    bool sets = false;
    int points = 0;
    std::optional<size_t> allows;  // a work, in place of points
    bool is_withdrawn = false;
};

using MarkTable = std::map<std::pair<int, int>, double>;  // by person and problem

// Problems 0 and 1 are in the one assignment, and problem 2 is in none.
struct Term {
    std::vector<Person> people;
    std::optional<Rule> rule;
    int utc_offset = 0;
    std::vector<Work> works;
    std::vector<MoreTime> extensions;
    std::vector<Entry> ledger;

    Rule rule_of(int problem) const { return problem < 2 ? rule.value_or(Rule()) : Rule(); }

    // Absent if it is too late.
    std::optional<int> days_late(int person, int problem, int hour) const {
        if (!rule || problem == 2) {
            return 0;
        }
        const Person& who = people[static_cast<size_t>(person)];
        int due = rule->due;
        for (const MoreTime& more : extensions) {
            if (!more.is_withdrawn && (more.is_for_assignment || more.problem == problem) &&
                (more.whom == who.login || who.sections.contains(more.whom))) {
                due = std::max(due, more.due);
            }
        }
        const int days = (std::max(0, hour + utc_offset - due) + 23) / 24;
        return days <= rule->days ? std::optional(days) : std::nullopt;
    }

    bool is_allowed(size_t work) const {
        return std::ranges::any_of(ledger, [&](const Entry& entry) {
            return !entry.is_withdrawn && entry.allows == work;
        });
    }

    // Those that can count, the oldest first.
    std::vector<Work> attempts(int person, int problem) const {
        std::vector<Work> found;
        for (size_t i = 0; i < works.size(); ++i) {
            const Work& work = works[i];
            if (work.person == person && work.problem == problem &&
                days_late(person, problem, work.hour) &&
                (is_allowed(i) || (!work.is_practice && has_room(found, problem)))) {
                found.push_back(work);
            }
        }
        return found;
    }

    bool has_room(const std::vector<Work>& earlier, int problem) const {
        const int limit = rule_of(problem).attempts;
        return limit == 0 || std::ranges::count(earlier, false, &Work::is_free) < limit;
    }

    std::optional<double> mark(int person, int problem) const {
        const Rule rules = rule_of(problem);
        std::optional<double> mark;
        bool has_compiled = false;
        for (const Work& work : attempts(person, problem)) {
            if (!work.score) {
                continue;
            }
            const int off = days_late(person, problem, work.hour).value_or(0) * rules.percent;
            const double earned = *work.score * (100 - std::min(100, off)) / 100.0;
            if (!rules.last_counts) {
                mark = std::max(mark.value_or(0), earned);
            } else if (work.compiles || !has_compiled) {
                mark = earned;
            }
            has_compiled |= work.compiles;
        }
        for (const Entry& entry : ledger) {
            if (entry.person == person && entry.problem == problem && !entry.is_withdrawn &&
                !entry.allows) {
                mark = entry.sets ? entry.points : std::max(0.0, mark.value_or(0) + entry.points);
            }
        }
        return mark;
    }

    MarkTable marks() const {
        MarkTable table;
        for (int person = 0; person < std::ssize(people); ++person) {
            for (int problem = 0; problem < 3; ++problem) {
                if (const auto found = mark(person, problem);
                    found && people[static_cast<size_t>(person)].is_active) {
                    table[{person, problem}] = *found;
                }
            }
        }
        return table;
    }
};

}  // namespace judge::web::model
