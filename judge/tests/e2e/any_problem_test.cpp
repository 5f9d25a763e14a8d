// `explain` on a problem that has only tests and a reference.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

// Line 5 starts the greatest at `first`, and line 8 compares.
std::string greatest_in_c(const std::string& first = "-1000",
                          const std::string& test = "a > best") {
    return fmt::format(R"(#include <stdio.h>
int main(void) {{
    int n, a;
    if (scanf("%d", &n) != 1) return 1;
    int best = {};
    for (int i = 0; i < n; i++) {{
        if (scanf("%d", &a) != 1) return 1;
        if ({}) best = a;
    }}
    printf("%d\n", best);
}}
)",
                       first, test);
}

class AnyProblem : public TinyCourse {
protected:
    AnyProblem() {
        remove("testcases/sum");
        configure(
            {{"groups",
              Json::parse(
                  R"([{"name": "sample", "points": 0}, {"name": "large", "points": 100}])")}});
        write("solutions/sum/reference.c", greatest_in_c());
        write_test("sample/01", "3\n4 -9 7\n", "7\n");
        write_list("large/01", 300, [](int i) { return i * 37 % 900 - 450; });
        write_list("large/02", 500, [](int i) { return -1 - i * 53 % 900; });
    }

    void write_list(const std::string& name, int count,
                    const std::function<int(int)>& value) const {
        std::string input = std::to_string(count) + "\n";
        int best = INT32_MIN;
        for (int i = 0; i < count; ++i) {
            input += std::to_string(value(i)) + (i + 1 < count ? " " : "\n");
            best = std::max(best, value(i));
        }
        write_test(name, input, std::to_string(best) + "\n");
    }

    Json explained(const std::string& source, const std::string& file = "mine.c") const {
        write(file, source);
        return judge({"explain", "sum", file, "--json", "--staff"}).json();
    }

    static std::string places(const Json& result) {
        std::string all;
        for (const Json& suspect : result.at("suspects")) {
            all +=
                fmt::format("{}:{} {};", suspect.at("file").get<std::string>(),
                            suspect.at("line").get<int>(), suspect.at("kind").get<std::string>());
        }
        return all;
    }
};

TEST_F(AnyProblem, GetsATinyInputAndTheLine) {
    const Json result = explained(greatest_in_c("0"));
    EXPECT_EQ(result.at("counterexample").at("input"), "3\n-1 -2 -3\n");
    EXPECT_EQ(result.at("counterexample").at("inferred"), true);
    EXPECT_TRUE(has(places(result), "mine.c:5 constant;"));
    const Call call = judge({"explain", "sum", "mine.c"});
    EXPECT_TRUE(ends(call, 1, {"format was inferred", "> 5 │"}));
    EXPECT_TRUE(lacks(call.text(), "as mended"));
}

// A Java that starts such a main runs to the slip. An older one stops at the main itself.
TEST_F(AnyProblem, FindsALineWithAnInstanceMain) {
    const Json result = explained(R"(class Main {
    void main() {
        java.util.Scanner in = new java.util.Scanner(System.in);
        int n = in.nextInt(), best = -1000;
        for (int i = 1; i < n; i++) best = Math.max(best, in.nextInt());
        System.out.println(best);
    }
})",
                                  "Main.java");
    EXPECT_TRUE(
        has(places(result), result.at("verdict") == "WA" ? "Main.java:5 " : "Main.java:2 crash"));
}

TEST_F(AnyProblem, FindsTheLineInEachLanguageAndFile) {
    EXPECT_TRUE(has(
        places(explained("input()\nvalues = list(map(int, input().split()))\nprint(min(values))\n",
                         "mine.py")),
        "mine.py:3 arithmetic;"));
    EXPECT_TRUE(has(places(explained(R"(import java.util.Scanner;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), best = -1000;
        for (int i = 1; i < n; i++) {
            best = Math.max(best, in.nextInt());
        }
        System.out.println(best);
    }
})",
                                     "Main.java")),
                    "Main.java:6 "));
    write("mine/pick.h",
          "#pragma once\ninline int pick(int a, int b) {\n    return a < b ? a : b;\n}\n");
    write("mine/main.cpp",
          "#include <iostream>\n#include \"pick.h\"\nint main() {\n    int n, a, best = -1000;\n"
          "    std::cin >> n;\n    while (std::cin >> a) best = pick(best, a);\n    std::cout << "
          "best;\n}\n");
    EXPECT_TRUE(
        has(places(judge({"explain", "sum", "mine", "--json"}).json()), "pick.h:3 comparison;"));
}

TEST_F(AnyProblem, TakesNoInputThatAnAcceptedSolutionDisagreesOn) {
    write("solutions/sum/accepted/picky.c",
          replace_all(greatest_in_c(), "\", best)", "\", n < 5 && best < 0 ? 5 : best)"));
    const std::string input = explained(greatest_in_c("0")).at("counterexample").at("input");
    EXPECT_EQ(input, "5\n-1 -2 -3 -4 -5\n");
}

TEST_F(AnyProblem, TakesNoInputOnWhichTheReferenceIsNotClean) {
    write("solutions/sum/reference.c",
          replace_all(
              greatest_in_c(), "    printf",
              "    volatile int pad[600] = {0};\n    a = pad[best < 0 ? n - 4 : 0];\n    printf"));
    EXPECT_EQ(explained(greatest_in_c("0")).at("counterexample").at("input"), "4\n-1 -2 -3 -4\n");
}

TEST_F(AnyProblem, KeepsToTheFailureOfTheTest) {
    const Json result = explained(
        replace_all(greatest_in_c("0"), "    printf",
                    "    if (n == 3 && best == 0) return puts(\"error\"), 0;\n    printf"));
    EXPECT_EQ(result.at("counterexample").at("output"), "0\n");
}

TEST_F(AnyProblem, FallsBackToTheSmallestFailingTest) {
    remove("testcases/sum");
    write("solutions/sum/reference.c", programs::c_main("puts(\"1\");"));
    write_test("sample/01", "12:30 + 7:15 - (1:00) + 10:00 + 11:00 + 12:00 + 1:00\n", "1\n");
    write_test("large/01", "1:00 + 2:00 + 3:00 + 4:00 + 5:00 + 6:00 + 7:00 + 8:00\n", "1\n");
    write_test("large/02", "1:00\n", "1\n");
    const Json example = explained(programs::c_main("puts(\"2\");")).at("counterexample");
    EXPECT_EQ(example.at("from_test"), "large/02");
    EXPECT_EQ(example.at("inferred"), false);
    EXPECT_TRUE(ends(judge({"problem", "infer", "sum"}), 1, {"No format fits"}));
}

// Every test has a negative number, so a list without one is held against nobody.
TEST_F(AnyProblem, ShrinksACallToOneThatStillHasAnAnswer) {
    remove("testcases/sum");
    const auto last_negative = [](const std::string& on_negative, const std::string& on_none) {
        return programs::c_main(
            "int a, found = 0; char c; scanf(\"last([\");\n"
            "while (scanf(\"%d%c\", &a, &c) == 2) if (a < 0) { found = a; " +
            on_negative + " }\nprintf(\"%d\\n\", found ? -found : " + on_none + ");");
    };
    write("solutions/sum/reference.c", last_negative("", "-1"));
    write_test("sample/01", "last([4, -9, 7, 7, -3, 0, 8])\n", "3\n");
    write_test("large/01", "last([-5])\n", "5\n");
    write_test("large/02", "last([9, -2])\n", "2\n");
    const Json example = explained(last_negative("break;", "-1")).at("counterexample");
    EXPECT_THAT(example.at("input").get<std::string>(),
                testing::MatchesRegex("last\\(\\[-[12], -[12]\\]\\)\n"));
    EXPECT_EQ(example.at("inferred"), true);
    EXPECT_EQ(explained(last_negative("", "0")).at("counterexample"), nullptr);
}

TEST_F(AnyProblem, ShowsAStudentNothingOfAHiddenTest) {
    configure(
        {{"groups",
          Json::parse(
              R"([{"name": "sample", "points": 0}, {"name": "large", "points": 100, "hidden": true}])")}});
    write_test("large/03", "2\n31337 5\n", "31337\n");
    write("class/ann.c", greatest_in_c("-1000", "a > best && a % 31337 != 0"));
    write("class/bob.c", greatest_in_c("0"));
    ASSERT_TRUE(ends(judge({"grade", "sum", "class", "--out", "out"}), 0));
    size_t pages = 0;
    for (const fs::directory_entry& entry :
         fs::recursive_directory_iterator(root() / "out/feedback")) {
        const std::string page = replace_all(read(entry.path()), "% 31337", "");
        EXPECT_TRUE(lacks(page, "31337"));
        pages += contains(page, "format was inferred") ? 1U : 0U;
    }
    EXPECT_GE(pages, 1U);
}

TEST_F(AnyProblem, NamesAFirstCaseAloneAndStateThatIsKept) {
    remove("testcases/sum");
    const auto summing = [](const std::string& before, const std::string& after) {
        return programs::c_main("int t, a, b, s = 0; scanf(\"%d\", &t);\nwhile (t--) {\n" + before +
                                "scanf(\"%d %d\", &a, &b); s += a + b; printf(\"%d\\n\", s);\n" +
                                after + "}");
    };
    write("solutions/sum/reference.c", summing("s = 0;", ""));
    write_test("sample/01", "1\n1 2\n", "3\n");
    write_test("large/01", "4\n5 5\n9 2\n1 7\n3 3\n", "10\n11\n8\n6\n");
    const Json kept = explained(summing("", ""));
    EXPECT_EQ(column(kept.at("hints"), "id"), Words{"state-kept"});
    EXPECT_TRUE(has(places(kept), " reset;"));
    EXPECT_EQ(column(explained(summing("s = 0;", "break;")).at("hints"), "id"),
              (Words{"only-first-case", "trace-first-round"}));
}

TEST_F(AnyProblem, NamesTheGrowthAndTheHotLine) {
    write_list("large/03", 200'000, [](int i) { return i * 7 % 900 - 450; });
    const Json result = explained(R"(#include <stdio.h>
int a[200000];
int main(void) {
    int n, best = -1000;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int i = 0; i < n; i++) {
        volatile int above = 0;
        for (int j = 0; j < n; j++) above += a[j] > a[i];
        if (above == 0) best = a[i];
    }
    printf("%d\n", best);
})");
    EXPECT_EQ(result.at("growth").at("class"), "quadratic");
    EXPECT_EQ(places(result), "mine.c:9 slow;");
}

TEST_F(AnyProblem, ASavedFormatChecksTestsAndFeedsTheAudit) {
    EXPECT_TRUE(ends(judge({"problem", "infer", "sum"}), 0,
                     {"a[n] int -877..441 distinct", "input.format"}));
    EXPECT_TRUE(ends(judge({"problem", "infer", "sum"}), 0));
    EXPECT_TRUE(ends(judge({"all"}), 0));

    write("problems/sum/input.format", "\xEF\xBB\xBFN int 1..500\r\n\r\n a[n] INT -999..999 \r\n");
    EXPECT_TRUE(ends(judge({"problem", "infer", "sum"}), 1, {"--force"}));
    const Json example = explained(greatest_in_c("0")).at("counterexample");
    EXPECT_EQ(example.at("input"), "1\n-1\n");
    EXPECT_EQ(example.at("inferred"), false);
    EXPECT_TRUE(
        ends(judge({"test", "add", "sum", "-"}, "1\n1000\n"), 2, {"line 2: 1000 does not fit"}));
    write_test("sample/01", "2\n7 4\n", "7\n");
    write_test("large/01", "2\n9 4\n", "9\n");
    EXPECT_FALSE(judge({"audit", "sum", "--json"}).json().at("counterexamples").empty());

    write("problems/sum/input.format", "n int 1..500\na[m] int 1..9\n");
    EXPECT_TRUE(ends(judge({"all"}), 3, {"input.format, line 2"}));
    EXPECT_TRUE(ends(judge({"problem", "infer", "sum", "--force"}), 0));
}

}  // namespace
}  // namespace judge::tests
