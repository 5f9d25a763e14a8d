#include "explain/hints/compile_hints.hpp"

#include <gtest/gtest.h>

#include "base/strings.hpp"
#include "explain/test_bench.hpp"

namespace judge::explain {
namespace {

struct Mistake {
    std::string text;
    std::string ids;  // of all its hints, in order
    std::string words;
};

void expect_hints(const std::string& name, const std::vector<Mistake>& mistakes) {
    TestBench bench;
    for (const Mistake& mistake : mistakes) {
        const Source source = bench.source(name, mistake.text);
        if (!bench.has_toolchain(source)) {
            GTEST_SKIP() << source.language->name << " is not installed";
        }
        const compile::Build build = bench.engine.compiler.build(source);
        SCOPED_TRACE(mistake.text + "\n" + build.diagnostics.substr(0, 1000));
        EXPECT_FALSE(build.program);
        std::vector<std::string> ids;
        std::string said;
        for (const Hint& hint : compile_hints(source, build.diagnostics)) {
            ids.push_back(hint.id);
            said += hint.message.english();
        }
        EXPECT_EQ(ids, split_words(mistake.ids)) << said;
        EXPECT_TRUE(contains(said, mistake.words)) << said;
    }
}

TEST(CompileHints, NamesInCpp) {
    expect_hints(
        "my maze.cpp",
        {
            {"int main() { return INT_MAX; }", "missing-header",
             "INT_MAX needs #include <climits>"},
            {"int main() { std::queue<int> q; std::queue<int> r; }", "missing-header", "<queue>"},
            {"using namespace std;\nint a[2];\nint main() { sort(a, a + 2); }", "missing-header",
             "<algorithm>"},
            {"int main() { cout << 1; }", "missing-header missing-std", "std::cout"},
            {"#include <utility>\npair<int, int> p;\nint main() {}", "missing-std", "std::pair"},
            {"int main() { memset(0, 0, 0); puts(\"\"); sqrt(INT_MAX); }",
             "missing-header missing-header missing-header", "<cstring>"},
            {"#include \"stdafx.h\"\nint main() {}", "windows-only", "stdafx.h"},
            {"int main() { __int64 n; scanf_s(\"\"); }", "windows-only windows-only",
             "use long long"},
            {"void main() {}", "void-main"},
            {"int mian() { return 0; }", "no-main", "spelt mian"},
            {"int _tmain() { return 0; }", "no-main", "spelt _tmain"},
            {"int solve() { return 0; }", "no-main", "no main"},
            {"#include <math.h>\nint x1, y1;\nint main() {}", "name-clash", "called y1;"},
            {"#include <utility>\nusing namespace std;\nint pair[3];\nint main() { pair[0] = 1; }",
             "name-clash", "called pair;"},
        });
}

TEST(CompileHints, SyntaxInCpp) {
    expect_hints("a.cpp",
                 {
                     {"int main() { // 注释，\n  int a = 1；\n  return a;\n}", "full-width",
                      "Line 2 has the character ； (U+FF1B) where code needs the ASCII ;"},
                     {"int main() {\n  auto s = “a”;\n}", "full-width", "ASCII \""},
                     {"int main() {\n\u3000return 0;\n}", "full-width", "U+3000"},
                     {"int main() {\n  return 0\xA3\xBB\n}", "full-width", "Line 2"},
                     {"int main() {\n  int a = 1\n\n  return a;\n}", "missing-semicolon", "line 2"},
                     {"int main() {\n  int a;\n  a = 1 // one\n  return a;\n}", "missing-semicolon",
                      "line 3"},
                     {"struct P {\n  int x;\n}\nint main() {}", "missing-semicolon", "line 3"},
                     {"int main() {\n  if (1) { // }\n  return 0;\n}", "unpaired-brace",
                      "opens 2 and closes 1"},
                     {"int main() {\n}\n}", "unpaired-brace", "opens 1 and closes 2"},
                 });
}

TEST(CompileHints, NoneWhenUnsure) {
    expect_hints("a.cpp",
                 {
                     {"using namespace std;\nint main() { return map[0][0] + max; }"},
                     {"int main() {\n  return f(\"，\"); /* ； */\n}"},
                     {"int main() {\n  for (int i = 0, j = 1)\n    i++;\n}"},
                     {"int main() {\n  retrun 0;\n}"},
                     {"int main() {\n  int a;\n  if (1) a = 1; else (a > 1)\n    a = 2;\n}"},
                     {"namespace std { int count; }\nint main() { return count < 1; }"},
                     {"int a;\nvoid a();\nint main() {}"},
                     {"#include <iostrem>\nint main() {}"},
                 });
}

TEST(CompileHints, InC) {
    expect_hints("a.c", {
                            {"#include <iostream>\nint main() {}", "cpp-in-c"},
                            {"int main() { bool b = true; }", "missing-header", "<stdbool.h>"},
                            {"int main() { scanf_s(\"\"); }", "windows-only", "use scanf"},
                        });
}

TEST(CompileHints, InPython) {
    expect_hints("a.py", {
                             {"print 'a'", "python2-print"},
                             {"x = 1\nprint('，'）", "full-width", "Line 2 has the character ）"},
                             {"if 1:\n        x = 1\n\ty = 2", "indentation", "tabs"},
                             {"if 1:\nx = 1", "indentation", "Line 2"},
                             {"x = = 1  # ，"},
                         });
}

TEST(CompileHints, InJava) {
    expect_hints("A.java", {
                               {"class A { Scanner in = new Scanner(System.in); Maze m; }",
                                "missing-import", "import java.util.Scanner;"},
                               {"class A {\n  int a = 1\n}", "missing-semicolon", "line 2"},
                               {"class A {\n  int a = 1；\n}", "full-width", "Line 2"},
                           });
}

}  // namespace
}  // namespace judge::explain
