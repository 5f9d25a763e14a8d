#include "explain/hints/added_statement.hpp"

#include <gtest/gtest.h>

namespace judge::explain {
namespace {

// `added` goes between the two parts.
std::string said_of_adding(const std::string& before, const std::string& added,
                           const std::string& after, const char* extension = ".c") {
    const std::string text = before + after;
    const syntax::ReadCode read(syntax::Code::of(text, extension).value());
    const mutate::Edit edit{.kind = FaultKind::kMissing, .patches = {{before.size(), 0, added}}};
    return on_added_statement(read, edit, "it passes").value_or(Text()).english();
}

TEST(AddedStatement, IsPlacedByTheBlockThatItFollows) {
    const std::string loop = "int main() {\n  while (a) {\n    b();";
    const std::string after_loop =
        "With one more statement once the block of lines 2 to 4 is done, it passes.";
    EXPECT_EQ(said_of_adding(loop, " c++;", " // note\n  }\n}\n"), "");
    EXPECT_EQ(said_of_adding(loop + "\n  }", " c++;", "\n}\n"), after_loop);
    const std::string python = "def f():\n  while a:\n    b()\n    b()";
    EXPECT_EQ(said_of_adding(python, "\n    c += 1", "\n  return c\n", ".py"), "");
    EXPECT_EQ(said_of_adding(python, "\n  c += 1", "\n  return c\n", ".py"), after_loop);
}

TEST(AddedStatement, IsNotAfterALineThatItIsWithin) {
    EXPECT_EQ(said_of_adding("int main() {\n  if (a) { b();", " c++;", " }\n}\n"),
              "With one more statement within this line, it passes.");
    EXPECT_EQ(said_of_adding("int main() {\n  if (a) {\n    b();\n  }", " else c();", "\n}\n"),
              "With an else branch for the if that ends on this line, it passes.");
}

}  // namespace
}  // namespace judge::explain
