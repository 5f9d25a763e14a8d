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
    EXPECT_THAT(
        html("| $a$ |\n|---|\n| $n \\le 9$ \uE000 $b$ |\n"),
        HasSubstr("<td><span class=\"math\">$n \\le 9$</span> \uFFFD <span class=\"math\">$b$<"));
    EXPECT_THAT(html("![$a$](x.png) $b$"), HasSubstr(R"(alt="$a$" /> <span class="math">$b$<)"));
    EXPECT_THAT(html("| a |\n|---|\n| $|s| < 9$ | $x$ |\n\n$y$"),
                testing::AllOf(HasSubstr(">$|s| &lt; 9$</span></td>"),
                               HasSubstr("<p><span class=\"math\">$y$<")));
    EXPECT_THAT(html("[a](b \"$c$\")"), Not(HasSubstr("span")));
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

    const std::vector<Text> warnings =
        images_not_shown({.folder = folder.path() / "p"}, "![](<a b.svg>) ![](maze.png)");
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_THAT(warnings[0].english(), HasSubstr("maze.png is not shown"));
}

}  // namespace
}  // namespace judge::report
