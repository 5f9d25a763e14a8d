#pragma once

// The rules that are in force: the last sound course.json, and what each problem shows. The database
// keeps them, so that a missing or broken file opens nothing, even after a restart.

#include <map>
#include <set>

#include "term/calendar.hpp"

namespace judge::term {

struct ProblemRules {
    bool is_draft = false;
    std::set<std::string> open_groups;
    bool has_hidden = false;
    problem::Feedback feedback = problem::Feedback::kLine;
    double max_score = 0;
    // It came while the rules were in doubt, and may be an unopened problem under another name.
    bool is_quarantined = false;
    bool is_gone = false;  // from the course; the rest is as it last was

    static ProblemRules of(const Problem& problem);
    bool operator==(const ProblemRules&) const = default;
};

struct Rules {
    std::string course_file;  // empty if there never was one
    Calendar calendar;        // of that text
    std::map<std::string, ProblemRules> problems;

    // To students.
    bool is_open(const std::string& problem, Timestamp now) const;
    bool has_hidden(const std::string& problem) const;

    std::string packed() const;
    static Rules unpacked(std::string_view bytes);
};

// The course's folder, as it is now.
struct CourseState {
    std::string course_file;  // empty if it is missing or broken
    Text fault;               // if it is broken
    std::map<std::string, std::optional<ProblemRules>> problems;  // absent if it cannot be read

    bool operator==(const CourseState&) const = default;
};

// What is in force once the folder is so. What is in doubt stays as it was, or closed.
Rules rules_after(Rules rules, const CourseState& state);
// What the instructor must mend before the rules can follow the folder. Empty if they do.
Text doubt_about(const Rules& rules, const CourseState& state);

// Those that `after` has and `before` lacks, the oldest first.
std::vector<Rename> new_renames(const Calendar& before, const Calendar& after);

}  // namespace judge::term
