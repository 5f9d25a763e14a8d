#include "store/turns.hpp"

#include <gtest/gtest.h>

namespace judge::store {
namespace {

using enum Job::Kind;

// 0 if none may start.
Id next_of(const std::vector<QueuedJob>& queue) {
    return next_job(queue).value_or(Job()).id;
}

TEST(Turns, GoByKindThenByJobsRunningThenByTimeHadThenByAge) {
    EXPECT_EQ(next_of({{{1, kExplanation}}, {{2, kRejudge}}, {{3, kVerdict}, false, 1h}}), 3);
    EXPECT_EQ(
        next_of(
            {{{1, kVerdict, 0, 7}, true}, {{2, kVerdict, 0, 7}}, {{3, kVerdict, 0, 8}, false, 1h}}),
        3);
    EXPECT_EQ(next_of({{{1, kVerdict, 0, 7}, false, 2s}, {{2, kVerdict, 0, 8}, false, 1s}}), 2);
    EXPECT_EQ(next_of({{{2, kVerdict, 0, 7}}, {{1, kVerdict, 0, 8}}}), 1);
    EXPECT_EQ(next_of({{{1, kVerdict}, true}}), 0);
}

TEST(Turns, ExplainEveryonesLatestFirst) {
    EXPECT_EQ(
        next_of({{{1, kExplanation, 0, 7}, false, 0s, 1}, {{2, kExplanation, 0, 8}, false, 1h, 0}}),
        2);
}

TEST(Turns, KeepApartTheJobsThatAProcessDiedOn) {
    const QueuedJob running{{.id = 1, .user = 7, .deaths = 1}, true};
    const QueuedJob suspect{{.id = 2, .user = 8, .deaths = 1}};
    EXPECT_EQ(next_of({suspect}), 2);
    EXPECT_EQ(next_of({running, suspect}), 0);
    EXPECT_EQ(next_of({running, suspect, {{3, kVerdict, 0, 9}}}), 3);
}

}  // namespace
}  // namespace judge::store
