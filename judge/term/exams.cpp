#include "term/exams.hpp"

#include <algorithm>
#include <map>

namespace judge::term {
namespace {

using Minutes = std::chrono::minutes;

// When a clock stops that runs from `start` and would stop at `end`.
Timestamp past_outages(Timestamp start, Timestamp end, const std::vector<Outage>& outages) {
    for (const Outage& outage : outages) {
        if (outage.from < end && outage.to > start) {
            end += outage.to - std::max(outage.from, start);
        }
    }
    return end;
}

int extra_minutes_of(const Assignment& exam, const User& person, const ExamRecords& records) {
    int minutes = 0;
    for (const ExtraTime& extra : records.extra_time) {
        const bool applies = extra.user != 0
                                 ? extra.user == person.id
                                 : extra.section.empty() || person.sections.contains(extra.section);
        minutes += extra.exam == exam.id && applies ? extra.minutes : 0;
    }
    return minutes;
}

// Nobody has more, whatever their sections.
int most_extra_minutes(const Assignment& exam, const ExamRecords& records) {
    std::map<Id, int> given;  // under 0, what sections and everyone got
    int most_own = 0;
    for (const ExtraTime& extra : records.extra_time) {
        if (extra.exam == exam.id) {
            const int total = given[extra.user] += extra.minutes;
            most_own = std::max(most_own, extra.user != 0 ? total : 0);
        }
    }
    return given[0] + most_own;
}

}  // namespace

ExamClock exam_clock(const Assignment& exam, std::optional<Timestamp> due, const User& person,
                     const Sitting* sitting, const ExamRecords& records, Timestamp now) {
    ExamClock clock{.extra_minutes = extra_minutes_of(exam, person, records)};
    const Minutes extra(clock.extra_minutes);
    const Timestamp start = sitting != nullptr ? sitting->started : now;
    const auto end_by = [&](Timestamp time) { clock.ends = std::min(clock.ends, time); };
    if (exam.minutes != 0) {
        end_by(past_outages(start, start + Minutes(exam.minutes) + extra, records.outages));
    }
    if (due) {
        // Before this, whoever is kept from starting can still start later and lose nothing.
        const Timestamp pressing =
            std::max(exam.opens.value_or(Timestamp()),
                     exam.minutes != 0 ? *due - Minutes(exam.minutes) : Timestamp());
        clock.closes = past_outages(pressing, *due + extra, records.outages);
        end_by(past_outages(std::min(start, pressing), *due + extra, records.outages));
        clock.ends_for_all =
            past_outages(exam.opens.value_or(Timestamp()),
                         *due + Minutes(most_extra_minutes(exam, records)), records.outages);
    }
    if (sitting != nullptr) {
        clock.sitting = *sitting;
        end_by(sitting->finished.value_or(Timestamp::max()));
    }
    return clock;
}

}  // namespace judge::term
