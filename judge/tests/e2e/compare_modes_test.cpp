// "compare": {"mode": ...} by every way in and out.

#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

class CompareModes : public TinyCourse {
protected:
    CompareModes() {
        remove("testcases/sum");
        configure({{"groups", nullptr}});
        write_test("small/01", "1 2\n", "Sum\n 3\n");
        write("solutions/sum/reference.c", printing("Sum\\n %d\\n"));
    }

    static std::string printing(const std::string& format) {
        return "#include <stdio.h>\nint main(void) { int a, b;\n"
               "if (scanf(\"%d %d\", &a, &b) != 2) return 1;\nprintf(\"" +
               format + "\", a + b); }\n";
    }

    void set_mode(const std::string& mode) const { configure({{"compare", {{"mode", mode}}}}); }

    // Of the right output, and of three that are ever further from it.
    std::string verdicts(const Words& where) const {
        std::string all;
        for (const char* format :
             {"Sum\\n %d\\n", "Sum \\r\\n %d\\n\\n", "Sum %d\\n", "sum\\n %d\\n"}) {
            write("mine.c", printing(format));
            Words call{"submit", "--json"};
            call.insert(call.end(), where.begin(), where.end());
            call.emplace_back("mine.c");
            all += judge(call).json().at("verdict").get<std::string>() + " ";
        }
        return all;
    }
};

TEST_F(CompareModes, EachGivesTheSameVerdictsInTheCourseItsCopyAndItsPackage) {
    for (const auto& [mode, expected] : {std::pair<std::string, std::string>{"", "AC AC WA WA "},
                                         {"tokens", "AC AC AC AC "},
                                         {"exact", "AC WA WA WA "},
                                         {"pattern", "AC AC WA WA "}}) {
        SCOPED_TRACE(mode);
        if (!mode.empty()) {
            set_mode(mode);
        }
        EXPECT_EQ(verdicts({"sum"}), expected);
        remove("copy");
        ASSERT_TRUE(ends(judge({"export", "--format", "student", "--out", "copy"}), 0));
        EXPECT_EQ(verdicts({"--root", "copy", "sum"}), expected);
        remove("sum.zip");
        const Call exported = judge({"export", "sum", "--format", "kattis", "--out", "sum.zip"});
        if (mode == "pattern") {
            EXPECT_TRUE(ends(exported, 2, {"pattern"}));
        } else {
            ASSERT_TRUE(ends(exported, 0));
            EXPECT_EQ(verdicts({"sum.zip"}), expected);
        }
    }
}

TEST_F(CompareModes, AnExportedPackageKeepsTheToleranceOfLines) {
    configure({{"compare", {{"float_absolute_tolerance", 0.2}}}});
    ASSERT_TRUE(ends(judge({"export", "sum", "--format", "kattis-2025", "--out", "sum.zip"}), 0));
    for (const auto& [format, status] :
         {std::pair{"Sum\\n %d.1", 0}, {"Sum\\n %d.3", 1}, {"Sum\\n%d.1", 1}}) {
        EXPECT_TRUE(ends(submit(printing(format)), status)) << format;
        EXPECT_TRUE(ends(judge({"submit", "sum.zip", "mine.c"}), status)) << format;
    }
}

TEST_F(CompareModes, ASlipInCaseOrLayoutIsToldOnce) {
    EXPECT_TRUE(earns(result_of(printing("SUM\\n %d\\n")), "WA", "only upper and lower case"));
    EXPECT_TRUE(earns(result_of(printing("Sum %d\\n")), "WA", "line 1 should end before \"3\""));
    EXPECT_TRUE(lacks(judge({"explain", "sum", "mine.c"}).text(), "expected characters"));
}

TEST_F(CompareModes, ExactTakesAnAnswerAsSavedAnywhereAndKeepsItsLastLine) {
    set_mode("exact");
    write("solutions/sum/reference.c", printing("Sum\\n %d"));
    write_test("small/01", "1 2\n", "\xEF\xBB\xBFSum\r\n 3");
    EXPECT_TRUE(earns(result_of(printing("Sum\\n %d")), "AC"));
    EXPECT_TRUE(
        earns(result_of(printing("Sum\\n %d\\n")), "WA", "should not end with a line break"));
    ASSERT_TRUE(
        ends(judge({"test", "add", "sum", "-", "--group", "small", "--name", "new"}, "4 5\n"), 0));
    EXPECT_EQ(read("testcases/sum/small/new.ans"), "Sum\n 9");
    EXPECT_TRUE(ends(judge({"all"}), 0));
    EXPECT_TRUE(
        ends(judge({"export", "sum", "--format", "kattis", "--out", "sum.zip"}), 2, {"small/01"}));
}

TEST_F(CompareModes, AGivenAnswerInAnotherLayoutIsRefused) {
    write("given.txt", "Sum 9\n");
    EXPECT_TRUE(ends(
        judge({"test", "add", "sum", "-", "--group", "small", "--answer", "given.txt"}, "4 5\n"), 2,
        {"only the layout"}));
}

TEST_F(CompareModes, TheReferencesOutputIsNeverTakenForAPattern) {
    set_mode("pattern");
    write("solutions/sum/reference.c", printing("(a+b) = %d\\n"));
    write_test("small/01", "1 2\n", ".* = 3\n");
    const std::string right = printing("sum = %d\\n");
    EXPECT_TRUE(earns(result_of(right), "AC"));
    EXPECT_TRUE(ends(judge({"run", "sum", "mine.c"}, "4 5\n"), 0, {"not checked"}));
    write("mine.c", printing("Answer: %d\\n"));
    const Call explained = judge({"explain", "sum", "mine.c"});
    EXPECT_TRUE(has(explained.text(), "no other input was tried"));
    EXPECT_TRUE(lacks(explained.text(), "no prompt"));

    const auto add = [&](const std::string& name, const std::string& input,
                         const std::string& answer) {
        Words call{"test", "add", "sum", "-", "--group", "small", "--name", name};
        if (!answer.empty()) {
            call.insert(call.end(), {"--answer", write("given.txt", answer).string()});
        }
        return judge(call, input);
    };
    ASSERT_TRUE(ends(add("quoted", "4 5\n", ""), 0));
    EXPECT_EQ(read("testcases/sum/small/quoted.ans"), "\\(a\\+b\\) = 9\n");
    EXPECT_TRUE(ends(add("given", "5 5\n", ".* = 11\n"), 2, {"does not fit"}));
    EXPECT_TRUE(ends(add("given", "5 5\n", "(.* = 10\n"), 2, {"not a regular expression"}));
    ASSERT_TRUE(ends(add("given", "5 5\n", ".* = 10\r\n"), 0));
    EXPECT_EQ(read("testcases/sum/small/given.ans"), ".* = 10\n");
    EXPECT_TRUE(ends(judge({"all"}), 0));
}

TEST_F(CompareModes, ABrokenPatternIsTheProblemsFault) {
    set_mode("pattern");
    remove("solutions/sum");
    write_test("small/01", "1 2\n", "Sum\n[3\n");
    EXPECT_TRUE(earns(result_of(printing("wrong %d")), "JE"));
    EXPECT_TRUE(earns(result_of(programs::kCrashes), "JE"));
    const Call all = judge({"all"});
    EXPECT_NE(all.exit_status, 0);
    EXPECT_TRUE(has(all.text(), "01.ans: line 2 of the answer is not a regular expression"));
}

TEST_F(CompareModes, ACheckerGetsTheTolerancesAndNoMode) {
    write("problems/sum/checker.c",
          "int main(int argc, char** argv) { return argc == 6 && argv[4][0] == 'f' ? 42 : 43; }\n");
    configure({{"compare", {{"mode", "lines"}, {"float_tolerance", 1}}}});
    EXPECT_TRUE(earns(result_of(printing("%d")), "AC"));
}

}  // namespace
}  // namespace judge::tests
