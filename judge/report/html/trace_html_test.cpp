#include "report/html/trace_html.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "report/html/trace_data.hpp"

namespace judge::report {
namespace {

using testing::HasSubstr;
using testing::Not;

// It prints a character of four bytes by halves, and then markup.
term::TracedRun run_with_gap() {
    term::TracedRun run;
    run.trace = explain::trace_of({.language = "c",
                                   .files = {{"a.c", "f(\"</script>\");\r\n"}},
                                   .input = "1\r\n2\r\n",
                                   .output = "😀\x1b<b>",
                                   .records = R"(["call",0,1,"main"]
["io",3,2]
["line",0,1]
["io",3,5]
["skip",70]
["frame",0,1,"main"]
["line",0,1]
["io",6,8]
["end",73,true]
)"});
    run.first_wrong = 5;
    return run;
}

TEST(Player, CountsOffsetsInTheTextThatIsShown) {
    const Json data = player_data(run_with_gap(), Locale::kEnglish);
    EXPECT_EQ(data["output"], "😀\\x1b<b>");
    EXPECT_EQ(data["input"], "1\n2\n");
    EXPECT_EQ(data["steps"][0]["read"], 2);
    EXPECT_EQ(data["steps"][0]["written"], 0);
    EXPECT_EQ(data["steps"][1]["written"], 6);
    EXPECT_EQ(data["first_wrong"], 6);
}

TEST(Player, SaysWhereTheStepsAreNotTheWholeRun) {
    term::TracedRun run = run_with_gap();
    run.trace.differs = true;
    run.trace.ending = "It ran out of time.";
    run.clues = {{"clue", "See <i>", 1}};
    const std::string html =
        trace_fragment(term::view_for({term::Audience::kStaff}, run), Locale::kChinese);
    for (const Text& text : {say("step.differs"), say("step.stopped"), say("player.has_gap", 70),
                             run.trace.ending, say("player.go_to", 2)}) {
        EXPECT_THAT(html, HasSubstr(text.in(Locale::kChinese)));
    }
    EXPECT_THAT(html, HasSubstr(R"(id="trace-wrong" data-step="4")"));
    EXPECT_THAT(html, Not(HasSubstr("<i>")));
    EXPECT_EQ(html.find("</script>"), html.rfind("</script>"));
}

TEST(Player, LeadsToACrashAndToTheLineThatACheckerRejects) {
    term::TracedRun run{.takes_others = true, .first_wrong = 0};
    run.trace = explain::trace_of({.language = "c",
                                   .files = {{"a.c", "f();\n"}},
                                   .output = "(1,2)\n",
                                   .records = R"(["call",0,1,"main"]
["line",0,1]
["io",0,6]
["end",2,false]
)"});
    const auto page = [&] {
        return trace_fragment(term::view_for({term::Audience::kStaff}, run), Locale::kEnglish);
    };
    EXPECT_THAT(page(), HasSubstr("the output line that is rejected"));
    EXPECT_THAT(page(), Not(HasSubstr("the program stops here")));
    run.trace.ending = "It crashed.";
    EXPECT_THAT(page(), HasSubstr("the program stops here"));
    EXPECT_THAT(page(), HasSubstr("Go to step 2"));
}

}  // namespace
}  // namespace judge::report
