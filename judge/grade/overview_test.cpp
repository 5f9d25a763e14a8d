#include "grade/overview.hpp"

#include <gmock/gmock.h>

namespace judge::grade {
namespace {

using testing::HasSubstr;
using testing::Not;

class ClassOverview : public testing::Test {
protected:
    void add(const Explanation& explanation) {
        const Result result{.verdict = Verdict::kWA,
                            .groups = {{problem_.groups[0]}},
                            .tests = {{"small/1", 0, Verdict::kWA}},
                            .first_failure = 0};
        members_.push_back({.name = "student", .mark = summarize(result, explanation)});
    }

    void add_failing_on(const std::string& input) {
        add({explain::Counterexample{
            .evidence = engine::Evidence::of(Blob::of(input), Blob::of("1\n"), Blob::of("2\n")),
            .picture = explain::Picture{"THE PICTURE"}}});
    }

    std::string page() const { return overview_fragment(problem_, members_, Locale::kEnglish); }

    const Problem problem_{.groups = {{"small", 100}}, .tests = {{"small/1", 0}}};
    std::vector<ClassMember> members_;
};

TEST_F(ClassOverview, HasWordsForEveryKindOfSuspect) {
    for (const std::string_view code : mutate::kFaultCodes) {
        add({.suspects = {{.kind = mutate::parse_fault_kind(code).value()}}});
        const Text words = say("class.slip." + std::string(code));
        EXPECT_NE(words.in(Locale::kChinese), words.english()) << code;
        EXPECT_EQ(members_.back().mark.mistake.value().title.english(),
                  "Wrong answer · " + words.english());
    }
}

TEST_F(ClassOverview, GroupsByTheKindOfTheBestSuspectWhereNoHintSaysMore) {
    const explain::Suspect comparison{"a.c",        7,  FaultKind::kComparison,
                                      "if (a < b)", "", "if (a <= b)"};
    add({.suspects = {comparison, {.kind = FaultKind::kIndex}}});
    add({.suspects = {{"b.py", 3, FaultKind::kComparison, "while i > 0:"}}});
    add({.suspects = {{.kind = FaultKind::kOrder}}});
    add({.hints = {{"prompt", "No prompts."}}, .suspects = {comparison}});
    add({});
    std::vector<std::string> groups;
    for (const Overview::MistakeGroup& group : overview_of(problem_, members_).mistakes) {
        groups.push_back(group.mistake.id + " " + std::to_string(group.members.size()));
    }
    EXPECT_THAT(groups, testing::ElementsAre("suspect:WA:comparison 2", "suspect:WA:order 1",
                                             "hint:prompt 1", "WA:small/1 1"));
    for (const char* part :
         {"Wrong answer · a comparison", "a.c:7", "→ if (a &lt;= b)", "b.py:3"}) {
        EXPECT_THAT(page(), HasSubstr(part));
    }
}

TEST_F(ClassOverview, CropsALargeExampleUntilASmallOneComes) {
    std::string large = "THE START\n";
    for (int row = 0; row < 500; ++row) {
        large += std::string(2000, '.') + "\n";
    }
    add_failing_on(large);
    EXPECT_THAT(page(), HasSubstr("THE START"));
    EXPECT_THAT(page(), HasSubstr("only a part is shown"));
    EXPECT_THAT(page(), Not(HasSubstr("THE PICTURE")));
    EXPECT_LT(page().size(), 16 * kKiB);

    add_failing_on("TINY\n");
    EXPECT_THAT(page(), testing::AllOf(HasSubstr("TINY"), HasSubstr("THE PICTURE")));
    EXPECT_THAT(page(), Not(testing::ContainsRegex("THE START|only a part")));
}

TEST_F(ClassOverview, SpeaksOfReachingATestOnlyIfOneWasSkipped) {
    add({});
    EXPECT_THAT(page(), Not(HasSubstr("first failure")));
    members_.back().mark.tests.push_back(Verdict::kSkip);
    EXPECT_THAT(page(), HasSubstr("first failure"));
}

TEST_F(ClassOverview, GivesBytesTheWholeWidth) {
    add({explain::Counterexample{
        .evidence = {{{engine::Pane::Role::kExpectedFile, Blob::of("00\n"), {}, "out", true}}}}});
    EXPECT_THAT(page(), HasSubstr(R"(<figure class="wide">)"));
}

TEST_F(ClassOverview, MarksOnlyTheGroupsThatWaitForAnExplanation) {
    add({.hints = {{"prompt", "No prompts."}}});
    add({});
    EXPECT_THAT(page(), Not(HasSubstr("provisional")));
    members_.back().is_provisional = true;
    EXPECT_THAT(page(), HasSubstr("prompt</h2>"));
    EXPECT_THAT(page(), testing::ContainsRegex("small/1 <small[^>]*>.provisional"));
}

}  // namespace
}  // namespace judge::grade
