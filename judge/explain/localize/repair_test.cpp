#include "explain/localize/repair.hpp"

#include <gtest/gtest.h>

namespace judge::explain {
namespace {

const check::CompareOptions kByLines{.mode = check::Mode::kLines};

TEST(Nearness, KnowsTheFirstWrongLineTheFormAndStrayText) {
    EXPECT_EQ(nearness_of("1\n5\n3\n", "1\n2\n3\n", kByLines).first_wrong_line, 2U);
    EXPECT_EQ(nearness_of("1 7\n2\n", "1\n2\n", kByLines).first_wrong_line, 1U);
    EXPECT_TRUE(nearness_of("min: -30.25", "min: 4.00\n", kByLines).has_form);
    EXPECT_FALSE(nearness_of("min: 4.0\n", "min: 4.00\n", kByLines).has_form);
    EXPECT_FALSE(nearness_of("1 2\n", "3\n4\n", kByLines).has_form);
    EXPECT_TRUE(nearness_of("Min 1 2\n", "min 3\n4\n", {}).has_form);
    EXPECT_EQ(nearness_of("n? min: -1\n", "min: 4\n", kByLines).stray_characters, 1U);
}

// The outputs on one input, whose answer is "1", "2" on two lines.
struct Outputs {
    std::string before;
    std::string after;
    Case::Origin origin = Case::Origin::kTest;
};

constexpr const char* kRight = "1\n2\n";

// The first is the failure.
RepairStage stage_after(const std::vector<Outputs>& inputs, const mutate::Edit& edit = {}) {
    const auto outcome = [](const std::string& output) {
        return output == kRight ? TrialOutcome{.has_passed = true}
                                : TrialOutcome{.nearness = nearness_of(output, kRight, kByLines)};
    };
    Repair repair(&edit);
    repair.add_failure(outcome(inputs.front().before), outcome(inputs.front().after));
    for (const Outputs& next : std::span(inputs).subspan(1)) {
        repair.add(next.origin, outcome(next.before), outcome(next.after));
    }
    return repair.counts() ? repair.stage() : RepairStage::kNone;
}

TEST(Repair, IsWholeIfItPassesEveryTest) {
    EXPECT_EQ(stage_after({{"0", kRight}, {kRight, kRight}}), RepairStage::kAll);
    EXPECT_EQ(stage_after({{"0", kRight}, {"0", "0", Case::Origin::kFresh}}), RepairStage::kTests);
    EXPECT_EQ(stage_after({{kRight, kRight}}), RepairStage::kNone);
    EXPECT_EQ(stage_after({{"0", kRight}, {"0", "0", Case::Origin::kFresh}}, {.places = 2}),
              RepairStage::kNone);
}

TEST(Repair, CountsBesideAnotherBugIfItMendsTwoInputsAndBreaksNone) {
    const Outputs mended{"0", kRight};
    const Outputs left{"0", "0"};
    EXPECT_EQ(stage_after({mended, mended, left}), RepairStage::kSeveral);
    EXPECT_EQ(stage_after({mended, left}), RepairStage::kNone);
    EXPECT_EQ(stage_after({left, mended, mended}), RepairStage::kNone);
    EXPECT_EQ(stage_after({mended, mended, left, {kRight, "0", Case::Origin::kFresh}}),
              RepairStage::kNone);
    EXPECT_EQ(stage_after({mended, mended, left}, {.places = 2}), RepairStage::kNone);
    EXPECT_EQ(stage_after({mended, left}, {.removes_foreign_text = true}), RepairStage::kFailure);
}

TEST(Repair, DoesNotCountIfAllThatItPassesHaveOneAnswer) {
    const auto stage = [](const char* second, const mutate::Edit& edit) {
        Repair repair(&edit);
        repair.add_failure({}, {.has_passed = true, .answer = "[]"});
        repair.add(Case::Origin::kTest, {}, {.has_passed = true, .answer = second});
        repair.add(Case::Origin::kTest, {}, {.answer = "[2]"});
        repair.add(Case::Origin::kTest, {}, {.answer = "[3]"});
        return repair.stage();
    };
    EXPECT_EQ(stage("[]", {}), RepairStage::kNone);
    EXPECT_EQ(stage("[1]", {}), RepairStage::kSeveral);
    EXPECT_EQ(stage("[]", {.is_of_printing = true}), RepairStage::kSeveral);
}

TEST(Repair, CountsForANearerOutputOnlyIfEveryOneIsNearer) {
    const Outputs first_line{"0\n0\n", "1\n0\n"};
    EXPECT_EQ(stage_after({first_line, first_line}), RepairStage::kFirstLine);
    EXPECT_EQ(stage_after({first_line}), RepairStage::kNone);
    EXPECT_EQ(stage_after({first_line, first_line, {"0", "3"}}), RepairStage::kNone);

    const Outputs cut_off{"0\n0\n", "1\n"};
    EXPECT_EQ(stage_after({cut_off, cut_off}), RepairStage::kNone);

    const Outputs form{"7 8", "7\n8"};
    EXPECT_EQ(stage_after({form, form}, {.is_of_printing = true}), RepairStage::kForm);
    EXPECT_EQ(stage_after({form, form}), RepairStage::kNone);

    const mutate::Edit removal{.lines = {1}, .removes_foreign_text = true};
    const Outputs stray{"n? 7", "7"};
    EXPECT_EQ(stage_after({stray, stray}, removal), RepairStage::kStrayText);
    EXPECT_EQ(stage_after({stray, stray, {kRight, kRight}}, removal), RepairStage::kNone);
}

}  // namespace
}  // namespace judge::explain
