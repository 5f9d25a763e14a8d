#include <csignal>

#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

class TestAdd : public TinyCourse {
protected:
    TestAdd() { write("problems/sum/validator.c", programs::kValidator); }

    Call add(const std::string& input, Words options = {}) const {
        options.insert(options.begin(), {"test", "add", "sum", "-"});
        return judge(options, input);
    }

    void expect_refusal(const std::string& input, const Words& options, const Words& parts,
                        int exit_status = 2) const {
        const auto before = test_files();
        EXPECT_TRUE(ends(add(input, options), exit_status, parts));
        EXPECT_EQ(test_files(), before);
    }
};

TEST_F(TestAdd, StoresAFileWithTheReferencesAnswerAndJudgesByItAtOnce) {
    write("two sevens.txt", "7 7\n");
    EXPECT_TRUE(ends(judge({"test", "add", "sum", "two sevens.txt"}), 0, {"small/two-sevens"}));
    EXPECT_EQ(read("testcases/sum/small/two-sevens.in"), "7 7\n");
    EXPECT_EQ(read("testcases/sum/small/two-sevens.ans"), "14\n");
    EXPECT_TRUE(earns(result_of(programs::sum_after("if (a == b) ++a;")), "WA"));
}

TEST_F(TestAdd, NumbersWhatComesFromStdin) {
    EXPECT_EQ(add("7 1\n", {"--json"}).json().at("name"), "small/added-1");
    EXPECT_EQ(add("7 2\n", {"--json"}).json().at("name"), "small/added-2");
    EXPECT_EQ(add("7 3\n", {"--json", "--group", "large", "--name", "七"}).json().at("name"),
              "large/七");
}

TEST_F(TestAdd, WorksOnAProblemWithoutGroups) {
    keep_one_test();
    const std::string name = add("7 1\n", {"--json"}).json().at("name");
    const Json result = result_of(programs::kRight);
    EXPECT_EQ(column(result.at("tests"), "name"), (Words{"sample/01", name}));
    EXPECT_EQ(result.at("score"), 100);
    expect_refusal("7 2\n", {"--name", "added-1"}, {"in use"});
}

TEST_F(TestAdd, UsesAGroupsFolderInWhateverLetterCase) {
    fs::rename(root() / "testcases/sum/small", root() / "testcases/sum/Small");
    EXPECT_TRUE(ends(add("7 1\n"), 0, {"Small/added-1"}));
    expect_refusal("7 2\n", {"--name", "02"}, {"in use"});
}

TEST_F(TestAdd, NamesTheLineOfAFaultAsItIsInTheGivenFile) {
    expect_refusal("7 x\n", {}, {"line 1", "expected two integers"});
    expect_refusal("\r\n7  8\r\n\r\n9\r\n", {}, {"line 4", "expected the end of the file"});
    expect_refusal("", {}, {"expected two integers"});
    expect_refusal(std::string("\xFF\xFE\x37\0 \0\x38\0\n\0", 10), {}, {"UTF-16"});
}

TEST_F(TestAdd, GivesTheComplaintInTheReadersLanguage) {
    write("problems/sum/validator.c",
          programs::c_main(R"(return puts("line 1: too odd\nzh: 第 1 行：太怪"), 43;)"));
    const Call chinese = add("\n\n7 9\n", {"--lang", "zh"});
    EXPECT_TRUE(ends(chinese, 2, {"第 3 行：太怪"}));
    const Call english = add("\n\n7 9\n");
    EXPECT_TRUE(ends(english, 2, {"line 3: too odd"}));
    EXPECT_EQ((chinese.err + english.err).find("zh: "), std::string::npos);
    remove("problems/sum/validator.c");
    write("problems/sum/input.format", "a int 0..99\n");
    EXPECT_TRUE(ends(add("7 9\n", {"--lang", "zh"}), 2, {"第 1 行：这一行的值太多"}));
}

TEST_F(TestAdd, RefusesWhatIsNoFile) {
    EXPECT_TRUE(ends(judge({"test", "add", "sum", "absent.txt"}), 2, {"absent.txt"}));
    EXPECT_TRUE(ends(judge({"test", "add", "sum", "problems"}), 2, {"No tests were found"}));
    expect_refusal("7 8\n", {"--answer", "-"}, {"not both"});
}

TEST_F(TestAdd, RefusesADuplicateHoweverEitherWasSaved) {
    expect_refusal(" 10\t20\r\n", {"--group", "large"}, {"small/02"});
    write_test("small/by-hand", "6  6 \r\n\r\n", "12");
    expect_refusal("6 6\n", {}, {"small/by-hand"});
}

TEST_F(TestAdd, RefusesANameInUse) {
    write_test("small/Corner", "6 6\n", "12\n");
    write("testcases/sum/small/only-answer.ans", "1\n");
    write("testcases/sum/small/only-input.in", "0 1\n");
    for (const char* name : {"01", "corner", "CORNER", "only-answer", "only-input"}) {
        expect_refusal("7 8\n", {"--name", name}, {"in use"});
    }
    EXPECT_TRUE(ends(add("7 8\n", {"--name", "corner", "--group", "large"}), 0));
}

TEST_F(TestAdd, RefusesANameThatIsNotPlain) {
    for (const std::string& name :
         Words{"../x", "a/b", ".x", "-x", "a b", "x~", "a\x1b", "a\u200b", std::string(300, 'x')}) {
        expect_refusal("7 8\n", {"--name=" + name}, {"cannot name a test"});
    }
}

TEST_F(TestAdd, RefusesAnUndeclaredGroup) {
    expect_refusal("7 8\n", {"--group", "lrage"}, {"did you mean large"});
    expect_refusal("7 8\n", {"--group", ".."}, {"no group"});
}

TEST_F(TestAdd, ChecksAGivenAnswerAndStoresItTidy) {
    write("wrong.txt", "16\n");
    expect_refusal("7 8\n", {"--answer", "wrong.txt"}, {"wrong.txt", "disagrees"});
    write("problems/sum/checker.c", programs::kChecker);
    expect_refusal("7 8\n", {"--answer", "wrong.txt"}, {"that is not the sum"});

    write("other.txt", "\xEF\xBB\xBF +15 \r\n\r\n");
    EXPECT_TRUE(ends(add("7 8\n", {"--answer", "other.txt"}), 0));
    EXPECT_EQ(read("testcases/sum/small/added-1.ans"), "+15\n");
}

TEST_F(TestAdd, BlamesTheProblemForAReferenceThatFails) {
    write("solutions/sum/reference.c", programs::kCrashes);
    expect_refusal("7 8\n", {}, {"reference"}, 3);
}

TEST_F(TestAdd, SaysWhichKnownSolutionsItCatches) {
    lose_python();
    write("solutions/sum/accepted/plain.py", programs::kRightInPython);
    write("solutions/sum/compile_error/typo.c", programs::kDoesNotCompile);
    write("solutions/sum/wrong_answer/overflows.c", programs::kOverflows);
    const Json mild = add("7 8\n", {"--json"}).json().at("solutions");
    EXPECT_EQ(column(mild, "verdict"), (Words{"AC", "SKIP", "AC"}));

    const Call sharp = add("7000000000 8\n", {"--group", "large"});
    EXPECT_TRUE(ends(sharp, 0,
                     {"catches 1 of the 2", "WA solutions/sum/wrong_answer/overflows.c",
                      "SKIP solutions/sum/accepted/plain.py"}));
    EXPECT_TRUE(lacks(sharp.text(), "Warning"));
}

TEST_F(TestAdd, WarnsIfItFailsASolutionThatIsDeclaredToPass) {
    write("solutions/sum/accepted/unlucky.c", programs::sum_after("if (b == 13) ++a;"));
    write("solutions/sum/wrong_answer/overflows.c",
          "// judge-passes: sample small\n" + programs::kOverflows);
    EXPECT_TRUE(ends(add("7000000000 13\n"), 0,
                     {"Warning: solutions/sum/accepted/unlucky.c",
                      "Warning: solutions/sum/wrong_answer/overflows.c"}));
}

TEST_F(TestAdd, CallsAtOnceTakeTurns) {
    const Words arguments{"test", "add", "sum", "-"};
    const size_t before = test_files().size();
    Process first = start_judge(arguments, "7 1\n");
    Process twin = start_judge(arguments, "7 1\n");
    Process other = start_judge(arguments, "7 2\n");
    EXPECT_EQ(first.wait().exit_status + twin.wait().exit_status, 2);
    EXPECT_EQ(other.wait().exit_status, 0);
    EXPECT_EQ(test_files().size(), before + 4);
    EXPECT_TRUE(earns(result_of(programs::kRight), "AC"));
}

TEST_F(TestAdd, LeavesNothingWhenInterrupted) {
    write("solutions/sum/reference.c", programs::sum_after("sleep(15);"));
    const auto before = test_files();
    for (const int signal : {SIGINT, SIGKILL}) {
        Process call = start_judge({"test", "add", "sum", "-"}, "7 1\n");
        const Words lock_probe{"flock", "--nonblock", root() / "problems/sum", "true"};
        ASSERT_TRUE(eventually([&] { return run_process(lock_probe).exit_status == 1; }));
        call.signal(signal);
        EXPECT_EQ(call.wait().exit_status, 128 + signal);
        EXPECT_EQ(test_files(), before);
    }
}

TEST_F(TestAdd, LeavesNoHalfTestWhenAWriteFails) {
    write("testcases/sum/extra", "a file where the group's folder belongs");
    configure({{"groups", Json::parse(R"([{"name": "extra", "points": 0},
        {"name": "small", "points": 40}, {"name": "large", "points": 60}])")}});
    expect_refusal("7 8\n", {"--group", "extra"}, {"extra"}, 3);
}

}  // namespace
}  // namespace judge::tests
