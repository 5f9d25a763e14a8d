// "prompts": what a program prints to ask for input is not judged.

#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

// The task: read numbers up to a 0, print each even one, and then "done".
class Prompts : public TinyCourse {
protected:
    Prompts() {
        remove("testcases/sum");
        remove("solutions/sum");
        configure({{"groups", nullptr}, {"prompts", true}});
        write("solutions/sum/reference.c", in_c("Number: "));
        write_test("all/01", "4\n3\n14\n0\n", "4\n14\ndone\n");
    }

    static std::string in_c(const std::string& prompt, const std::string& test = "n % 2 == 0") {
        return "#include <stdio.h>\nint main(void) { for (int n, i = 1;; ++i) {\nprintf(\"" +
               prompt + "\", i); if (scanf(\"%d\", &n) != 1 || n == 0) break;\nif (" + test +
               ") printf(\"%d\\n\", n); } puts(\"done\"); }\n";
    }
};

TEST_F(Prompts, AnyWordingPasses) {
    for (const char* prompt : {"", "1", "Number %d? ", "Give me a number\\n", "\\n第%d个：",
                               "1) a number\\n0) stop\\n> "}) {
        EXPECT_EQ(result_of(in_c(prompt))["verdict"], "AC") << prompt;
    }
}

TEST_F(Prompts, TheyAreFoundAtEveryLevelOfIsolation) {
    for (const char* level : {"reduced", "none"}) {
        EXPECT_TRUE(ends(submit(in_c("n: "), {"--isolation", level}), 0)) << level;
    }
}

TEST_F(Prompts, TheyNeedNoFlushInAnyLanguage) {
    EXPECT_EQ(result_of(R"(#include <iostream>
int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    for (int n; std::cout << "n = ", std::cin >> n && n != 0;) if (n % 2 == 0) std::cout << n << '\n';
    std::cout << "done\n";
})",
                        "mine.cpp")["verdict"],
              "AC");
    EXPECT_EQ(result_of(R"(import sys, time
while True:
    time.sleep(0.01)
    sys.stdout.write("n = ")
    n = int(sys.stdin.readline())
    if n == 0:
        break
    if n % 2 == 0:
        print(n)
print("done")
)",
                        "mine.py")["verdict"],
              "AC");
    EXPECT_EQ(result_of(R"(class Main { public static void main(String[] a) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    for (;;) {
        System.out.print("n = ");
        int n = in.nextInt();
        if (n == 0) break;
        if (n % 2 == 0) System.out.println(n);
    }
    System.out.println("done"); } })",
                        "Main.java")["verdict"],
              "AC");
}

TEST_F(Prompts, AWrongResultIsNeverTakenForOne) {
    for (const char* prompt : {"", "Number: ", "Number:\\n"}) {
        EXPECT_EQ(result_of(in_c(prompt, "1"))["verdict"], "WA") << prompt;
    }
    EXPECT_TRUE(ends(submit(replace_all(in_c("n: "), "puts(\"done", "puts(\"All done")), 1,
                     {"n: n: 14", "without its prompts"}));
}

TEST_F(Prompts, NorIsALineThatAnotherTestExpects) {
    remove("solutions/sum");
    write_test("all/01", "ann 40\nend 0\n", "ann is late by 10\n");
    write_test("all/02", "bob 30\nend 0\n", "");
    const auto program = [](const std::string& opening, const std::string& prompt,
                            const std::string& test) {
        return opening + "\nwhile True:\n    name, n = input(" + prompt +
               ").split()\n"
               "    if n == '0': break\n    if int(n) " +
               test + " 30: print(name, 'is late by', int(n) - 30)\n";
    };
    for (const auto& [opening, prompt] : {std::pair("", "'Who? '"), {"print('Go on')", ""}}) {
        EXPECT_EQ(result_of(program(opening, prompt, ">"), "mine.py")["verdict"], "AC");
        EXPECT_EQ(result_of(program(opening, prompt, ">="), "mine.py")["verdict"], "WA");
    }
}

TEST_F(Prompts, AResultMayLookLikeAQuestionOrComeBeforeAPause) {
    remove("solutions/sum");
    write_test("all/01", "who?\nwhy\n", "WHO?\nWHY\n");
    for (const char* steps : {"for _ in 1, 2:\n    print('Word:')\n    print(input().upper())",
                              "print(input('a').upper())\nprint(input('b').upper(), end='')\n"
                              "import sys\nsys.stdin.readline()",
                              "a = input('a: ')\nprint('Thanks')\nb = input('b: ')\n"
                              "print(a.upper(), b.upper(), 'Press Enter', sep='\\n')\n"
                              "import sys\nsys.stdin.readline()"}) {
        EXPECT_EQ(result_of(steps, "mine.py")["verdict"], "AC") << steps;
    }
}

TEST_F(Prompts, GuessingBetweenReadsEarnsNothing) {
    remove("solutions/sum");
    write_test("all/01", "1\n2\n3\n", "yes\n");
    write_test("all/02", "1\n2\n4\n", "no\n");
    for (const char* steps : {"print('yes');input();print('no');input();input()",
                              "input('?');print('yes');input();print('no');input()",
                              "print('yes');input();input('no');input()",
                              "input('?');input('yes');print('no');input()"}) {
        EXPECT_EQ(result_of(steps, "mine.py")["verdict"], "WA") << steps;
    }
}

TEST_F(Prompts, AnAnswerThatHoldsTheReferencesPromptIsTheProblemsFault) {
    write_test("all/01", "0\n", "Number: done\n");
    EXPECT_EQ(result_of(in_c("n? "))["verdict"], "JE");
}

TEST_F(Prompts, ANewTestsAnswerHasNone) {
    EXPECT_TRUE(ends(
        judge({"test", "add", "sum", write("a.txt", "2\n5\n0\n"), "--group", "all", "--name", "a"}),
        0));
    EXPECT_EQ(read("testcases/sum/all/a.ans"), "2\ndone\n");
}

TEST_F(Prompts, AMenuIsNoPartOfANewAnswerNorOfAFailure) {
    write("solutions/sum/reference.c", in_c("2 - print, 0 - quit\\nChoice: "));
    EXPECT_TRUE(ends(
        judge({"test", "add", "sum", write("a.txt", "2\n5\n0\n"), "--group", "all", "--name", "a"}),
        0));
    EXPECT_EQ(read("testcases/sum/all/a.ans"), "2\ndone\n");
    EXPECT_EQ(result_of(in_c("Type a number\\n> "))["verdict"], "AC");
    EXPECT_TRUE(ends(submit(replace_all(in_c("Type a number\\n> "), "done", "end")), 1,
                     {"expected \"done\", found \"end\""}));
}

TEST_F(Prompts, TheStudentsCopyKnowsTheResultsOfHiddenTests) {
    remove("solutions/sum");
    write_test("secret/01", "7\n0\n", "Lucky\ndone\n");
    configure({{"groups", Json::parse(R"([{"name": "all", "points": 1},
                                          {"name": "secret", "points": 1, "hidden": true}])")}});
    EXPECT_TRUE(ends(judge({"export", "sum", "--format", "student", "--out", "copy"}), 0));
    EXPECT_FALSE(contains(to_lower(read("copy/problems/sum/answer_lines.txt")), "lucky"));
    write("mine.c", in_c("n: ", "n == 3 ? !puts(\"Lucky\") : n % 2 == 0"));
    EXPECT_TRUE(ends(judge({"--root", "copy", "submit", "sum", "mine.c"}), 1, {"Lucky"}));
}

TEST_F(Prompts, ThousandsOfLinesTakeNoneOfTheProgramsTime) {
    std::string lines;
    for (int i = 0; i < 5000; ++i) {
        lines += "2\n";
    }
    write_test("all/01", lines + "0\n", lines + "done\n");
    EXPECT_EQ(result_of(in_c("n: "))["verdict"], "AC");
}

}  // namespace
}  // namespace judge::tests
