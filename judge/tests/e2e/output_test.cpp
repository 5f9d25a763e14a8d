// What a program prints, and how it is compared and shown.

#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

using programs::c_main;

class Output : public TinyCourse {
protected:
    Output() {
        keep_one_test();
        write("solutions/sum/reference.c", prints("3\\n"));
    }

    // `literal` is spelt as in C.
    static std::string prints(const std::string& literal) {
        return c_main("static const char text[] = \"" + literal +
                      "\";\nfwrite(text, 1, sizeof text - 1, stdout);");
    }

    void expect_answer(const std::string& line) const {
        write("solutions/sum/reference.c", prints(line + "\\n"));
        write("testcases/sum/sample/01.ans", line + "\n");
    }
};

TEST_F(Output, DebuggingOnStderrIsShownCutShortAndNeverJudged) {
    const std::string chatter =
        "static char line[1000];\nmemset(line, '.', 999);\n"
        "for (int i = 0; i < 5000; ++i) fprintf(stderr, \"debug %d %s\\n\", i, line);";
    EXPECT_TRUE(earns(result_of(programs::sum_after(chatter)), "AC"));
    const Call wrong = submit(programs::sum_after(chatter + "++a;"));
    EXPECT_TRUE(ends(wrong, 1, {"Wrong answer", "debug"}));
    EXPECT_LT(wrong.text().size(), 20 * kKiB);
}

TEST_F(Output, AProgramNeedNotReadItsInput) {
    write("testcases/sum/sample/01.in", std::string(2 * kMiB, '1') + "\n");
    EXPECT_TRUE(earns(result_of(prints("3\\n")), "AC"));
    EXPECT_TRUE(earns(result_of(prints("4\\n")), "WA"));
}

TEST_F(Output, StrayBytesAreWaAndShownEscaped) {
    const std::string source = prints(R"(3\377\000\033[2J\n)");
    EXPECT_TRUE(earns(result_of(source), "WA"));  // parsing proves the JSON to be valid UTF-8
    const Call call = submit(source);
    EXPECT_TRUE(ends(call, 1, {R"(\xff)", R"(\x00)", R"(\x1b[2J)"}));
    EXPECT_EQ(call.text().find_first_of(std::string("\xff\0\x1b", 3)), std::string::npos);
}

TEST_F(Output, LineEndsAndTrailingBlanksDoNotMatter) {
    for (const char* literal : {R"(3\r\n)", R"(3 \t\n\n)", "3"}) {
        EXPECT_TRUE(earns(result_of(prints(literal)), "AC"));
    }
}

TEST_F(Output, ACharacterThatTheEyeMissesIsNamed) {
    expect_answer("(1,2)");
    EXPECT_TRUE(earns(result_of(prints("（1,2)")), "WA", "U+FF08"));
    EXPECT_TRUE(earns(result_of(prints("(1,\u200b2)")), "WA", "U+200B"));
    EXPECT_TRUE(earns(result_of(prints("(1,2)\u00a0")), "WA", "U+00A0"));
}

TEST_F(Output, NanAndInfinityAreWithinNoTolerance) {
    configure({{"compare", {{"float_tolerance", 1e-3}}}});
    EXPECT_TRUE(earns(result_of(prints("3.0001")), "AC"));
    for (const char* literal : {"3.1", "nan", "-nan", "inf", "1e999"}) {
        EXPECT_TRUE(earns(result_of(prints(literal)), "WA"));
    }
}

}  // namespace
}  // namespace judge::tests
