// The search for edits, with its filter and its switched build, on real programs.

#include "explain/localize/repair_search.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "engine/judge.hpp"
#include "explain/localize/suspects.hpp"
#include "explain/test_bench.hpp"
#include "problem/course/course.hpp"

namespace judge::explain {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// It prints the sizes of two numbers.
constexpr std::string_view kSizesInC = R"(#include <stdio.h>
int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    if (a < 0) a = -a;
    if (b < 0) b = -b;
    printf("%d\n%d\n", a, b);
}
)";
constexpr std::string_view kSizesInPython = R"(a, b = map(int, input().split())
if a < 0: a = -a
if b < 0: b = -b
print(a)
print(b)
)";

class EditSearch : public testing::Test {
protected:
    using Slips = std::vector<std::pair<std::string, std::string>>;

    EditSearch() {
        course_.write(
            "problems/sizes/problem.json",
            R"({"schema": 1, "title": "Sizes", "time_limit_s": 2, "memory_limit_mib": 64})");
        int number = 0;
        for (const auto& [a, b] : {std::pair(3, 4), {-5, 6}, {-17, 20}, {80, -9}, {-31, -12}}) {
            const std::string name = fmt::format("testcases/sizes/all/{}", ++number);
            course_.write(name + ".in", fmt::format("{} {}\n", a, b));
            course_.write(name + ".ans", fmt::format("{}\n{}\n", std::abs(a), std::abs(b)));
        }
        revision_ = std::make_unique<Revision>(bench_.engine, Course(course_.path()).load("sizes"));
        inputs_ = std::make_unique<Inputs>(*revision_);
    }

    // Judges the program with these slips in it. Its first failing test is the example.
    void hand_in(const Slips& slips, const std::string& name = "mine.c") {
        text_ = name.ends_with(".c") ? kSizesInC : kSizesInPython;
        for (const auto& [from, to] : slips) {
            text_ = replace_all(text_, from, to);
        }
        const Source source = bench_.source(name, text_);
        result_ = engine::judge_solution(*revision_, source);
        example_ = revision_->tests().load(result_.first_failure.value());
        editable_ = std::make_unique<EditableSource>(*revision_, source);
        cases_ = cases_for(*inputs_, result_, &example_, effort_);
    }

    mutate::Edit edit(const std::string& from, const std::string& to) const {
        const size_t offset = text_.find(from);
        return {.patches = {{offset, from.size(), to}},
                .lines = {editable_->files().front().read.code.line_at_offset(offset)}};
    }

    FoundRepairs found_among(const std::vector<mutate::Edit>& edits) const {
        return find_repairs(*editable_, edits, cases_, result_, effort_);
    }

    EditSuspects suspects() const {
        return suspects_by_edits(*editable_, *inputs_, result_, &example_, effort_);
    }

    tests::TempFolder course_;
    TestBench bench_{std::nullopt, course_.path()};
    std::unique_ptr<Revision> revision_;
    std::unique_ptr<Inputs> inputs_;
    Effort effort_{.time = 300s};
    std::string text_;
    Result result_;
    engine::TestCase example_;
    std::unique_ptr<EditableSource> editable_;
    Cases cases_;
};

TEST_F(EditSearch, ASwitchedBuildRunsEachEditAloneAndStopsAnEndlessOne) {
    for (const std::string name : {"mine.c", "mine.py"}) {
        SCOPED_TRACE(name);
        const bool is_c = name == "mine.c";
        hand_in({{"a = -a", "a = 0"}}, name);
        const mutate::Edit right = edit("a = 0", "a = -a");
        const mutate::Edit wrong = edit("a = 0", "a = 1");
        const mutate::Edit endless = is_c ? edit("a = 0;", "while (judge_at(0) || a) b++;")
                                          : edit("if a < 0: a = 0", "while a < 0: b = 0");
        const mutate::Edit broken = edit("a = 0", "a = undeclared");
        const SwitchedBuild build =
            SwitchedBuild::of(*editable_, {&right, &wrong, &endless, &broken}).value();
        EXPECT_EQ(build.holds(&broken), !is_c);
        const Allowance allowance{.steps = 1000, .time = 5s, .output = kKiB};
        const std::vector<TrialOutcome> outcomes = build.run(
            {{&endless, &example_}, {&right, &example_}, {&wrong, &example_}, {nullptr, &example_}},
            allowance, effort_, Deadline(effort_.time));
        EXPECT_TRUE(outcomes.at(0).was_stopped);
        EXPECT_TRUE(outcomes.at(1).has_passed);
        EXPECT_EQ(outcomes.at(2).nearness.value().first_wrong_line, 1U);
        EXPECT_FALSE(outcomes.at(3).has_passed);
        const Profile profile = build.profile(example_, allowance, effort_);
        EXPECT_EQ(profile.lines.at({0, right.lines.front()}).steps, 1);
    }
}

TEST_F(EditSearch, TheFilterDropsWhatBreaksAnInputOrMendsOnlyOne) {
    hand_in({{"a = -a", "a = 0"}, {"b = -b", "b = 0"}});
    const mutate::Edit half = edit("a = 0", "a = -a");
    const mutate::Edit lucky = edit("a = 0", "a = 5");
    const mutate::Edit breaking =
        edit("scanf(\"%d %d\", &a, &b) != 2", "scanf(\"%d %d\", &a, &b) != 2 || !(a = -a)");
    const SwitchedBuild build = SwitchedBuild::of(*editable_, {&lucky, &breaking, &half}).value();
    const std::vector<Repair> kept = filter_edits(build, {&lucky, &breaking, &half}, cases_, {},
                                                  effort_, Deadline(effort_.time));
    ASSERT_EQ(kept.size(), 1U);
    EXPECT_EQ(kept.front().edit, &half);
    EXPECT_EQ(kept.front().mended, 2U);
    EXPECT_EQ(kept.front().failing, 4U);
}

TEST_F(EditSearch, AWholeRepairHidesThoseThatMendAPart) {
    hand_in({{"a < 0", "a < -40"}});
    const std::vector edits{edit("a = -a", "a = a"), edit("a < -40", "a < 0 && b > 0"),
                            edit("a < -40", "a < 0")};
    const FoundRepairs found = found_among(edits);
    ASSERT_EQ(found.repairs.size(), 1U);
    EXPECT_EQ(found.repairs.front().edit, &edits.back());
    EXPECT_FALSE(found.was_cut_short);
}

TEST_F(EditSearch, AnEditThatIsBuiltApartCountsBesideAnotherBug) {
    hand_in({{"if (a < 0) a", "if (a < 0 && b < 0); else if (0) a"}, {"b = -b", "b = 0"}});
    const std::vector edits{edit(" && b < 0); else if (0)", ")")};
    ASSERT_FALSE(SwitchedBuild::can_hold(*editable_, edits.front()));
    const FoundRepairs found = found_among(edits);
    ASSERT_EQ(found.repairs.size(), 1U);
    EXPECT_EQ(found.repairs.front().stage(), RepairStage::kSeveral);
}

TEST_F(EditSearch, FindsOneBugOfTwoAndSaysThatMoreIsWrong) {
    hand_in({{"a < 0", "a == 0"}, {"b = -b", "b = 77"}}, "mine.py");
    const EditSuspects found = suspects();
    ASSERT_FALSE(found.suspects.empty());
    EXPECT_EQ(found.suspects.front().line, 2U);
    EXPECT_TRUE(found.suspects.front().is_partial);
    EXPECT_THAT(found.suspects.front().message.english(),
                HasSubstr("passes 2 of the 4 failing inputs that were tried, the example among "
                          "them, and fails none that it passed. More is wrong"));
    EXPECT_FALSE(found.shortfall);
}

TEST_F(EditSearch, MakesTheSameEditInTwoPlaces) {
    hand_in({{"< 0", "> 0"}});
    std::vector<size_t> lines;
    for (const Suspect& suspect : suspects().suspects) {
        lines.push_back(suspect.line);
        EXPECT_THAT(suspect.message.english(), HasSubstr("the same change in one more place"));
    }
    EXPECT_THAT(lines, ElementsAre(5, 6));
}

TEST_F(EditSearch, AnEditThatPassesByReadingOutsideAnArrayYieldsToAnother) {
    // Both `to = 1` and `from = -1` make the span 1.
    hand_in({{"    printf(",
              "    int from = 0;\n    int to = 0;\n    volatile int spare[2] = {0, 0};\n"
              "    (void)spare[from];\n    if (to - from != 1) return 0;\n    printf("}});
    std::vector<size_t> lines;
    std::ranges::transform(suspects().suspects, std::back_inserter(lines), &Suspect::line);
    EXPECT_THAT(lines, testing::AllOf(testing::Contains(8), testing::Not(testing::Contains(7))));
}

TEST_F(EditSearch, SaysWhetherItFoundNothingOrRanOutOfTime) {
    hand_in({{std::string(kSizesInC), "int main(void) {\n    return 0;\n}\n"}});
    EXPECT_EQ(suspects().shortfall, Shortfall::kFoundNothing);
    effort_.time = {};
    EXPECT_EQ(suspects().shortfall, Shortfall::kCutShort);
}

}  // namespace
}  // namespace judge::explain
