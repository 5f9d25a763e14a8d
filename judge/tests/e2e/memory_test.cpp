// Running out of memory, and telling it from a crash.

#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

using programs::c_main;
using programs::sum_after;

class Memory : public TinyCourse {
protected:
    Memory() {
        keep_one_test();
        configure({{"time_limit_s", 3}});
    }

    void allow_256_mib_under_a_small_shell_stack() {
        configure({{"memory_limit_mib", 256}});
        launch_through({"prlimit", "--stack=1048576:"});
    }
};

TEST_F(Memory, FillingItSlowlyIsMle) {
    EXPECT_TRUE(earns(result_of(c_main("for (;;) explicit_bzero(malloc(99), 99);")), "MLE"));
    EXPECT_TRUE(
        earns(result_of("a = []\nwhile True: a.append('x' * 999 + str(len(a)))", "a.py"), "MLE"));
}

TEST_F(Memory, OneHugeAllocationIsMle) {
    for (const std::string size : {"100UL << 20", "1UL << 40"}) {
        const std::string source =
            sum_after("explicit_bzero(malloc(SIZE), SIZE);", "#define SIZE " + size);
        EXPECT_TRUE(earns(result_of(source), "MLE"));
    }
    EXPECT_TRUE(earns(result_of("a = [0] * 10**11", "a.py"), "MLE"));
}

TEST_F(Memory, BadAllocIsMle) {
    EXPECT_TRUE(earns(
        result_of(c_main("char* volatile p = new char[1UL << 50];\n*p = 1;"), "a.cpp"), "MLE"));
}

TEST_F(Memory, AGlobalArrayTooBigToStartWithIsMle) {
    for (const std::string size : {"1UL << 30", "1UL << 40"}) {
        const std::string source =
            sum_after("explicit_bzero(table, sizeof table);", "char table[" + size + "];");
        EXPECT_TRUE(earns(result_of(source), "MLE"));
    }
}

TEST_F(Memory, EndlessRecursionIsMleAndNamesTheStack) {
    const std::string dive =
        "int dive(volatile int* p) { volatile int x = *p; return dive(&x) + x; }";
    EXPECT_TRUE(earns(result_of(c_main("return dive(&argc);", dive)), "MLE", "stack"));
    EXPECT_TRUE(earns(result_of("def f(n): return f(n + 1) + 1\nf(0)", "a.py"), "MLE", "stack"));
}

TEST_F(Memory, CppRecursesAMillionFramesDeep) {
    allow_256_mib_under_a_small_shell_stack();
    const std::string dive =
        "int dive(volatile int* n) { volatile int m = *n - 1; return m < 0 ? 0 : dive(&m) + *n - "
        "m; }";
    const std::string source =
        sum_after("volatile int n = 1000000;\na += dive(&n) - 1000000;", dive);
    EXPECT_TRUE(earns(result_of(source, "deep.cpp"), "AC"));
}

TEST_F(Memory, PythonRecursesAMillionFramesDeep) {
    allow_256_mib_under_a_small_shell_stack();
    EXPECT_TRUE(earns(result_of("def dive(n): return dive(n - 1) + 1 if n else 3\n"
                                "print(dive(10**6) - 10**6)\n",
                                "deep.py"),
                      "AC"));
}

TEST_F(Memory, JavaStartsUnder256MibAndRecursesAMillionFramesDeep) {
    allow_256_mib_under_a_small_shell_stack();
    EXPECT_TRUE(earns(result_of(R"(public class Deep {
        static int dive(int n) { return n == 0 ? 3 : dive(n - 1) + 1; }
        public static void main(String[] args) { System.out.println(dive(1000000) - 1000000); }
    })",
                                "Deep.java"),
                      "AC"));
}

TEST_F(Memory, ARealCrashIsReWithItsCause) {
    const std::pair<std::string, std::string> crashes[] = {
        {"*(volatile int*)0 = 1;", "null pointer"},
        {"abort();", "abort"},
        {"raise(SIGFPE);", "zero"},  // what a division by zero does, where the processor traps it
        {"return 3;", "status 3"},
    };
    for (const auto& [statement, cause] : crashes) {
        EXPECT_TRUE(earns(result_of(sum_after(statement)), "RE", cause));
    }
    EXPECT_TRUE(earns(result_of(sum_after("throw 1;"), "a.cpp"), "RE", "exception"));
    EXPECT_TRUE(earns(result_of("print(1 // 0)", "a.py"), "RE", "ZeroDivisionError"));
}

}  // namespace
}  // namespace judge::tests
