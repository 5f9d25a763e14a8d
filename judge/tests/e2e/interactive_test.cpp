#include <csignal>

#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

// Tells the solution the test's two numbers, and wants their sum. `twist` runs before it speaks.
std::string interactor_after(const std::string& twist) {
    return programs::c_main(R"(
        long long a, b, said;
        if (fscanf(fopen(argv[1], "r"), "%lld %lld", &a, &b) != 2) return 1;
        )" + twist + R"(
        printf("%lld %lld\n", a, b);
        fflush(stdout);
        if (scanf("%lld", &said) == 1 && said == a + b) return 42;
        fprintf(fopen("feedback/judgemessage.txt", "w"), "wanted %lld", a + b);
        return 43;)");
}

class Interactive : public TinyCourse {
protected:
    Interactive() {
        keep_one_test();
        configure({{"interactive", true}, {"time_limit_s", 0.1}});
        write("problems/sum/checker.c", interactor_after(""));
    }

    Json result_of_main(const std::string& body) const { return result_of(programs::c_main(body)); }
};

TEST_F(Interactive, JudgesADialogueEvenOnOneJob) {
    EXPECT_TRUE(ends(submit(programs::kRight, {"--jobs", "1"}), 0));
    const Call wrong = submit(programs::kOffByOne);
    EXPECT_TRUE(ends(wrong, 1, {"Wrong answer", "wanted 3", "Input of the interactor"}));
    EXPECT_TRUE(lacks(wrong.text(), "xpected"));
    EXPECT_TRUE(ends(judge({"all"}), 0));
}

TEST_F(Interactive, AReusedResultGivesTheSameReportAndNoSecret) {
    write_test("sample/01", "1 2\n", "SECRET\n");
    write("class/ann.c", programs::kOffByOne + "// " + root().string());
    ASSERT_TRUE(ends(judge({"grade", "sum", "class", "--out", "out"}), 0));
    const std::string first = read("out/feedback/ann.html");
    ASSERT_TRUE(ends(judge({"grade", "sum", "class", "--out", "out"}), 0));
    EXPECT_EQ(read("out/feedback/ann.html"), first);
    EXPECT_TRUE(lacks(first, "SECRET"));
}

TEST_F(Interactive, TheSideThatFailsFirstDecides) {
    EXPECT_TRUE(earns(result_of(programs::kCrashes), "RE"));
    EXPECT_TRUE(earns(result_of(programs::kSpins), "TLE", "CPU"));
    EXPECT_TRUE(earns(result_of_main("return 0;"), "WA"));
    EXPECT_TRUE(earns(
        result_of_main("puts(\"9\"); fflush(stdout); while (getchar() != EOF) {} abort();"), "WA"));
    EXPECT_TRUE(earns(result_of_main("puts(\"9\"); fflush(stdout); pause();"), "WA"));
}

TEST_F(Interactive, BeingAcceptedDoesNotExcuseWhatFollows) {
    const std::string answer = "puts(\"3\"); fflush(stdout); while (getchar() != EOF) {}";
    EXPECT_TRUE(earns(result_of_main(answer + "puts(\"bye\");"), "AC"));
    EXPECT_TRUE(earns(result_of_main(answer + "abort();"), "RE"));
    configure({{"output_limit_mib", 1}, {"time_limit_s", 2}});
    EXPECT_TRUE(earns(result_of_main(answer + "for (;;) puts(\"flood\");"), "OLE"));
}

TEST_F(Interactive, ForgettingToFlushIsTle) {
    EXPECT_TRUE(earns(result_of_main("puts(\"3\"); while (getchar() != EOF) {}"), "TLE", "flush"));
}

TEST_F(Interactive, RepliesThatNobodyReadsDoNotBlockTheInteractor) {
    write("problems/sum/checker.c",
          interactor_after("for (int i = 0; i < 300000; ++i) putchar(' ');"));
    EXPECT_TRUE(earns(result_of_main("printf(\"%300000d\\n\", 3);"), "AC"));
}

TEST_F(Interactive, TheInteractorsTimeIsNotTheSolutions) {
    write("problems/sum/checker.c", interactor_after("usleep(1600000);"));
    EXPECT_TRUE(earns(result_of(programs::kRight), "AC"));
}

TEST_F(Interactive, AFaultOfTheInteractorIsJe) {
    write("problems/sum/checker.c", interactor_after("abort();"));
    EXPECT_TRUE(earns(result_of(programs::kRight), "JE", "crashed"));
    write("problems/sum/checker.c", interactor_after("return 0;"));
    EXPECT_TRUE(earns(result_of(programs::kRight), "JE", "status 0"));
    write("problems/sum/checker.c", interactor_after("getchar();"));  // waits out of turn
    EXPECT_TRUE(earns(result_of(programs::kRight), "JE", "reference solution fails"));
}

TEST_F(Interactive, CtrlCEndsBothSides) {
    configure({{"time_limit_s", 20}});
    EXPECT_TRUE(ends(submit(programs::kRight), 0));
    write("mine.c", programs::c_main("pause();"));
    Process process = start_judge({"submit", "sum", "mine.c"});
    ::usleep(500'000);
    process.signal(SIGINT);
    EXPECT_EQ(process.wait().signal, SIGINT);
}

TEST_F(Interactive, TheOtherCommandsWorkOrSayWhyNot) {
    write("mine.c", programs::kOffByOne);
    EXPECT_TRUE(ends(judge({"run", "sum", "mine.c"}, "20 30\n"), 1, {"51", "wanted 50"}));
    EXPECT_TRUE(ends(judge({"explain", "sum", "mine.c"}), 1, {"interactive"}));
    EXPECT_TRUE(ends(judge({"audit", "sum"}), 2, {"interactive"}));
    write("new.in", "7 8\n");
    EXPECT_TRUE(
        ends(judge({"test", "add", "sum", "new.in", "--group", "sample", "--name", "new"}), 0));
    EXPECT_EQ(test_files().at("sample/new.ans"), "");
    remove("problems/sum/checker.c");
    EXPECT_TRUE(ends(submit(programs::kRight), 3, {"needs a checker"}));
}

}  // namespace
}  // namespace judge::tests
