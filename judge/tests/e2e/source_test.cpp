// Source files as students really hand them in.

#include "base/strings.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

using programs::kRight;

class SourceFiles : public TinyCourse {
protected:
    SourceFiles() { keep_one_test(); }

    std::string answer_path() const { return root() / "testcases/sum/sample/01.ans"; }
};

TEST_F(SourceFiles, MayHaveAByteOrderMarkCrlfOrGbkComments) {
    const std::string gbk = "\xC7\xF3\xBA\xCD";
    EXPECT_TRUE(earns(result_of("\uFEFF" + replace_all(kRight, "\n", "\r\n")), "AC"));
    EXPECT_TRUE(earns(result_of("// " + gbk + "\n" + kRight), "AC"));
    EXPECT_TRUE(earns(result_of("# " + gbk + "\r\n" + programs::kRightInPython, "a.py"), "AC"));
}

TEST_F(SourceFiles, MayHaveAnyName) {
    for (const char* name :
         {"my work/a b.c", "作业一.c", "$(id) $HOME.c", "it's \"mine\".c", "@a.c"}) {
        EXPECT_TRUE(earns(result_of(kRight, name), "AC")) << name;
    }
    write("-o.c", kRight);
    EXPECT_TRUE(ends(judge({"submit", "sum", "--", "-o.c"}), 0));
}

TEST_F(SourceFiles, WhatIsNoSourceIsRefusedWithTheCause) {
    std::string utf16 = "\xFF\xFE";
    for (const char c : kRight) {
        utf16 += {c, '\0'};
    }
    EXPECT_TRUE(ends(submit(utf16), 2, {"mine.c", "UTF-16"}));
    EXPECT_TRUE(ends(submit(read("/bin/true")), 2, {"mine.c", "binary"}));
    EXPECT_TRUE(ends(submit(""), 2, {"mine.c", "empty"}));
    EXPECT_TRUE(ends(submit(kRight + std::string(kMiB, ' ')), 2, {"256 KiB"}));
    EXPECT_TRUE(ends(submit(kRight, {}, "mine.txt"), 2, {"mine.txt", ".cpp"}));
    EXPECT_TRUE(ends(judge({"submit", "sum", "problems"}), 2, {"problems", "no source file"}));
}

TEST_F(SourceFiles, OneThatExhaustsTheCompilerIsCeThatNamesTheLimit) {
    EXPECT_TRUE(ends(submit("char table[300000000] = {1};\n" + kRight), 1,
                     {"Compile error", "output limit"}));
    EXPECT_TRUE(ends(submit("#include \"/dev/zero\"\n"), 1, {"Compile error", "memory limit"}));
}

TEST_F(SourceFiles, CannotReadAnAnswerWhileCompiling) {
    const std::string source =
        programs::c_main("printf(\"%d\\n\",\n#include \"" + answer_path() + "\"\n);");
    EXPECT_TRUE(earns(result_of(source), "CE"));
}

TEST_F(SourceFiles, CannotReadAnAnswerWhileRunning) {
    const std::string source =
        programs::sum_after("if (fopen(\"" + answer_path() + "\", \"r\")) return 1;");
    EXPECT_TRUE(earns(result_of(source), "AC"));
}

}  // namespace
}  // namespace judge::tests
