// Each kind of clue, on a real trace of a small program, beside a right one that looks like it.

#include "explain/clues/clues.hpp"

#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "explain/test_bench.hpp"
#include "explain/trace/tracer.hpp"

namespace judge::explain {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;
using Sentences = std::vector<std::string>;

// One engine and one run each, since there are many of them.
Trace trace_for_clues(const std::string& name, const std::string& source) {
    static TestBench bench;
    Revision revision(bench.engine, {.limits = {.time = 1s, .memory = 256 * kMiB, .output = kMiB}});
    const EditableSource solution(revision, bench.source(name, source));
    Trace trace = Tracer(solution).glance({}, 300, {});
    trace.ending = "It ended badly.";
    return trace;
}

// As "ID: MESSAGE", for a run that fails while a right one does none of this.
Sentences clues_told(const Trace& trace, Verdict verdict = Verdict::kWA,
                     std::vector<FaultKind> supposed = {}) {
    const Trace plain;
    Sentences told;
    for (const TraceClue& clue :
         clues_of(trace, {verdict, {{plain, true}}, [&] { return &plain; }, std::move(supposed)})) {
        const Step& step = trace.steps.at(clue.hint.step.value());
        // What a line makes of a call's result is seen where that call ends.
        EXPECT_TRUE(clue.hint.id.starts_with("trace-first-") && clue.hint.id != "trace-first-round"
                        ? !step.ended_calls.empty()
                        : step.place.line == clue.line.line);
        EXPECT_NE(clue.hint.message.in(Locale::kChinese), clue.hint.message.english());
        told.push_back(clue.hint.id.substr(kCluePrefix.size()) + ": " +
                       clue.hint.message.english());
    }
    return told;
}

Sentences python_clues(const std::string& source, Verdict verdict = Verdict::kWA,
                       std::vector<FaultKind> supposed = {}) {
    return clues_told(trace_for_clues("a.py", source), verdict, std::move(supposed));
}

auto one_clue(const std::string& start) {
    return ElementsAre(StartsWith(start));
}

TEST(Clues, OneAssignmentChangesTwoRows) {
    EXPECT_THAT(python_clues("t = [[0] * 2] * 2\nt[1][0] = 5\n"),
                one_clue("shared-rows: Line 2 changes t[0] and t[1] at once"));
    EXPECT_THAT(python_clues("a = [[0], [0]]\nb = a[:]\nb[0][0] = 1\n"),
                one_clue("shared-rows: Line 3 changes b[0] and a[0]"));
    EXPECT_THAT(python_clues("row = [0] * 2\nt = [row] * 2\nt[1][0] = 5\n"),
                one_clue("shared-rows: Line 3 changes t[0] and t[1] at once"));
    EXPECT_THAT(python_clues("t = [[0] * 2 for _ in 'ab']\nrow = t[0]\nrow[1] = 5\n"), IsEmpty());
}

TEST(Clues, AStoredListChangesLater) {
    EXPECT_THAT(python_clues("kept = []\nnow = [1, 2]\nkept.append(now)\nnow.pop()\n"),
                one_clue("stored-then-changed: Line 3 stores the object itself in kept, not a "
                         "copy. So when line 4 changes it from [1, 2] to [1],"));
    EXPECT_THAT(python_clues("rows = []\nrow = []\nrows.append(row)\nrow.append(1)\n"), IsEmpty());
    EXPECT_THAT(python_clues("a = [1]\nb = a\nb[0] = 2\nprint(a)\n"),
                one_clue("second-name: Line 2 makes b a second name for a"));
    EXPECT_THAT(python_clues("def f(x, seen=[]):\n    seen.append(x)\nf(1)\nf(2)\n"),
                one_clue("kept-default: On line 1, seen starts as [1],"));
}

TEST(Clues, EqualValuesEnterASetTwice) {
    EXPECT_THAT(python_clues(R"(class P:
    def __init__(self, x, link):
        self.x, self.link = x, link
first = P(1, None)
seen = {first}
seen.add(P(2, first))
seen.add(P(2, None))
)"),
                one_clue("equal-in-set: Line 7 adds (x = 2) to seen, which already holds"));
}

TEST(Clues, ALoopIsLeftTooSoon) {
    const std::string start =
        "def has(xs):\n    for x in xs:\n        if x:\n            return 1\n";
    EXPECT_THAT(python_clues(start + "        else:\n            return 0\nprint(has([0, 1]))\n"),
                one_clue("first-round: The loop on line 2 never gets to a second round: line 6"));
    EXPECT_THAT(python_clues(start + "    return 0\nprint(has([1, 0]))\n"), IsEmpty());
    EXPECT_THAT(python_clues(R"(def reach(n):
    for step in (5, 2, 9):
        if step <= n:
            return reach(n - step)
    return n == 0
print(reach(6))
)"),
                one_clue("first-try: Line 4 returns whatever its first try gives. reach(1) gives "
                         "False, so reach(6) gives up too"));
}

TEST(Clues, AResultIsMissingOrThrownAway) {
    EXPECT_THAT(python_clues("def f(xs):\n    for x in xs:\n        return x\nprint(f([]))\n"),
                ElementsAre("no-value: f([]) ends after line 2 without returning a value, so it "
                            "gives None. The loop there has no round at all, and no return "
                            "comes after it."));
    EXPECT_THAT(python_clues("def f(n):\n    if n == 0:\n        return True\n    f(n - 1)\n"
                             "    return False\nprint(f(1))\n"),
                one_clue("result-dropped: f(0) returns True, but line 4 throws that result away."));
    EXPECT_THAT(python_clues("def show(x):\n    print(x)\n    return 1\nshow(None)\n"), IsEmpty());
    EXPECT_THAT(python_clues("xs = [2, 1]\nxs = xs.sort()\n"),
                one_clue("none-kept: Line 2 takes the result of xs.sort(), which is None"));
    EXPECT_THAT(python_clues("xs = [2, 1]\nsorted(xs)\nprint(xs)\n"),
                one_clue("no-effect: Line 2 changes nothing: sorted(xs) gives"));
}

TEST(Clues, AValueIsLost) {
    EXPECT_THAT(python_clues("done = False\ndef f():\n    done = True\nf()\nprint(done)\n"),
                one_clue("own-copy: Line 3 sets a done that belongs to this call of f alone"));
    EXPECT_THAT(python_clues("for x in (1, 0):\n    hit = x > 0\nprint(hit)\n"),
                one_clue("replaced-unread: Line 2 sets hit to True, and later to False"));
}

TEST(Clues, AListShrinksUnderItsLoop) {
    EXPECT_THAT(python_clues("xs = [1, 1, 2]\nfor x in xs:\n    xs.remove(x)\n"),
                one_clue("changed-in-loop: Line 3 shortens xs from length 3 to 2 while the loop on "
                         "line 2"));
    EXPECT_THAT(python_clues("xs = [1, 2]\nfor _ in range(len(xs)):\n    xs.pop()\n"), IsEmpty());
}

TEST(Clues, AValueIsNotWhatItSeems) {
    EXPECT_THAT(python_clues("row = ['1']\nif row[0] == 1:\n    print()\n"),
                one_clue("look-alike: On line 2, row[0] == 1 compares the text '1' with the "
                         "number 1."));
    const std::string start = "xs = [4, 5]\ni = 0\n";
    EXPECT_THAT(python_clues(start + "print(xs[i - 1])\n"),
                ElementsAre(HasSubstr("xs[i - 1] is xs[-1]. Python counts a negative index from "
                                      "the end, so this is xs[1]")));
    EXPECT_THAT(python_clues(start + "print(xs[-1], i > 0 and xs[i - 1])\n"), IsEmpty());
    EXPECT_THAT(python_clues(start + "print(xs[i + 2])\n", Verdict::kRE),
                one_clue("past-the-end: Line 3 asks for xs[2], but the length of xs is 2"));
}

TEST(Clues, ACellIsUsedBeforeItIsFinal) {
    const auto sweep = [](const std::string& table) {
        return python_clues("d = " + table + R"(
for i in range(3):
    for j in (i - 1, i + 1):
        if 0 <= j < 3 and d[j] + 1 < d[i]:
            d[i] = d[j] + 1
)");
    };
    EXPECT_THAT(sweep("[9, 9, 0]"),
                one_clue("stale-cell: Line 4 works out d[0] from d[1] while that is still 9. "
                         "Later d[1] becomes 1,"));
    EXPECT_THAT(sweep("[0, 9, 9]"), IsEmpty());
}

constexpr std::string_view kChoices = R"(way = []
def walk(n):
    way.append(n)
    if n > 1:
        AT_LEAF
    else:
        for more in (2, 3):
            walk(n + more)
    AT_END
walk(0)
)";

TEST(Clues, AStepOnTheWayInIsNotUndone) {
    const auto walk = [](std::string_view leaf, std::string_view end) {
        return python_clues(replace_all(replace_all(kChoices, "AT_LEAF", leaf), "AT_END", end));
    };
    EXPECT_THAT(walk("pass", "pass"), one_clue("never-taken-off: Line 3 adds 2 to way, and it is "
                                               "still there when walk(2) has ended"));
    EXPECT_THAT(walk("pass", "way.pop()"), IsEmpty());
    EXPECT_THAT(walk("if n == 2: return", "way.pop()"),
                one_clue("undo-skipped: walk(2) returns on line 5 and leaves 2 in way"));
}

constexpr std::string_view kSearch = R"(todo = [1]
steps = 0
while todo:
    n = todo.pop(END)
    steps += 1
    for more in (1, 2):
        if n + more < LAST:
            todo.append(n + more)
)";

TEST(Clues, AWayOfWorkingIsToldOnlyWhereItFitsTheFailure) {
    const auto search = [](std::string_view end, std::string_view last) {
        return replace_all(replace_all(kSearch, "END", end), "LAST", last);
    };
    const Trace stack = trace_for_clues("a.py", search("", "5"));
    EXPECT_THAT(clues_told(stack), IsEmpty());
    EXPECT_THAT(clues_told(stack, Verdict::kWA, {FaultKind::kType}),
                one_clue("newest-first: Line 4 takes 3, the newest item, out of todo"));
    EXPECT_THAT(
        clues_of(stack, {.reference = [&] { return &stack; }, .supposed = {FaultKind::kType}}),
        IsEmpty());
    const Trace queue = trace_for_clues("a.py", search("0", "7") + "print(steps)\n");
    EXPECT_THAT(clues_told(queue, Verdict::kTLE),
                one_clue("queued-again: Line 8 adds 5 to todo again"));
    EXPECT_THAT(clues_told(queue), one_clue("counts-items: Line 5 adds 1 to steps for each item"));
    EXPECT_THAT(clues_of(queue), IsEmpty());
}

TEST(Clues, TheSameStateComesRoundAgain) {
    const auto stopped = [](const std::string& source) {
        return python_clues(source, Verdict::kTLE);
    };
    EXPECT_THAT(stopped("n = 3\nwhile n >= 0:\n    n //= 2\n"),
                one_clue("endless-loop: Line 2 repeats for ever: it comes back with n = 0,"));
    EXPECT_THAT(stopped("n = 0\nwhile n < 10**9:\n    n += 1\n"), IsEmpty());
    EXPECT_THAT(stopped("def f(side, depth):\n    f(1 - side, depth + 1)\nf(0, 0)\n"),
                one_clue("endless-calls: Line 2 calls f with side = 0 while"));
}

TEST(Clues, AFieldIsStoredAndThenChanged) {
    EXPECT_THAT(python_clues(R"(class Search:
    def run(self):
        self.path, self.all = [1, 2], []
        self.all.append(self.path)
        self.path.pop()
Search().run()
)"),
                one_clue("stored-then-changed: Line 4 stores the object itself in self.all,"));
}

TEST(Clues, OneObjectIsPushedTwiceUnderAnotherName) {
    EXPECT_THAT(python_clues(R"(trail = []
trail.append([0])
here = trail[-1]
step = here
step[0] = 1
trail.append(step)
)"),
                one_clue("stored-then-changed: Line 2 stores the object itself in trail,"));
}

TEST(Clues, AnUnsetValueIsTracedToItsDeclaration) {
    const Trace trace =
        trace_for_clues("a.c", "int main(void) {\n    int sum;\n    return sum;\n}\n");
    std::vector<Suspect> suspects;
    EXPECT_THAT(add_clues(clues_of(trace, {}), Verdict::kWA, suspects).at(0).message.english(),
                testing::EndsWith("Line 2 declares it."));
    EXPECT_THAT(suspects,
                ElementsAre(testing::Field(&Suspect::line, 3), testing::Field(&Suspect::line, 2)));
}

TEST(Clues, AQueueOfDifferentWaysRepeatsNothing) {
    EXPECT_THAT(python_clues(R"(from collections import deque
ways = deque([deque([(0, 0)])])
while ways:
    way = ways.popleft()
    if len(way) < 4:
        ways.append(way + deque([(len(way), 0)]))
)",
                             Verdict::kTLE),
                IsEmpty());
}

TEST(Clues, AParameterIsTakenForAWayOut) {
    const std::string search = R"(def look(xs, found):
    for x in xs:
        if not found and x:
            found = True
found = False
look([1, 0], found)
)";
    EXPECT_THAT(
        python_clues(search + "print(found)\n"),
        one_clue("own-copy: Line 4 sets found, a parameter that belongs to this call of "
                 "look alone. Line 7 then reads the caller's found, which is still False."));
    EXPECT_THAT(python_clues(search), IsEmpty());
}

TEST(Clues, AnInnerCallRefillsAGlobal) {
    const std::string search = R"(free = set()
def walk(n):
    free.clear()
    free.update(range(n))
    for m in range(2):
        AGAIN
        if m in free:
            walk(m)
walk(2)
)";
    EXPECT_THAT(python_clues(replace_all(search, "AGAIN", "pass")),
                one_clue("shared-by-calls: Line 7 uses free after an inner call has started it "
                         "afresh on line 3."));
    EXPECT_THAT(python_clues(replace_all(search, "AGAIN", "free.clear(); free.update(range(n))")),
                IsEmpty());
}

TEST(Clues, OnlyTheFirstOfSeveralWaysIsTried) {
    const std::string start = R"(def reach(n):
    if n >= 5: return reach(n - 5)
    if n >= 2: return reach(n - 2)
)";
    const std::string end = "    return n == 0\nprint(reach(6))\n";
    EXPECT_THAT(python_clues(start + "    if n >= 9: return reach(n - 9)\n" + end),
                one_clue("first-try: Line 2 returns whatever its first try gives. reach(1) gives "
                         "False, so reach(6) gives up too"));
    EXPECT_THAT(python_clues(start + end), IsEmpty());
}

TEST(Clues, ADeadEndIsRememberedUnderOtherMarks) {
    EXPECT_THAT(python_clues(R"(near, used, dead = [[1, 2], [3, 2], [1], []], [0] * 4, [0] * 4
def count(at):
    if at < 0: return 0
    if used[at] or dead[at]: return 0
    used[at] = 1
    ways = 1 if at == 3 else 0
    for other in near[at]: ways += count(other)
    used[at] = 0
    if ways == 0: dead[at] = 1
    return ways
print(count(0))
)"),
                one_clue("remembered-too-soon: Line 4 uses dead[2] again, which line 9 stored"));
}

TEST(Clues, AFailingLineHasItsValues) {
    const std::string start = "xs = [(1, 5), (2, 7)]\nbest = xs[0]\n";
    EXPECT_THAT(python_clues(start + "best = xs[1][1]\nprint(best[1])\n", Verdict::kRE),
                one_clue("kind-changed: Line 3 changes best from (1, 5) to 7, another kind of "
                         "value. Line 4 then uses it, and fails."));
    EXPECT_THAT(python_clues(start + "age = best[1]\nxs.remove(age)\n", Verdict::kRE),
                ElementsAre("fails-with: The run fails on line 4, with these values. xs is "
                            "[(1, 5), (2, 7)], and was last assigned on line 1. age is 5, and was "
                            "last assigned on line 3."));
}

TEST(Clues, AMethodIsMisused) {
    EXPECT_THAT(python_clues("xs = [1]\nys = xs.copy\n"),
                one_clue("not-called: On line 2, xs.copy has no round brackets"));
    EXPECT_THAT(python_clues("xs = [1]\nadd = xs.append\nys = xs.copy()\n"), IsEmpty());
    EXPECT_THAT(python_clues("xs = [1]\nys = list.reverse(xs)[:1]\n", Verdict::kRE),
                one_clue("none-kept: Line 2 takes the result of list.reverse(xs), which is None"));
}

TEST(Clues, TheNoneOfAMethodIsAppended) {
    EXPECT_THAT(python_clues("xs, ys = [1], []\nys.append(xs.remove(1))\n"),
                one_clue("none-kept: Line 2 takes the result of xs.remove(1), which is None"));
}

TEST(Clues, ALoopWithNoRoundSetsNothing) {
    Trace trace = trace_for_clues(
        "a.py", "def f(xs):\n    for i in xs:\n        xs = i\n    return i\nf([])\n");
    trace.ending = "UnboundLocalError: cannot access local variable 'i'";
    EXPECT_THAT(
        clues_told(trace, Verdict::kRE),
        ElementsAre("never-set: The loop on line 2 has no round at all, so it never sets i. "
                    "Line 4 then reads i."));
}

TEST(Clues, ATupleIsReturnedForAList) {
    Trace trace = trace_of({.language = "python",
                            .files = {{"a.py", "def f():\n    return ()\n"}},
                            .output = "()\n",
                            .records = R"(["call",0,1,"f"]
["line",0,2]
["object",1,"tuple","tuple",0,[]]
["return","value","o1"]
["end",2,false]
)"});
    EXPECT_EQ(clues_of(trace, {.answer_start = '['}).at(0).hint.message.english(),
              "Line 2 returns (), which is a tuple. The answer is a list.");
    EXPECT_THAT(clues_of(trace, {.answer_start = '('}), IsEmpty());
}

TEST(Clues, SlipsOfC) {
    EXPECT_THAT(
        clues_told(trace_for_clues("a.c", R"(#include <stdio.h>
int i, calls;
void walk(int depth) {
    for (i = 0; i < 2; i++) {
        if (depth < 1) walk(depth + 1);
        calls++;
    }
}
int main(void) {
    int big = 100000, sum = 7;
    int square = big * big;
    double mean = sum / 2;
    walk(0);
    printf("%d %f\n", square, mean);
}
)")),
        ElementsAre(
            StartsWith("overflow: Line 11 works out 10000000000,"),
            StartsWith("lost-fraction: On line 12, sum / 2 divides the whole "
                       "numbers 7 and 2, which gives 3."),
            StartsWith(
                "shared-by-calls: Line 4 uses i after an inner call has changed it from 0 to 2.")));
}

}  // namespace
}  // namespace judge::explain
