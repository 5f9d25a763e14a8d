#include "syntax/blanking.hpp"

#include <gtest/gtest.h>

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

TEST(NamesBefore, AreThoseThatTheTextFollows) {
    EXPECT_EQ(names_before("int mian () { sort(v); n<<1; }", "("),
              std::vector<std::string>({"mian", "sort"}));
}

}  // namespace
}  // namespace judge::syntax
