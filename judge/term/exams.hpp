#pragma once

// Each student's own clock in an exam, as a pure function of what is recorded.

#include <optional>
#include <string>
#include <vector>

#include "term/calendar.hpp"
#include "term/records.hpp"

namespace judge::term {

// It begins when the student presses Start.
struct Sitting {
    std::string exam;
    Id user = 0;
    Timestamp started;
    std::optional<Timestamp> finished;  // if they ended it early
    Digest session;                     // the one that an exclusive exam admits
};

// For a person, a section or, with neither, everyone. All that apply add up.
struct ExtraTime {
    Id id = 0;
    std::string exam;
    Id user = 0;
    std::string section;
    int minutes = 0;
};

// No server ran, so every clock stood still.
struct Outage {
    Timestamp from;
    Timestamp to;
};

struct ExamRecords {
    std::vector<Sitting> sittings;
    std::vector<ExtraTime> extra_time;
    std::vector<Outage> outages;  // in order
};

// One person's, in one exam. A time is absent if it never comes.
struct ExamClock {
    std::optional<Sitting> sitting;
    int extra_minutes = 0;
    std::optional<Timestamp> closes;    // the last moment to start
    Timestamp ends = Timestamp::max();  // for one who has not started: if they did so now
    std::optional<Timestamp> ends_for_all;

    bool may_start(Timestamp now) const { return !sitting && (!closes || now <= *closes); }
    bool is_running(Timestamp now) const { return sitting && now <= ends; }
};

// `due` is the exam's, or that of the person's extension. Their time ends there at the latest,
// plus their extra time.
ExamClock exam_clock(const Assignment& exam, std::optional<Timestamp> due, const User& person,
                     const Sitting* sitting, const ExamRecords& records, Timestamp now);

}  // namespace judge::term
