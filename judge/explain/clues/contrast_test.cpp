// Which findings are told, and where. The records are written by hand.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "explain/clues/clues.hpp"

namespace judge::explain {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Trace written_trace(const std::string& source, const std::string& records) {
    return trace_of({.language = "python", .files = {{"a.py", source}}, .records = records});
}

std::vector<std::string> ids_of_clues(const Trace& trace, const Contrast& contrast = {}) {
    std::vector<std::string> ids;
    for (const TraceClue& clue : clues_of(trace, contrast)) {
        ids.push_back(clue.hint.id);
    }
    return ids;
}

constexpr const char* kTwoRows = R"(["call",0,1,"<module>"]
["line",0,1]
["object",2,"list","list",1,["n0"]]
["object",1,"list","list",2,["o2","o2"]]
["set",0,"t","o1"]
)";
constexpr const char* kRowChanges = R"(["line",0,2]
["object",2,"list","list",1,["n5"]]
)";

TEST(ClueContrast, ARunThatDiffersShowsOnlyAnUnsetValue) {
    Trace trace =
        written_trace("t = [[0]] * 2\nt[0][0] = 5\nprint(x)\n",
                      std::string(kTwoRows) + kRowChanges + "[\"line\",0,3]\n[\"unset\",\"x\"]\n");
    EXPECT_THAT(ids_of_clues(trace), ElementsAre("trace-unset-read", "trace-shared-rows"));
    trace.differs = true;
    EXPECT_THAT(ids_of_clues(trace), ElementsAre("trace-unset-read"));
}

TEST(ClueContrast, NothingIsReadAcrossAGap) {
    const std::string gap = "[\"skip\",9]\n[\"frame\",0,2,\"<module>\"]\n";
    EXPECT_THAT(
        ids_of_clues(written_trace("t = [[0]] * 2\nt[0][0] = 5\n", kTwoRows + gap + kRowChanges)),
        IsEmpty());
}

TEST(ClueContrast, ALineThatOnlyPassesAWrongTextOnIsNoSuspect) {
    for (const auto& [format, is_suspect] : {std::pair("%s", false), {"%s !", true}}) {
        const Trace trace = trace_of({.language = "python",
                                      .files = {{"a.py", fmt::format("print('{}' % s)\n", format)}},
                                      .output = "a !\n",
                                      .records = R"(["call",0,1,"<module>"]
["line",0,1]
["io",0,4]
)"});
        EXPECT_EQ(clues_of(trace, {.wrong_form = 1}).at(0).is_suspect, is_suspect) << format;
    }
}

// One round of a loop, in which the condition is as given.
Contrast::Run branching_run(bool is_true, bool passes) {
    const std::string start = R"(["call",0,1,"<module>"]
["line",0,1]
["line",0,2]
)";
    const std::string rest = is_true ? R"(["test",true]
["line",0,3]
["runs",0,2,1]
["runs",0,3,1]
["tests",0,2,1,0]
["end",4,false])"
                                     : R"(["test",false]
["runs",0,2,1]
["tests",0,2,0,2]
["end",3,false])";
    return {written_trace("for x in xs:\n    if odd(x):\n        n = 1\n", start + rest), passes};
}

TEST(ClueContrast, OtherInputsDecideWhatAConditionMeans) {
    Contrast contrast{.others = std::vector(4, branching_run(false, true))};
    const Trace never = branching_run(false, false).trace;
    EXPECT_EQ(clues_of(never, contrast).at(0).hint.message.english(),
              "The condition odd(x) on line 2 was tested on 5 inputs, and was never true.");
    contrast.others.push_back(branching_run(true, false));
    EXPECT_THAT(ids_of_clues(never, contrast), IsEmpty());

    const Trace taken = branching_run(true, false).trace;
    const TraceClue clue = clues_of(taken, contrast).at(0);
    EXPECT_EQ(clue.hint.message.english(),
              "Of the inputs that were traced, line 3 runs on all 2 that fail, and on none of the "
              "4 that pass.");
    EXPECT_FALSE(clue.is_suspect);
    contrast.others.push_back(branching_run(true, true));
    EXPECT_THAT(ids_of_clues(taken, contrast), IsEmpty());
}

TraceClue clue_on_line(size_t line, bool is_sure) {
    return {{std::to_string(line)}, {.line = line}, is_sure, true};
}

std::vector<size_t> lines_of_suspects(const std::vector<Suspect>& suspects) {
    std::vector<size_t> lines;
    std::ranges::transform(suspects, std::back_inserter(lines), &Suspect::line);
    return lines;
}

TEST(ClueContrast, AnEditKeepsItsPlaceAndClearsOtherLines) {
    std::vector<Suspect> suspects{{.line = 1, .edit = "x"}, {.line = 2, .edit = "y"}};
    const std::vector<Hint> hints = add_clues({clue_on_line(7, true), clue_on_line(8, true),
                                               clue_on_line(2, false), clue_on_line(9, false)},
                                              Verdict::kWA, suspects);
    EXPECT_THAT(lines_of_suspects(suspects), ElementsAre(1, 2, 7));
    ASSERT_EQ(hints.size(), 3);
    EXPECT_EQ(hints.back().id, "2");
}

TEST(ClueContrast, ACauseReplacesTheBusiestLine) {
    std::vector<Suspect> suspects{{.line = 1, .kind = FaultKind::kSlow}};
    add_clues({clue_on_line(7, false)}, Verdict::kTLE, suspects);
    EXPECT_THAT(lines_of_suspects(suspects), ElementsAre(7));
}

TEST(ClueContrast, AnEditThatOnlyCutsSomeWorkYieldsToASureCause) {
    const auto lines = [](Verdict verdict, bool is_sure) {
        std::vector<Suspect> suspects{{.line = 1, .edit = "x", .is_partial = true}};
        add_clues({clue_on_line(7, is_sure)}, verdict, suspects);
        return lines_of_suspects(suspects);
    };
    EXPECT_THAT(lines(Verdict::kTLE, true), ElementsAre(7));
    EXPECT_THAT(lines(Verdict::kTLE, false), ElementsAre(1, 7));
    EXPECT_THAT(lines(Verdict::kWA, true), ElementsAre(7, 1));
}

}  // namespace
}  // namespace judge::explain
