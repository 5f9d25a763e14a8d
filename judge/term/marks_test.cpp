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
    return std::make_shared<const Calendar>(calendar_in(Settings(
        Json::parse(
            R"({"time_zone": "America/New_York", "assignments": [{"id": "week", "problems": ["sum"])" +
            keys + "}]}"),
        "course.json")));
}

Mark mark_under(const MarkingPolicy& policy, const std::vector<StoredSubmission>& all) {
    return Marks(policy, [](const StoredSubmission& one) { return one.revision != "now"; })
        .add_all(all)
        .of(kAnn, "sum");
}

Mark mark_of_ann(const std::vector<StoredSubmission>& all, const Deadlines& deadlines = {}) {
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
    EXPECT_EQ(attempts_used(all), 2);
}

TEST(Marks, TheLatestExtensionHoldsAndNoneTakesTimeAway) {
    const std::vector<User> people{{.id = kAnn, .sections = {"A"}}, {.id = kBo}};
    const Timestamp due = in_new_york("2027-03-20T12:00");
    const std::vector<Extension> extensions{{1, "week", 0, "A", due + 48h},
                                            {2, "week", kAnn, "", due + 24h},
                                            {3, "/sum", kBo, "", due - 1h}};
    const MarkingPolicy policy(calendar_with(R"(, "due": "2027-03-13T23:59")"), {{"sum", due}},
                               extensions, people);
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
    EXPECT_EQ(mark_of_ann(all, {{"sum", kDue}}).submission, 1);
    EXPECT_EQ(mark_of_ann(all, {{"other", kDue}}).submission, 3);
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
        mark_of_ann({old, judged(2, kAnn, kWA, 0, kDue - 1s)}, {{"sum", kDue - 1s}}).is_stale);
}

TEST(Marks, APreviewCountsWhatWouldChangeAndKeepsAResultAgainstAFault) {
    const std::vector present{judged(1, kAnn, kAC, 100), judged(2, kAnn, kWA, 60),
                              judged(3, kBo, kAC, 100), judged(4, kBo, kWA, 0)};
    const std::vector rejudged{judged(1, kAnn, kWA, 40), present[1], judged(3, kBo, kJE, 0),
                               judged(4, kBo, kWA, 40)};
    const RejudgePreview preview =
        preview_rejudge(present, rejudged, MarkingPolicy(calendar_with("")));
    EXPECT_EQ(preview.faults, 1);
    EXPECT_EQ(preview.changed, 2);
    ASSERT_EQ(preview.changes.size(), 1);
    EXPECT_EQ(preview.changes[0].user, kAnn);
    EXPECT_EQ(preview.changes[0].before, (Standing{kAC, 100, 100}));
    EXPECT_EQ(preview.changes[0].after, (Standing{kWA, 60, 100}));
}

}  // namespace
}  // namespace judge::term
