// What each toolchain makes of the rules about the source.

#include "base/strings.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

class RulesIn : public TinyCourse {
protected:
    RulesIn() { keep_one_test(); }

    // The lines that have "breaks" in a comment must be named, and no others.
    void expect(const char* rules, const std::string& file, const std::string& source) const {
        configure({{"rules", nullptr}});
        configure({{"rules", Json::parse(rules)}});
        std::set<std::string> marked;
        size_t number = 0;
        for (const std::string_view line : split_lines(source)) {
            if (++number; line.ends_with(" breaks")) {
                marked.insert(file + ":" + std::to_string(number) + ":");
            }
        }
        const Json result = result_of(source, file);
        const std::string message = result.at("verdict") == "CE" ? result.at("message") : "";
        std::set<std::string> named;
        for (const std::string_view line : split_lines(message)) {
            named.insert(split_words(line).at(0));
        }
        EXPECT_EQ(named, marked) << source << result.dump(2);
        EXPECT_EQ(result.at("verdict") == "CE", !marked.empty()) << source << result.dump(2);
        EXPECT_NE(result.at("verdict"), "JE") << result.dump(2);
    }
};

TEST_F(RulesIn, CNothingHidesALibrarysName) {
    expect(R"({"forbid": ["pow", "qsort", "sqrt", "isdigit", "assert", "exp", "tm", "log"]})",
           "a.c",
           R"src(#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>
#define GLUE(a, b) a##b
void (*order)(void*, size_t, size_t, int (*)(const void*, const void*)) = qsort;  // breaks
int main(void) {
    int x = GLUE(po, w)(2, 3);  // breaks
    x += __builtin_sqrt(4);  // breaks
    x += isdigit(x);  // breaks
    assert(x);  // breaks
    x += expl(1);  // breaks
    struct tm now = {0};  // breaks
    int log = now.tm_sec;
    return log;
})src");
    expect(R"({"forbid": ["pow", "cbrt", "<string.h>"]})", "a.c",
           R"src(double pow(double, double);
double root(double) asm("cbrt");
unsigned long strlen(const char*);
int main(void) {
    double x = pow(2, 3);  // breaks
    x += root(x);  // breaks
    return strlen("") + (x < 0);  // breaks
})src");
}

TEST_F(RulesIn, COwnNamesBreakNothing) {
    expect(R"({"forbid": ["swap", "pow", "div", "memcpy", "<math.h>", "puts", "index"]})", "a.c",
           R"src(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
// pow(2, 3), and #include <math.h>
struct Big { int cells[9000]; int index; } one, two;
static int pow(int x, int n) { return n ? x * pow(x, n - 1) : 1; }
int main(void) {
    unsigned div = 7;
    one = two;
    printf("puts(pow)\n");
    return pow(one.index, 2) / div;
})src");
}

TEST_F(RulesIn, CLoopsAndRecursion) {
    expect(
        R"({"recursive": ["even", "power", "flat"], "no_loops": ["even", "power", "jumps", "far"]})",
        "a.c", R"src(#include <assert.h>
#define CHECK(x) do { assert(x); } while (0)
int odd(int n);
int even(int n) { CHECK(n >= 0); return n == 0 || odd(n - 1); }
int odd(int n) { return n != 0 && even(n - 1); }
static int go(int x, int n) { if (!n) goto end; return x * go(x, n - 1); end: return 1; }
int power(int x, int n) { return go(x, n); }
int flat(int n) { if (0) return flat(n); return n; }  // breaks
int jumps(int n) {
again: if (--n > 0) goto again;  // breaks
    return n;
}
static inline __attribute__((always_inline)) int count(int n) {
    while (n > 9) n /= 2;  // breaks
    return n;
}
int far(int n) { return count(n); }
int main(void) { for (int i = 0; i < 2; ++i) power(i, i); })src");
}

TEST_F(RulesIn, CppNothingHidesALibrarysName) {
    expect(
        R"({"forbid": ["std::sort", "gcd", "pow", "std::map", "string::find", "reverse", "max"]})",
        "a.cpp", R"src(#include <algorithm>
#include <cmath>
#include <list>
#include <map>
#include <numeric>
#include <string>
namespace s = std;
constexpr int kCommon = s::gcd(4, 6);  // breaks
template <class T> void never_used(T a) { std::reverse(a, a); }  // breaks
using Table = s::map<int, int>;  // breaks
using namespace std;
int pow(int x, int n) { return n ? x * pow(x, n - 1) : 1; }
int main() {
    list<int> items;
    items.sort();
    string text = "std::max(1, 2)";
    ranges::sort(text);  // breaks
    int max = pow(2, 3);
    max += pow(2.0, 3.0);  // breaks
    return text.find('x') == max;  // breaks
})src");
    expect(R"({"forbid": ["sort"]})", "a.cpp", R"src(#include <list>
int main() {
    std::list<int> items;
#line 5 "/usr/include/stdio.h"
    items.sort();  // breaks
})src");
}

TEST_F(RulesIn, CppOwnNamesAndTheLibrarysInsidesBreakNothing) {
    expect(R"({"forbid": ["sort", "swap", "stack", "min", "int", "<memory>", "<iterator>"]})",
           "a.cpp", R"src(#include <algorithm>
#include <stack>
#include <string>
#include <vector>
namespace mine { template <class T> struct stack { void swap() {} }; }
void sort(std::vector<int>& v) { std::stable_sort(v.begin(), v.end()); }
int main() {
    std::vector<int> v{2, 1};
    std::string text = R"(
# 1 "x" 1
std::sort)";
    sort(v);
    mine::stack<int>().swap();
    for (int min : v) { text += char(min); }
})src");
}

TEST_F(RulesIn, CppAHeaderIsIncludedOrUsed) {
    expect(R"({"forbid": ["<math.h>", "<vector>"]})", "a.cpp", R"src(#include <queue>
#define HEADER <cmath>
#include HEADER  // breaks
#include <vector>  // breaks
int main() {})src");
    expect(R"({"forbid": ["<regex>", "<algorithm>", "<cmath>", "<set>", "<iostream>"]})", "a.cpp",
           R"src(#include <bits/stdc++.h>
int main(int count, char**) {
    std::vector<int> v(3);
    std::ranges::sort(v);  // breaks
    std::set<int> seen;  // breaks
    std::cout << 3;  // breaks
    return std::sqrt(count) > 9;  // breaks
})src");
}

TEST_F(RulesIn, CppEveryFormOfRecursionCounts) {
    expect(
        R"({"recursive": ["stored", "generic", "unrolled", "Tree::size", "depth", "pointed", "twice",
                             "unused", "sorts", "holds"],
               "no_loops": ["stored", "depth", "sorts", "holds"]})",
        "a.cpp", R"src(#include <algorithm>
#include <functional>
#include <memory>
#include <string>
int stored(int n) {
    std::function<int(int)> go = [&](int k) { return k ? go(k - 1) : 0; };
    return go(n);
}
int generic(int n) {
    auto go = [](auto self, int k) -> int { return k ? self(self, k - 1) : 0; };
    return go(go, n);
}
template <int N> int unrolled() { if constexpr (N > 0) return unrolled<N - 1>(); return 0; }
template <class T> struct Tree {
    std::unique_ptr<Tree> next;
    int size() const { return next ? 1 + next->size() : 1; }
};
struct Shape { virtual ~Shape() {} virtual int slow() = 0; virtual int depth() = 0; };
struct Frame : Shape {
    Shape* inner = nullptr;
    int slow() override { int n = 0; while (n < 9) ++n; return n; }
    int depth() override { return 1 + inner->depth(); }
};
int (*again)(int);
int pointed(int n) { return n ? again(n - 1) : 0; }
int twice(int n, int sum) { return n ? twice(n - 1, sum + 2) : sum; }
int twice(int n) { return twice(n, 0); }
inline int unused(int n) { return n ? unused(n - 1) : 0; }
void sorts(int* a) { std::sort(a, a + 9, [](int x, int y) { return x > y; }); }  // breaks
int holds() { Tree<int> tree; std::string rows[3]; delete[] new std::string[2](); return 0; }  // breaks
int main() { again = pointed; Frame frame; return unrolled<2>() + Tree<int>().size() - 1; })src");
}

TEST_F(RulesIn, CppLoopsAreFoundThroughLambdasAndOverriders) {
    expect(R"({"no_loops": ["each", "area", "both"]})", "a.cpp", R"src(#include <algorithm>
void each(int* a) {
    std::for_each(a, a + 2, [](int& x) {
        while (x > 1) x /= 2;  // breaks
    });
}
struct Shape { virtual int rim() = 0; virtual int cells() = 0; };
struct Grid : Shape {
    int rim() override { return 0; }
    int cells() override {
        int sum = 0;
        for (int x : {1, 2}) sum += x;  // breaks
        return sum;
    }
};
int area(Shape& shape) { return shape.cells(); }
int both(int n) { return n; }
int both(double x) {
    do { x /= 2; } while (x > 1);  // breaks
    return 0;
}
int main() { Grid grid; })src");
}

TEST_F(RulesIn, PythonNothingHidesALibrarysName) {
    expect(R"({"forbid": ["math.pow", "sorted", "math.sqrt", "sort", "re", "sum", "heapq", "max",
                          "math.gcd", "collections.deque", "os.path.join"]})",
           "a.py", R"src(import math as m
from math import *
from collections import deque as Line  # breaks
order = sorted  # breaks
print(m.pow(2, 3))  # breaks
print(sqrt(4))  # breaks
sum = sum([1])  # breaks
def tidy(rows):
    import re  # breaks
    rows.sort()  # breaks
__import__("heapq")  # breaks
import builtins, os
builtins.max(1, 2)  # breaks
other = m
getattr(other, "gcd")(4, 6)  # breaks
os.path.join("a")  # breaks
)src");
    expect(R"({"forbid": ["list.sort", "pow"]})", "a.py", R"src(class Deck:
    def __init__(self):
        self.cards = []
    def sort(self):
        self.cards.sort()  # breaks
def pow(x, n):
    return 1
Deck().sort()
from math import *
pow(2, 3)  # breaks
)src");
}

TEST_F(RulesIn, PythonOwnNamesBreakNothing) {
    expect(R"({"forbid": ["pow", "sort", "sum", "max", "count", "list", "min", "heapq", "len"]})",
           "a.py", R"src("""pow(2, 3) and rows.sort()"""
from math import *
import collections, statistics
def pow(x, n):
    return x ** n
class Deck:
    def sort(self):
        return self
def tidy(deck, max: list):
    global min
    min = [len for len in max]
    return deck.sort(), min
sum = 0
sum += pow(2, 3)
Pair = collections.namedtuple("Pair", "word count")
print(Pair("a", 1).count, tidy(Deck(), []), min)
)src");
}

TEST_F(RulesIn, PythonLoopsAndRecursion) {
    expect(
        R"({"recursive": ["even", "power", "Node.size", "__len__", "fact", "counted", "append", "shadow"],
               "no_loops": ["even", "power", "squares", "far", "size"]})",
        "a.py", R"src(import functools
def even(n): return n == 0 or odd(n - 1)
def odd(n): return n != 0 and even(n - 1)
def power(x, n):
    @functools.lru_cache
    def go(k): return x * go(k - 1) if k else 1
    return go(n)
fact = lambda n: n * fact(n - 1) if n else 1
class Node:
    def __init__(self, rest):
        self.rest, self.items = rest, []
    def size(self): return 1 + self.rest.size()
    def __len__(self): return 1 + len(self.rest)
    def append(self, x): self.items.append(x)  # breaks
def counted(n):  # breaks
    counted.calls += 1
def shadow(shadow): return shadow(1)  # breaks
def squares(n):
    return [k * k for k in range(n)]  # breaks
def count(n):
    while n: n -= 1  # breaks
def far(n): return list(map(lambda k: count(k), [n]))
for i in range(2): power(i, i)
)src");
}

TEST_F(RulesIn, PythonOnlyTheLastDefinitionCounts) {
    expect(R"({"recursive": ["flat", "deep", "size"], "no_loops": ["deep", "kept", "top"]})",
           "a.py",
           R"src(def flat(n): return n and flat(n - 1)
def flat(n): return n  # breaks
def deep(n):
    while n: n -= 1
def deep(n): return n and deep(n - 1)
def kept(n):
    while n: n -= 1  # breaks
old = kept
def kept(n): return old(n)
class Tree:
    def size(self): return self.size()
class Tree:
    def size(self): return 0  # breaks
    @property
    def top(self):
        while self: pass  # breaks
    @top.setter
    def top(self, value): pass
)src");
}

TEST_F(RulesIn, JavaNothingHidesALibrarysName) {
    expect(
        R"({"forbid": ["pow", "java.util.Arrays", "List.sort", "java.util.regex", "Math.abs", "TreeMap",
                          "java.util.stream"]})",
        "Main.java", R"src(import static java.lang.Math.*;
import java.util.*;
import java.util.function.IntUnaryOperator;
public class Main {
    public static void main(String[] args) {
        double x = pow(2, 3);  // breaks
        IntUnaryOperator size = Math::abs;  // breaks
        Arrays.fill(args, "");  // breaks
        var items = new ArrayList<Integer>();
        items
            .sort(null);  // breaks
        java.util.regex.Pattern.quote("");  // breaks
        Map<String, String> table = new TreeMap<>();  // breaks
        items.stream().count();  // breaks
    }
})src");
}

TEST_F(RulesIn, JavaOwnNamesBreakNothing) {
    expect(
        R"({"forbid": ["pow", "sort", "Stack", "java.io", "length", "java.util.Arrays", "Object"]})",
        "Main.java", R"src(import java.util.*;
public class Main {
    static class Stack { void sort() {} }
    enum Colour { RED }
    record Pair(int pow) {}
    static int pow(int x, int n) { return x; }  // Math.pow
    public static void main(String[] args) {
        new Stack().sort();
        System.out.println("Arrays.sort" + pow(args.length, new Pair(1).pow()) + int.class + Colour.values());
    }
})src");
}

TEST_F(RulesIn, JavaLoopsAndRecursion) {
    expect(R"({"recursive": ["even", "power", "Frame.depth", "wide", "stored"],
               "no_loops": ["even", "power", "each", "area"]})",
           "Main.java", R"src(import java.util.List;
import java.util.function.IntUnaryOperator;
public class Main {
    static boolean even(int n) { return n == 0 || odd(n - 1); }
    static boolean odd(int n) { return n != 0 && even(n - 1); }
    static int power(int x, int n) { return power(x, n, 1); }
    static int power(int x, int n, int all) { return n == 0 ? all : power(x, n - 1, all * x); }
    static int wide(long n) { return 0; }  // breaks
    static int wide(int n) { return wide((long) n); }
    static IntUnaryOperator go = n -> n == 0 ? 0 : Main.go.applyAsInt(n - 1);
    static int stored(int n) { return go.applyAsInt(n); }
    interface Shape { int depth(); int cells(); }
    static class Frame implements Shape {
        Shape inner;
        public int depth() { return 1 + inner.depth(); }
        public int cells() {
            for (int x : List.of(1)) { inner = null; }  // breaks
            return 0;
        }
    }
    static int area(Shape shape) { return shape.cells(); }
    static void spin(int n) {
        while (n > 0) { n--; }  // breaks
    }
    static void each() { List.of(1).forEach(Main::spin); }
    public static void main(String[] args) { for (String arg : args) { power(1, 1); } }
})src");
}

}  // namespace
}  // namespace judge::tests
