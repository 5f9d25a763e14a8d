#pragma once

// The assignments of course.json. docs/term.md describes each key.

#include <mutex>

#include "base/error.hpp"
#include "base/json.hpp"
#include "problem/course/course.hpp"
#include "term/times.hpp"

namespace judge::term {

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

    bool is_open(Timestamp now) const { return !opens || *opens <= now; }
};

// What tells a server that a problem's work belongs under another id.
struct Rename {
    std::string from;
    std::string to;
    std::string at;  // a time, which tells two renames of one pair apart

    bool operator==(const Rename&) const = default;
};

struct Calendar {
    Text title;
    Zone zone;
    std::vector<Assignment> assignments;
    std::vector<Rename> renames;  // the oldest first

    // Both are null if there is none.
    const Assignment* named(std::string_view id) const;
    const Assignment* of_problem(std::string_view id) const;
};

// A fault is a JudgeError that names the key. A course needs no such file.
Calendar calendar_in(const Settings& file);
Calendar read_calendar(const Course& course);
// A slip in an id would leave the real problem open. Empty if there is none.
Text unknown_problem_in(const Calendar& calendar, const Course& course);

// In course.json: gives the assignments the new id, and notes the rename for the server. A
// UserError, and no change, if the file is faulty.
void record_rename(const Course& course, const std::string& from, const std::string& to);

// The server's view of the file, which is read again when it changes. Any thread may use it.
class CalendarFile {
public:
    explicit CalendarFile(const Course& course) : course_(course) {}

    // The last good one. Throws if there never was one.
    std::shared_ptr<const Calendar> current();
    // Of the file as it is now.
    Text fault();
    // Keeps the order of the keys. A UserError, and no change, if the outcome would be faulty.
    void edit(const std::function<void(nlohmann::ordered_json&)>& change);

private:
    std::string text() const;

    const Course& course_;
    std::mutex mutex_;
    std::optional<std::string> examined_;
    std::shared_ptr<const Calendar> good_;
    Text fault_;
};

}  // namespace judge::term
