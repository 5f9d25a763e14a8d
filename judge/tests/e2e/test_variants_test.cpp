// Test files as people really save them.

#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

struct SavedFile {
    const char* name;
    const char* input;
    const char* answer;
};

constexpr SavedFile kSavedFiles[] = {
    {"Crlf", "7 8\r\n", "15\r\n"},
    {"ByteOrderMark", "\uFEFF7 8\n", "\uFEFF15\n"},
    {"NoLastNewline", "7 8", "15"},
    {"Tabs", "7\t8\n", "\t15\n"},
    {"StrayBlanks", "  7   8 \n", " 15  \n"},
    {"EmptyLines", "\n7 8\n\n\n", "\n15\n\n"},
    {"AllAtOnce", "\uFEFF\r\n 7\t 8 \r\n \r\n", "\uFEFF 15\t\r\n\r\n"},
};

class TestVariants : public TinyCourse, public testing::WithParamInterface<SavedFile> {
protected:
    TestVariants() { write("problems/sum/validator.c", programs::kValidator); }
};

TEST_P(TestVariants, AreStoredClean) {
    configure({{"compare", {{"mode", "tokens"}}}});
    write("x.in", GetParam().input);
    write("x.ans", GetParam().answer);
    ASSERT_TRUE(ends(judge({"test", "add", "sum", "x.in", "--answer", "x.ans"}), 0));
    EXPECT_EQ(read("testcases/sum/small/x.in"), "7 8\n");
    EXPECT_EQ(read("testcases/sum/small/x.ans"), "15\n");
}

TEST_P(TestVariants, ReachProgramsCleanWhenDroppedInByHand) {
    // Under "lines", the blanks in front of an answer would be part of it.
    configure({{"compare", {{"mode", "tokens"}}}});
    write_test("small/x", GetParam().input, GetParam().answer);
    write("solutions/sum/accepted/picky.c", programs::c_main(R"(
        char text[100] = "", tidy[100];
        long long a, b;
        if (!fread(text, 1, 99, stdin) || sscanf(text, "%lld %lld", &a, &b) != 2) return 1;
        sprintf(tidy, "%lld %lld\n", a, b);
        printf("%lld\n", a + b);
        return strcmp(text, tidy) != 0;)"));
    const Call call = judge({"all", "--json"});
    EXPECT_TRUE(ends(call, 0, {"small/x"}));
    EXPECT_EQ(read("testcases/sum/small/x.in"), GetParam().input);
}

INSTANTIATE_TEST_SUITE_P(, TestVariants, testing::ValuesIn(kSavedFiles),
                         [](const auto& saved) { return saved.param.name; });

}  // namespace
}  // namespace judge::tests
