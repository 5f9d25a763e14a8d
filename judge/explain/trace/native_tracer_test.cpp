#include <gmock/gmock.h>

#include "explain/trace/trace_bench.hpp"

namespace judge::explain {
namespace {

using ::testing::ElementsAre;
using ::testing::IsSupersetOf;
using ::testing::Pair;

std::vector<std::string> unset_reads_in(const Trace& trace) {
    std::vector<std::string> reads;
    for (const Step& step : trace.steps) {
        for (const std::string& name : step.unset_reads) {
            reads.push_back(fmt::format("{} {}", step.place.line, name));
        }
    }
    return reads;
}

// The input picks a function, so that it is built once.
constexpr const char* kTracedC = R"(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "add.h"
void loop(void) {
    int total = 0;
    for (int i = 0; i < 2; i++) {
        int twice = 2 * i;
        total = add(total, twice);
    }
    printf("%d\n", total);
}
int positive(int n) { if (n > 0) return n; }
void unset(void) {
    int sum, n;
    char text[8];
    short* heap = malloc(3 * sizeof *heap);
    scanf("%d", &n);
    heap[1] = -258;
    text[0] = 'a';
    sum += n + heap[1];
    puts(text);
    for (int i; i < 1; i++) positive(i);
}
struct Cell { int row; unsigned wall : 1; struct Cell* next; };
void mark(int n, int table[n][n], int* count) { table[1][0] = ++*count; }
void pointers(void) {
    int n = 2, count = 0, grid[n][n], low[2];
    memset(low, -2, sizeof low);
    mark(n, grid, &count);
    struct Cell* head = calloc(1, sizeof *head);
    head->next = head;
    char* gone = malloc(4);
    free(gone);
    float half = low[0] < 0 ? 0.1f : 0;
    head = head->next->next + 1000000000;
    head->row = 1;
}
void deep(int n) { deep(n + 1); puts(""); }
int main(void) {
    long steps = 0;
    switch (getchar()) {
        case 'l': loop(); break;
        case 'u': unset(); break;
        case 'p': pointers(); break;
        case 'd': deep(0); break;
        case 'a': printf("%p\n", (void*)main); break;
        case 'e': while (1) steps++;
        default:
            while (steps < 20000)
                steps++;
            printf("%ld\n", steps);
    }
}
)";

TEST(NativeTracer, FollowsAProgramOfC) {
    const TraceBench bench({{"main.c", kTracedC},
                            {"add.h", "static int add(int a, int b) {\n    return a + b;\n}\n"}});

    const Trace loop = bench.trace("l");
    EXPECT_THAT(story_of(loop),
                ElementsAre("40", "41 steps=0", "42", "43", "5", "6 total=0", "7 i=0", "8 twice=0",
                            "9", "1 a=0 b=0", "2", "9 total=0", "7 i=1", "8 twice=2", "9",
                            "1 a=0 b=2", "2", "9 total=2", "7 i=2", "11 >2\n"));
    EXPECT_EQ(loop.files.at(loop.steps.at(9).place.file).name, "add.h");
    EXPECT_EQ(loop.calls.at(loop.steps.at(9).call).depth, 2);
    EXPECT_EQ(loop.steps.at(2).input_read, 1);
    EXPECT_THAT(loop.steps.at(18).conditions, ElementsAre(false));
    EXPECT_FALSE(loop.differs || loop.is_truncated());

    const Trace unset = bench.trace("u 0");
    EXPECT_THAT(story_of(unset), IsSupersetOf({"15 sum=? n=?", "16 text=[?, ?, ?, ?, ?, ?, ?, ?]",
                                               "18 n=0", "19 heap=[?, -258, ?]", "22 >a\n"}));
    EXPECT_THAT(unset_reads_in(unset), ElementsAre("21 sum", "22 text[1]", "23 i"));
    EXPECT_EQ(unset.calls.back().ending, Call::Ending::kNothing);

    const Trace pointers = bench.trace("p");
    EXPECT_THAT(story_of(pointers),
                IsSupersetOf({"26 n=2 table=[[?, ?], [?, ?]] count=→count",
                              "26 table=[[?, ?], [1, ?]] count=1", "29 low=[-16843010, -16843010]",
                              "32 head={row: 0, wall: 0, next: ↺}", "34 gone=<freed>",
                              "35 half=0.1", "36 head=<invalid>"}));
    EXPECT_EQ(pointers.steps.back().place.line, 37);
    EXPECT_TRUE(pointers.reaches_end);

    const Trace lengthy = bench.trace("x");
    EXPECT_EQ(lengthy.counts.runs.at({0, 51}), 20000);
    EXPECT_LT(lengthy.steps.size(), 6000);
    EXPECT_THAT(story_of(lengthy), IsSupersetOf({"51 steps=1", "51 steps=20000", "52 >20000\n"}));
    EXPECT_TRUE(lengthy.is_truncated() && !lengthy.was_stopped && !lengthy.differs);

    EXPECT_TRUE(bench.tracer().glance({Blob::of("e")}, 10, {}).was_stopped);
    EXPECT_TRUE(bench.tracer().glance({Blob::of("d")}, 10, {}).was_stopped);
    EXPECT_TRUE(bench.trace("a").differs);
}

TEST(NativeTracer, TellsWhatWasReadCopiedOrDestroyedFromWhatWasNeverSet) {
    const TraceBench bench{{"main.cpp", R"(#include <cstring>
#include <iostream>
#include <vector>
struct Name { char first[8], last[8]; };
struct Guard { ~Guard() { std::cout << "bye"; } };
Name make() { Name name; std::strcpy(name.first, "Al"); return name; }
int next() { static int count = 0;
    return ++count; }
int main() {
    unsigned char byte;
    short half;
    scanf("%hhu", &byte);
    std::cin >> half;
    Name copy = make();
    Guard guard;
    std::vector<int> kept{next(), byte, half};
    std::cout << kept.size();
}
)"}};
    const Trace trace = bench.trace("254 -258");
    EXPECT_THAT(story_of(trace),
                IsSupersetOf({"12 byte=254", "13 half=-258", "8 count=1", "17 >3"}));
    EXPECT_THAT(last_values_in(trace), IsSupersetOf({Pair("copy", R"({first: "Al", last: ?})"),
                                                     Pair("kept", "[1, 254, -258]")}));
    EXPECT_THAT(unset_reads_in(trace), ElementsAre());
}

TEST(NativeTracer, ShowsTheValuesOfCpp) {
    const TraceBench bench{{"main.cpp", R"(#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <queue>
#include <set>
#include <stack>
#include <unordered_set>
using namespace std;
#define int long long
#define rep(i, n) for (int i = 0; i < n; i++)
struct Point { int x, y; Point(int x) : x{x} {} };
enum Colour { Red, Green };
constexpr int square(int x) { return x * x; }
vector<vector<int>> table;
void fail(vector<int>& row) { row[0] = 7; throw 1; }
signed main() {
    ios::sync_with_stdio(false);
    static_assert(square(2) == 4);
    table.assign(2, {0});
    try { fail(table[1]); } catch (signed) { cout << "caught"; }
    Point point(1);
    Colour colour = Green;
    map<string, char> names{{"b", 'y'}, {"a", 'x'}};
    set<pair<int, int>> cells{{2, 1}, {1, 5}};
    unordered_set<short> one{4};
    queue<tuple<int, char, double>> line;
    rep(i, 99) { line.push({i, 'x', 2.5}); if (line.size() > 2) line.pop(); }
    stack<string> pile({"low", "a text that is too long to lie within the string"});
    list<bool> chain{true};
    vector<bool> bits{false, true};
    auto shared = make_shared<Point>(3);
    auto plus = [&](int more) { return more + point.x; };
    for (auto [row, column] : cells)
        cout << plus(row);
}
)"}};
    const Trace trace = bench.trace("");
    EXPECT_THAT(
        last_values_in(trace),
        IsSupersetOf(
            {Pair("table", "[[0], [7]]"), Pair("point", "{x: 1, y: ?}"), Pair("colour", "Green"),
             Pair("names", R"({"a": 'x', "b": 'y'})"), Pair("cells", "{(1, 5), (2, 1)}"),
             Pair("one", "{4}"), Pair("line", "[(97, 'x', 2.5), (98, 'x', 2.5)]"),
             Pair("pile", R"(["low", "a text that is too long to lie within the string"])"),
             Pair("chain", "[true]"), Pair("bits", "[false, true]"),
             Pair("shared", "{x: 3, y: ?}")}));
    EXPECT_FALSE(last_values_in(trace).contains("plus"));
    EXPECT_THAT(story_of(trace), IsSupersetOf({"16 row=[7] table=[[0], [7]]", "21 >caught",
                                               "34 row=2 column=1", "35 >3"}));
    EXPECT_EQ(trace.calls.at(1).ending, Call::Ending::kThrown);
    EXPECT_EQ(trace.calls.back().function, "lambda");
    EXPECT_THAT(unset_reads_in(trace), ElementsAre());
    EXPECT_FALSE(trace.differs);
}

}  // namespace
}  // namespace judge::explain
