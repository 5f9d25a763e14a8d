#include "mutate/edit.hpp"

#include <gtest/gtest.h>

#include <random>

#include "base/strings.hpp"
#include "mutate/switched.hpp"

namespace judge::mutate {
namespace {

// The kind of the edit that turns the one into the other. Empty if there is none.
std::string kind_of_edit(const std::string& from, const std::string& to,
                         const char* extension = ".c", const AnswerLines& answers = {}) {
    const bool is_python = std::string_view(extension) == ".py";
    const auto whole = [&](const std::string& body) {
        return is_python ? body : "int main() { int a, n, s = 0; " + body + " }";
    };
    const std::string text = whole(from);
    const ReadCode read(syntax::Code::of(text, extension).value());
    for (const Edit& edit : edits_of(read, answers)) {
        if (with_patches(text, edit.patches) == whole(to)) {
            return code_of(edit.kind);
        }
    }
    return "";
}

TEST(Edits, UndoTheUsualSlips) {
    EXPECT_EQ(kind_of_edit("if (a > n || s > n) s++;", "if (a >= n || s >= n) s++;"), "comparison");
    EXPECT_EQ(kind_of_edit("while (a) { if (n) break; }", "while (a) { if (n) continue; }"),
              "jump");
    EXPECT_EQ(kind_of_edit("s = g[a][n];", "s = g[n][a];"), "index");
    EXPECT_EQ(kind_of_edit("s += a;", "s += n;"), "variable");
    EXPECT_EQ(kind_of_edit("while (n) { s++; }", "while (n) { s = 0; s++; }"), "reset");
    EXPECT_EQ(kind_of_edit("vector<short> d(a * n);", "vector<int> d(a * n);", ".cpp"), "type");
    EXPECT_EQ(kind_of_edit(R"(double d; scanf("%f", &d);)", R"(double d; scanf(" %lf", &d);)"),
              "format");
    EXPECT_EQ(kind_of_edit("x = 1\nprint(x / 2)\n", "x = 1\nprint(x // 2)\n", ".py"), "arithmetic");
}

TEST(Edits, TakeTheirWordsFromTheAnswers) {
    EXPECT_EQ(kind_of_edit(R"(printf("Sum %d\n", s);)", R"(printf("total: %d\n", s);)", ".c",
                           {"total: 5"}),
              "output");
    EXPECT_EQ(kind_of_edit(R"(printf("%f", 1.0);)", R"(printf("%.2f", 1.0);)", ".c", {"2.50"}),
              "format");
    EXPECT_EQ(kind_of_edit(R"(if (a) puts("yes");)", R"(if (a) puts("yes"); else puts("no\n");)",
                           ".c", {"no"}),
              "missing");
}

TEST(Edits, MendWhatIsPrintedBesideTheRightText) {
    EXPECT_EQ(
        kind_of_edit(R"(printf("'%d:%d'", a, n);)", R"(printf("%d:%d", a, n);)", ".c", {"1:2"}),
        "output");
    EXPECT_EQ(kind_of_edit(R"(printf("   %d", a);)", R"(printf("\t%d", a);)"), "output");
    EXPECT_EQ(kind_of_edit("if (a) s = 1;", R"(if (a) { s = 1; printf("\n"); })"), "missing");
}

TEST(Edits, MoveTheEndsOfALoop) {
    EXPECT_EQ(kind_of_edit("while (a) while (n) putchar(s);",
                           R"(while (a) { while (n) putchar(s); printf("\n"); })"),
              "missing");
    EXPECT_EQ(kind_of_edit("for (a = 0; a < n; a++) s++;", "for (a = 1; a <= n; a++) s++;"),
              "arithmetic");
    EXPECT_EQ(kind_of_edit("while (a) { n++; } s++; a--;", "while (a) { n++;  s++; a--; }"),
              "block");
}

TEST(Edits, AreMadeInTwoPlacesAtOnce) {
    EXPECT_EQ(kind_of_edit("a = s * 7; n = 7;", "a = s * 8; n = 8;"), "constant");
    EXPECT_EQ(kind_of_edit("a = s * 7; n = 7;", "a = s * 8; n = 6;"), "");
}

TEST(Edits, UndoTheSlipsOfBeginnersInPython) {
    const std::pair<std::string, std::string> mends[] = {
        {"return true", "return True"},
        {"return itme + itme", "return item + item"},
        {"items = items.append(item)", "items.append(item); items = items"},
        {"return items.sort()", "items.sort(); return items"},
        {"return items.copy", "return items.copy()"},
        {"return items(0)", "return items[0]"},
        {"return items.count[item]", "return items.count(item)"},
        {"items += item", "items += [item]"},
        {"print(item)", "return (item)"},
        {"sorted(items)", "items = sorted(items)"},
        {"return sorted(items)", "return sorted(items, reverse=True)"},
        {"return items == []", "return (not items)"},
        {"return items[0]", "if not items: return 0\n    return items[0]"},
        {"if item: return 0", "if item: return 0\n    return len(items)"},
        {"for x in items:\n        return 0", "for x in items:\n        pass\n    return 0"}};
    for (const auto& [from, to] : mends) {
        const std::string head = "def f(items, item):\n    ";
        EXPECT_NE(kind_of_edit(head + from, head + to, ".py"), "") << from;
    }
}

TEST(Edits, NameNothingThatIsUndeclared) {
    EXPECT_EQ(kind_of_edit("int min = a; s = min;", "int min = a; s = max;"), "");
    EXPECT_EQ(kind_of_edit("s = min(a, n);", "s = max(a, n);"), "");
    EXPECT_EQ(kind_of_edit("s = min(a, n);", "s = max(a, n);", ".cpp"), "arithmetic");
}

TEST(Edits, ThatAddAnElseGetABuildOfTheirOwn) {
    const std::string text = "int main() { if (1 < 2) f(); }";
    const ReadCode read(syntax::Code::of(text, ".c").value());
    const size_t gap = text.find(" }");
    EXPECT_EQ(parts_changed_by(read, {.patches = {{gap, 0, " g();"}}}).size(), 1U);
    EXPECT_EQ(parts_changed_by(read, {.patches = {{gap, 0, " else g();"}}}).size(), 0U);
}

TEST(Edits, NeverReadIntoTheWrongType) {
    EXPECT_EQ(kind_of_edit(R"(scanf("%d", &n);)", R"(scanf(" %s", &n);)"), "");
}

TEST(Edits, StayWithinAnySourceHoweverBroken) {
    const std::vector<std::string> pieces = split_words(
        R"(int a b main ( ) { } [ ] ; , = == + - * < >> ++ for if else while do return break def : 1 0.5 'c' "%d" printf scanf cout . & \n)");
    std::mt19937 random(1);
    size_t count = 0;
    for (size_t round = 0; round < 1200; ++round) {
        std::string text = round % 3 == 0 ? "" : "int main() { int a = 1; ";
        for (size_t i = random() % 24; i > 0; --i) {
            const std::string& piece = pieces[random() % pieces.size()];
            text += piece == "\\n" ? "\n  " : piece + " ";
        }
        text += round % 2 == 0 ? "; }" : "";
        const ReadCode read(
            syntax::Code::of(text, std::array{".c", ".cpp", ".java", ".py", ".py"}[round % 5])
                .value());
        for (const Edit& edit : edits_of(read, {"x 1"})) {
            ASSERT_LE(edit.patches.back().offset + edit.patches.back().size, text.size()) << text;
            ASSERT_NE(edit.lines.front(), 0U) << text;
            count += parts_changed_by(read, edit).size() + edited_lines(text, edit).size() / 1000;
            lines_round(read, edit.patches.front());
        }
    }
    EXPECT_GT(count, 1000U);
}

}  // namespace
}  // namespace judge::mutate
