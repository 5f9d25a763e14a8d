#include "syntax/blanking.hpp"

#include <gtest/gtest.h>

#include "base/strings.hpp"
#include "syntax/lexer.hpp"

namespace judge::syntax {
namespace {

TEST(CodeOnly, BlanksCommentsAndLiteralsAndKeepsEveryPlace) {
    EXPECT_EQ(code_only("#include <map> // {\nf(\"{\\\"\", '}', 1'000); /* a\n} */ g();"),
              "#include <map>     \nf(\"   \", ' ', 1'000);     \n     g();");
}

TEST(CodeOnly, KeepsWhatFollowsAStrayBackslashOrAnOpenLiteral) {
    EXPECT_EQ(code_only("f(a\\n); }\ng(\"ab\n}\\"), "f(a\\n); }\ng(\"  \n}\\");
}

std::vector<std::string> left_of(std::string_view text) {
    return split_words(without_main(text));
}

TEST(WithoutMain, TakesEveryFormOfIt) {
    for (const std::string main :
         {"int main() try { f(); } catch (int) { g(); } catch (...) {}", "main() {}",
          "auto main() -> int {}", "[[gnu::cold]] extern \"C\" signed\nmain(int, char**) {};",
          "__attribute__((cold)) int main(void) { int a[] = {1}; }"}) {
        EXPECT_EQ(left_of("A(1)\n" + main + "\nb;"), split_words("A(1) b;")) << main;
    }
    EXPECT_EQ(left_of("#if A\nint main() {}\n#else\nint main() {}\n#endif"),
              split_words("#if A #else #endif"));
}

TEST(WithoutMain, LeavesWhatOnlyHasTheName) {
    for (const char* text : {"namespace game { int main() {} }", "int Game::main() {}",
                             "struct Game { int main() {} };", "int main();"}) {
        EXPECT_EQ(without_main(text), text);
    }
    EXPECT_EQ(left_of("int main() { menu(); } void menu() { main(); }"),
              split_words("int main() ; void menu() { main(); }"));
}

TEST(NamesBefore, AreThoseThatTheTextFollows) {
    EXPECT_EQ(names_before("int mian () { sort(v); n<<1; }", "("),
              std::vector<std::string>({"mian", "sort"}));
}

}  // namespace
}  // namespace judge::syntax
