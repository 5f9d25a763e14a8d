#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

using Submit = TinyCourse;
using programs::sum_after;

TEST_F(Submit, JsonHasThePromisedKeys) {
    const Json result = result_of(programs::kRight);
    EXPECT_EQ(result.at("schema"), 1);
    EXPECT_EQ(result.at("problem"), "sum");
    EXPECT_EQ(result.at("verdict"), "AC");
    EXPECT_EQ(result.at("score"), 100);
    EXPECT_EQ(result.at("max_score"), 100);
    EXPECT_TRUE(result.at("isolation") == "full" || result.at("isolation") == "reduced");
    EXPECT_EQ(result.at("compile").at("message"), "");
    EXPECT_EQ(column(result.at("tests"), "name"),
              (Words{"sample/01", "small/01", "small/02", "large/01", "large/02"}));
    for (const Json& test : result.at("tests")) {
        EXPECT_EQ(test.at("verdict"), "AC");
        EXPECT_TRUE(test.at("cpu_ms").is_number() && test.at("wall_ms").is_number());
        EXPECT_GT(test.at("memory_kib"), 0);
        EXPECT_TRUE(test.at("message").is_string());
    }
}

TEST_F(Submit, GivesEachOfTheEightVerdicts) {
    keep_one_test();
    const std::pair<std::string, std::string> cases[] = {
        {"AC", programs::kRight},
        {"WA", programs::kOffByOne},
        {"TLE", programs::kSpins},
        {"MLE", programs::c_main("for (;;) explicit_bzero(malloc(1 << 20), 1 << 20);")},
        {"OLE", programs::c_main(
                    "static char line[1 << 16];\nfor (;;) fwrite(line, 1, 1 << 16, stdout);")},
        {"RE", programs::kCrashes},
        {"CE", programs::kDoesNotCompile},
    };
    for (const auto& [verdict, source] : cases) {
        EXPECT_TRUE(earns(result_of(source), verdict));
    }
    remove("testcases/sum/sample/01.ans");
    EXPECT_TRUE(earns(result_of(programs::kRight), "JE"));
}

TEST_F(Submit, AGroupStopsAtItsFirstFailureAndTheOthersStillScore) {
    const Json result = result_of(sum_after("if (a == 2) ++a;"));
    EXPECT_EQ(column(result.at("tests"), "verdict"), (Words{"AC", "WA", "SKIP", "AC", "AC"}));
    EXPECT_EQ(result.at("score"), 60);
    EXPECT_EQ(result_of(programs::kOverflows).at("score"), 40);
}

TEST_F(Submit, TheFirstFailureInTestOrderDecidesForAnyNumberOfJobs) {
    // The failure that comes first in order is the last to end.
    const std::string source =
        sum_after("if (a == 2) usleep(200000), ++a;\nelse if (a > 2) abort();");
    for (const char* jobs : {"1", "2", "5"}) {
        const Json result = submit(source, {"--json", "--jobs", jobs}).json();
        EXPECT_EQ(result.at("verdict"), "WA");
        EXPECT_EQ(column(result.at("tests"), "verdict"), (Words{"AC", "WA", "SKIP", "RE", "SKIP"}));
    }
}

TEST_F(Submit, TestsRunInNaturalOrder) {
    keep_one_test();
    write_test("sample/case10", "1 10\n", "11\n");
    write_test("sample/case9", "1 9\n", "10\n");
    EXPECT_EQ(column(result_of(programs::kRight).at("tests"), "name"),
              (Words{"sample/01", "sample/case9", "sample/case10"}));
}

TEST_F(Submit, TheSmallestProblemNeedsNoGroups) {
    remove("testcases/sum");
    configure({{"groups", nullptr}, {"title", "Sum"}});
    write_test("only", "1 2\n", "3\n");
    EXPECT_EQ(result_of(programs::kRight).at("score"), 100);
}

TEST_F(Submit, TakesCppPythonAndJavaToo) {
    keep_one_test();
    configure({{"time_limit_s", 2}, {"memory_limit_mib", 256}});
    EXPECT_TRUE(earns(result_of(programs::kRight, "mine.cpp"), "AC"));
    EXPECT_TRUE(earns(result_of(programs::kRightInPython, "mine.py"), "AC"));
    EXPECT_TRUE(earns(result_of("print(1 +", "mine.py"), "CE"));
    EXPECT_TRUE(earns(result_of("print(1 // 0)", "mine.py"), "RE"));
    EXPECT_TRUE(earns(result_of(R"(public class Sum {
        public static void main(String[] args) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            System.out.println(in.nextLong() + in.nextLong());
        }
    })",
                                "Sum.java"),
                      "AC"));
}

TEST_F(Submit, ACheckerDecidesAndExplains) {
    write("problems/sum/checker.c", programs::kChecker);
    EXPECT_TRUE(earns(result_of(sum_after("putchar('+');")), "AC"));
    EXPECT_TRUE(earns(result_of(programs::kOffByOne), "WA", "that is not the sum"));
}

TEST_F(Submit, ACompileErrorBearsTheStudentsOwnFileName) {
    EXPECT_TRUE(ends(submit(programs::kDoesNotCompile, {}, "homework3.c"), 1,
                     {"homework3.c:2:", "undeclared_total"}));
    // The same text under another name comes from the cache.
    const Json result = result_of(programs::kDoesNotCompile, "other.c");
    EXPECT_TRUE(has(result.at("compile").at("message"), "other.c:2:"));
    EXPECT_EQ(result.at("score"), 0);
}

TEST_F(Submit, ShowsTheFirstFailure) {
    const Call call = submit(programs::kOverflows);
    EXPECT_TRUE(
        ends(call, 1, {"Wrong answer", "large/01", "4000000000 1", "4000000001", "-294967295"}));
    EXPECT_TRUE(has(call.out, "40"));
    EXPECT_TRUE(lacks(call.out + call.err, "\x1b"));
    EXPECT_TRUE(lacks(call.out + call.err, "\r"));
}

TEST_F(Submit, CutsALongOutputAndKeepsTheDifference) {
    keep_one_test();
    const std::string count = "for (int i = 1; i <= 9000; ++i) printf(\"%d\\n\", ";
    write("solutions/sum/reference.c", programs::c_main(count + "i);"));
    write("testcases/sum/sample/01.ans", run_process({"seq", "9000"}).out);
    const Call call = submit(programs::c_main(count + "i == 7000 ? -77 : i);"));
    EXPECT_TRUE(ends(call, 1, {"7000", "-77"}));
    EXPECT_LT(call.out.size(), 5000U);
}

TEST_F(Submit, ExplainsInChineseAndKeepsTheVerdictCodes) {
    EXPECT_TRUE(ends(submit(programs::kOffByOne, {"--lang", "zh"}), 1, {"答案错误", "输入"}));
    EXPECT_EQ(submit(programs::kOffByOne, {"--lang", "zh", "--json"}).json().at("verdict"), "WA");
}

TEST_F(Submit, EverySampleRunsEvenAfterAFailure) {
    write_test("sample/02", "2 2\n", "4\n");
    EXPECT_EQ(column(result_of(programs::kOffByOne).at("tests"), "verdict"),
              (Words{"WA", "WA", "WA", "SKIP", "WA", "SKIP"}));
}

TEST_F(Submit, OneFileOfSeveralIsJudgedAloneAndToldHowToHandInAll) {
    write("plus.h", "");
    EXPECT_TRUE(ends(submit("#include \"plus.h\"\n" + programs::kRight), 1,
                     {"it uses plus.h", "whole folder"}));
}

}  // namespace
}  // namespace judge::tests
