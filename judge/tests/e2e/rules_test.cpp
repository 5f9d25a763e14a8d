// Rules about the source, in each command and each kind of problem.

#include "base/strings.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

const std::string kSumByLabs = R"(#include <stdio.h>
#include <stdlib.h>
int main(void) {
    long a, b;
    scanf("%ld %ld", &a, &b);
    printf("%ld\n", a + b + labs(0));
})";

class SourceRules : public TinyCourse {
protected:
    SourceRules() {
        keep_one_test();
        set_rules({{"forbid", {"labs"}}});
    }

    void set_rules(const Json& rules) const {
        configure({{"rules", nullptr}});
        configure({{"rules", rules}});
    }
};

TEST_F(SourceRules, ABrokenRuleIsCeWithItsLineInBothLanguages) {
    const std::string line = "mine.c:6: this problem does not allow labs";
    EXPECT_TRUE(ends(submit(kSumByLabs), 1, {line, "(CE)"}));
    EXPECT_TRUE(ends(submit(kSumByLabs, {"--lang", "zh"}), 1, {"mine.c:6: 本题不允许使用 labs"}));
    EXPECT_TRUE(ends(judge({"run", "sum", "mine.c"}, "1 2\n"), 1, {line}));
    EXPECT_TRUE(ends(judge({"explain", "sum", "mine.c"}), 1, {line}));
    EXPECT_EQ(result_of(programs::kRight).at("verdict"), "AC");
}

TEST_F(SourceRules, AFunctionThatARuleNamesMustBeThere) {
    set_rules({{"no_loops", {"add"}}});
    EXPECT_TRUE(
        ends(submit(programs::kRight), 1, {"mine.c: this problem asks for a function called add"}));
}

TEST_F(SourceRules, ASlipInTheSettingsIsRefusedByName) {
    const std::pair<Json, std::string> slips[] = {
        {{{"forbidd", {"sort"}}}, "forbidd"},   {{{"forbid", "sort"}}, "forbid"},
        {{{"forbid", {"sort()"}}}, "sort()"},   {{{"forbid", {"goto"}}}, "keyword"},
        {{{"forbid", {"math.h"}}}, "<math.h>"}, {{{"recursive", {"<regex>"}}}, "<regex>"}};
    for (const auto& [rules, name] : slips) {
        set_rules(rules);
        EXPECT_TRUE(ends(submit(programs::kRight), 3, {name}));
    }
}

TEST_F(SourceRules, WhatCannotBeDecidedIsJe) {
    EXPECT_TRUE(ends(submit("# 1 \"/usr/include/x.h\" 1 3\n" + kSumByLabs), 3, {"line mark"}));
    write("languages.json", R"({"schema": 1, "languages": [{"id": "sh", "name": "Shell",
        "extensions": [".sh"], "probe": "find_tool bash", "run": ["{tool}", "{main}"],
        "hello": "echo hello"}]})");
    EXPECT_TRUE(ends(submit("echo 3", {}, "mine.sh"), 3, {"cannot be decided for Shell"}));
    EXPECT_TRUE(has(judge({"all"}).text(), "cannot be decided for Shell"));
    configure({{"languages", {"c"}}});
    EXPECT_TRUE(ends(judge({"all"}), 0));
}

TEST_F(SourceRules, KnownSolutionsAreHeldToThem) {
    write("solutions/sum/compile_error/labs.c", kSumByLabs);
    EXPECT_TRUE(ends(judge({"all"}), 0));
    write("solutions/sum/accepted/labs.c", kSumByLabs);
    EXPECT_TRUE(ends(judge({"all"}), 1, {"labs.c:6: this problem does not allow labs"}));
}

TEST_F(SourceRules, TheyNameARevisionOnlyWhereTheyAreSet) {
    const auto revision_with = [&](const Json& rules) {
        set_rules(rules);
        return result_of(programs::kRight).at("record").at("revision");
    };
    EXPECT_EQ(revision_with(nullptr), revision_with({{"forbid", Json::array()}}));
    EXPECT_NE(revision_with(nullptr), revision_with({{"forbid", {"pow"}}}));
    EXPECT_NE(revision_with({{"forbid", {"main"}}}), revision_with({{"no_loops", {"main"}}}));
}

TEST_F(SourceRules, TheStatementListsThemAndExportsCarryOrRefuseThem) {
    set_rules({{"forbid", {"labs", "<math.h>"}}, {"no_loops", {"main"}}});
    EXPECT_TRUE(ends(judge({"show", "sum"}), 0, {"Do not use", "<math.h>", "must have no loop"}));
    EXPECT_TRUE(
        ends(judge({"export", "sum", "--format", "kattis", "--out", "sum.zip"}), 2, {"\"rules\""}));
    ASSERT_TRUE(ends(judge({"export", "sum", "--format", "student", "--out", "copy"}), 0));
    EXPECT_TRUE(ends(submit(kSumByLabs, {"--root", "copy"}), 1, {"does not allow labs"}));
}

TEST_F(SourceRules, ADriverMayUseAnything) {
    remove("solutions/sum");
    configure({{"submit", {"add.c", "add.py", "Add.java"}}});
    set_rules({{"forbid", {"abs", "<stdio.h>"}}, {"recursive", {"add"}}, {"no_loops", {"add"}}});
    write("problems/sum/driver/main.c", R"(#include <stdio.h>
#include <stdlib.h>
int add(int, int);
int main(void) { for (int a, b; scanf("%d %d", &a, &b) == 2;) printf("%d\n", add(a, abs(b))); })");
    write("problems/sum/driver/main.py",
          "from add import add\nprint(add(*[abs(int(x)) for x in input().split()]))\n");
    write("problems/sum/driver/Main.java", R"(class Main { public static void main(String[] x) {
        System.out.println(Add.add(1, Math.abs(2))); } })");
    const std::pair<std::string, std::string> solutions[] = {
        {"mine.c",
         "int abs(int);\nint add(int a, int b) { return b ? add(a + 1, b - 1) : (a); }\n"},
        {"mine.py", "def add(a, b):\n    return add(a + 1, b - 1) if b else (a)\n"},
        {"Add.java",
         "class Add { static int add(int a, int b) {\nreturn b > 0 ? add(a + 1, b - 1) : (a); } "
         "}\n"}};
    for (const auto& [file, source] : solutions) {
        EXPECT_EQ(result_of(source, file).at("verdict"), "AC") << file;
        const char* call = file.ends_with(".java") ? " Math.abs(a)" : " abs(a)";
        EXPECT_TRUE(ends(submit(replace_all(source, " (a)", call), {}, file), 1,
                         {file + ":2: this problem does not allow abs"}));
    }
}

TEST_F(SourceRules, AScratchFileBesideTheProgramBreaksNothing) {
    set_rules({{"forbid", {"abs"}}});
    write("one/main.py", "import helper\nprint(helper.total())\n");
    write("one/helper.py", "def total():\n    return 3\n");
    write("one/notes.py", "def old(x):\n    return abs(x)\n");
    EXPECT_TRUE(ends(judge({"submit", "sum", "one"}), 0));
    write("one/helper.py", "def total():\n    return abs(3)\n");
    EXPECT_TRUE(ends(judge({"submit", "sum", "one"}), 1, {"helper.py:2: this problem"}));
    write("two/main.c", programs::kRight);
    write("two/notes.c", "#include <stdlib.h>\nint old(int x) { return abs(x); }\n");
    EXPECT_TRUE(ends(judge({"submit", "sum", "two"}), 0));
}

TEST_F(SourceRules, InAPytestLabOnlyTheStudentsModuleCounts) {
    write("problems/lab/problem.json", R"({"schema": 1, "title": "Lab", "time_limit_s": 2,
        "memory_limit_mib": 256, "unit_tests": "pytest", "submit": ["least.py"],
        "groups": [{"name": "least_test", "points": 100}], "rules": {"forbid": ["min"]}})");
    write("problems/lab/driver/least_test.py",
          "from least import least\ndef test_two():\n    assert least(2, 1) == min(2, 1)\n");
    write("solutions/lab/reference.py", "def least(a, b):\n    return a if a < b else b\n");
    EXPECT_TRUE(ends(judge({"submit", "lab", "solutions/lab/reference.py"}), 0));
    write("mine.py", "least = min\n");
    EXPECT_TRUE(ends(judge({"submit", "lab", "mine.py"}), 1, {"mine.py:1: this problem"}));
}

TEST_F(SourceRules, InALabTheTestsBringTheTemplatesToLife) {
    write("problems/lab/problem.json", R"({"schema": 1, "title": "Lab", "time_limit_s": 2,
        "memory_limit_mib": 256, "unit_tests": "gtest", "submit": ["least.h"],
        "groups": [{"name": "Least", "points": 100}],
        "rules": {"forbid": ["min"], "recursive": ["least"], "no_loops": ["least"]}})");
    write("problems/lab/driver/tests.cpp", R"(#include <gtest/gtest.h>
#include "least.h"
TEST(Least, OfTwo) {
    const int both[] = {2, 1};
    for (int i = 0; i < 2; ++i) EXPECT_EQ(least(both, 2), std::min(2, 1));
})");
    const std::string start =
        "#include <algorithm>\ntemplate <class T> T least(const T* a, int n) {\n";
    write("solutions/lab/reference.h",
          start + "if (n == 1) return *a; T b = least(a + 1, n - 1); return b < *a ? b : *a; }\n");
    EXPECT_TRUE(ends(judge({"submit", "lab", "solutions/lab/reference.h"}), 0));
    write("mine.h", start + "T b = *a; while (--n) {\nb = std::min(b, a[n]); } return b; }\n");
    EXPECT_TRUE(ends(judge({"submit", "lab", "mine.h"}), 1,
                     {"mine.h:2: least must be recursive", "mine.h:3: least must have no loop",
                      "mine.h:4: this problem does not allow min"}));
}

TEST_F(SourceRules, ExplainOffersNoEditThatBreaksOne) {
    const std::string source = R"(#include <algorithm>
#include <cstdio>
int main() {
    long long a, b;
    std::scanf("%lld %lld", &a, &b);
    std::printf("%lld\n", std::min(a + b, 0LL));
})";
    write("mine.cpp", source);
    EXPECT_TRUE(has(judge({"explain", "sum", "mine.cpp"}).text(), "With a small change"));
    set_rules({{"forbid", {"max"}}});
    EXPECT_TRUE(lacks(judge({"explain", "sum", "mine.cpp"}).text(), "With a small change"));
}

}  // namespace
}  // namespace judge::tests
