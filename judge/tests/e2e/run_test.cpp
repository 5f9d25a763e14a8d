#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

using RunCommand = TinyCourse;

TEST_F(RunCommand, PrintsOnlyTheProgramsOutputOnStdout) {
    write("mine.c", programs::sum_after("fputs(\"thinking\", stderr);"));
    write("input.txt", "20 22\n");
    const Call call = judge({"run", "sum", "mine.c", "--input", "input.txt"});
    EXPECT_TRUE(ends(call, 0));
    EXPECT_EQ(call.out, "42\n");
    EXPECT_TRUE(has(call.err, "thinking"));
}

TEST_F(RunCommand, TakesItsInputFromStdinAsWindowsSavesIt) {
    write("mine.c", programs::kRight);
    EXPECT_EQ(judge({"run", "sum", "mine.c", "--input", "-"}, "\uFEFF20 22\r\n").out, "42\n");
}

TEST_F(RunCommand, ReportsWhatWentWrong) {
    write("input.txt", "20 22\n");
    const Words call{"run", "sum", "mine.c", "--input", "input.txt", "--json"};
    for (const auto& [verdict, source] : {std::pair("RE", programs::kCrashes),
                                          {"TLE", programs::kSpins},
                                          {"CE", programs::kDoesNotCompile}}) {
        write("mine.c", source);
        const Call result = judge(call);
        EXPECT_TRUE(ends(result, 1));
        EXPECT_EQ(result.json().at("verdict"), verdict);
    }
    remove("input.txt");
    EXPECT_TRUE(ends(judge(call), 2, {"input.txt"}));
}

TEST_F(RunCommand, GivesCompileHintsAndTheLineOfACrash) {
    write("input.txt", "20 22\n");
    write("mine.c", "int main(void) {\n    int a = 1\n    return a;\n}\n");
    EXPECT_TRUE(has(judge({"run", "sum", "mine.c", "--input", "input.txt"}).err, "semicolon"));
    write("mine.c", "int *volatile nowhere;\nint main(void) {\n    return *nowhere;\n}\n");
    EXPECT_TRUE(has(judge({"run", "sum", "mine.c", "--input", "input.txt"}).err, "3 │ return"));
    const Json crash =
        judge({"run", "sum", "mine.c", "--input", "input.txt", "--json"}).json().at("crash");
    EXPECT_EQ(crash.at("id"), "null-pointer");
    EXPECT_EQ(crash.at("file"), "mine.c");
}

}  // namespace
}  // namespace judge::tests
