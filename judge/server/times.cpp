#include "server/times.hpp"

#include <cctz/time_zone.h>

#include <cstdlib>
#include <fstream>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge {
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

Timestamp parse_deadline(const std::string& minute, const std::string& zone) {
    const cctz::time_zone utc = cctz::utc_time_zone();
    std::chrono::sys_seconds as_if_utc;
    if (!cctz::parse("%E4Y-%m-%dT%H:%M", minute, utc, &as_if_utc) ||
        as_if_utc < std::chrono::sys_seconds()) {
        throw UserError(say("site.deadline.bad_time", minute));
    }
    const auto found = zone_named(zone).lookup(cctz::convert(as_if_utc, utc));
    if (found.kind != cctz::time_zone::civil_lookup::UNIQUE) {
        throw UserError(say("site.deadline.ambiguous", minute, zone));
    }
    return found.pre + 1min - 1ms;
}

}  // namespace judge
