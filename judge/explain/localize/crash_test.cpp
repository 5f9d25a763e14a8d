#include "explain/localize/crash.hpp"

#include <elf.h>
#include <gtest/gtest.h>

#include "base/strings.hpp"
#include "explain/test_bench.hpp"

namespace judge::explain {
namespace {

// Each program holds many bugs, to be built once. The input picks one, whose line ends in its name.
struct Bug {
    std::string input;
    std::string id;  // empty if nothing must be found
    std::string words;
    std::string file;  // empty for the main one
};

Problem plain_problem() {
    return {.limits = {.time = 2s, .memory = 64 * kMiB, .output = kMiB}};
}

void expect_bugs(TestBench& bench, const Source& source, const std::vector<Bug>& bugs) {
    Revision revision(bench.engine, plain_problem());
    for (const Bug& bug : bugs) {
        SCOPED_TRACE(bug.input);
        const engine::TestCase test{Blob::of(bug.input + "\n")};
        std::string error_output;
        if (!source.language->checked) {
            const compile::Build build = bench.engine.compiler.build(source);
            ASSERT_TRUE(build.program) << build.diagnostics;
            const engine::TestRun test_run = revision.admit(*build.program)->attempt(test);
            error_output = source.with_own_name(test_run.evidence->error_output);
        }
        const Crash crash =
            locate_crash(revision, source, test, error_output, {}).value_or(Crash{});
        EXPECT_EQ(crash.id, bug.id);
        EXPECT_EQ(crash.file, bug.file);
        EXPECT_TRUE(contains(crash.message.english(), bug.words)) << crash.message.english();
        EXPECT_TRUE(bug.id.empty() || crash.source_line.ends_with(" " + bug.input))
            << crash.source_line;
    }
}

// With 32 bits of address randomisation, a PIE may be loaded where the sanitizer puts its heap.
TEST(CheckedBuild, HasAFixedAddress) {
    TestBench bench;
    for (const char* name : {"a.c", "a.cpp"}) {
        Source source = bench.source(name, "int main(void) { return 0; }");
        source.language = source.language->checked.get();
        const compile::Build build = bench.engine.compiler.build(source);
        ASSERT_TRUE(build.program) << build.diagnostics;
        Elf64_Ehdr header{};
        build.program->request({}).executable.read_at(
            0, {reinterpret_cast<char*>(&header), sizeof header});
        EXPECT_EQ(header.e_type, ET_EXEC) << name;
    }
}

constexpr std::string_view kBuggyCpp = R"(#include <cassert>
#include <cstdio>
#include <queue>
#include <string>
#include <vector>
int grid[1000][20], one = 1;
int sign(int x) { if (x > 5) return 1; } // r
int walk(int depth) {
    int next = depth + 1;
    return walk(next) + 1; // s
}
int main() {
    std::vector<int> v(3);
    std::queue<int> q;
    int *null = nullptr, &first = v[0], *heap = new int[4];
    for (int i = 0; i < 2000; ++i) std::fputs("debugging\n", stderr);
    switch (std::getchar()) {
    case 'a': return grid[-one][0]; // a
    case 'b': return grid[0][20 * one]; // b
    case 'c': return v[-one]; // c
    case 'd': return v.at(3); // d
    case 'e': return q.front(); // e
    case 'f': return 5 / (one - 1); // f
    case 'g': return *null; // g
    case 'h': v.push_back(1); return first; // h
    case 'i': return 2147483647 + one; // i
    case 'j': assert(one == 2); // j
    case 'k': throw 5; // k
    case 'l': return heap[4]; // l
    case 'm': return std::string("ab")[3]; // m
    case 'n': return *v.end(); // n
    case 'o': v.resize(-one); // o
    case 'p': return std::stoi("x"); // p
    case 'q': q.pop(); break; // q
    case 'r': return sign(one);
    case 's': return walk(0);
    case 't': for (int x : v) v.push_back(x); break; // t
    case 'y': return 3;
    }
}
)";

TEST(Crash, FindsTheOwnLineInCpp) {
    TestBench bench;
    expect_bugs(bench, bench.source("my maze.cpp", kBuggyCpp),
                {{"a", "index-out-of-bounds", "Index -1 is outside an array of length 1000"},
                 {"b", "index-out-of-bounds", "Index 20 is outside an array of length 20"},
                 {"c", "index-out-of-bounds", "Index -1 is outside a container of size 3"},
                 {"d", "index-out-of-bounds", "Index 3 is outside a container of size 3"},
                 {"e", "empty-container"},
                 {"f", "division-by-zero"},
                 {"g", "null-pointer"},
                 {"h", "use-after-free", "vector that has grown"},
                 {"i", "signed-overflow", "does not fit in the type int"},
                 {"j", "assertion", "one == 2"},
                 {"k", "uncaught-exception", "int"},
                 {"l", "index-out-of-bounds"},
                 {"m", "index-out-of-bounds"},
                 {"n", "bad-iterator", "end()"},
                 {"o", "bad-size"},
                 {"p", "not-a-number"},
                 {"q", "empty-container"},
                 {"r", "missing-return"},
                 {"s", "stack-overflow", "Calls of walk "},
                 {"t", "bad-iterator", "not valid"},
                 {"y"},
                 {"z"}});
}

constexpr std::string_view kBuggyC = R"(#include <stdio.h>
#include <stdlib.h>
int zero;
int big(void) { char cells[100 << 20]; cells[zero] = 1; return cells[0]; } // b
int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }
int main(void) {
    int c = getchar(), *p = malloc(4);
    if (c == 'a') { int row[zero]; row[0] = 1; } // a
    if (c == 'b') return big();
    if (c == 'c') { free(p); return *p; } // c
    if (c == 'd') abort(); // d
    if (c == 'e') { int row[zero + 2]; row[2 + zero] = 1; } // e
    if (c == 'z') return deep(3000000) == 0;
})";

TEST(Crash, FindsTheOwnLineInCAtEachLevel) {
    for (const sandbox::Isolation level :
         {sandbox::Isolation::kFull, sandbox::Isolation::kReduced}) {
        SCOPED_TRACE(sandbox::name_of(level));
        std::optional<TestBench> bench;
        try {
            bench.emplace(level);
        } catch (const JudgeError&) {
            continue;  // the sandbox's own tests say which levels must work
        }
        expect_bugs(*bench, bench->source("a.c", kBuggyC),
                    {{"a", "bad-size", "length 0"},
                     {"b", "huge-local", "of big "},
                     {"c", "use-after-free"},
                     {"d", "abort"},
                     {"e", "index-out-of-bounds"},
                     // This recursion overflows only in the checked build.
                     {"z"}});
    }
}

TEST(Crash, ReportsOnlyACertainUninitialisedRead) {
    TestBench bench;
    expect_bugs(bench, bench.source("a.c", "int main() {\nint n;\nreturn n + 1; // a\n}"),
                {{"a", "uninitialised", "variable n "}});
    expect_bugs(bench, bench.source("a.c", "int main(int c) { int n; if (c) n = 0; return n; }"),
                {{"a"}});
}

TEST(Crash, FindsNothingWithoutTheSanitizers) {
    const tests::TempFolder course;
    course.write("languages.json", R"({"schema": 1, "languages": [{"id": "c", "name": "C",
        "extensions": [".c"], "probe": "find_gcc gcc", "run": ["{program}"], "hello": "int main() {}",
        "checked": {"compile": ["{tool}", "{sources}", "-lno-such-runtime"]}}]})");
    TestBench bench(std::nullopt, course.path());
    expect_bugs(bench, bench.source("a.c", kBuggyC), {{"d"}});
}

TEST(Crash, ReadsPythonTraces) {
    TestBench bench;
    const Source source = bench.source("maze.py", R"(import random
def walk(n):
    return walk(n + 1) # g
def count():
    c += 1 # j
c = input()
if c == 'a': [][0] # a
if c == 'b': int('3 4') # b
if c == 'c': input() # c
if c == 'd': {}[1, 2] # d
if c == 'e': mase # e
if c == 'f': 1 + '1' # f
if c == 'g': walk(0)
if c == 'h': random.randrange(0) # h
if c == 'i': 1 // 0 # i
if c == 'j': count()
)");
    if (!bench.has_toolchain(source)) {
        GTEST_SKIP() << "Python is not installed";
    }
    expect_bugs(bench, source,
                {{"a", "index-out-of-bounds"},
                 {"b", "not-a-number", "'3 4'"},
                 {"c", "end-of-input"},
                 {"d", "missing-key", "(1, 2)"},
                 {"e", "undefined-name", "mase"},
                 {"f", "wrong-type"},
                 {"g", "stack-overflow", "walk"},
                 {"h", "uncaught-exception", "ValueError"},
                 {"i", "division-by-zero"},
                 {"j", "uninitialised", "variable c "},
                 {"z"}});
}

TEST(Crash, ReadsJavaTraces) {
    TestBench bench;
    const Source source = bench.source("Maze (1).java", R"(class Maze {
    static int walk(int n) { return walk(n + 1) + 1; } // d
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        String c = in.next(), none = null;
        if (c.equals("a")) args[-1] = c; // a
        if (c.equals("b")) none.length(); // b
        if (c.equals("c")) in.nextInt(); // c
        if (c.equals("d")) walk(0);
    }
})");
    if (!bench.has_toolchain(source)) {
        GTEST_SKIP() << "Java is not installed";
    }
    expect_bugs(bench, source,
                {{"a", "index-out-of-bounds", "Index -1 is outside an array of length 0"},
                 {"b", "null-pointer"},
                 {"c", "no-element"},
                 {"d", "stack-overflow", "Maze.walk"}});
}

TEST(Crash, NamesAMainThatJavaCannotStart) {
    TestBench bench;
    // No version of Java takes this form.
    const Source source =
        bench.source("A.java", "class A {\n    void main(int count) { // a\n main(1); }\n}\n");
    if (!bench.has_toolchain(source)) {
        GTEST_SKIP() << "Java is not installed";
    }
    expect_bugs(bench, source, {{"a", "no-main", "public static void main"}});
}

TEST(Crash, NamesTheHeaderOrOtherUnitInC) {
    TestBench bench;
    const Source source = bench.source({{"main.c", R"(#include <stdio.h>
#include "lib/my maths.h"
int main(void) {
    int c = getchar();
    if (c == 'a') return share(0);
    if (c == 'b') return cell(3);
    return 1 / (c - 'c'); // c
})"},
                                        {"lib/my maths.h", R"(int cell(int at);
static int share(int n) { return 6 / n; } // a
)"},
                                        {"lib/main.c", R"(int cells[3];
int cell(int at) { return cells[at]; } // b
)"}});
    expect_bugs(bench, source,
                {{"a", "division-by-zero", "", "lib/my maths.h"},
                 {"b", "index-out-of-bounds", "", "lib/main.c"},
                 {"c", "division-by-zero"}});
}

// The checked library has an stl_queue.h of its own.
TEST(Crash, TellsAHeaderFromTheLibrarysOfTheSameName) {
    TestBench bench;
    const Source source = bench.source(
        {{"main.cpp", "#include <queue>\n#include \"stl_queue.h\"\nint main() { return first(); }"},
         {"stl_queue.h", "\ninline int first() { return std::queue<int>().front(); } // a\n"}});
    expect_bugs(bench, source, {{"a", "empty-container", "", "stl_queue.h"}});
}

TEST(Crash, NamesTheModuleInPython) {
    TestBench bench;
    const Source source =
        bench.source({{"main.py",
                       "import json\nimport decoder\nc = input()\n"
                       "if c == 'a': decoder.first([])\njson.loads('') # b\n"},
                      {"decoder.py", "def first(items):\n    return items[0] # a\n"}});
    if (!bench.has_toolchain(source)) {
        GTEST_SKIP() << "Python is not installed";
    }
    expect_bugs(bench, source,
                {{"a", "index-out-of-bounds", "", "decoder.py"}, {"b", "uncaught-exception"}});
}

TEST(Crash, NamesTheClassFileInJava) {
    TestBench bench;
    const Source source = bench.source({{"Main.java", R"(class Main {
    public static void main(String[] args) throws Exception {
        if (System.in.read() == 'a') a.Stack.top(); else b.Stack.top();
    }
})"},
                                        {"a/Stack.java", R"(package a;
public class Stack { public static void top() { new java.util.Stack<Long>().peek(); } } // a
)"},
                                        {"b/Stack.java", R"(package b;

public class Stack { public static int top() { return "".charAt(0); } } // b
)"}});
    if (!bench.has_toolchain(source)) {
        GTEST_SKIP() << "Java is not installed";
    }
    expect_bugs(bench, source,
                {{"a", "empty-container", "", "a/Stack.java"},
                 {"b", "index-out-of-bounds", "", "b/Stack.java"}});
}

}  // namespace
}  // namespace judge::explain
