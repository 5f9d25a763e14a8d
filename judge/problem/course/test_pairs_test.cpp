#include "problem/course/test_pairs.hpp"

#include <gtest/gtest.h>

#include "base/strings.hpp"

namespace judge::problem {
namespace {

std::string paired(const std::string& paths) {
    const PairedFiles files = pair_test_files(split_words(paths));
    std::string text;
    for (const auto& [name, input, answer] : files.pairs) {
        text.append(name).append("=").append(input).append("+").append(answer).append(" ");
    }
    for (const std::string& path : files.left) {
        text += "!" + path;
    }
    return text;
}

TEST(TestPairs, GoByTheUsualNames) {
    EXPECT_EQ(paired("d/10.in d/10.out d/2.IN d/2.ans"), "2=d/2.IN+d/2.ans 10=d/10.in+d/10.out ");
    EXPECT_EQ(paired("input1.txt output1.txt"), "1=input1.txt+output1.txt ");
    EXPECT_EQ(paired("input/a.txt output/a.txt"), "a=input/a.txt+output/a.txt ");
    EXPECT_EQ(paired("input/input00.txt output/output00.txt"),
              "00=input/input00.txt+output/output00.txt ");
    EXPECT_EQ(paired("01 01.a"), "01=01+01.a ");
    EXPECT_EQ(paired("t1_in.txt t1_expected_output.txt"), "t1=t1_in.txt+t1_expected_output.txt ");
    EXPECT_EQ(paired("x/1.in.txt x/1.out.txt y/1.in y/1.out"),
              "x-1=x/1.in.txt+x/1.out.txt y-1=y/1.in+y/1.out ");
}

TEST(TestPairs, ListWhatTheyLeave) {
    EXPECT_EQ(paired("1.in 1.out 1.ans 2.out 3.in README input.py"),
              "1=1.in+1.ans 3=3.in+ !1.out!2.out!README!input.py");
}

}  // namespace
}  // namespace judge::problem
