#include "base/unicode.hpp"

#include <gtest/gtest.h>

#include <random>

namespace judge {
namespace {

TEST(Unicode, EscapesWhatATerminalWouldObeyOrHide) {
    EXPECT_EQ(printable("迷宫 é\n\t"), "迷宫 é\n\t");
    EXPECT_EQ(printable("\x1b[2J\r\x7f"), "\\x1b[2J\\x0d\\x7f");
    EXPECT_EQ(printable("\u200b\u009b\u2028\ufeff"), "\\u{200b}\\u{9b}\\u{2028}\\u{feff}");
    EXPECT_EQ(printable("\xff\xe8\xbf"), "\\xff\\xe8\\xbf");
    EXPECT_EQ(printable("\xed\xa0\x80"), "\\xed\\xa0\\x80");
    EXPECT_EQ(printable_line(std::string("\n\t\0", 3)), "\\x0a\\x09\\x00");
}

TEST(Unicode, AnyBytesBecomeValidTextWithoutControls) {
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        std::string bytes(random() % 8, '\0');
        for (char& byte : bytes) {
            byte = static_cast<char>(random());
        }
        const std::string shown = printable_line(bytes);
        for (std::string_view rest = shown; !rest.empty();) {
            const Character character = first_character(rest);
            ASSERT_GE(character.code_point, ' ') << shown;
            rest.remove_prefix(character.bytes.size());
        }
        ASSERT_EQ(printable_line(shown), shown);
    }
}

TEST(Unicode, MeasuresAndCutsByColumns) {
    EXPECT_EQ(display_width("a迷e\u0301"), 4U);
    EXPECT_EQ(cut_to_width("abcd", 4), "abcd");
    EXPECT_EQ(cut_to_width("abcde", 4), "abc…");
    EXPECT_EQ(cut_to_width("迷宫迷", 4), "迷…");
}

TEST(Unicode, RecognisesUtf16) {
    EXPECT_TRUE(looks_like_utf16("\xFF\xFE"));
    EXPECT_TRUE(looks_like_utf16({"i\0n\0", 4}));
    EXPECT_TRUE(looks_like_utf16({"\0i\0n", 4}));
    EXPECT_FALSE(looks_like_utf16({"\0\0\0\0", 4}));
    EXPECT_FALSE(looks_like_utf16("int main"));
}

}  // namespace
}  // namespace judge
