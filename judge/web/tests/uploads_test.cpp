#include "tests/support/zip.hpp"
#include "web/tests/site.hpp"

namespace judge::web {
namespace {

TEST_F(SiteTest, AZipOfTestsIsAddedWholeOrNotAtAll) {
    HttpRequest request = request_of(teacher, "POST", "/class/sum/tests/upload");
    request.form["file"] = {
        tests::zip_of({{"1.in", "4 4"}, {"1.out", "8"}, {"2.in", "4 5"}, {"2.out", "8"}}), "t.zip"};
    EXPECT_TRUE(shows(app.handle(request), 400, "2.out"));
    request.form["file"] = {tests::zip_of({{"1.in", "4 4"}, {"1.out", "8"}, {"<b>.txt", ""}}),
                            "t.zip"};
    EXPECT_TRUE(shows(app.handle(request), 200, "Left &lt;b&gt;.txt"));
    EXPECT_EQ(judging.revisions().current("sum")->problem().tests.size(), 3);
}

TEST_F(SiteTest, AStatementBringsItsImagesAndTheScriptForItsFormulas) {
    EXPECT_FALSE(shows(get(ann, "/problems/sum"), 200, "katex"));
    folder.write("problems/sum/statement.md", "# Sum\n\n$a_1 * b_1 < c$ ![x](a.png)\n");
    folder.write("problems/sum/a.png", "png");
    judging.revisions().reload("sum");
    const HttpResponse page = get(ann, "/problems/sum");
    EXPECT_TRUE(shows(page, 200, "<span class=\"math\">$a_1 * b_1 &lt; c$</span>"));
    EXPECT_TRUE(shows(page, 200, "src=\"data:image/png;base64,cG5n\""));
    EXPECT_TRUE(shows(get(guest, "/files/katex.min.js"), 200, "katex"));
    EXPECT_EQ(get(guest, "/files/frame.html").status, 404);
}

}  // namespace
}  // namespace judge::web
