#include "base/shell_line.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"

namespace judge {
namespace {

TEST(ShellLine, IsSplitAsAShellWouldWithNothingExpanded) {
    const std::vector<std::string> words{"a b", "", "it's", "x\"\\n", "c d", "*", "$HOME", "<"};
    EXPECT_EQ(split_shell_line(R"( 'a b'  "" it\'s "x\"\n" c\ d * $HOME '<' )"), words);
    EXPECT_EQ(split_shell_line(shell_line(words)), words);
    EXPECT_TRUE(split_shell_line(" ").empty());
    EXPECT_THROW(split_shell_line("it's"), UserError);
    EXPECT_THROW(split_shell_line("3 < in.txt"), UserError);
}

}  // namespace
}  // namespace judge
