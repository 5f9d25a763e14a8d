#include "explain/hints/habits.hpp"

#include <gtest/gtest.h>

#include "explain/hints/hints.hpp"
#include "explain/test_bench.hpp"

namespace judge::explain {
namespace {

class Habits : public testing::Test {
protected:
    std::string ids(const std::string& name, const std::string& text,
                    Verdict verdict = Verdict::kWA, const std::string& error_output = "",
                    const std::string& output = "1\n") {
        const engine::TestCase test{Blob::of("2\nab cd\n"), Blob::of("2\n")};
        const engine::TestRun failure{
            {},
            engine::Evidence::of(test.input, test.answer, Blob::of(output), error_output),
            test};
        std::string all;
        for (const Observation& habit :
             observe_habits(bench_.source(name, text), {}, verdict, &failure)) {
            all += habit.seen.id;
        }
        return all;
    }

    bool is_other_language(const std::string& name, const std::string& text) {
        return other_language(bench_.source(name, text)).has_value();
    }

private:
    TestBench bench_;
};

TEST_F(Habits, OfWindows) {
    EXPECT_EQ(ids("a.c", "void main() { getchar(); }", Verdict::kRE), "void-main");
    EXPECT_EQ(ids("a.c", "void main() { getchar(); }"), "");
    EXPECT_EQ(ids("a.c", "int main() { fflush(stdin); }"), "windows-only");
    EXPECT_EQ(ids("a.c", R"(int main() { scanf("%I64d", &a); })"), "windows-only");
    EXPECT_EQ(
        ids("a.c", "int main() { getchar(); puts(\"\xca\xc7\"); }", Verdict::kWA, "", "\xca\xc7\n"),
        "other-encoding");
}

TEST_F(Habits, ThatLoseInput) {
    EXPECT_EQ(ids("a.c", "int main() { puts(\"1\"); }"), "no-input");
    EXPECT_EQ(ids("a.c", R"(int main() { freopen("in.txt", "r", stdin); })"), "file-input");
    EXPECT_EQ(ids("a.c", "int main() { while (!feof(stdin)) {} }"), "eof-loop");
    EXPECT_EQ(ids("a.cpp", "int main() { cin >> n; getline(cin, s); }"), "line-after-value");
    EXPECT_EQ(ids("a.cpp", "int main() { ios::sync_with_stdio(0); cin >> n; scanf(f); }"),
              "mixed-streams");
    EXPECT_EQ(ids("A.java", "class A { S a = new S(System.in), b = new S(System.in); }"),
              "two-readers");
    EXPECT_EQ(ids("A.java", "class A { S s = new S(System.in); { s.nextInt(); s.nextLine(); } }"),
              "line-after-value");
    EXPECT_EQ(ids("a.py", "a = int(input())\n", Verdict::kRE,
                  "ValueError: invalid literal for int(): '1 2'\n"),
              "whole-line");
    EXPECT_EQ(ids("a.py", "a = sys.stdin.read()\nb = input()\n", Verdict::kRE, "EOFError"),
              "input-used-up");
}

TEST_F(Habits, OfMakingAReaderAgainAndAgain) {
    const auto ids_of = [&](const std::string& members) {
        return ids("A.java", "class A { " + members + " }", Verdict::kRE, "NoSuchElementException");
    };
    const std::string read = "int read() { return new Scanner(System.in).nextInt(); } ";
    EXPECT_EQ(ids_of(read + "void main() { int sum = read() + read(); }"), "two-readers");
    EXPECT_EQ(ids_of(read + "void main() { while (more) { read(); } }"), "two-readers");
    EXPECT_EQ(ids_of("void main() { for (;;) { s = new S(System.in, utf8); } }"), "two-readers");
    EXPECT_EQ(ids_of(read + "void main() { read(); }"), "");
}

TEST(TwoReaders, StayAHintThoughAnEditElsewhereAvoidsOne) {
    TestBench bench;
    const engine::TestRun failure{
        {}, engine::Evidence::of({}, {}, {}, "java.util.NoSuchElementException"), {}};
    const std::vector<Observation> seen = observe_habits(
        bench.source("A.java", "class A { S a = new S(System.in), b = new S(System.in); }"), {},
        Verdict::kRE, &failure);
    EXPECT_EQ(
        hints_from(seen, std::vector<Suspect>{{.file = "A.java", .line = 9, .edit = "a"}}).size(),
        1U);
}

TEST_F(Habits, AreNotSeenInCommentsOrWhereTheyAreGuarded) {
    EXPECT_EQ(ids("a.c", "// fflush(stdin)\nint main() { scanf(\"%d\", &a); }"), "");
    EXPECT_EQ(ids("a.cpp", "int main() { cin >> n; cin.ignore(); getline(cin, s); }"), "");
    EXPECT_EQ(
        ids("a.c", "int main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"a\", \"r\", stdin);\n#endif\n}"),
        "");
    EXPECT_EQ(ids("a.py", "data = open(0).read()\n"), "");
}

TEST_F(Habits, OfPastingAnotherLanguage) {
    const std::string python = "a, b = map(int, input().split())\nprint(a + b)\n";
    const std::string cpp = "#include <iostream>\nint main() { std::cout << 1;\n}\n";
    EXPECT_TRUE(is_other_language("a.cpp", python));
    EXPECT_TRUE(is_other_language("a.py", cpp));
    EXPECT_TRUE(is_other_language(
        "a.c", "class A { public static void main(String[] a) { System.out.println(); } }"));
    EXPECT_FALSE(is_other_language("a.py", python));
    EXPECT_FALSE(is_other_language("a.cpp", cpp));
}

}  // namespace
}  // namespace judge::explain
