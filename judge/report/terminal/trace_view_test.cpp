#include "report/terminal/trace_view.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "engine/stored_form.hpp"
#include "report/html/trace_html.hpp"
#include "report/terminal/board_view.hpp"
#include "report/trace_json.hpp"

namespace judge::report {
namespace {

// `records` follow the module's first step, and take `steps` more.
term::TracedRun run_with(const std::string& records, size_t steps, const std::string& output = "") {
    return {explain::trace_of(
        {.language = "python",
         .files = {{"a.py", "first\n    rows[1][2] = 3\nthird \x1b[2J" + std::string(99, 'x')}},
         .output = output,
         .records = "[\"call\",0,1,\"main\"]\n" + replace_all(records, "] [", "]\n[") +
                    fmt::format("\n[\"end\",{},false]\n", steps + 1)})};
}

term::TraceView for_staff(const term::TracedRun& run) {
    return term::view_for({term::Audience::kStaff}, run);
}

std::string table_of(const term::TracedRun& run, Locale locale = Locale::kEnglish) {
    return render_trace({.locale = locale}, for_staff(run), "title", std::nullopt);
}

testing::AssertionResult tells(const std::string& text, std::initializer_list<const char*> parts) {
    for (const char* part : parts) {
        if (!contains(text, part)) {
            return testing::AssertionFailure() << "no \"" << part << "\" in\n" << text;
        }
    }
    return testing::AssertionSuccess();
}

TEST(TraceTable, NamesTheCellThatChangedAndItsOtherName) {
    EXPECT_TRUE(tells(
        table_of(run_with(
            R"(["object",1,"list","list",2,["o2","o2"]] ["object",2,"list","list",3,["n0","n0","n0"]] )"
            R"(["object",3,"map","dict",1,["sa","n1"]] ["set",1,"rows","o1"] ["set",1,"ages","o3"] )"
            R"(["line",0,2] ["object",2,"list","list",3,["n0","n0","n3"]] )"
            R"(["line",0,1] ["set",1,"copy","o1"] )"
            R"(["line",0,1] ["object",3,"map","dict",2,["sb","n7","sa","n1"]])",
            3)),
        {"rows[0][2] = 3; rows[0] and rows[1] are one object", "copy and rows are one object",
         "ages['b'] = 7\n"}));
}

TEST(TraceTable, NamesTheCellThoughTheTracerCallsTheWholeVariableWritten) {
    EXPECT_TRUE(
        tells(table_of(run_with(R"(["object",1,"list","int",2,["n0","n0"]] ["set",0,"seen","o1"] )"
                                R"(["line",0,1] ["object",1,"list","int",2,["n0","n1"]] )"
                                R"(["set",0,"seen","o1"] ["set",1,"n","n4"])",
                                1)),
              {"seen = [0, 0]\n", "n = 4; seen[1] = 1\n"}));
}

TEST(TraceTable, MarksTheFirstWrongCharacterAndFitsEightyColumns) {
    term::TracedRun run = run_with(R"(["call",0,3,"f"] ["io",0,104] ["return","value","n5"])", 1,
                                   std::string(100, 'a') + "b\x1b[m");
    run.first_wrong = 100;
    run.clues = {{"id", "Look at this.", 1}};
    for (const Locale locale : {Locale::kEnglish, Locale::kChinese}) {
        const std::string table = table_of(run, locale);
        EXPECT_FALSE(contains(table, "\x1b"));
        const std::vector<std::string_view> lines = split_lines(table);
        for (const std::string_view line : lines) {
            EXPECT_LE(display_width(line), 80) << line;
        }
        const auto printing =
            std::ranges::find_if(lines, [](auto line) { return contains(line, "aab"); });
        ASSERT_NE(printing, lines.end());
        EXPECT_EQ(display_width(printing[1].substr(0, printing[1].find('^'))),
                  display_width(printing->substr(0, printing->find("ab") + 1)));
    }
    EXPECT_TRUE(tells(table_of(run), {"│ third", "returns 5", "Look at this. (Step 2"}));
}

term::TracedRun counting_in_a_long_list(size_t steps) {
    std::string records = R"(["object",1,"list","list",201,["o2")";
    for (int i = 0; i < 200; ++i) {
        records += R"(,"n0")";
    }
    records += R"(]] ["set",1,"table","o1"])";
    for (size_t i = 0; i < steps; ++i) {
        records += fmt::format(R"( ["line",0,1] ["object",2,"list","list",1,["n{}"]])", i + 2);
    }
    return run_with(records, steps);
}

TEST(TraceTable, ShowsTheEndsOfALongRunAndWhatIsAskedFor) {
    term::TracedRun run = counting_in_a_long_list(299);
    run.clues = {{"id", "Here.", 149}};
    EXPECT_TRUE(tells(table_of(run), {"[0] = 40\n", "steps 41 to 146", "[0] = 150\n",
                                      "steps 154 to 280", "[0] = 300\n", "--steps"}));
    const std::string part = render_trace({}, for_staff(run), "title", StepRange{99, 100});
    EXPECT_TRUE(tells(part, {"steps 1 to 98", "[0] = 99\n", "[0] = 100\n", "steps 101 to 300"}));
}

TEST(TraceJson, StaysSmallThoughALargeTableChangesOnEveryStep) {
    const term::TraceView view = for_staff(counting_in_a_long_list(299));
    EXPECT_EQ(trace_json(view, "p", Locale::kEnglish).at("truncated"), false);
    const Json json = trace_json(view, "p", Locale::kEnglish, 10 * kKiB);
    EXPECT_EQ(json.at("truncated"), true);
    const auto table_at = [&](size_t step) {
        return json.at("steps").at(step).at("changes").at("table");
    };
    EXPECT_EQ(table_at(2).at(0).at(0), 3);
    EXPECT_EQ(table_at(150), Json({{"more", 201}}));
    EXPECT_EQ(table_at(299).at(0).at(0), 300);
}

TEST(TraceBoardView, DrawsEachLayerAsItLastWas) {
    const Board board{
        {2, 2, {".", "#", ".", "."}},
        0,
        {{Layer::Kind::kTable,
          "d",
          {{0, 0, {{0, "0"}, {2, "9"}}}, {4, 0, {{2, "10"}}}, {9, 0, {{0, ""}, {2, ""}}}}},
         {Layer::Kind::kQueue, "q", {{1, 0, {{Layer::kOffGrid}}}, {2, 1, {{3}, {2}}}}}}};
    EXPECT_TRUE(tells(render_board({}, board), {"  Input    d, step 5    q, step 3\n"
                                                "  . #       0  #        . #\n"
                                                "  . .      10  .        3 2\n"}));
}

// Each secret is a word of its own. It may show only where the rule beside it holds.
TEST(TraceView, ShowsNothingButWhatTheRulesOfTheMomentAllow) {
    using enum term::TracedRun::Origin;
    using problem::Feedback;
    std::mt19937 random(22);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same cases every time
    const auto pick = [&]<typename Value>(std::initializer_list<Value> values) {
        return values.begin()[random() % values.size()];
    };
    for (int round = 0; round < 200; ++round) {
        const auto depth = [&] {
            return pick({Feedback::kVerdict, Feedback::kExample, Feedback::kLine, Feedback::kLine});
        };
        Problem problem{.groups = {{"open", 40}, {"closed", 60, true}},
                        .tests = {{"open/a", 0}, {"closed/b", 1}}};
        problem.feedback = depth();
        const term::Viewer viewer{
            term::Audience::kStudent,
            pick({&problem, &problem, &problem, static_cast<Problem*>(nullptr)}),
            {depth(), pick({true, false})}};
        term::TracedRun run = run_with(R"(["set",1,"STEPS","n1"])", 0);
        run.origin = pick({kTest, kCounterexample, kOwnInput});
        run.test = run.origin == kOwnInput ? "" : pick({"open/a", "open/a", "closed/b", "gone/c"});
        run.is_of_visible_tests = pick({true, false});
        run.unit_tests = {pick({"open/a", "open/a", "open/a", "closed/b"})};
        run.verdict = Verdict::kWA;
        run.message = "MESSAGE";
        run.expected = "ANSWER";
        run.clues = {{"id", "CLUE", 0}};

        const term::TraceView view = term::view_for(
            viewer, engine::from_stored_form<term::TracedRun>(engine::stored_form(run)));
        const Feedback allowed = std::min(problem.feedback, viewer.policy.feedback);
        const bool is_held = viewer.policy.holds_hidden;
        const bool has_steps =
            viewer.problem != nullptr && allowed != Feedback::kVerdict &&
            (run.test.empty() || run.test == "open/a") && run.unit_tests[0] == "open/a" &&
            !(is_held && run.origin == kCounterexample && !run.is_of_visible_tests);
        const bool has_answer = has_steps && !(is_held && run.origin == kOwnInput);
        for (const std::string& shown : {dump_json(trace_json(view, "p", Locale::kEnglish)),
                                         trace_fragment(view, Locale::kEnglish),
                                         render_trace({}, view, "title", std::nullopt)}) {
            SCOPED_TRACE(round);
            ASSERT_EQ(contains(shown, "STEPS"), has_steps);
            ASSERT_EQ(contains(shown, "ANSWER"), has_answer);
            ASSERT_EQ(contains(shown, "MESSAGE"), has_answer);
            ASSERT_EQ(contains(shown, "CLUE"), has_answer && allowed == Feedback::kLine);
        }
    }
}

}  // namespace
}  // namespace judge::report
