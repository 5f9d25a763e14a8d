#pragma once

#include <cctz/time_zone.h>

#include <string>

#include "base/units.hpp"

namespace judge::term {

// "2026-03-01T15:59:00Z"
std::string iso_time(Timestamp time);
// "2026-03-01 15:59 UTC"
std::string readable_time(Timestamp time);

class Zone {
public:
    // Such as "Asia/Shanghai". A UserError if there is none of that name.
    explicit Zone(const std::string& name = "UTC");

    const std::string& name() const { return name_; }
    // Of the minute "2026-03-01T23:59". A UserError if it is none, or if a change of the clocks
    // skips or repeats it.
    Timestamp start_of(const std::string& minute) const;
    Timestamp end_of(const std::string& minute) const { return start_of(minute) + 1min - 1ms; }
    std::string minute_of(Timestamp time) const;
    // At the same time of day. If the clocks leave that in doubt, the later one.
    Timestamp days_after(Timestamp time, int days) const {
        return same_clock_as(*this, time, days);
    }
    // When its clocks show what those of `other` show at `time`; in doubt, the later one.
    Timestamp same_clock_as(const Zone& other, Timestamp time, int days_later = 0) const;

private:
    std::string name_;
    cctz::time_zone zone_;
};

}  // namespace judge::term
