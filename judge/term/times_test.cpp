#include "term/times.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::term {
namespace {

TEST(Deadlines, EndWithTheirMinuteInTheirZone) {
    const Zone new_york("America/New_York");
    EXPECT_EQ(iso_time(Zone("Asia/Shanghai").end_of("2026-03-01T23:59")), "2026-03-01T15:59:59Z");
    EXPECT_EQ(iso_time(new_york.end_of("2026-07-01T00:00")), "2026-07-01T04:00:59Z");
    for (const char* zone : {"", "Mars/Olympus", "/usr/share/zoneinfo/UTC", "../zoneinfo/UTC"}) {
        EXPECT_THROW(Zone{zone}, UserError) << zone;
    }
    // The last two are skipped and repeated when the clocks change.
    for (const char* minute :
         {"", "2026-02-30T10:00", "0026-03-01T10:00", "2026-03-08T02:30", "2026-11-01T01:30"}) {
        EXPECT_THROW(new_york.end_of(minute), UserError) << minute;
    }
}

TEST(Deadlines, TakeAZonesOldNameWhereOnlyTheNewOneHasAFile) {
    const tests::TempFolder zones;
    zones.write("Asia/Kathmandu", open_file("/usr/share/zoneinfo/Asia/Kathmandu", kMiB).text());
    zones.write("tzdata.zi", "L Asia/Yangon Asia/Rangoon\nL Asia/Kathmandu Asia/Katmandu\n");
    const auto print_deadline = [] {
        write_all(STDOUT_FILENO, iso_time(Zone("Asia/Katmandu").end_of("2026-03-01T12:00")));
        return 0;
    };
    const tests::ProcessResult result =
        tests::Process(print_deadline, {.environment = {"TZDIR=" + zones.path().string()}}).wait();
    EXPECT_EQ(result.out, "2026-03-01T06:15:59Z") << result.err;
}

}  // namespace
}  // namespace judge::term
