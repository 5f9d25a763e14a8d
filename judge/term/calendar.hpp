#pragma once

// The assignments of course.json. docs/term.md describes each key.

#include "base/error.hpp"
#include "base/json.hpp"
#include "problem/course/course.hpp"
#include "term/times.hpp"

namespace judge::term {

constexpr int kMostLateDays = 366;
constexpr int kMostShiftDays = 3660;
constexpr int kMostAttempts = 1000;
constexpr int kMostExamMinutes = 10'080;  // a week

struct Assignment {
    std::string id;
    Text title;
    std::vector<std::string> problems;
    std::optional<Timestamp> opens;
    std::optional<Timestamp> due;
    double percent_per_day = 0;
    int late_days = 0;
    size_t attempts = 0;  // on each problem; 0 for any number
    bool last_counts = false;
    problem::Feedback feedback = problem::Feedback::kLine;
    bool holds_hidden = false;
    int minutes = 0;  // on each student's own clock; 0 if it runs until `due`
    bool is_exclusive = false;

    bool is_exam() const { return minutes != 0 || is_exclusive; }
    bool is_open(Timestamp now) const { return !opens || *opens <= now; }
};

// What tells a server that a problem's work belongs under another id.
struct Rename {
    std::string from;
    std::string to;
    std::string at;  // a time and a token, which tell two renames of one pair apart

    bool operator==(const Rename&) const = default;
};

// What the renames, the oldest first, made of an id. One that several problems had means the last
// of them.
std::string id_after(const std::vector<Rename>& renames, std::string id);

bool is_assignment_id(std::string_view id);

struct Calendar {
    Text title;
    Zone zone;
    std::vector<Assignment> assignments;
    std::vector<Rename> renames;  // the oldest first
    // Not of the file: for each problem that has left the course, its assignment as it last was.
    std::vector<Assignment> retired;

    // Both are null if there is none.
    const Assignment* named(std::string_view id) const;
    const Assignment* of_problem(std::string_view id) const;
    bool has_exams() const;
};

using CourseJson = nlohmann::ordered_json;

// A fault is a JudgeError that names the key. A course needs no such file: its text is then empty.
std::string read_course_file(const Course& course);
Calendar calendar_in(const std::string& text);
Calendar read_calendar(const Course& course);
// A slip in an id would leave the real problem open. Empty if there is none.
Text unknown_problem_in(const Calendar& calendar, const std::vector<std::string>& problems);

// Whoever writes course.json holds this, since several servers may.
UniqueFd lock_course_file(const Course& course);
// Keeps the order of the keys. A UserError if the outcome would be faulty.
std::string edited_course_file(const std::string& text,
                               const std::function<void(CourseJson&)>& edit);
// For a later run of the course: each date keeps its time of day, and past renames are forgotten.
// A UserError if a change of the clocks skips or repeats one of the new times.
std::string shifted_course_file(const std::string& text, int days);
// Gives the assignments the new id, and notes the rename for the server.
void rename_in(CourseJson& file, const std::string& from, const std::string& to);
// The same in the course's file. A UserError, and no change, if that is faulty, or an assignment
// has the new id already.
void record_rename(const Course& course, const std::string& from, const std::string& to);

}  // namespace judge::term
