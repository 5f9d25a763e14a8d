// The tracers of Python and Java, with real programs.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "explain/test_bench.hpp"
#include "explain/trace/lab_trace.hpp"
#include "explain/trace/replay.hpp"
#include "explain/trace/trace_bench.hpp"
#include "explain/trace/tracer.hpp"
#include "problem/course/course.hpp"

namespace judge::explain {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsSupersetOf;

// One for all of these tests, so that each tracer is prepared once.
TestBench& shared_bench() {
    static TestBench bench;
    return bench;
}

Trace trace_on_shared_bench(const std::string& name, std::string_view text,
                            std::string_view input) {
    Revision revision(shared_bench().engine,
                      {.limits = {.time = 1s, .memory = 256 * kMiB, .output = kMiB}});
    const EditableSource editable(revision, shared_bench().source(name, text));
    return Tracer(editable).trace({.input = Blob::of(input)}, {});
}

Trace python_trace(std::string_view text, std::string_view input = "") {
    return trace_on_shared_bench("a.py", text, input);
}

Trace java_trace(std::string_view text, std::string_view input = "") {
    return trace_on_shared_bench("Main.java", text, input);
}

bool lacks_java() {
    TestBench& bench = shared_bench();
    return !bench.has_toolchain(bench.source("Main.java", "class Main {}"));
}

// "LINE name=JSON" for each change.
std::vector<std::string> changes_by_line(const Trace& trace) {
    std::vector<std::string> changes;
    for (Replay replay(trace); replay.next();) {
        for (const Replay::Variable* variable : replay.changes()) {
            changes.push_back(std::to_string(replay.step().place.line) + " " + variable->name +
                              "=" + replay.json_of(variable->value).dump());
        }
    }
    return changes;
}

std::vector<size_t> lines_stepped(const Trace& trace) {
    std::vector<size_t> lines;
    for (const Step& step : trace.steps) {
        if (step.kind == Step::Kind::kLine) {
            lines.push_back(step.place.line);
        }
    }
    return lines;
}

Bytes read_after_line(const Trace& trace, size_t line) {
    const auto step = std::ranges::find_if(trace.steps, [&](const Step& each) {
        return each.kind == Step::Kind::kLine && each.place.line == line;
    });
    return step == trace.steps.end() ? 0 : step->input_read;
}

TEST(PythonTracer, TellsValuesAndWhatWasRead) {
    const Trace trace = python_trace(R"(import sys
from collections import deque, namedtuple
Cell = namedtuple("Cell", "row column")
size = int(input())
size = size
rows = [[0] * size] * 2
rows[0][1] = 7
todo = deque([Cell(1, 2)])
for word in sys.stdin:
    if word == "b\n":
        continue
print([n * n for n in range(3)])
)",
                                     "2\na\nb\n");
    EXPECT_THAT(
        changes_by_line(trace),
        ElementsAre("4 size=2", "5 size=2", "6 rows=[[0,0],[0,0]]", "7 rows=[[0,7],[0,7]]",
                    R"(8 todo=[{"column":2,"row":1}])", R"(9 word="a\n")", R"(9 word="b\n")"));
    EXPECT_THAT(lines_stepped(trace), ElementsAre(3, 4, 5, 6, 7, 8, 9, 10, 9, 10, 11, 9, 12));
    EXPECT_EQ(read_after_line(trace, 4), 2);
    EXPECT_EQ(read_after_line(trace, 9), 4);
    EXPECT_EQ(trace.output_of(trace.steps.size() - 1), "[0, 1, 4]\n");
    EXPECT_FALSE(trace.differs || trace.is_truncated());
}

TEST(PythonTracer, WritesValuesAsPythonDoes) {
    EXPECT_THAT(story_of(python_trace("a = (1,), set(), {}, None\n")),
                Contains("1 a=((1,), set(), {}, None)"));
}

TEST(PythonTracer, RunsNoCodeOfTheStudents) {
    const Trace trace = python_trace(R"(import sys
def loud(*_):
    print("called")
class Meta(type):
    __hash__ = __eq__ = loud
class Box(list, metaclass=Meta):
    __repr__ = __len__ = __iter__ = __eq__ = __getattribute__ = loud
class Node:
    __class__ = size = property(loud)
    __repr__ = __bool__ = __getattr__ = loud
box, node = Box([1]), Node()
node.next = box
print("text")
sys.stdout.buffer.write(b"bytes\n")
)");
    EXPECT_EQ(trace.output, "bytes\ntext\n");
    EXPECT_FALSE(trace.differs);
    EXPECT_THAT(changes_by_line(trace), Contains(R"(12 node={"next":[1]})"));
}

TEST(PythonTracer, TellsHowCallsEndInAThreadThatExits) {
    const Trace trace = python_trace(R"(import threading
class Box:
    def __init__(self):
        pass
def half(n):
    if n > 1:
        return n // 2
def numbers():
    yield 5
def main():
    Box(), half(4), half(1), list(numbers())
    exit()
threading.Thread(target=main).start()
)");
    using enum Call::Ending;
    std::vector<Call::Ending> endings;
    std::ranges::transform(trace.calls, std::back_inserter(endings), &Call::ending);
    EXPECT_THAT(endings, ElementsAre(kVoid, kThrown, kVoid, kValue, kNothing, kValue, kVoid));
    EXPECT_FALSE(trace.is_truncated());
}

TEST(PythonTracer, KeepsBothEndsOfALongRun) {
    const Trace trace = python_trace(R"(total = 0
for i in range(20000):
    total += i
done = total
)");
    EXPECT_EQ(trace.counts.steps, 40004);
    EXPECT_EQ(trace.counts.conditions.at(0).times_true, 20000);
    EXPECT_EQ(changes_by_line(trace).back(), "4 done=199990000");
    EXPECT_TRUE(trace.reaches_end && trace.is_truncated());
}

TEST(PythonTracer, OverflowsAtTheProgramsOwnLimit) {
    const Trace trace = python_trace(R"(import sys
sys.setrecursionlimit(60)
def down(n):
    print(n)
    down(n + 1)
down(0)
)");
    EXPECT_FALSE(trace.differs || trace.is_truncated());
    EXPECT_EQ(trace.calls.back().ending, Call::Ending::kThrown);
}

TEST(JavaTracer, TellsValuesScopesAndWhatWasRead) {
    if (lacks_java()) {
        GTEST_SKIP() << "needs Java";
    }
    const Trace trace = java_trace(R"(import java.util.*;
public class Main {
    static int calls;
    static class Node { int key; public String toString() { return "" + ++calls; } }
    static byte small(int n) {
        calls = 0;
        return 1;
    }
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int size = in.nextInt(), last;
        while ((last = in.nextInt()) < 0) { }
        Queue<Integer> heap = new PriorityQueue<>(List.of(3, 2, 1));
        Node node = new Node();
        rounds:
        for (int i = 0; i < size; i++)
            for (char c : new char[] {'x'}) {
                node.key += small(last);
                continue rounds;
            }
        System.out.println(node + " " + new int[0] + new Scanner(System.in).hasNext());
        new Thread(() -> {
            System.exit(0);
        }).start();
    }
}
)",
                                   "1\n5\n6\n");
    EXPECT_THAT(changes_by_line(trace),
                IsSupersetOf({R"(10 in="<Scanner>")", R"(11 last={"unset":true})", "12 last=5",
                              "13 heap=[1,2,3]", R"(17 c="x")", "6 calls=0", R"(18 node={"key":1})",
                              "16 i=1"}));
    EXPECT_THAT(lines_stepped(trace),
                ElementsAre(10, 11, 12, 13, 14, 16, 17, 18, 6, 7, 19, 16, 21, 4, 22, 23));
    EXPECT_EQ(read_after_line(trace, 11), 2);
    EXPECT_EQ(read_after_line(trace, 12), 4);
    // The second Scanner finds nothing, as in a plain run.
    EXPECT_THAT(trace.output, testing::MatchesRegex("1 .I@[0-9a-f]+false\n"));
    EXPECT_FALSE(trace.is_truncated());
}

TEST(JavaTracer, KeepsIdentityHashesAndStopsEndlessRecursion) {
    if (lacks_java()) {
        GTEST_SKIP() << "needs Java";
    }
    const Trace trace = java_trace(R"(public class Main {
    static void down(int[] box) {
        down(box);
    }
    public static void main(String[] args) {
        int[] box = {1};
        System.out.println(box);
        down(box);
    }
}
)");
    EXPECT_FALSE(trace.differs) << trace.output;
    EXPECT_TRUE(trace.was_stopped && trace.reaches_end);
    EXPECT_EQ(trace.calls.back().depth + 1, kMaxCallDepth);
}

TEST(LabTracer, FollowsTheStudentThroughOneVisibleTest) {
    const tests::TempFolder course;
    course.write("problems/lab/problem.json", R"({"schema": 1, "title": "Lab",
        "time_limit_s": 1, "memory_limit_mib": 256,
        "unit_tests": "pytest", "submit": ["twice.py"],
        "groups": [{"name": "test_open", "points": 50},
                   {"name": "test_secret", "points": 50, "hidden": true}]})");
    course.write("problems/lab/driver/test_open.py",
                 "from twice import twice\ndef test_two():\n    assert twice(3) == 6\n");
    course.write("problems/lab/driver/test_secret.py",
                 "from twice import twice\ndef test_many():\n    assert twice(50) == 100\n");
    course.write("solutions/lab/reference.py", "def twice(n):\n    return 2 * n\n");
    TestBench& bench = shared_bench();
    Revision revision(bench.engine, Course(course.path()).load("lab"));
    const Source source =
        bench.source("twice.py", "def twice(n):\n    n *= n\n    print(n)\n    return n\n");

    const Trace trace = trace_of_unit_test(revision, source, 0, {});
    EXPECT_THAT(changes_by_line(trace), ElementsAre("1 n=3", "2 n=9"));
    EXPECT_EQ(trace.output, "9\n");
    EXPECT_EQ(trace.language, "python");
    EXPECT_FALSE(trace.differs || trace.is_truncated());
    EXPECT_THROW(trace_of_unit_test(revision, source, 1, {}), UserError);
}

}  // namespace
}  // namespace judge::explain
