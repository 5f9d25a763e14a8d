#include "mutate/edit.hpp"

#include <gtest/gtest.h>

#include <random>

namespace judge::mutate {
namespace {

using Sources = std::vector<std::string>;

Sources mutants(const std::string& source, const std::string& extension = ".cpp") {
    Sources all;
    for (const Edit& mutation : mutations_of(source, extension)) {
        all.push_back(with_patches(source, mutation.patches));
    }
    return all;
}

Sources dropped(const std::string& source, const std::string& extension = ".cpp") {
    Sources all;
    for (const Edit& mutation : mutations_of(source, extension)) {
        if (mutation.kind == FaultKind::kExtra) {
            all.push_back(source.substr(mutation.patches[0].offset, mutation.patches[0].size));
        }
    }
    return all;
}

TEST(Mutations, ChangesOneThingAtATime) {
    EXPECT_EQ(mutants("a < b && !c"), Sources({"a <= b && !c", "a < b || !c", "a < b && c"}));
    EXPECT_EQ(mutants("x = true"), Sources({"x = false"}));
    EXPECT_EQ(mutants("(a//b or not c)", ".py"),
              Sources({"pass", "(a*b or not c)", "(a//b and not c)", "(a//b or  c)"}));
}

TEST(Mutations, MovesDecimalIntegersByOne) {
    EXPECT_EQ(mutants("1'000LL"), Sources({"1001LL", "999LL"}));
    EXPECT_EQ(mutants("9223372036854775807").front(), "9223372036854775808");
    EXPECT_EQ(mutants("0x1F, 017, 1e-9, .5, 2.0f, 99999999999999999999, x2"), Sources());
}

TEST(Mutations, KeepsSignsApart) {
    EXPECT_EQ(mutants("a-0"), Sources({"a+0", "a-1", "a- -1"}));
    EXPECT_EQ(mutants("a+-b"), Sources({"a- -b", "a+ +b"}));
}

TEST(Mutations, LeavesCommentsStringsAndDirectivesAlone) {
    EXPECT_EQ(mutants("#include <a-1.h>\n  #define N 1 + \\\r\n 2\n// a < 1\n/* b\n+ 2 */"
                      R"cpp("\" < 1" '+' '\'' R"x(1 )" < 2)x" p->q << r;
                            operator==)cpp"),
              Sources());
    EXPECT_EQ(mutants("import java.util.*;\n\"\"\"\n a \" < 1\"\"\"", ".java"), Sources());
    EXPECT_EQ(mutants("from a import min\n'''it's\n1 < 2'''  # 3 + 4\n", ".py"), Sources());
}

TEST(Mutations, TellsTemplatesFromComparisons) {
    EXPECT_EQ(mutants("std::map<int, std::vector<T*>> a; vector <int> b; set< int > c;"),
              Sources());
    EXPECT_EQ(mutants("List<? extends T> a = new ArrayList<>(); Queue<int[]> q;", ".java"),
              Sources());
    for (const char* source : {"f(a < b, c > d)", "if (a<b) c = d>e", "a<b ? c>d : e"}) {
        EXPECT_EQ(mutants(source).size(), 2U) << source;
    }
}

TEST(Mutations, DropsStatementsButNoDeclarations) {
    EXPECT_EQ(dropped(R"(
        int table[] = {a, b};
        struct P { int x; P(int y) { x = y; } };
        int f() {
            std::queue<P> q; P* p; const int n = g(); P r{a, b};
            for (i = a; i < n; ++i) q.push({a, b});
            if (a) return b; else std::cout << a;
            switch (a) { case 'D': v[a] = {b, c}; break; }
            return a;
        })"),
              Sources({"x = y;", "q.push({a, b});", "return b;", "std::cout << a;",
                       "v[a] = {b, c};", "break;"}));
    EXPECT_EQ(dropped("class A { void f() { int[] a = b; a.b.c(d); } }", ".java"),
              Sources({"a.b.c(d);"}));
}

TEST(Mutations, DropsWholeLogicalLinesOfPython) {
    EXPECT_EQ(mutants("def f():\n    g(a,\n      b)\n    x = \\\n y\n", ".py"),
              Sources({"def f():\n    pass\n    x = \\\n y\n",
                       "def f():\n    g(a,\n      b)\n    pass\n"}));
}

TEST(Mutations, SaysWhereTheChangeIs) {
    const std::string source = "/* one\n two */\n  a >= b;\r\nc;";
    const Edit mutation = mutations_of(source, ".c").at(0);
    EXPECT_EQ(mutation.lines, std::vector<size_t>{3});
    EXPECT_EQ(mutation.patches.at(0).offset, source.find(">="));
    EXPECT_EQ(edited_lines(source, mutation), "a > b;");
}

TEST(Mutations, HasNothingForAnUnknownLanguage) {
    EXPECT_EQ(mutants("a < 1", ".hs"), Sources());
}

TEST(Mutations, TakesAnyText) {
    const Sources pieces{"<", ">", "(",  ")", "{", "}", ";",    "\"",     "'", "\\", "\n", "/*",
                         "#", "R", "if", "a", " ", "0", "case", "return", ":", "-",  "?",  "\xff"};
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        std::string source;
        while (random() % 16 != 0) {
            source += pieces[random() % pieces.size()];
        }
        for (const Edit& mutation : mutations_of(source, round % 2 == 0 ? ".cpp" : ".py")) {
            ASSERT_LE(mutation.patches.at(0).offset + mutation.patches[0].size, source.size());
            ASSERT_NE(with_patches(source, mutation.patches), source);
        }
    }
}

}  // namespace
}  // namespace judge::mutate
