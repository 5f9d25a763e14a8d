// What makes Python and Java start sooner must change nothing that a program can rely on.

#include <set>

#include "tests/e2e/levels.hpp"
#include "tests/e2e/tiny_course.hpp"
#include "tests/support/skip.hpp"

namespace judge::tests {
namespace {

// The level, and whether an ordinary user runs the judge.
class ForkedPython : public TinyCourse,
                     public testing::WithParamInterface<std::tuple<std::string, bool>> {
protected:
    void SetUp() override {
        const auto& [level, as_user] = GetParam();
        if (!machine_offers(level, as_user)) {
            SKIP_WITHOUT_ISOLATION("this machine lacks the level");
        }
        configure({{"time_limit_s", 0.2}});
        if (as_user) {
            cache_.give_to_ordinary_user();
            set_environment("JUDGE_CACHE_DIR=" + cache_.path().string());
            set_environment("PATH=/usr/bin:/bin");
            launch_as_ordinary_user();
        }
    }

    // With one job, so that all five tests come from one interpreter.
    Json hand_in(const std::string& first_lines) const {
        return submit("import os, sys\n" + first_lines + "\n" + programs::kRightInPython,
                      {"--json", "--jobs", "1", "--isolation", std::get<0>(GetParam())}, "mine.py")
            .json();
    }

    TempFolder cache_;
};

TEST_P(ForkedPython, EachTestStartsClean) {
    EXPECT_TRUE(earns(hand_in(R"(
import builtins, collections, fcntl, resource
assert "--serve" in open("/proc/self/cmdline").read(), "it was not forked"
assert not hasattr(builtins, "seen") and not hasattr(collections, "seen") and "SEEN" not in os.environ
assert sorted(os.listdir()) == ["solution.py", "support"] and sys.argv == ["solution.py"]
builtins.seen = collections.seen = os.environ["SEEN"] = "yes"
open("seen", "w").close()
for number in range(3, 1100):
    try:
        fcntl.fcntl(number, fcntl.F_GETFD)
    except OSError:
        continue
    sys.exit(f"descriptor {number} is open")
assert resource.getrlimit(resource.RLIMIT_NOFILE) == (128, 128)
assert resource.getrlimit(resource.RLIMIT_STACK) == (128 << 20, 128 << 20)
assert [it.name for it in (sys.stdin, sys.stdout, sys.stderr)] == ["<stdin>", "<stdout>", "<stderr>"]
assert sys.stdout is sys.__stdout__ and sys.stdin.encoding == "utf-8" and not sys.stderr.seekable()
)"),
                      "AC"));
}

TEST_P(ForkedPython, ATestCanTouchNeitherTheInterpreterThatItCameFromNorTheCourse) {
    EXPECT_TRUE(earns(hand_in(R"(
def is_refused(action, *arguments):
    try:
        action(*arguments)
    except OSError:
        return True
    return False

assert is_refused(open, ")" + (root() / "testcases/sum/sample/01.ans").string() +
                              R"(")
assert is_refused(os.fork) and is_refused(os.dup2, 1, 1000)
for other in range(max(1, os.getpid() - 20), os.getpid()):
    assert is_refused(os.kill, other, 0)
    for name in ("mem", "environ", "fd/3"):
        assert is_refused(open, f"/proc/{other}/{name}", "rb"), (other, name)
)"),
                      "AC"));
}

TEST_P(ForkedPython, TimeAndMemoryAreEachTestsOwn) {
    // Together, the five would pass both limits.
    EXPECT_TRUE(earns(
        hand_in("import time\nkept = b'x' * (60 << 20)\nwhile time.process_time() < 0.25: pass"),
        "AC"));
    EXPECT_TRUE(earns(hand_in("kept = b'x' * (130 << 20)"), "MLE"));
    keep_one_test();
    EXPECT_TRUE(earns(hand_in("while True: pass"), "TLE"));
    EXPECT_TRUE(earns(hand_in("os.kill(os.getpid(), 9)"), "RE"));
    EXPECT_TRUE(earns(hand_in("os.abort()"), "RE"));
}

INSTANTIATE_TEST_SUITE_P(Levels, ForkedPython,
                         testing::Combine(testing::Values("full", "reduced"), testing::Bool()),
                         [](const auto& setting) {
                             return std::get<0>(setting.param) +
                                    (std::get<1>(setting.param) ? "_user" : "");
                         });

class QuickStart : public TinyCourse {
protected:
    // On the first sample.
    std::string printed_by(const std::string& file, Words options = {}) const {
        options.insert(options.begin(), {"run", "sum", file, "--json"});
        return judge(options).json().at("output");
    }
};

TEST_F(QuickStart, PythonWalksASetInOneOrderWhetherOrNotItIsForked) {
    write("mine.py", "print(set('the quick brown fox'))\n");
    const std::string forked = printed_by("mine.py");
    EXPECT_TRUE(has(forked, "'q'"));
    EXPECT_EQ(printed_by("mine.py"), forked);
    EXPECT_EQ(printed_by("mine.py", {"--isolation", "none"}), forked);
}

TEST_F(QuickStart, PythonDrawsOtherRandomNumbersInEachTest) {
    write("problems/sum/checker.py",
          "import sys\nopen(sys.argv[3] + 'teammessage.txt', 'w').write(input())\nsys.exit(42)\n");
    const Json result =
        submit("import random\nprint(random.random())\n", {"--json", "--jobs", "1"}, "mine.py")
            .json();
    const Words numbers = column(result.at("tests"), "message");
    EXPECT_EQ(std::set(numbers.begin(), numbers.end()).size(), 5U) << dump_json(result);
}

TEST_F(QuickStart, AStudentsModuleStillStandsInForOneOfPythons) {
    write("work/main.py", "import heapq\nprint(heapq.total(input()))\n");
    write("work/heapq.py", "def total(line):\n    return sum(map(int, line.split()))\n");
    EXPECT_TRUE(earns(judge({"submit", "sum", "work", "--json"}).json(), "AC"));
}

TEST_F(QuickStart, PythonStartsByExecWhereItCannotBeForked) {
    launch_through({"prlimit", "--nofile=900"});
    EXPECT_TRUE(earns(result_of("assert '--serve' not in open('/proc/self/cmdline').read()\n" +
                                    programs::kRightInPython,
                                "mine.py"),
                      "AC"));
}

TEST_F(QuickStart, WhatAPythonProgramLeavesToTheEndStillHappens) {
    set_environment("PATH=/usr/bin:/bin");
    keep_one_test();
    for (const char* source :
         {"out = open(1, 'w')\nout.write('3')\n", "import atexit\natexit.register(print, 3)\n",
          "def f():\n try: yield\n finally: print(3)\nit = f()\nnext(it)\n",
          "import sys\nsys.stdout.buffer.write(b'3')\n",
          "import sys\nprint(3)\nsys.stdout.close()\n",
          "import ctypes\nctypes.CDLL(None).printf(b'3')\n"}) {
        EXPECT_TRUE(earns(result_of(source, "mine.py"), "AC")) << source;
    }
    EXPECT_TRUE(earns(result_of("print(3)\nraise SystemExit('')\n", "mine.py"), "RE"));
    EXPECT_TRUE(earns(result_of(R"(import math
math.own = lambda: None
class Answer:
    def __del__(self):
        print(self.total)
answer = Answer()
answer.total = sum(map(int, input().split()))
)",
                                "mine.py"),
                      "AC"));
}

TEST_F(QuickStart, JavaIsBuiltWithAnArchiveThatNoRunSees) {
    set_environment("JUDGE_CACHE_DIR=" + (root() / "cache").string());
    write("Main.java", R"(class Main {
    public static void main(String[] args) {
        System.out.print(String.join(" ", new java.io.File(".").list()));
    }
})");
    EXPECT_EQ(printed_by("Main.java"), "program.jar");
    EXPECT_TRUE(std::ranges::any_of(
        list_folder(root() / "cache/programs"),
        [](const fs::path& entry) { return fs::file_size(entry) > 10 * kMiB; }));
}

}  // namespace
}  // namespace judge::tests
