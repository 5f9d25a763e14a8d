// A fault of the problem or the machine is never AC, and never the student's.

#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

using programs::c_main;
using programs::kRight;
using ProblemFaults = TinyCourse;

TEST_F(ProblemFaults, AnInputWithNoAnswer) {
    remove("testcases/sum/large/02.ans");
    EXPECT_TRUE(ends(submit(kRight), 3, {"large/02"}));
}

TEST_F(ProblemFaults, AWrongStoredAnswer) {
    write("testcases/sum/small/02.ans", "31\n");
    EXPECT_TRUE(ends(submit(kRight), 3, {"small/02"}));
}

TEST_F(ProblemFaults, AnInvalidInput) {
    write("problems/sum/validator.c", programs::kValidator);
    write_test("small/words", "one two\n", "3\n");
    EXPECT_TRUE(ends(submit(kRight), 3, {"small/words", "expected two integers"}));
}

TEST_F(ProblemFaults, NoTests) {
    remove("testcases");
    EXPECT_TRUE(ends(submit(kRight), 3, {"no test"}));
}

TEST_F(ProblemFaults, ACheckerThatCrashesDoesNotCompileOrBreaksTheProtocol) {
    for (const std::string& checker :
         {c_main("abort();"), programs::kDoesNotCompile, c_main("return 0;")}) {
        write("problems/sum/checker.c", checker);
        const Call call = submit(kRight, {"--json"});
        EXPECT_TRUE(ends(call, 3, {"checker"}));
        EXPECT_EQ(call.json().at("verdict"), "JE");
    }
}

// It takes the whole wall-clock limit of a problem's program, but no CPU time.
TEST_F(ProblemFaults, ACheckerThatHangs) {
    keep_one_test();
    write("problems/sum/checker.c", c_main("if (getchar() != '3') pause();\nreturn 42;"));
    EXPECT_TRUE(ends(submit(programs::kOffByOne), 3, {"checker", "ran out of time"}));
}

TEST_F(ProblemFaults, AMissingToolchainSaysWhatToInstall) {
    lose_python();
    EXPECT_TRUE(ends(submit(programs::kRightInPython, {}, "mine.py"), 3, {"install", "python3"}));
}

TEST_F(ProblemFaults, AFullDiskUnderAReportIsNoSuccess) {
    launch_through({"sh", "-c", "exec \"$@\" > /dev/full", "sh"});
    EXPECT_TRUE(ends(submit(kRight), 3, {"No space left"}));
}

TEST_F(ProblemFaults, ACacheThatCannotBeWrittenChangesNoVerdict) {
    set_environment("JUDGE_CACHE_DIR=" + write("not-a-folder", "").string());
    EXPECT_TRUE(earns(result_of(kRight), "AC"));
}

}  // namespace
}  // namespace judge::tests
