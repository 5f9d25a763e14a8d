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
