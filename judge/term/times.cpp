#include "term/times.hpp"

#include <cstdlib>
#include <fstream>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::term {
namespace {

// Browsers report old names such as Asia/Calcutta. Newer systems keep their files in the optional
// tzdata-legacy, but the database's source still lists them, as "L Asia/Kolkata Asia/Calcutta".
std::string present_name_of_zone(const std::string& name) {
    const char* folder = std::getenv("TZDIR");
    std::ifstream source(std::string(folder != nullptr ? folder : "/usr/share/zoneinfo") +
                         "/tzdata.zi");
    for (std::string line; std::getline(source, line);) {
        if (line.starts_with("L ") && line.ends_with(" " + name)) {
            return split_words(line).at(1);
        }
    }
    return name;
}

cctz::time_zone zone_named(const std::string& name) {
    // The library would also take the path of any file.
    const bool is_name = !name.starts_with('/') &&
                         to_lower(name).find_first_not_of(
                             "abcdefghijklmnopqrstuvwxyz0123456789/_+-") == std::string::npos;
    cctz::time_zone zone;
    if (name.empty() || !is_name || !cctz::load_time_zone(present_name_of_zone(name), &zone)) {
        throw UserError(say("site.deadline.bad_zone", name));
    }
    return zone;
}

}  // namespace

std::string iso_time(Timestamp time) {
    return cctz::format("%Y-%m-%dT%H:%M:%SZ", time, cctz::utc_time_zone());
}

std::string readable_time(Timestamp time) {
    return cctz::format("%Y-%m-%d %H:%M UTC", time, cctz::utc_time_zone());
}

Zone::Zone(const std::string& name)
    : name_(name), zone_(name == "UTC" ? cctz::utc_time_zone() : zone_named(name)) {}

Timestamp Zone::start_of(const std::string& minute) const {
    const cctz::time_zone utc = cctz::utc_time_zone();
    std::chrono::sys_seconds as_if_utc;
    if (!cctz::parse("%E4Y-%m-%dT%H:%M", replace_all(trim(minute), " ", "T"), utc, &as_if_utc) ||
        as_if_utc < std::chrono::sys_seconds()) {
        throw UserError(say("site.deadline.bad_time", minute));
    }
    const auto found = zone_.lookup(cctz::convert(as_if_utc, utc));
    if (found.kind != cctz::time_zone::civil_lookup::UNIQUE) {
        throw UserError(say("site.deadline.ambiguous", minute, name_));
    }
    return found.pre;
}

std::string Zone::minute_of(Timestamp time) const {
    return cctz::format("%Y-%m-%dT%H:%M", time, zone_);
}

Timestamp Zone::same_clock_as(const Zone& other, Timestamp time, int days_later) const {
    const auto second = std::chrono::floor<std::chrono::seconds>(time);
    const auto found =
        zone_.lookup(cctz::convert(second, other.zone_) + days_later * cctz::diff_t{24h / 1s});
    return std::max(found.pre, found.post) + (time - second);
}

}  // namespace judge::term
