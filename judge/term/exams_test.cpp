#include "term/exams.hpp"

#include <gtest/gtest.h>

namespace judge::term {
namespace {

constexpr Timestamp kNine(1000h);

// In minutes after nine, for an exam of an hour that is open from nine to twelve.
std::int64_t end_for(std::chrono::minutes started, const ExamRecords& records) {
    const Sitting sitting{"exam", 1, kNine + started};
    return (exam_clock({.id = "exam", .opens = kNine, .minutes = 60}, kNine + 3h, {.id = 1},
                       &sitting, records, kNine)
                .ends -
            kNine) /
           1min;
}

TEST(ExamClock, StopsAtTheDueTimeButForExtraTime) {
    EXPECT_EQ(end_for(10min, {}), 70);
    EXPECT_EQ(end_for(150min, {}), 180);
    const ExamRecords extra{.extra_time = {{1, "exam", 1, "", 20},
                                           {2, "exam", 2, "", 7},
                                           {3, "other", 0, "", 9},
                                           {4, "exam", 0, "B", 5}}};
    EXPECT_EQ(end_for(10min, extra), 90);
    EXPECT_EQ(end_for(150min, extra), 200);
}

TEST(ExamClock, StandsStillInOutagesThatItMeets) {
    const ExamRecords down{.outages = {{kNine + 30min, kNine + 50min},
                                       {kNine + 75min, kNine + 80min},
                                       {kNine + 140min, kNine + 150min}}};
    EXPECT_EQ(end_for(0min, down), 85);  // the first carries it into the second
    EXPECT_EQ(end_for(80min, down), 140);
    // The last kept them from starting when every minute counted.
    EXPECT_EQ(end_for(150min, down), 190);
}

}  // namespace
}  // namespace judge::term
