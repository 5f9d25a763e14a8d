#include "report/terminal/explanation_view.hpp"

#include <gtest/gtest.h>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/html/html.hpp"
#include "report/html/result_html.hpp"
#include "report/json_report.hpp"
#include "report/terminal/growth_view.hpp"
#include "report/terminal/picture_view.hpp"
#include "report/terminal/result_view.hpp"
#include "term/test_view.hpp"

namespace judge::report {
namespace {

const std::string kHostileText = "<script>\"'&{{@page.source}}\x1b]0;x\a\xff\u202e";

std::string render_explanation(const Display& display, const term::ResultView& view,
                               const ResultExtras& extras) {
    return render_opening(display, view, extras.takes_others) +
           render_rest(display, view, view->explanation, extras);
}

explain::Growth steep_growth(const Text& message) {
    return {
        .points = {{10, 1ms, 0, false, 1ms}, {20, 500ms, 0, false, 1ms}, {30, 2s, 0, true, 1ms}},
        .message = message};
}

// Every piece of text in these two is `text`.
Result result_saying(const std::string& text) {
    const Blob blob = Blob::of(text);
    return {.problem = text,
            .source_name = text,
            .verdict = Verdict::kWA,
            .message = text,
            .max_score = 100,
            .diagnostics = text,
            .groups = {{.group = {text, 100}}},
            .tests = {{.name = text, .verdict = Verdict::kWA, .message = text}},
            .first_failure = 0,
            .evidence = engine::Evidence::of(blob, blob, blob, text, {1, 2})};
}

Explanation explanation_saying(const std::string& text) {
    return {
        .counterexample = explain::Counterexample{Verdict::kWA, text, *result_saying(text).evidence,
                                                  text, true, explain::Picture{text, text}},
        .note = text,
        .hints = {{text, text}},
        .crash = explain::Crash{text, 1, text, text},
        .growth = steep_growth(text),
        .suspects = {{text, 2, FaultKind::kIndex, text, text + ".", text}}};
}

TEST(ExplanationView, GoesFromTheVerdictToTheCommand) {
    const Explanation explanation{
        .counterexample =
            explain::Counterexample{.message = "expected 3",
                                    .evidence = engine::Evidence::of(
                                        Blob::of("1 2\n"), Blob::of("3\n"), Blob::of("4\n")),
                                    .is_minimal = true,
                                    .picture = explain::Picture{"\x1b[31m*\x1b[0m.\n"}},
        .hints = {{"one-more", "You add 1."}},
        .crash = explain::Crash{"index", 7, "    a[2] = 1;", "The index is too big."}};
    EXPECT_EQ(render_explanation({}, term::whole_view(result_saying("x"), explanation),
                                 {.replay = "judge run"}),
              R"(x · x
✗ Wrong answer (WA)   Score: 0 / 100

The smallest input found that breaks your program

  Input
    1 │ 1 2

  Expected output
    1 │ 3

  Your output
    1 │ 4

  What is wrong
    expected 3

  *.

Clues
  → You add 1.

Where it goes wrong: x:7
  > 7 │ a[2] = 1;
  The index is too big.

Change your code, then try this input again:
  judge run
)");
}

TEST(ExplanationView, FallsBackOnTheFirstFailure) {
    const std::string shown = render_explanation(
        {}, term::whole_view(result_saying("x"), {.note = "Nothing found."}), {});
    EXPECT_TRUE(contains(shown, "Nothing found.\n\nFirst failure: x\n\n  Input")) << shown;
}

TEST(ExplanationView, BreaksALongLineOfCodeInsideItsMargin) {
    const Explanation explanation{
        .crash = explain::Crash{"", 12, "total = first + second + third;", "Bad."}};
    EXPECT_TRUE(
        render_explanation({.width = 32, .wraps = true}, term::whole_view({}, explanation), {})
            .ends_with("  > 12 │ total = first + second\n       │ + third;\n  Bad.\n"));
}

TEST(ResultHtml, MarksTheLineOfTheFirstCompileError) {
    const Result result{.source_name = "a.c",
                        .verdict = Verdict::kCE,
                        .diagnostics = "a.c:1:1: warning: odd\na.c:2:1: error: wrong\n"};
    EXPECT_TRUE(
        contains(result_fragment(term::whole_view(result),
                                 {.files = {{"a.c", std::string("a\nb\n")}}}, Locale::kEnglish),
                 R"(class="line marked" data-number="2")"));
}

TEST(ExplanationView, LetsNoHostileByteReachTheTerminal) {
    const std::string shown = render_explanation(
        {}, term::whole_view(result_saying(kHostileText), explanation_saying(kHostileText)),
        {.files = {{"a.c", kHostileText + "\n" + kHostileText}}, .replay = kHostileText});
    EXPECT_EQ(printable(shown), shown);
    EXPECT_TRUE(contains(shown, "\\x1b]0;x"));
}

TEST(PictureView, PassesOnlyItsColoursAndEndsThemWithTheLine) {
    const explain::Picture picture{"\x1b[31ma\x1b[0m\x1b[2J\x1b[8m\x1b[32mb\n\x1b"};
    EXPECT_EQ(render_picture({.colour = true}, picture),
              "\x1b[31ma\x1b[0m\\x1b[2J\\x1b[8m\x1b[32mb\x1b[0m\n\\x1b\n");
    EXPECT_EQ(render_picture({}, picture), "a\\x1b[2J\\x1b[8mb\n\\x1b\n");
}

TEST(GrowthView, DrawsBothProgramsOnOneScale) {
    const std::string shown = render_growth({.width = 62}, steep_growth("Steep."));
    EXPECT_TRUE(contains(shown, "  500 ms  ███   ")) << shown;
    EXPECT_TRUE(contains(shown, "> 2.00 s  ████████████       1 ms  ▏\n")) << shown;
    const Json points = growth_chart(steep_growth(""), Locale::kEnglish).at("points");
    EXPECT_EQ(points.at(1).at("own_y"), "155.0");
    EXPECT_EQ(points.at(2).at("x"), "400.0");
    EXPECT_TRUE(growth_chart({}, Locale::kEnglish).is_null());
}

TEST(GrowthView, DrawsNothingOfOneSizeAndCountsOneValue) {
    explain::Growth growth = steep_growth("Steep.");
    growth.points.front().input_values = 1;
    EXPECT_TRUE(contains(render_growth({}, growth), "1 value "));
    growth.points.resize(1);
    EXPECT_FALSE(contains(render_growth({}, growth), "1 value"));
    EXPECT_TRUE(contains(render_growth({}, growth), "Steep."));
}

TEST(ResultHtml, KeepsHostileTextAsText) {
    for (const Explanation& explanation : {explanation_saying(kHostileText), Explanation()}) {
        const std::string body =
            result_fragment(term::whole_view(result_saying(kHostileText), explanation),
                            {.files = {{"a.c", std::string(kHostileText)}}, .replay = kHostileText},
                            Locale::kEnglish);
        const std::string page = render_page({kHostileText, body}, Locale::kEnglish);
        EXPECT_EQ(printable(page), page);
        EXPECT_FALSE(contains(page, "script>") || contains(page, "\"'&") ||
                     contains(page, " style="));
        EXPECT_TRUE(contains(body, "&lt;script&gt;&quot;&apos;&amp;{{@page.source}}\\x1b"));
    }
}

TEST(ResultHtml, HoldsThePictureAsAnImageAndMarksTheLine) {
    Explanation explanation = explanation_saying("<svg/>");
    explanation.crash->line = 2;
    const std::string body =
        result_fragment(term::whole_view(result_saying("x"), explanation),
                        {.files = {{"a.c", std::string("a\nb\nc\n")}}}, Locale::kChinese);
    EXPECT_TRUE(contains(body, R"(src="data:image/svg+xml;base64,PHN2Zy8+")"));
    EXPECT_TRUE(contains(body, R"(class="line marked" data-number="2"><code>b</code>)"));
    EXPECT_TRUE(contains(body, "你的代码"));
}

TEST(ResultHtml, ShowsAMarkFarAlongALongLine) {
    Result result = result_saying("x");
    result.evidence->panes.back().text =
        Blob::of(std::string(kMiB, ' ') + "bad" + std::string(kMiB, ' '));
    result.evidence->panes.back().mark = {1, kMiB};
    const std::string body = result_fragment(term::whole_view(result), {}, Locale::kEnglish);
    EXPECT_TRUE(contains(body, "<mark>bad</mark>"));
    EXPECT_LT(body.size(), 8 * kKiB);
}

TEST(Html, APageNamesItsLanguage) {
    EXPECT_TRUE(contains(render_page({"t", ""}, Locale::kChinese), R"(<html lang="zh">)"));
}

}  // namespace
}  // namespace judge::report
