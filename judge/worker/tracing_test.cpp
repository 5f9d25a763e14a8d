#include "worker/tracing.hpp"

#include <gtest/gtest.h>

namespace judge::worker {
namespace {

engine::Evidence marked(const std::string& output, check::Place in_output,
                        const std::string& answer, check::Place in_answer) {
    return engine::Evidence::of(Blob::of(""), Blob::of(answer), Blob::of(output), "", in_output,
                                in_answer);
}

TEST(FirstWrongByte, IsPastWhatTheMarkedWordsShare) {
    EXPECT_EQ(first_wrong_byte(marked("7\nis 125\n", {2, 3}, "7\nis 126\n", {2, 3})), 7);
    EXPECT_EQ(first_wrong_byte(marked("迷宫\n", {1, 0}, "迷室\n", {1, 0})), 3);
    EXPECT_EQ(first_wrong_byte(marked("1\n", {2, 0}, "1\n2\n", {2, 0})), 2);
    // A checker names only a line, which need not be there.
    EXPECT_EQ(first_wrong_byte(marked("1\n22\n", {2, 0}, "1\n23\n", {})), 2);
    EXPECT_EQ(first_wrong_byte(marked("1\n", {9, 0}, "2\n", {})), std::nullopt);
    EXPECT_EQ(first_wrong_byte(marked("1\n", {}, "1\n", {})), std::nullopt);
}

TEST(FirstWrongByte, CountsThePromptsOrElseIsUnknown) {
    const auto with_prompts = [](const std::string& printed) {
        engine::Evidence evidence = marked("5\n8\n", {1, 0}, "6\n8\n", {1, 0});
        evidence.panes.push_back({engine::Pane::Role::kPromptedOutput, Blob::of(printed)});
        return first_wrong_byte(evidence);
    };
    EXPECT_EQ(with_prompts("1 to 5? 5\n8\n"), 8);
    EXPECT_EQ(with_prompts("n? 5\nn? 8\n"), 3);
    EXPECT_EQ(with_prompts("1 to 5? 5\nn? 8\n"), std::nullopt);
}

}  // namespace
}  // namespace judge::worker
