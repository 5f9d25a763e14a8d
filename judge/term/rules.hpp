#pragma once

// The rules that are in force: the last sound course.json, and what each problem shows. The
// database keeps them, so that a missing or broken file opens nothing, even after a restart.

#include <map>
#include <set>

#include "term/calendar.hpp"
#include "term/reviews.hpp"
#include "term/terms.hpp"

namespace judge::term {

struct ProblemRules {
    bool is_draft = false;
    std::set<std::string> open_groups;
    bool has_hidden = false;
    problem::Feedback feedback = problem::Feedback::kLine;
    double max_score = 0;  // with the rubric's points
    Rubric rubric;
    std::string tests_from;
    // It came while the rules were in doubt, and may be an unopened problem under another name.
    bool is_quarantined = false;
    bool is_gone = false;  // from the course; the rest is as it last was
    // Once it is gone and in no assignment: the last course.json that gave it one.
    std::string last_course_file;

    static ProblemRules of(const Problem& problem);
    bool operator==(const ProblemRules&) const = default;
};

struct Rules {
    std::string course_file;  // empty if there never was one
    Calendar calendar;        // of that text
    std::map<std::string, ProblemRules> problems;
    std::vector<Rename> renames;  // all that were ever followed, even if the file has lost them

    // To students.
    bool is_open(const std::string& problem, Timestamp now) const;
    bool has_hidden(const std::string& problem) const;
    // Empty if it is not marked by hand.
    const Rubric& rubric_of(const std::string& problem) const;
    // What a problem that was renamed is called now, unless another has taken its id.
    std::string present_id(const std::string& problem) const;
    // The problem, and the open ones with the same tests. A hold on one is a hold on all, since
    // their hidden results tell of each other.
    std::vector<std::string> held_with(const std::string& problem, Timestamp now) const;

    // Whether it has hidden results, and the user must wait for them.
    bool is_held_from(const MarkingPolicy& policy, Id user, const std::string& problem,
                      Timestamp now) const {
        return has_hidden(problem) && policy.holds_hidden(user, held_with(problem, now), now);
    }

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

// course.json is missing, or is what a rename wrote while it was missing.
bool is_file_lost(const Rules& rules, const CourseState& state);
// What is in force once the folder is so. What is in doubt stays as it was, or closed.
Rules rules_after(Rules rules, const CourseState& state);
// What the instructor must mend before the rules can follow the folder. Empty if they do.
Text doubt_about(const Rules& rules, const CourseState& state);

// Those of `listed` that the rules have not followed, the oldest first.
std::vector<Rename> new_renames(const Rules& rules, std::vector<Rename> listed);

// A rename onto an id that is in the course joins two problems. Any other makes a new id.
struct FollowedRename : Rename {
    bool joins = false;
};
std::vector<FollowedRename> renames_between(const Rules& before, const Rules& after);

}  // namespace judge::term
