#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

// The solution's output tells it how to end: the exit status, and then the words.
const std::string kObedientChecker = programs::c_main(R"(
    int status, answer;
    char words[99];
    FILE* output = fopen(argv[2], "r");
    if (argc != 4 || fscanf(fopen(argv[3], "r"), "%d", &answer) != 1 || answer != 3) return 3;
    if (fscanf(output, "%d %98[^\n]", &status, words) != 2) return 0;
    fprintf(stderr, "%s\n", words);
    return status;)");

class Testlib : public TinyCourse {
protected:
    Testlib() { keep_one_test(); }
};

TEST_F(Testlib, ACheckersEndingBecomesAVerdict) {
    write("problems/sum/checker.c", kObedientChecker);
    configure({{"testlib", {"checker"}}});
    remove("solutions/sum/reference.c");
    const std::string echo = programs::c_main("for (int c; (c = getchar()) != EOF;) putchar(c);");
    const std::pair<const char*, const char*> cases[] = {{"0 ok fine", "AC"},
                                                         {"1 wrong answer expected 3", "WA"},
                                                         {"2 wrong output format", "WA"},
                                                         {"8 unexpected eof", "WA"},
                                                         {"3 FAIL the jury is wrong", "JE"},
                                                         {"1 Traceback", "JE"},
                                                         {"42 ok", "JE"},
                                                         {"0 partially correct (0) nothing", "WA"},
                                                         {"3 partially correct (3) little", "WA"},
                                                         {"100 partially correct (100)", "AC"},
                                                         {"7 points 0.5 half", "WA"},
                                                         {"7 points 1", "AC"},
                                                         {"7 points 25", "JE"},
                                                         {"7 points", "JE"}};
    for (const auto& [ending, verdict] : cases) {
        write_test("sample/01", ending, "3\n");
        EXPECT_TRUE(earns(result_of(echo), verdict)) << ending;
    }
}

TEST_F(Testlib, FullPointsNeedSuchAChecker) {
    configure({{"compare", {{"full_points", 10}}}});
    EXPECT_TRUE(ends(submit(programs::kRight), 3, {"full_points", "testlib"}));
}

TEST_F(Testlib, AValidatorExitsWithZero) {
    write("problems/sum/validator.c",
          programs::c_main(
              R"(if (getchar() != '-') return 0; fputs("FAIL negative", stderr); return 3;)"));
    configure({{"testlib", {"validator"}}});
    EXPECT_TRUE(ends(judge({"all"}), 0));
    write_test("sample/01", "-1 4\n", "3\n");
    EXPECT_TRUE(has(judge({"all"}).text(), "FAIL negative"));
    configure({{"testlib", {"generator"}}});
    EXPECT_TRUE(ends(submit(programs::kRight), 3, {"generator"}));
}

}  // namespace
}  // namespace judge::tests
