#include "worker/remap_tests.hpp"

#include <gtest/gtest.h>

namespace judge::worker {
namespace {

TEST(RemapTests, AnAddedTestMovesNoVerdictOntoAnother) {
    const Problem problem{.groups = {{"small", 40, true}, {"large", 60}},
                          .tests = {{"small/1", 0}, {"small/added", 0}, {"large/1", 1}}};
    const Result result = remap_tests(
        {.tests = {{"small/1", 0, Verdict::kAC}, {"large/1", 1, Verdict::kWA}}, .first_failure = 1},
        problem);
    EXPECT_EQ(result.tests.at(1).verdict, Verdict::kSkip);
    EXPECT_EQ(result.tests.at(2).verdict, Verdict::kWA);
    EXPECT_EQ(result.first_failure, 2);
    EXPECT_TRUE(result.groups.at(0).group.hidden);
}

}  // namespace
}  // namespace judge::worker
