#include "report/terminal/suspect_view.hpp"

#include <gmock/gmock.h>

#include "report/html/result_html.hpp"
#include "report/json_report.hpp"
#include "report/terminal/explanation_view.hpp"
#include "term/test_view.hpp"

namespace judge::report {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

class SuspectView : public testing::Test {
protected:
    std::string causes() const { return render_causes({}, result_, explanation_, files_); }
    Json json() const {
        return explanation_json(term::whole_view(result_, explanation_), Locale::kEnglish);
    }
    std::string page() const {
        return result_fragment(term::whole_view(result_, explanation_), {files_}, Locale::kEnglish);
    }

    Result result_{.source_name = "main.c", .verdict = Verdict::kWA};
    std::vector<intake::ShownFile> files_{
        {"main.c", "one\ntwo\nthree\nfour\n"},
        {"lib/sum.h", "{\n\tint s;\n\n\tif (a < b)\n\t\ts++;\n\tend;\n}\n"}};
    Explanation explanation_{.suspects = {{"lib/sum.h", 4, FaultKind::kComparison, "\tif (a < b)",
                                           "Look.", "\tif (a <= b)"},
                                          {"main.c", 1, FaultKind::kConstant, "one", "Or here."}}};
};

TEST_F(SuspectView, MarksEachLineAmongItsNeighboursInItsOwnFile) {
    EXPECT_EQ(causes(), R"(A line to look at: lib/sum.h:4
    2 │ int s;
    3 │
  > 4 │ if (a < b)
    5 │     s++;
    6 │ end;
  Look.
  For staff, the line as mended:
    if (a <= b)

Another line to look at: main.c:1
  > 1 │ one
    2 │ two
    3 │ three
    4 │ four
  Or here.
)");
}

TEST_F(SuspectView, MarksThemInTheWholeSourceOfAPageToo) {
    explanation_.suspects.push_back({"main.c", 3, FaultKind::kExtra, "three", "Or there."});
    const std::string source = page().substr(page().find("<h3>main.c</h3>"));
    for (const char* line :
         {R"(line marked" data-number="1"><code>one<)",
          R"(line marked" data-number="3"><code>three<)", R"(line" data-number="4"><code>four<)",
          R"(line" data-number="1"><code>{<)",
          "line marked\" data-number=\"4\"><code>\tif (a &lt; b)<"}) {
        EXPECT_THAT(source, HasSubstr(line));
    }
    EXPECT_THAT(page(), HasSubstr(">if (a &lt;= b)</pre>"));
}

TEST_F(SuspectView, SaysWhyThereIsNoLine) {
    EXPECT_TRUE(json().at("shortfall").is_null());
    explanation_ = {.shortfall = explain::Shortfall::kCutShort};
    EXPECT_THAT(causes(), HasSubstr("ran out of time"));
    EXPECT_THAT(page(), HasSubstr("ran out of time"));
    EXPECT_EQ(json().at("shortfall").at("id"), "cut_short");
    explanation_.shortfall = explain::Shortfall::kFoundNothing;
    EXPECT_THAT(json().at("shortfall").at("message").get<std::string>(),
                HasSubstr("none of them mends it"));
}

TEST_F(SuspectView, QuotesTheLineAloneIfNoFileHasIt) {
    for (const char* file : {"other.c", "main.c"}) {
        explanation_.suspects = {{file, 9, FaultKind::kIndex, "  a[i] = 0;", "Look."}};
        EXPECT_THAT(causes(), EndsWith(":9\n  > 9 │ a[i] = 0;\n  Look.\n"));
    }
}

TEST_F(SuspectView, FindsALoneFileUnderAnyName) {
    files_.pop_back();
    explanation_.suspects = {{"solution.c", 2, FaultKind::kIndex, "two", "Look."}};
    EXPECT_THAT(causes(), HasSubstr("    1 │ one\n  > 2 │ two\n"));
}

TEST_F(SuspectView, SaysACrashOnceWhetherOrNotItIsASuspect) {
    explanation_ = {.crash = explain::Crash{"null", 4, "\tif (a < b)", "It stops.", "lib/sum.h"}};
    const std::string alone = causes();
    EXPECT_THAT(alone, HasSubstr("Where it goes wrong: lib/sum.h:4\n    2 │ int s;"));
    explanation_.suspects = {{"lib/sum.h", 4, FaultKind::kCrash, "\tif (a < b)", "It stops."}};
    EXPECT_EQ(causes(), alone);
    EXPECT_EQ(json().at("crash").at("file"), "lib/sum.h");
}

TEST_F(SuspectView, HasAnEditInJsonOnlyWhereThereIsOne) {
    EXPECT_EQ(json().at("suspects").at(0).at("edit"), "\tif (a <= b)");
    EXPECT_EQ(json().at("suspects").at(1), Json::parse(R"({"file": "main.c", "line": 1,
        "kind": "constant", "source_line": "one", "message": "Or here.", "partial": false})"));
    explanation_ = {};
    EXPECT_EQ(json().at("suspects"), Json::array());
}

TEST_F(SuspectView, SaysHowFarAnExampleCanBeTrusted) {
    explanation_.counterexample = explain::Counterexample{.is_minimal = true};
    EXPECT_THAT(page(), Not(testing::ContainsRegex("inferred|Time ran out")));
    explanation_.counterexample->is_inferred = true;
    explanation_.counterexample->ran_out_of_time = true;
    for (const std::string& shown :
         {page(), render_opening({}, term::whole_view(result_, explanation_), false)}) {
        EXPECT_THAT(shown, HasSubstr("was inferred"));
        EXPECT_THAT(shown, HasSubstr("Time ran out"));
        EXPECT_THAT(shown, Not(HasSubstr("smallest")));
    }
    const Json found = json().at("counterexample");
    EXPECT_TRUE(found.at("inferred") == true && found.at("out_of_time") == true &&
                found.at("minimal") == false);
}

TEST_F(SuspectView, GivesANoteOnceEvenIfItCameAfterTheOpening) {
    const Explanation opened{.note = "Nothing found."};
    EXPECT_EQ(render_rest({}, term::whole_view(result_, opened), opened, {}), "");
    EXPECT_EQ(render_rest({}, term::whole_view(result_, {.note = "It broke."}), opened, {}),
              "\nIt broke.\n");
}

}  // namespace
}  // namespace judge::report
