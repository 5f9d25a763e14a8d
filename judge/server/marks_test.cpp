#include "server/marks.hpp"

#include <gtest/gtest.h>

namespace judge {
namespace {

using enum Verdict;

constexpr Timestamp kDue{1000ms};
constexpr Id kAnn = 1, kBo = 2;

StoredSubmission judged(Id id, Id user, Verdict verdict, double score, Timestamp time = kDue,
                        const Digest& revision = "now") {
    return {id, user, "sum", "a.c", time, Standing{verdict, score, 100}, revision};
}

Mark mark_of_ann(const std::vector<StoredSubmission>& all, const Deadlines& deadlines = {}) {
    return marks_of(all, deadlines,
                    [](const StoredSubmission& one) { return one.revision != "now"; })
        .at({kAnn, "sum"});
}

TEST(Marks, TheBestOnTimeCountsAndNeverAFault) {
    const std::vector all{judged(1, kAnn, kWA, 40), judged(2, kAnn, kWA, 0, kDue - 1s),
                          judged(3, kAnn, kAC, 100, kDue + 1ms), judged(4, kBo, kJE, 60),
                          StoredSubmission{5, kBo, "sum"}};
    EXPECT_EQ(mark_of_ann(all, {{"sum", kDue}}).submission, 1);
    EXPECT_EQ(mark_of_ann(all, {{"other", kDue}}).submission, 3);
    EXPECT_EQ(marks_of(all, {}).size(), 1);
}

TEST(Marks, OfEqualScoresTheLatestCountsInAnyOrder) {
    const StoredSubmission first = judged(1, kAnn, kWA, 40);
    const StoredSubmission second = judged(2, kAnn, kTLE, 40);
    EXPECT_EQ(mark_of_ann({first, second}).submission, 2);
    EXPECT_EQ(mark_of_ann({second, first}).submission, 2);
}

TEST(Marks, AreStaleIfARejudgeCouldChangeThem) {
    const StoredSubmission old = judged(1, kAnn, kWA, 40, kDue, "before");
    EXPECT_EQ(mark_of_ann({old, judged(2, kAnn, kWA, 0)}).standing.score, 40);
    EXPECT_TRUE(mark_of_ann({old}).is_stale);
    EXPECT_TRUE(mark_of_ann({old, judged(2, kAnn, kWA, 60)}).is_stale);
    EXPECT_FALSE(mark_of_ann({old, judged(2, kAnn, kAC, 100)}).is_stale);
    EXPECT_FALSE(
        mark_of_ann({old, judged(2, kAnn, kWA, 0, kDue - 1s)}, {{"sum", kDue - 1s}}).is_stale);
}

TEST(Marks, APreviewCountsWhatWouldChangeAndKeepsAResultAgainstAFault) {
    const std::vector present{judged(1, kAnn, kAC, 100), judged(2, kAnn, kWA, 60),
                              judged(3, kBo, kAC, 100), judged(4, kBo, kWA, 0)};
    const std::vector rejudged{judged(1, kAnn, kWA, 40), present[1], judged(3, kBo, kJE, 0),
                               judged(4, kBo, kWA, 40)};
    const RejudgePreview preview = preview_rejudge(present, rejudged, {});
    EXPECT_EQ(preview.faults, 1);
    EXPECT_EQ(preview.changed, 2);
    ASSERT_EQ(preview.changes.size(), 1);
    EXPECT_EQ(preview.changes[0].user, kAnn);
    EXPECT_EQ(preview.changes[0].before, (Standing{kAC, 100, 100}));
    EXPECT_EQ(preview.changes[0].after, (Standing{kWA, 60, 100}));
}

}  // namespace
}  // namespace judge
