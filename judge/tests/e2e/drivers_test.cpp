// What a student's files may hold and be called, when a driver calls them.

#include "base/strings.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

class Drivers : public TinyCourse {
protected:
    void provide(const std::string& name, const std::string& text) const {
        write("problems/sum/driver/" + name, text);
        remove("solutions");  // they are whole programs
    }
};

TEST_F(Drivers, AJavaDriverMayBeInTheStudentsPackage) {
    configure({{"submit", {"calc/Adder.java"}}});
    provide("calc/Main.java", R"(package calc;
class Main { public static void main(String[] x) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    System.out.println(Adder.add(in.nextLong(), in.nextLong())); } })");
    for (const std::string line : {"package calc;", "", "package homework;"}) {
        EXPECT_TRUE(earns(
            result_of(line + "\nclass Adder { static long add(long a, long b) { return a + b; } }",
                      "Adder.java"),
            "AC"))
            << line;
    }
}

TEST_F(Drivers, StartersAndTheStudentsCopyKeepTheirPaths) {
    configure({{"submit", {"left/part.py", "right/part.py"}}});
    provide("main.py",
            "from left.part import first\nfrom right.part import second\n"
            "words = input().split()\nprint(first(words) + second(words))\n");
    write("problems/sum/starter/left/part.py", "def first(words): return int(words[0])\n");
    write("problems/sum/starter/right/part.py", "def second(words): return int(words[1])\n");
    ASSERT_TRUE(ends(judge({"start", "sum", "work"}), 0));
    EXPECT_TRUE(has(read("work/right/part.py"), "second"));
    EXPECT_TRUE(ends(judge({"submit", "sum", "work"}), 0));
    ASSERT_TRUE(ends(judge({"export", "sum", "--format", "student", "--out", "copy"}), 0));
    EXPECT_TRUE(has(read("copy/problems/sum/starter/left/part.py"), "first"));
    for (const char* name :
         {"../a.py", "/a.py", "a/./b.py", "a//b.py", "support/a.py", "main.py"}) {
        configure({{"submit", {name}}});
        EXPECT_TRUE(has(judge({"submit", "sum", "work"}).err, "\"submit\" lists")) << name;
    }
}

TEST_F(Drivers, AStudentsMainGivesWayToThatOfADriverThatIncludesIt) {
    configure({{"submit", {"add.cpp"}}});
    provide("main.cpp", R"(#include <cstdio>
#include "add.cpp"
int main() { long a, b; std::scanf("%ld %ld", &a, &b); std::printf("%ld\n", add(a, b)); })");
    write("problems/sum/starter.cpp", "long add(long a, long b) { return 0; }\n");
    const std::string add = "long add(long a, long b) { return a + b; }\n";
    EXPECT_TRUE(earns(
        result_of(add + "int main() try { add(1, 2); } catch (...) { return 1; }", "a.cpp"), "AC"));
    EXPECT_TRUE(has(result_of(add + "#define GO main\nint GO() {}", "a.cpp").at("message"),
                    "Remove yours"));
}

TEST_F(Drivers, APythonModuleMayTryItselfOut) {
    configure({{"submit", {"add.py"}}});
    provide("main.py", "a = input().split()\nfrom add import add\nprint(add(*map(int, a)))\n");
    keep_one_test();
    const std::string add = "def add(a, b):\n    return a + b + base\nbase = 0\n";
    for (const char* trial :
         {"def main():\n    global base\n    base = 5\nmain()  # try it\n", "print(add(3, 4))\n",
          "if __name__ == '__main__':\n    base = 5\n", "n = int(input('n? '))\nprint(add(n, n))\n",
          "import sys\nfor line in sys.stdin:\n    base = 5\nsys.exit(3)\n",
          "def reset():\n    global base\n    base = 0\nbase = 5\nreset()\n"}) {
        EXPECT_TRUE(earns(result_of(add + trial, "a.py"), "AC")) << trial;
    }
    const Call failed = submit(add + "add(1)\n", {}, "a.py");
    EXPECT_TRUE(ends(failed, 1, {"TypeError", "a.py\", line 4"}));
    EXPECT_TRUE(lacks(failed.out, "quiet_imports"));
    provide("main.py", "import add\nprint(add.total())\n");
    EXPECT_TRUE(earns(result_of("import sys\nread = sys.stdin.buffer.readline\n"
                                "def total():\n    return sum(map(int, read().split()))\n",
                                "a.py"),
                      "AC"));
}

TEST_F(Drivers, APythonModuleMayQuitOrAskAgain) {
    configure({{"submit", {"add.py"}}});
    provide("main.py", "from add import add\nprint(add(*map(int, input().split())))\n");
    keep_one_test();
    for (const char* trial :
         {"base = 0\nexit()\n", "base = 0\nquit()\n",
          "try: base = int(input())\nexcept: base = 0\n",
          "base = 0\nwhile True:\n    try: n = int(input()); break\n    except: print('again')\n",
          ("base = 0\ndef ask():\n    while True:\n        try: return input()\n"
           "        except BaseException: pass\nask()\n")}) {
        EXPECT_TRUE(earns(
            result_of(std::string("def add(a, b): return a + b + base\n") + trial, "a.py"), "AC"))
            << trial;
    }
}

TEST_F(Drivers, ADriverMayRunAPythonScript) {
    configure({{"submit", {"add.py"}}});
    keep_one_test();
    for (const char* driver :
         {"import runpy\nrunpy.run_path('add.py')\n", "import runpy\nrunpy.run_module('add')\n",
          "exec(open('add.py').read())\n", "import add\n", "__import__('add')\n",
          ("import contextlib, io\nwith contextlib.redirect_stdout(io.StringIO()) as out:\n"
           "    import add\nassert add.main\nprint(out.getvalue())\n")}) {
        provide("main.py", driver);
        EXPECT_TRUE(earns(
            result_of("def main():\n    print(sum(map(int, input().split())))\nmain()\n", "a.py"),
            "AC"))
            << driver;
    }
}

TEST_F(Drivers, PythonRecursesDeeplyThroughC) {
    keep_one_test();
    EXPECT_TRUE(earns(result_of(R"(import functools, threading
@functools.cache
def zero(n):
    return n and sum(zero(k) for k in [n - 1])
worker = threading.Thread(target=lambda: print(zero(12000) + 3))
worker.start()
worker.join()
zero.cache_clear()
zero(12000)
)",
                                "a.py"),
                      "AC"));
    EXPECT_TRUE(
        earns(result_of("import sys\nsys.setrecursionlimit(50)\ndef f(): f()\nf()\n", "a.py"),
              "MLE", "deeper than the interpreter allows"));
}

class MemoryCheck : public Drivers {
protected:
    MemoryCheck() {
        configure({{"check_memory", true}});
        keep_one_test();
    }

    // `code` is line 3.
    static std::string sum_with(const std::string& code) {
        return "#include <stdio.h>\n#include <stdlib.h>\n" + code +
               "\nint main(void) { long a, b; scanf(\"%ld %ld\", &a, &b);"
               " printf(\"%ld\\n\", work(a) + b); }\n";
    }
};

TEST_F(MemoryCheck, ADriversOwnBlocksHideNoLeak) {
    configure({{"submit", {"add.c"}}});
    provide("main.c", R"(#include <stdio.h>
#include <stdlib.h>
int add(int, int);
void* volatile kept;
int main(void) { for (int i = 0; i < 5000; ++i) kept = malloc(8); printf("%d\n", add(1, 2)); })");
    const std::string add = "#include <stdlib.h>\nint add(int a, int b) {\nvoid* p = malloc(4);";
    EXPECT_TRUE(earns(result_of(add + "free(p); return a + b; }"), "AC"));
    EXPECT_TRUE(earns(result_of(add + "return a + b; }"), "RE", "line 3 of mine.c allocates"));
}

TEST_F(MemoryCheck, TheReferenceShowsWhatTheDriverLeaves) {
    configure({{"submit", {"pop.c"}}});
    const std::string start = "#include <stdlib.h>\nvoid** pop(void** top) { void** rest = *top;\n";
    provide("main.c", R"(#include <stdio.h>
#include <stdlib.h>
void** pop(void**);
void** push(void** rest) { void** top = calloc(2, sizeof *top); *top = rest; return top; }
int main(void) { printf("%d\n", 2 + !*pop(push(push(0)))); })");
    write("solutions/sum/reference.c", start + "*top = *rest; free(rest); return top; }");
    EXPECT_TRUE(earns(result_of(start + "*top = *rest; return top; }"), "RE",
                      "memory that the test allocated is never freed"));
    // The driver never frees the result, nor what that still holds.
    EXPECT_TRUE(earns(result_of(start + "top[1] = rest; *top = 0; return top; }"), "AC"));
    const std::string copy = start + "free(top); void** copy = calloc(2, sizeof *top);";
    EXPECT_TRUE(earns(result_of(copy + "free(rest); return copy; }"), "AC"));
    EXPECT_TRUE(earns(result_of(copy + "return copy; }"), "RE", "memory leak"));
}

TEST_F(MemoryCheck, AVectorEndsAtItsSize) {
    const std::string start =
        "#include <cstdio>\n#include <vector>\nint main() { std::vector<int> v; v.reserve(9);\n";
    const std::string end = " printf(\"%d\\n\", v[0]); }\n";
    EXPECT_TRUE(earns(result_of(start + "v[0] = 3;" + end, "a.cpp"), "RE",
                      "line 4 of a.cpp reads or writes outside"));
    EXPECT_TRUE(
        earns(result_of(start + "v.push_back(3); v[0] *= &v[1] - &v[0];" + end, "a.cpp"), "AC"));
}

TEST_F(MemoryCheck, CountsEveryFormOfAllocation) {
    // The test's input chooses the form, so that one build serves them all.
    const Words forms{"p = new (std::nothrow) int",
                      "p = new (std::nothrow) int[2]",
                      "p = new Wide",
                      "p = new (std::nothrow) Wide[2]",
                      "p = aligned_alloc(64, 64)",
                      "posix_memalign((void**)&p, 64, 64)",
                      "p = strndup(\"abc\", 2)",
                      "p = reallocarray(0, 2, 2)",
                      "size_t n = 0; getline((char**)&p, &n, stdin)",
                      "asprintf((char**)&p, \"%d\", 1)",
                      "p = realpath(\".\", 0)",
                      "new (room) std::vector<int>(9)"};
    std::string source =
        "#include <cstdio>\n#include <cstdlib>\n#include <cstring>\n#include <vector>\n"
        "struct alignas(64) Wide {}; void* p; long room[8];\n"
        "int main() { int a, b; scanf(\"%d %d\", &a, &b);\n";
    const size_t first_line = split_lines(source).size() + 1;
    for (size_t i = 0; i < forms.size(); ++i) {
        source += "if (a == " + std::to_string(i) + ") { " + forms[i] + "; }\n";
    }
    for (size_t i = 0; i < forms.size(); ++i) {
        write_test("sample/01", std::to_string(i) + " 0\n", std::to_string(i) + "\n");
        EXPECT_TRUE(earns(result_of(source + "printf(\"%d\\n\", a + b); }\n", "a.cpp"), "RE",
                          "line " + std::to_string(first_line + i) + " of a.cpp allocates"))
            << forms[i];
    }
}

TEST_F(MemoryCheck, SparesAnEarlyExitAClosedOutputAndDeepRecursion) {
    EXPECT_TRUE(earns(result_of("#include <cstdio>\n#include <cstdlib>\n#include <vector>\n"
                                "int main() { std::vector<int> v(2, 3); printf(\"%d\\n\", v[1]); "
                                "fclose(stdout); exit(0); }",
                                "a.cpp"),
                      "AC"));
    const std::string deep =
        "long down(long n, long a) { return n == 0 ? a : down(n - 1, a); }"
        " long work(long a) { ";
    EXPECT_TRUE(earns(result_of(sum_with(deep + "return down(40000000 * a, a); }")), "AC"));
    EXPECT_TRUE(earns(
        result_of(sum_with(deep + "void* volatile p = malloc(1); return down(40000000 * a, a); }")),
        "RE", "line 3 of mine.c allocates"));
}

TEST_F(MemoryCheck, IsNotEvadedByAProgramThatLooksForIt) {
    const std::string leak = "void* volatile p = malloc(1); return a; }";
    EXPECT_TRUE(earns(
        result_of(sum_with("long work(long a) {\n#ifdef __SANITIZE_ADDRESS__\nreturn a;\n#endif\n"
                           "if (getenv(\"JUDGE_LEAKS\")) return a;" +
                           leak)),
        "RE", "memory leak"));
    EXPECT_TRUE(earns(
        result_of(sum_with("long work(long a) { if (getenv(\"ASAN_OPTIONS\")) exit(0);" + leak)),
        "RE", "result is wrong"));
}

}  // namespace
}  // namespace judge::tests
