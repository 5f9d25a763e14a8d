#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <random>

#include "base/strings.hpp"
#include "explain/trace/trace_bench.hpp"

namespace judge::explain {
namespace {

constexpr std::string_view kSoundRecords = R"(["call",0,1,"main"]
["object",1,"list","list",3,["n1","o1"],[]]
["object",2,"map","dict",1,["o3","u"],[]]
["object",3,"tuple","tuple",2,["n0","n123456789012345678901234"],[]]
["set",0,"ring","o1"]
["line",0,2]
["set",1,"cells","o2"]
["io",1,2]
["call",0,3,"f"]
["return","value","n5"]
["set",1,"x","n5"]
["skip",7]
["frame",0,2,"main"]
["set",1,"x","n6"]
["io",1,3]
["line",0,3]
["drop",1,"x"]
["io",1,4]
["runs",0,2,8]
["end",11,false]
)";

Trace trace_with(std::string_view records) {
    return trace_of({"c", {{"a.c", "1\n2\n3\n"}}, "in", "abcd", std::string(records)});
}

TEST(TraceReader, MakesStepsOfRecords) {
    const Trace trace = trace_with(kSoundRecords);
    EXPECT_THAT(
        story_of(trace),
        ::testing::ElementsAre("1 ring=[1, ↺, …]", "2 cells={(0, 123456789012345678901234): ?} >ab",
                               "3", "2 x=5", "2 x=6 >c", "3 >d"));
    EXPECT_EQ(trace.steps[3].kind, Step::Kind::kResume);
    EXPECT_EQ(trace.steps[4].skipped, 7);
    EXPECT_EQ(trace.calls[1].result, (Value{Value::Kind::kNumber, "5"}));
    EXPECT_TRUE(trace.reaches_end && trace.is_truncated() && !trace.was_stopped);
    EXPECT_EQ(trace.step_that_printed(1), 1);
    EXPECT_EQ(trace.step_that_printed(2), std::nullopt);
    EXPECT_EQ(trace.step_that_printed(3), 5);
    EXPECT_EQ(trace.step_that_printed(4), std::nullopt);
}

TEST(TraceReader, GivesValuesAsJson) {
    const Trace trace = trace_with(kSoundRecords);
    Replay replay(trace);
    replay.next();
    const auto json_of = [&](ObjectId id) {
        return dump_json(replay.json_of({Value::Kind::kObject, "", id}));
    };
    EXPECT_EQ(json_of(1), R"([1,{"cycle":true},{"more":1}])");
    EXPECT_EQ(json_of(2), R"json({"(0, 123456789012345678901234)":{"unset":true}})json");
    EXPECT_EQ(json_of(3), R"([0,"123456789012345678901234"])");
}

TEST(TraceReader, TrustsNoRecord) {
    std::mt19937 random(22);
    for (int round = 0; round < 1000; ++round) {
        std::vector<std::string_view> lines = split_lines(kSoundRecords);
        std::swap(lines[random() % lines.size()], lines[random() % lines.size()]);
        std::string records = fmt::format("{}\n", fmt::join(lines, "\n"));
        records[records.find_first_of("0123456789]", random() % (records.size() - 1))] =
            "0123456789\xff-"[random() % 12];
        SCOPED_TRACE(records);
        const Trace trace = trace_with(records);
        ASSERT_EQ(story_of(trace).size(), trace.steps.size());
        for (const Step& step : trace.steps) {
            ASSERT_TRUE(step.place.file == 0 && step.place.line >= 1 && step.place.line <= 3);
            ASSERT_LT(step.call, trace.calls.size());
            ASSERT_LE(step.output_written, trace.output.size());
        }
    }
}

}  // namespace
}  // namespace judge::explain
