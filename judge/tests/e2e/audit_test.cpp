#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

class Auditing : public TinyCourse {
protected:
    // `twist` starts on line 4. The rest has one mutant, which subtracts.
    void write_reference(const std::string& twist) const {
        write("solutions/sum/reference.c",
              "#include <stdio.h>\nint main(void) {\n"
              "long long a, b, n = scanf(\"%lld %lld\", &a, &b);\n" +
                  twist + "\nreturn printf(\"%lld\\n\", a + b), n ^ n;\n}\n");
    }

    // No test has an `a` of 7. The generator gives that in place of its size 1.
    void write_untested_branch() const {
        write_reference("if (a == 7) b = a;");
        write("problems/sum/generator.c", programs::c_main(R"(int size = atoi(argv[2]);
                  printf("%d 9\n", size == 1 ? 7 : size);)"));
    }

    static Words survivors_of(const Json& audit, bool with_counterexample) {
        Words changes;
        for (const Json& mutant : audit.at("mutants")) {
            if (mutant.at("fate") == "survived" &&
                mutant.at("counterexample").is_null() != with_counterexample) {
                changes.push_back(mutant.at("to"));
            }
        }
        return changes;
    }
};

TEST_F(Auditing, ShowsWhichTestCatchesWhichSolution) {
    write_reference("");
    write("solutions/sum/wrong_answer/overflows.c", programs::kOverflows);
    write("solutions/sum/wrong_answer/tens.c", programs::sum_after("if (a == 10) ++a;"));
    EXPECT_TRUE(ends(judge({"audit", "sum"}), 0,
                     {"small/02 . W large/01 W . large/02 W .", "overflows.c 2 tests",
                      "tens.c only small/02", "1 in all: 1 caught"}));

    write("solutions/sum/wrong_answer/right.c", programs::kRight);
    EXPECT_TRUE(ends(judge({"audit", "sum"}), 1, {"right.c caught by no test"}));
    EXPECT_TRUE(ends(judge({"audit", "sum", "--lang", "zh"}), 1, {"没有测试能抓住"}));
}

TEST_F(Auditing, TheGridFitsInEightyColumns) {
    write_reference("");
    write_test("small/" + std::string(90, 'x'), "5 5\n", "10\n");
    for (char name = 'a'; name < 'o'; ++name) {
        write(std::string("solutions/sum/wrong_answer/") + name + ".c", programs::kOffByOne);
    }
    const Call call = judge({"audit", "sum"});
    EXPECT_TRUE(ends(call, 0, {"14 wrong_answer/n.c 6 tests"}));
    for (const std::string_view line : split_lines(call.out.substr(0, call.out.find("Room")))) {
        EXPECT_LE(display_width(line), 80U) << line;
    }
}

TEST_F(Auditing, ASlowSolutionIsMeasuredOnlySoFar) {
    write_reference("");
    configure({{"time_limit_s", 0.1}});
    write("solutions/sum/time_limit_exceeded/spins.c", programs::kSpins);
    const Json slow = judge({"audit", "sum", "--json"}).json().at("solutions").at(1);
    EXPECT_EQ(slow.at("caught_by"), Json({"sample/01", "small/01"}));
    EXPECT_EQ(slow.at("verdicts").at("large/02"), "SKIP");
    EXPECT_EQ(slow.at("slowest").at("stopped"), true);
    EXPECT_EQ(slow.at("slowest").at("cpu_ms"), 300);
}

TEST_F(Auditing, SetsAsideMutantsThatDoNotCompileOrAreTheSameProgram) {
    write_reference("_Static_assert(1, \"\");");
    EXPECT_TRUE(ends(judge({"audit", "sum"}), 0,
                     {"4 in all: 1 caught, 1 not compiling, 2 the same program, 0 surviving"}));
}

TEST_F(Auditing, OnlyTheRealLimitCatchesAMutantByTime) {
    // One mutant spins for 0.1 s of the 0.5 s; it is far slower than the reference, but passes.
    keep_one_test();
    write_reference(
        "#include <time.h>\n#define WAIT(t) while (clock() < (t) * CLOCKS_PER_SEC / 10) {}\n"
        "WAIT(0)");
    EXPECT_EQ(survivors_of(judge({"audit", "sum", "--json"}).json(), false), Words({"1", "-1"}));

    write_reference("while (0) {}");
    configure({{"time_limit_s", 0.1}});
    EXPECT_EQ(judge({"audit", "sum", "--json"}).json().at("mutants").at(0).at("verdict"), "TLE");
}

TEST_F(Auditing, AddsOnlyTheTestsThatAreNeeded) {
    write_untested_branch();
    const auto before = test_files();
    EXPECT_TRUE(ends(judge({"audit", "sum"}), 1,
                     {"line 4: without b = a; (WA)", "line 4: 7 becomes 8 (WA)", "s left",
                      "Tests missing: 1."}));
    EXPECT_EQ(test_files(), before);

    const Call adding = judge({"audit", "sum", "--add", "--group", "large", "--json"});
    EXPECT_TRUE(ends(adding, 0));
    EXPECT_EQ(survivors_of(adding.json(), true), Words({"8", "6", ";"}));
    EXPECT_EQ(test_files().size(), before.size() + 2);
    EXPECT_EQ(read("testcases/sum/large/mutant-line-4-constant.in"), "7 9\n");
    EXPECT_EQ(read("testcases/sum/large/mutant-line-4-constant.ans"), "14\n");

    EXPECT_TRUE(ends(judge({"audit", "sum", "--add"}), 0, {"0 surviving"}));
    EXPECT_EQ(test_files().size(), before.size() + 2);
}

TEST_F(Auditing, ListsSurvivorsThatNothingTellsApart) {
    write_untested_branch();
    write_reference("if (a == 77) b = a;");
    EXPECT_TRUE(ends(judge({"audit", "sum"}), 0,
                     {"no input was found", "line 4: 77 becomes 78 if (a == 78) b = a;"}));
    remove("problems/sum/generator.c");
    EXPECT_TRUE(ends(judge({"audit", "sum"}), 0, {"without a generator"}));
}

TEST_F(Auditing, MutatesPython) {
    keep_one_test();
    remove("solutions/sum/reference.c");
    write("solutions/sum/reference.py", "a, b = map(int, input().split())\nprint(a + b)\n");
    EXPECT_TRUE(ends(judge({"audit", "sum"}), 0, {"3 in all: 3 caught"}));
}

TEST_F(Auditing, RefusesABadCallAndAFaultyProblem) {
    EXPECT_TRUE(ends(judge({"audit", "sum", "--group", "small"}), 2, {"give --add too"}));
    EXPECT_TRUE(ends(judge({"audit", "sum", "--add", "--group", "smal"}), 2, {"no group"}));
    write_test("small/01", "2 3\n", "6\n");
    EXPECT_TRUE(ends(judge({"audit", "sum"}), 3, {"gets WA on small/01"}));
    remove("solutions/sum/reference.c");
    EXPECT_TRUE(ends(judge({"audit", "sum"}), 3, {"reference"}));
}

}  // namespace
}  // namespace judge::tests
