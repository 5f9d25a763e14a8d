#include "report/markdown/markdown.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"

namespace judge::report {
namespace {

std::string html_of(std::string_view markdown) {
    return markdown_html(parse_markdown(markdown));
}

using testing::HasSubstr;

std::string times(size_t count, std::string_view piece) {
    std::string text;
    for (size_t i = 0; i < count; ++i) {
        text += piece;
    }
    return text;
}

std::string table_of(size_t columns, size_t rows) {
    return times(columns, "|a") + "\n" + times(columns, "|-") + "\n" + times(rows - 1, "|b\n");
}

void expect_statement_refused(const std::string& markdown, const char* cause) {
    const auto refuses = testing::ThrowsMessage<JudgeError>(HasSubstr(cause));
    EXPECT_THAT([&] { render_markdown(Display(), markdown); }, refuses) << markdown.substr(0, 40);
    EXPECT_THAT([&] { html_of(markdown); }, refuses);
    EXPECT_THAT([&] { markdown_tex(markdown); }, refuses);
}

TEST(MarkdownLimits, Nesting) {
    for (const char* mark : {"> ", "- ", "1. "}) {
        EXPECT_THAT(render_markdown(Display(), times(32, mark) + "deep"), HasSubstr("deep"));
        expect_statement_refused(times(33, mark) + "deep", "32 levels");
        expect_statement_refused(times(100'000, mark) + "deep", "2000");
    }
    expect_statement_refused(times(40, "*a **b ") + times(40, "c** d* "), "32 levels");
    std::string stairs;
    for (size_t step = 0; step < 33; ++step) {
        stairs += times(step, "  ") + "- a\r";
    }
    expect_statement_refused(stairs, "32 levels");
}

TEST(MarkdownLimits, TableCellsCountWithThoseLeftOut) {
    EXPECT_THAT(html_of(table_of(100, 200)), HasSubstr("<td>b</td>"));
    expect_statement_refused(table_of(100, 201), "20000 cells");
    expect_statement_refused(times(3, table_of(100, 70) + "\n"), "20000 cells");
    expect_statement_refused(table_of(5000, 5000), "2000");
}

TEST(MarkdownLimits, MarksCountByParagraphAndInAll) {
    EXPECT_NO_THROW(html_of(times(3000, "*a*\n\n") + times(3000, "- *a*\n")));
    expect_statement_refused(times(3000, "a\n"), "2000");
    expect_statement_refused(times(30'000, "*a*\n\n"), "100000");
}

TEST(MarkdownLimits, ALongAddressIsNotCopiedWithoutEnd) {
    const std::string definition = "[a]:\n" + times(100'000, "x") + "\n\n";
    EXPECT_THAT(html_of(definition + "[a]"), HasSubstr("href"));
    expect_statement_refused(times(1000, "[a]\n\n") + definition, "64 MiB");
}

TEST(MarkdownLimits, ASampleMayHoldAnything) {
    const std::string sample = times(5000, "- > | ") + "\n" + table_of(5000, 5000);
    EXPECT_THAT(html_of(markdown_code_block(sample)), HasSubstr("|b\n</code>"));
}

TEST(MarkdownLimits, OnlyAnOpenFenceAtTheTopIsFreeOfThem) {
    const std::string marks = times(3000, "*") + "a\n";
    EXPECT_NO_THROW(html_of("# a\n~~~\n\n" + marks));
    for (const char* before : {"```\n```\n", "```\n```\n[a]: b\n\n", "> ```\n", "    a\n"}) {
        expect_statement_refused(before + marks, "2000");
    }
}

TEST(MarkdownLimits, AParagraphCountsUntilItIsClosed) {
    const std::string line = "a" + times(1500, "*") + "\n";
    EXPECT_NO_THROW(html_of("> " + line + ">\n" + line + "\n[a]: b\n\n" + line));
    expect_statement_refused("> " + line + line, "2000");
}

TEST(MarkdownParser, SkipsAByteOrderMark) {
    EXPECT_EQ(html_of("\xEF\xBB\xBF# a"), html_of("# a"));
}

TEST(MarkdownLimits, OneWideCellDoesNotWidenEveryRow) {
    const std::string table = "|" + times(10'000, "w") + "|a\n|-|-\n" + times(1000, "|b|c\n");
    const std::string shown = render_markdown(Display(), table);
    EXPECT_LT(shown.size(), 3 * table.size());
    EXPECT_THAT(shown, HasSubstr("b | c"));
}

}  // namespace
}  // namespace judge::report
