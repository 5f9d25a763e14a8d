#include "report/excerpt.hpp"

#include <gtest/gtest.h>

#include <random>

#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge::report {
namespace {

std::string excerpt(std::string_view text, check::Place mark, size_t height = 3,
                    size_t width = 80) {
    return render_excerpt({.width = width}, Blob::of(text), mark, height);
}

TEST(Excerpt, PointsAtTheWordWithoutColour) {
    EXPECT_EQ(excerpt("1 2\n3 45 6\n", {2, 2}),
              "    1 │ 1 2\n"
              "  > 2 │ 3 45 6\n"
              "      │   ^^\n");
}

TEST(Excerpt, CountsColumnsAsTheyAreShown) {
    EXPECT_EQ(excerpt("路\x1b 径", {1, 5}),
              "  > 1 │ 路\\x1b 径\n"
              "      │        ^^\n");
}

TEST(Excerpt, KeepsTheLinesRoundTheMark) {
    EXPECT_EQ(excerpt("a\nb\nc\nd\ne\nf\ng", {4, 0}),
              "      │ … 2 more above\n"
              "    3 │ c\n"
              "  > 4 │ d\n"
              "      │ ^\n"
              "    5 │ e\n"
              "      │ … 2 more below\n");
}

TEST(Excerpt, SaysWhereATextEndsTooSoon) {
    EXPECT_EQ(excerpt("a\n", {2, 0}), "    1 │ a\n  >   │ (it ends here)\n");
    EXPECT_EQ(excerpt("", {}), "      │ (nothing)\n");
}

TEST(Excerpt, FindsAMarkDeepInALongLine) {
    const std::string filler(300'000, '1');
    EXPECT_EQ(excerpt(filler + " X " + filler, {1, filler.size() + 1}, 3, 28),
              "  > 1 │ …11111111 X 1111111…\n"
              "      │           ^\n");
}

TEST(Excerpt, AlwaysFitsAndIsPrintable) {
    const std::vector<std::string> pieces{"a", " ", "\n", "迷", "\x1b", "\xff", "\t", "12345678"};
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
        std::string text;
        for (size_t count = random() % 200; count > 0; --count) {
            text += pieces[random() % pieces.size()];
        }
        const size_t width = 30 + random() % 30;
        const std::string shown = excerpt(text, {random() % 30, random() % 60}, 5, width);
        ASSERT_EQ(shown, printable(shown));
        ASSERT_LE(split_lines(shown).size(), 8U) << shown;
        for (const std::string_view line : split_lines(shown)) {
            ASSERT_LE(display_width(line), width) << shown;
        }
    }
}

}  // namespace
}  // namespace judge::report
