// Stored findings, as the views show them.

#include "store/findings.hpp"

#include <gtest/gtest.h>

#include <random>

#include "base/error.hpp"
#include "report/json_report.hpp"
#include "report/result_html.hpp"
#include "report/result_view.hpp"
#include "server/realign.hpp"

namespace judge {
namespace {

Findings stored_and_read(const Result& result, const Explanation& explanation = {}) {
    return findings_from(unpack_json(pack_json(data_of(result))),
                         unpack_json(pack_json(data_of(explanation))));
}

Result result_failing_with(Evidence evidence) {
    const Text words = say("remote.queued");
    return {"sum",
            "a.c",
            Verdict::kWA,
            words,
            40,
            100,
            Isolation::kReduced,
            "warning \xFF",
            {{{"small", 40}, true, 40}, {{"large", 60, true}}},
            {{"small/1", 0, Verdict::kAC, "", 3ms, 4ms, kMiB, 1, true, Score{0.5, true}, "staff"},
             {"large/1", 1, Verdict::kWA, words, 5ms, 6ms, kMiB, 3}},
            1,
            std::move(evidence),
            {"1.0", "c", "aa", "bb", "gcc", "-O2", {1s, 64 * kMiB, kMiB}}};
}

TEST(StoredFindings, ReadTheSameInEveryLocale) {
    const Text words = say("remote.explanation");
    const Evidence evidence{Blob::of("1 2\n"),
                            Blob::of("3\n"),
                            Blob::of(std::string("4\0\xFE", 3)),
                            "oops",
                            {1, 1},
                            {1, 0}};
    const Result result = result_failing_with(evidence);
    const Explanation explanation{
        Counterexample{Verdict::kRE, words, evidence, "small/1", true, Picture{words, "<svg/>"}},
        words,
        {{"hint", words}},
        Crash{"crash", 1, "int main;", words},
        Growth{Growth::Class::kQuadratic,
               Growth::Measure::kMemory,
               {{10, 1ms, kMiB, false, 2ms, kKiB}, {99, 1s, kGiB, true, 3ms, kMiB}},
               words}};
    const Findings read = stored_and_read(result, explanation);
    for (const Locale locale : kLocales) {
        EXPECT_EQ(explanation_json(read.result, read.explanation, locale),
                  explanation_json(result, explanation, locale));
        EXPECT_EQ(result_fragment(read.result, read.explanation, {}, locale),
                  result_fragment(result, explanation, {}, locale));
    }
    EXPECT_TRUE(read.result.groups.at(1).group.hidden);
    EXPECT_EQ(read.result.tests.at(0).score, (Score{0.5, true}));
    EXPECT_EQ(read.result.tests.at(0).staff_message, "staff");
    EXPECT_FALSE(read.evidence_cut);
}

TEST(StoredFindings, LongEvidenceIsCutButShowsTheSame) {
    std::mt19937 dice(1);
    for (int round = 0; round < 20; ++round) {
        const size_t width = round % 2 == 0 ? 30 : 30'000;
        const size_t lines = 600'000 / width;
        std::string text;
        for (size_t i = 0; i < lines * width; ++i) {
            text += (i + 1) % width == 0 ? '\n' : "0123456 "[dice() % 8];
        }
        const Place mark{round < 2 ? lines + 1 : 1 + dice() % lines, dice() % width};
        const Blob blob = Blob::of(text);
        const Result result = result_failing_with({blob, blob, blob, "", mark, mark});
        EXPECT_LT(pack_json(data_of(result)).size(), 100 * kKiB);
        const Findings read = stored_and_read(result);
        EXPECT_TRUE(read.evidence_cut);
        EXPECT_EQ(result_fragment(read.result, {}, {}, Locale::kEnglish),
                  result_fragment(result, {}, {}, Locale::kEnglish));
        EXPECT_EQ(render_result({}, read.result, false), render_result({}, result, false));
    }
}

TEST(StoredFindings, AnotherVersionOrShapeIsRefused) {
    Json data = data_of(Result());
    data["score"] = "many";
    EXPECT_THROW(findings_from(data, Json()), JudgeError);
    EXPECT_THROW(findings_from({{"version", 2}}, Json()), JudgeError);
}

TEST(Realigned, AnAddedTestMovesNoVerdictOntoAnother) {
    const Problem problem{.groups = {{"small", 40, true}, {"large", 60}},
                          .tests = {{"small/1", 0}, {"small/added", 0}, {"large/1", 1}}};
    const Result result = realigned(result_failing_with({}), problem);
    EXPECT_EQ(result.tests.at(1).verdict, Verdict::kSkip);
    EXPECT_EQ(result.tests.at(2).verdict, Verdict::kWA);
    EXPECT_EQ(result.first_failure, 2);
    EXPECT_TRUE(result.groups.at(0).group.hidden);
}

}  // namespace
}  // namespace judge
