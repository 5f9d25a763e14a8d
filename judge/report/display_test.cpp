#include <gtest/gtest.h>

#include "base/fd.hpp"
#include "report/markdown/markdown.hpp"
#include "report/terminal/table.hpp"
#include "report/terminal/terminal.hpp"
#include "report/wording.hpp"

namespace judge::report {
namespace {

constexpr Display kNarrow{.width = 20, .wraps = true};

TEST(Display, BreaksAtSpacesAndNeverBeforeAClosingMark) {
    EXPECT_EQ(kNarrow.paragraph("one two three four five six", 2),
              "  one two three four\n  five six\n");
    EXPECT_EQ(kNarrow.paragraph("一二三四五六七八九十。完"), "一二三四五六七八九\n十。完\n");
    EXPECT_EQ(kNarrow.paragraph(std::string(23, 'x')), std::string(20, 'x') + "\nxxx\n");
}

TEST(Display, KeepsAMessageOnOneLineInAPipe) {
    EXPECT_EQ(Display{.width = 20}.paragraph("one two three four five six"),
              "one two three four five six\n");
}

TEST(Display, EscapesWhatATerminalWouldObey) {
    EXPECT_EQ(Display().paragraph("a\x1b[2J\rb\xff"), "a\\x1b[2J\\x0db\\xff\n");
    EXPECT_EQ(Display{.colour = true}.words("a\nb", Style::kBold), "\x1b[1ma\\x0ab\x1b[0m");
}

TEST(Table, LinesUpChineseAndEscapedCells) {
    Table table({{"名称"}, {"n", Align::kRight}});
    table.add({{"a\n"}, {"100"}});
    table.add({{"迷宫图"}, {"7"}});
    EXPECT_EQ(table.render({}), "名称      n\na\\x0a   100\n迷宫图    7\n");
}

TEST(Table, WrapsItsLastColumnUnderItself) {
    Table table(std::vector<Table::Column>(2));
    table.add({{"ab"}, {"one two three four five"}});
    EXPECT_EQ(table.render(kNarrow), "ab  one two three\n    four five\n");
}

TEST(Table, DropsOptionalColumnsThatDoNotFit) {
    Table table({{}, {.optional = true}, {.optional = true}});
    table.add({{"0123456789"}, {"12345678"}, {"x"}});
    EXPECT_EQ(table.render(kNarrow), "0123456789  12345678\n");
}

TEST(Wording, ShowsWholePointsWithoutAFraction) {
    EXPECT_EQ(format_score(100.0 / 3, 100), "33.33 / 100");
}

TEST(Wording, CountsTheLinesThatItLeavesOut) {
    EXPECT_EQ(first_lines("a\nb\nc\nd\n", 1).english(), "a\n… 3 more below\n");
}

TEST(Markdown, IsLaidOutForATerminal) {
    EXPECT_EQ(render_markdown(kNarrow,
                              "# Sum\n\nAdd\n*two*.\n\n- one two three four five\n\n"
                              "|a|b|\n|-|-|\n|`10`|2|\n\n```\n1 2\n```\n"),
              "Sum\n\nAdd two.\n\n- one two three four\n  five\n\n  a   b\n  10  2\n\n    1 2\n");
}

TEST(Markdown, CodeCannotBeEndedFromInside) {
    EXPECT_EQ(markdown_code("`<b>|\n"), "`\\x60<b>\\x7c\\x0a`");
    EXPECT_EQ(markdown_code_block("```\n# x"), "``````\n```\n# x\n``````\n");
}

TEST(Terminal, RelaysRawBytesToAFile) {
    const UniqueFd file = make_memory_file();
    Terminal(file.get(), Locale::kEnglish).relay(Blob::of("\x1b[2J\xff"));
    EXPECT_EQ(Blob(UniqueFd(::dup(file.get())), size_of_file(file.get())).text(), "\x1b[2J\xff");
}

TEST(Terminal, DoesNotHideAFailedWrite) {
    const UniqueFd full(::open("/dev/full", O_WRONLY | O_CLOEXEC));
    EXPECT_THROW(Terminal(full.get(), Locale::kEnglish).print("lost"), OutputLost);
}

}  // namespace
}  // namespace judge::report
