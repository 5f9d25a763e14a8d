#include "term/marks.hpp"

#include <gtest/gtest.h>

namespace judge::term {
namespace {

using enum Verdict;

constexpr Timestamp kDue{1000ms};
constexpr Id kAnn = 1, kBo = 2;

StoredSubmission judged(Id id, Id user, Verdict verdict, double score, Timestamp time = kDue,
                        const Digest& revision = "now") {
    return {id, user, "sum", "a.c", time, Standing{verdict, score, 100}, revision};
}

std::shared_ptr<const Calendar> calendar_with(const std::string& keys) {
    return std::make_shared<const Calendar>(calendar_in(
        R"({"time_zone": "America/New_York", "assignments": [{"id": "week", "problems": ["sum"])" +
        keys + "}]}"));
}

Mark mark_under(const MarkingPolicy& policy, const std::vector<StoredSubmission>& all,
                const std::vector<Decision>& ledger = {}) {
    return Marks(policy, {ledger},
                 [](const StoredSubmission& one) { return one.revision != "now"; })
        .add_all(all)
        .of(kAnn, "sum");
}

Mark mark_of_ann(const std::vector<StoredSubmission>& all,
                 const std::vector<Extension>& deadlines = {}) {
    return mark_under(MarkingPolicy(calendar_with(""), deadlines), all);
}

Timestamp in_new_york(const std::string& minute) {
    return Zone("America/New_York").start_of(minute);
}

TEST(Marks, EachStartedDayTakesItsShareAcrossAChangeOfClocks) {
    const MarkingPolicy policy(calendar_with(
        R"(, "due": "2027-03-13T23:59", "late": {"percent_per_day": 10, "days": 2})"));
    const auto at = [&](const std::string& minute, Duration later = 0s) {
        return mark_under(
            policy,
            {judged(1, kAnn, kWA, 90,
                    in_new_york(minute) + std::chrono::floor<std::chrono::milliseconds>(later))});
    };
    EXPECT_EQ(at("2027-03-13T23:59", 59s).score(), 90);
    EXPECT_EQ(at("2027-03-14T00:00").score(), 81);
    EXPECT_EQ(at("2027-03-14T23:59").score(), 81);
    EXPECT_EQ(at("2027-03-15T00:00").reckoning().english(),
              "90, less 20% for 2 days");  // 23 hours on
    EXPECT_EQ(at("2027-03-16T00:00").score(), std::nullopt);
    EXPECT_EQ(at("2027-03-16T00:00").too_late, 1);
    EXPECT_EQ(mark_under(policy, {judged(1, kAnn, kWA, 85),
                                  judged(2, kAnn, kAC, 100, in_new_york("2027-03-15T08:00"))})
                  .submission,
              1);
}

TEST(Marks, TheLastCountsIfAskedButNotOneThatDidNotCompile) {
    const MarkingPolicy policy(calendar_with(R"(, "counts": "last")"));
    const std::vector all{judged(1, kAnn, kAC, 100), judged(2, kAnn, kWA, 40),
                          judged(3, kAnn, kCE, 0), judged(4, kAnn, kJE, 0)};
    EXPECT_EQ(mark_under(policy, all).score(), 40);
    EXPECT_EQ(mark_under(policy, all).attempts_used, 2);
    EXPECT_EQ(mark_under(policy, all).unjudged, 4);
}

TEST(Marks, TheLatestExtensionHoldsAndNoneTakesTimeAway) {
    const std::vector<User> people{{.id = kAnn, .sections = {"A"}}, {.id = kBo}};
    const Timestamp due = in_new_york("2027-03-20T12:00");
    const std::vector<Extension> extensions{{1, "week", 0, "A", due + 48h},
                                            {2, "week", kAnn, "", due + 24h},
                                            {3, "/sum", kBo, "", due - 1h},
                                            {4, "/sum", 0, "", due}};
    const MarkingPolicy policy(calendar_with(R"(, "due": "2027-03-13T23:59")"), extensions, people);
    EXPECT_EQ(policy.terms(kAnn, "sum").due(), due + 48h);
    EXPECT_EQ(policy.terms(kBo, "sum").due(), due);
    EXPECT_EQ(policy.terms(kAnn, "other").due(), std::nullopt);
}

TEST(Calendar, NamesWhatIsWrong) {
    for (const char* keys :
         {R"(, "due": "2027-03-14T02:30")", R"(, "due": "Monday")", R"(, "atempts": 3)",
          R"(, "attempts": 1.5)", R"(, "opens": "2027-03-02T08:00", "due": "2027-03-01T08:00")",
          R"(, "late": {"percent_per_day": 101})", R"(}, {"id": "week", "problems": [])",
          R"(}, {"id": "again", "problems": ["sum"])"}) {
        EXPECT_THROW(calendar_with(keys), JudgeError) << keys;
    }
}

TEST(Marks, TheBestOnTimeCountsAndNeverAFault) {
    const std::vector all{judged(1, kAnn, kWA, 40), judged(2, kAnn, kWA, 0, kDue - 1s),
                          judged(3, kAnn, kAC, 100, kDue + 1ms), judged(4, kBo, kJE, 60),
                          StoredSubmission{5, kBo, "sum"}};
    EXPECT_EQ(mark_of_ann(all, {{1, "/sum", 0, "", kDue}}).submission, 1);
    EXPECT_EQ(mark_of_ann(all, {{1, "/other", 0, "", kDue}}).submission, 3);
    const MarkingPolicy policy(calendar_with(""));
    EXPECT_EQ(Marks(policy).add_all(all).of(kBo, "sum").score(), std::nullopt);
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
        mark_of_ann({old, judged(2, kAnn, kWA, 0, kDue - 1s)}, {{1, "/sum", 0, "", kDue - 1s}})
            .is_stale);
}

TEST(Marks, WorkPastTheAttemptsCountsOnlyIfTheStaffSaySo) {
    const MarkingPolicy policy(calendar_with(R"(, "attempts": 1)"));
    std::vector all{judged(1, kAnn, kCE, 0), judged(2, kAnn, kWA, 40), judged(3, kAnn, kAC, 100)};
    EXPECT_EQ(mark_under(policy, all).score(), 40);
    EXPECT_EQ(mark_under(policy, all).left_out, 3);
    Decision allowed{
        .user = kAnn, .problem = "sum", .kind = Decision::Kind::kAdmit, .submission = 3};
    EXPECT_EQ(mark_under(policy, all, {allowed}).score(), 40);
    allowed.kind = Decision::Kind::kCount;
    EXPECT_EQ(mark_under(policy, all, {allowed}).score(), 100);
    all[1].is_spared = true;  // it was JE when the third was sent
    EXPECT_EQ(mark_under(policy, all).score(), 100);
}

TEST(Marks, DecisionsApplyInOrderUnlessTheyAreWithdrawn) {
    using enum Decision::Kind;
    const MarkingPolicy policy(calendar_with(""));
    const auto after = [&](const std::vector<Decision>& ledger) {
        return mark_under(policy, {judged(1, kAnn, kWA, 48)}, ledger);
    };
    const auto entry = [](Decision::Kind kind, double points, bool is_withdrawn = false) {
        return Decision{0, kAnn, "sum", kind, points, "why", 0, 0, is_withdrawn};
    };
    EXPECT_EQ(after({entry(kAdd, 10), entry(kAdd, -3)}).score(), 55);
    EXPECT_EQ(after({entry(kSet, 0), entry(kAdd, 2)}).score(), 2);
    EXPECT_EQ(after({entry(kSet, 0, true), entry(kAdd, 2)}).score(), 50);
    EXPECT_EQ(after({entry(kAdd, -60), entry(kAdd, 2)}).score(), 2);
    EXPECT_EQ(after({entry(kSet, 0), entry(kAdd, 2)}).reckoning().english(),
              "Set to 0 by the staff: why, plus 2 from the staff: why");
}

}  // namespace
}  // namespace judge::term
