#include "term/times.hpp"

#include <gtest/gtest.h>

#include "base/files.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::term {
namespace {

TEST(Deadlines, TakeAZonesOldNameWhereOnlyTheNewOneHasAFile) {
    const tests::TempFolder zones;
    zones.write("Asia/Kathmandu", open_file("/usr/share/zoneinfo/Asia/Kathmandu", kMiB).text());
    zones.write("tzdata.zi", "L Asia/Yangon Asia/Rangoon\nL Asia/Kathmandu Asia/Katmandu\n");
    const auto print_deadline = [] {
        write_all(STDOUT_FILENO, iso_time(parse_deadline("2026-03-01T12:00", "Asia/Katmandu")));
        return 0;
    };
    const tests::ProcessResult result =
        tests::Process(print_deadline, {.environment = {"TZDIR=" + zones.path().string()}}).wait();
    EXPECT_EQ(result.out, "2026-03-01T06:15:59Z") << result.err;
}

}  // namespace
}  // namespace judge::term
