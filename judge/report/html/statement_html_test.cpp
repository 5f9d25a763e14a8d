#include "report/html/statement_html.hpp"

#include <gmock/gmock.h>

#include "tests/support/temp_folder.hpp"

namespace judge::report {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(StatementHtml, KeepsAFormulasTexFromMarkdown) {
    const auto html = [](std::string_view markdown) { return statement_as_html({}, markdown); };
    EXPECT_EQ(html("$a_1*b_2*c < \\{3\\}$"),
              "<p><span class=\"math\">$a_1*b_2*c &lt; \\{3\\}$</span></p>\n");
    EXPECT_THAT(html("$$x\n- y$$"), HasSubstr(">$$x - y$$<"));
    for (const char* plain : {"$5 and $6", "`$a$`", "```\n$a$\n```", "\\$a\\$", "    $a$"}) {
        EXPECT_THAT(html(plain), Not(testing::ContainsRegex("math|`"))) << plain;
    }
}

TEST(StatementHtml, ShowsOnlyImagesOfTheProblemsOwn) {
    const tests::TempFolder folder;
    folder.write("p/a b.svg", "<svg/>");
    folder.write("p/1.ans", "SECRET");
    folder.write("other.png", "SECRET");
    const std::string html = statement_as_html({.folder = folder.path() / "p"},
                                               "![](<a b.svg>) ![](1.ans) ![](../other.png)");
    EXPECT_THAT(html, HasSubstr("src=\"data:image/svg+xml;base64,PHN2Zy8+\""));
    EXPECT_THAT(html, Not(HasSubstr("U0VDUkVU")));
}

}  // namespace
}  // namespace judge::report
