#include <gtest/gtest.h>

#include "exchange/export/kattis_parts.hpp"

namespace judge::exchange {
namespace {

using enum Verdict;

// One test in each group. Of three, the first is the sample.
Result result_of_tests(const std::vector<Verdict>& verdicts, double score = 0) {
    Result result{.verdict = kAC, .score = score, .max_score = 100};
    for (const Verdict verdict : verdicts) {
        result.tests.push_back({.group = result.tests.size(), .verdict = verdict});
        result.verdict = result.verdict == kAC ? verdict : result.verdict;
    }
    return result;
}

TEST(KattisPlacement, PassFailLegacyGoesByTheFirstFailure) {
    const auto folder = [](const Result& result) {
        return submission_folder(Dialect::kLegacy, {}, result);
    };
    EXPECT_EQ(folder(result_of_tests({kAC})), "accepted");
    EXPECT_EQ(folder(result_of_tests({kTLE, kWA})), "time_limit_exceeded");
    EXPECT_EQ(folder(result_of_tests({kMLE})), "run_time_error");
    EXPECT_EQ(folder(result_of_tests({kOLE})), "");
    EXPECT_EQ(folder({.verdict = kCE}), "");
}

TEST(KattisPlacement, ScoredLegacyGoesByTheSecretGroups) {
    const auto folder = [](const std::vector<Verdict>& verdicts, double score) {
        return submission_folder(Dialect::kLegacy, {1, 2}, result_of_tests(verdicts, score));
    };
    EXPECT_EQ(folder({kAC, kAC, kAC}, 100), "accepted");
    EXPECT_EQ(folder({kAC, kAC, kTLE}, 40), "partially_accepted");
    EXPECT_EQ(folder({kWA, kWA, kTLE}, 0), "wrong_answer");
    // Kattis would call the first two accepted, and the last too slow.
    EXPECT_EQ(folder({kWA, kAC, kAC}, 100), "");
    EXPECT_EQ(folder({kAC, kAC, kWA}, 0), "");
    EXPECT_EQ(folder({kWA, kTLE, kTLE}, 0), "");
}

TEST(KattisPlacement, In2025EveryTestMustAgreeWithTheFolder) {
    const auto folder = [](const Result& result) {
        return submission_folder(Dialect::k2025, {}, result);
    };
    EXPECT_EQ(folder(result_of_tests({kRE, kAC, kMLE})), "run_time_error");
    EXPECT_EQ(folder(result_of_tests({kWA, kTLE})), "rejected");
    EXPECT_EQ(folder(result_of_tests({kOLE})), "rejected");
    EXPECT_EQ(folder({.verdict = kCE}), "");
}

TEST(KattisPlacement, DomjudgeNamesEachFolderAfterOneOfItsVerdicts) {
    EXPECT_EQ(submission_folder(Dialect::kDomjudge, {}, {.verdict = kCE}), "compiler_error");
    EXPECT_EQ(submission_folder(Dialect::kDomjudge, {}, {.verdict = kOLE}), "output_limit");
    EXPECT_EQ(submission_folder(Dialect::kDomjudge, {}, {.verdict = kMLE}), "run_time_error");
}

}  // namespace
}  // namespace judge::exchange
