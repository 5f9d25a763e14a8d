#include "web/page_advice.hpp"

#include "web/tests/site.hpp"

namespace judge::web {
namespace {

TEST(PageAdvice, NamesNoFlagOrCommand) {
    for (const char* key :
         {"encoding.misfit", "interactive.no_explanation", "unit.no_input",
          "explain.fault_withheld", "author.name_not_plain", "author.name_in_use",
          "import.default_limits", "import.visible_tests", "import_lab.visible",
          "import_lab.limits", "import_lab.next", "import_lab.no_solution", "record.nothing"}) {
        for (const Locale locale : kLocales) {
            const std::string words = with_page_advice(say(key, 1, 2, 3).in(locale), locale);
            for (const char* part : {"--", ".json", "judge run", "judge submit", "judge explain"}) {
                EXPECT_FALSE(contains(words, part)) << words;
            }
        }
    }
}

TEST(PageAdvice, ReplacesACommandUpToTheEndOfItsLine) {
    const std::string words = with_page_advice(
        say("test.answer_unpinned", "a", "b").english() + "\nNext.", Locale::kEnglish);
    EXPECT_TRUE(words.ends_with(
        "is meant, take the answers from the reference solution again, under Tests\nNext."))
        << words;
}

TEST_F(SiteTest, AFileInAnotherEncodingIsMetWithTheNameOfThePagesChoice) {
    const std::string source = "int a; // \xC0\xEE\n";
    HttpRequest upload = request_of(ann, "POST", "/problems/sum/open");
    upload.form["file"] = {source, "a.c"};
    submit_as(ann, "a.c", source);
    finish_next(result_of(Verdict::kWA));
    for (const HttpResponse& page : {app.handle(upload), get(ann, "/submissions/1"),
                                     get(ann, "/problems/sum", {{"from", "1"}})}) {
        EXPECT_TRUE(contains(page.body, "under “Encoding of the files”")) << page.body;
        EXPECT_FALSE(contains(page.body, "--encoding"));
    }
}

}  // namespace
}  // namespace judge::web
