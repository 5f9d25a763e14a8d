#include "problem/tidy.hpp"

#include <gmock/gmock.h>

#include <random>

#include "base/error.hpp"

namespace judge::problem {
namespace {

std::string plain(std::string_view text) {
    return with_plain_line_ends(Blob::of(text), "test.in").text();
}

TEST(Tidy, MakesLineEndsPlain) {
    EXPECT_EQ(plain("\uFEFF1 2\r\n3\r4"), "1 2\n3\n4\n");
    EXPECT_EQ(plain(" 1\n\n"), " 1\n\n");
    EXPECT_EQ(plain(""), "");
    const std::string line(128 * kKiB - 1, 'x');  // so that a chunk ends between CR and LF
    EXPECT_EQ(plain(line + "\r\ny\r\n"), line + "\ny\n");
    EXPECT_THROW(plain(std::string("\xFF\xFE"
                                   "1\0",
                                   4)),
                 UserError);
}

TEST(Tidy, LeavesABinaryFileAsItIs) {
    using namespace std::string_literals;
    for (const std::string& bytes :
         {"\0\r\n "s, "\x89PNG\r\n\x1a\n"s, "\1\0\r\0"s, "\xFF\xFE\0\0\r"s}) {
        EXPECT_EQ(plain(bytes), bytes);
        EXPECT_FALSE(may_have_stray_blanks(Blob::of(bytes)));
    }
    EXPECT_EQ(plain("caf\xE9\r\n\x1b[1m\a"), "caf\xE9\n\x1b[1m\a\n");
}

TEST(Tidy, RemembersWhereLinesWere) {
    const Tidied tidied = tidy_blanks("\n 1\t2 \n\n3\u00a0\u30004\n");
    EXPECT_EQ(tidied.text, "1 2\n3 4\n");
    EXPECT_THAT(tidied.original_lines, testing::ElementsAre(2, 4));
}

TEST(Tidy, TheQuickScanSeesExactlyWhatTidyingWouldChange) {
    std::mt19937 random(2);
    for (int round = 0; round < 2000; ++round) {
        std::string text;
        for (auto size = random() % 8; size > 0; --size) {
            text += "1111 \n\t"[random() % 7];
        }
        text = plain(text);
        ASSERT_EQ(may_have_stray_blanks(Blob::of(text)), tidy_blanks(text).text != text) << text;
    }
}

}  // namespace
}  // namespace judge::problem
