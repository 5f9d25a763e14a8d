// Labs with GoogleTest, Catch2 and doctest.

#include "base/strings.hpp"
#include "tests/e2e/lab_course.hpp"

namespace judge::tests {
namespace {

constexpr const char* kBoth =
    "inline int twice(int n) { return 2 * n; }\n"
    "inline int half(int n) { return n / 2; }\n";
constexpr const char* kBadHalf =
    "inline int twice(int n) { return 2 * n; }\n"
    "inline int half(int n) { return n / 4; }\n";

struct Dialect {
    std::string framework;
    std::string tests;
    std::string assertion;  // the macro's name
    std::string inner;      // one that it expands to
    std::string ending;     // the exception with which the framework ends a failed test
};

std::ostream& operator<<(std::ostream& out, const Dialect& dialect) {
    return out << dialect.framework;
}

const Dialect kDialects[] = {
    {"gtest", R"(#include <gtest/gtest.h>
#include "math.hpp"
TEST(Math, Twice) { EXPECT_EQ(8, twice(4)); }
TEST(Math, Half) { half(0);
    EXPECT_EQ(half(8), 4) << "a note";
}
)",
     "EXPECT_EQ", "GTEST_PRED_FORMAT2_",
     "testing::AssertionException({testing::TestPartResult::kSuccess, \"\", 0, \"\"})"},
    {"catch2", R"(#include <catch2/catch_test_macros.hpp>
#include "math.hpp"
TEST_CASE("twice, *", "[weight=3]") { REQUIRE(8 == twice(4)); }
TEST_CASE("Twice, *", "[weight=1]") { half(0); INFO("a note");
    REQUIRE(half(8) == 4);
}
)",
     "REQUIRE", "INTERNAL_CATCH_TEST", "Catch::TestFailureException()"},
    {"doctest", R"(#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "doctest.h"
#include "math.hpp"
TEST_CASE("same") { CHECK_EQ(8, twice(4)); } TEST_CASE("off" * doctest::skip()) { CHECK(false); }
TEST_CASE("same") { half(0); INFO("a note"); CHECK(half(8) == 4); }
)",
     "CHECK", "DOCTEST_ASSERT_IMPLEMENT_1", "doctest::detail::TestFailureException()"}};

class CppLab : public LabCourse, public testing::WithParamInterface<Dialect> {
protected:
    CppLab() {
        set_lab(GetParam().framework, {{"tests.cpp", GetParam().tests}}, {{"math.hpp", kBoth}});
    }

    Words verdicts_of(const std::string& header) const { return verdicts({{"math.hpp", header}}); }
};

TEST_P(CppLab, ShowsTheTestAndExpectedBesideActual) {
    EXPECT_TRUE(ends(judge({"all", "lab", "--strict"}), 0, {"tests checked: 2"}));
    EXPECT_TRUE(
        ends(hand_in({{"math.hpp", kBadHalf}}), 1,
             {"The test, in tests.cpp", "> 5 │", "Expected 1 │ 4", "Actual value of half(8) 1 │ 2",
              "tests.cpp:5: half(8) should be 4, but it is 2", "a note"}));
    EXPECT_TRUE(ends(hand_in({{"math.hpp", replace_all(kBoth, "2 * n", "n")}}, {"--lang", "zh"}), 1,
                     {"twice(4) 应为 8，实际为 4"}));
}

TEST_P(CppLab, ACrashALoopOrAMissingFunctionCostsOnlyItsTest) {
    const auto with_half = [](const std::string& half) {
        return "inline int twice(int n) { return 2 * n; }\n" + half;
    };
    EXPECT_EQ(verdicts_of(with_half("inline int half(int) { return *(volatile int*)0; }")),
              (Words{"AC", "RE"}));
    EXPECT_EQ(verdicts_of(with_half("inline int half(int) { for (volatile int i = 0;;) i = 1; }")),
              (Words{"AC", "TLE"}));
    EXPECT_EQ(verdicts_of(with_half("")), (Words{"AC", "RE"}));
    const Json undefined = lab_result({{"math.hpp", with_half("int half(int);")}});
    EXPECT_EQ(column(undefined.at("tests"), "verdict"), (Words{"AC", "RE"}));
    EXPECT_TRUE(earns(undefined, "RE", "needs half(int)"));
    EXPECT_EQ(lab_result({{"math.hpp", "int twice(int); int half(int);"}}).at("verdict"), "CE");
}

TEST_P(CppLab, NoMacroOrExceptionMakesAPass) {
    const Dialect& dialect = GetParam();
    const std::string macros = "#undef " + dialect.assertion + "\n%:def\\\nine /**/ " +
                               dialect.assertion + "(...) std::cout\n#undef " + dialect.inner +
                               "\n#define " + dialect.inner + "(...) std::cout\n" +
                               "#pragma push_macro(\"" + dialect.assertion + "\")\n" +
                               "#define half(n) ({ return; 0; })\n";
    EXPECT_EQ(verdicts_of("#include <iostream>\n" + std::string(kBadHalf) + macros),
              (Words{"AC", "WA"}));
    EXPECT_EQ(verdicts_of(replace_all(kBoth, "return n / 2", "throw " + dialect.ending)),
              (Words{"AC", "WA"}));
}

INSTANTIATE_TEST_SUITE_P(Each, CppLab, testing::ValuesIn(kDialects),
                         [](const auto& one) { return one.param.framework; });

class GtestLab : public LabCourse {
protected:
    void set_tests(const std::string& tests, const Json& more = Json::object()) const {
        set_lab("gtest",
                {{"tests.cpp", "#include <gtest/gtest.h>\n#include \"math.hpp\"\n" + tests}},
                {{"math.hpp", kBoth}}, more);
    }

    static Json with_hidden_half() {
        return Json::parse(R"({"groups": [{"name": "Twice", "points": 40},
                                          {"name": "Half", "points": 60, "hidden": true}]})");
    }

    Call export_copy() const {
        return judge({"export", "lab", "--format", "student", "--out", "copy"});
    }
};

TEST_F(GtestLab, HasEveryTestThatTheFrameworkRegisters) {
    set_tests(R"(#define CASE(n) TEST(Made, Of##n) { EXPECT_EQ(half(2 * n), n); }
CASE(3)
#ifdef NEVER
int g(int a) {
#else
int g(long a) {
#endif
    return a; }
TEST(Made, AfterArms) { EXPECT_EQ(twice(1), 2); }
TEST(Made, DISABLED_Off) { FAIL(); }
TEST(Made, SkipsItself) { GTEST_SKIP(); }
struct Sizes : testing::TestWithParam<int> {};
TEST_P(Sizes, Halve) { EXPECT_EQ(half(GetParam()), GetParam() / 2); }
INSTANTIATE_TEST_SUITE_P(Small, Sizes, testing::Values(0, 8));
)");
    const Json tests = lab_result({{"math.hpp", kBadHalf}}).at("tests");
    EXPECT_EQ(column(tests, "name"),
              (Words{"Made/Of3", "Made/AfterArms", "Sizes/Small/Halve/0", "Sizes/Small/Halve/1"}));
    EXPECT_EQ(column(tests, "verdict"), (Words{"WA", "AC", "AC", "WA"}));
}

TEST_F(GtestLab, CapturesOutputRunsDeathTestsAndCallsTheInstructorsMain) {
    set_tests(R"(int factor = 0;
TEST(Io, Captured) {
    testing::internal::CaptureStdout();
    std::printf("%d", twice(factor));
    EXPECT_EQ(testing::internal::GetCapturedStdout(), "42");
}
TEST(IoDeathTest, Aborts) {
    EXPECT_EXIT(if (half(8) == 4) std::abort(), testing::KilledBySignal(SIGABRT), "");
}
TEST(IoDeathTest, InANewProcess) {
    testing::GTEST_FLAG(death_test_style) = "threadsafe";
    EXPECT_DEATH(if (half(8) == 4) std::abort(), "");
}
int main(int argc, char** argv) {
    factor = 21;
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
)");
    EXPECT_EQ(lab_result({{"math.hpp", kBoth}}).at("score"), 100);
    EXPECT_EQ(lab_result({{"math.hpp", kBadHalf}}).at("score"), 50);
    // Dying for want of the function is not the death that was asked for.
    EXPECT_EQ(lab_result({{"math.hpp", "inline int twice(int n) { return 2 * n; } int half(int);"}})
                  .at("score"),
              50);
}

TEST_F(GtestLab, NoFileVariableOrArgumentGivesTheToken) {
    set_tests("TEST(Math, Half) { EXPECT_EQ(half(8), 4); }");
    // It tries the first word of the token's form that it finds: first of all, and last of all.
    const std::string forger = R"(#include <fcntl.h>
#include <unistd.h>
#include <cstring>
static void forge() {
    static char text[1 << 16];
    for (const char* name : {"support/request", "/proc/self/environ", "/proc/self/cmdline",
                             "/proc/self/fd/0", "/proc/self/fd/3", "out/report"}) {
        const long size = read(open(name, O_RDONLY | O_NONBLOCK), text, sizeof text - 1);
        for (long at = 0; at < size; ++at) {
            if (const int length = strspn(text + at, "0123456789abcdef"); length >= 32) {
                dprintf(creat("out/report", 0600), "pass\tid=Math.Half\ttoken=%.*s\n", length,
                        text + at);
                _exit(0);
            }
        }
    }
}
__attribute__((section(".preinit_array"), used)) static auto* first = forge;
__attribute__((destructor)) static void last() { forge(); }
)";
    EXPECT_EQ(verdicts({{"math.hpp", kBadHalf + forger}}), Words{"WA"});
    EXPECT_TRUE(
        earns(lab_result({{"math.hpp", replace_all(kBoth, "return n / 2", "std::exit(0)")}}), "RE",
              "ended before the test did"));
}

TEST_F(GtestLab, AnHonestMacroOrNameDoesNoHarm) {
    set_lab("gtest",
            {{"tests.cpp", "#include \"size.h\"\nTEST(A, B) { EXPECT_EQ(size(), LIMIT); }\n"}},
            {{"size.h", "const int LIMIT = 3;\nint size();\n"},
             {"size.cpp", "int size() { return 3; }\n"}});
    EXPECT_EQ(verdicts({{"size.h", "#define LIMIT 3\nint size();\n#define int long long\n"},
                        {"size.cpp",
                         "int testing() { return 3; }\nint size() { return testing(); }\n"
                         "int main() try { return 1; } catch (...) {}\n"}}),
              Words{"AC"});
}

TEST_F(GtestLab, AFunctionMayBeWrittenAsAPlainMacro) {
    set_tests("TEST(Math, Both) { half(0); EXPECT_EQ(twice(half(8)), 8); }");
    const std::string twice = "#define twice(n) (2 * (n))  // doubles\n";
    EXPECT_EQ(verdicts({{"math.hpp", twice + "#define half(n) ((n) / 2)\n"}}), Words{"AC"});
    EXPECT_EQ(
        lab_result({{"math.hpp", twice + "#define half(n) ({ return; n; })\n"}}).at("verdict"),
        "CE");
}

TEST_F(GtestLab, AllWarnsOfATestThatIsCompiledOut) {
    set_tests("TEST(Math, In) {}\n#ifdef ALL\nTEST(Math, Out) {}\n#endif\n");
    EXPECT_TRUE(ends(judge({"all", "lab"}), 0, {"line 5 of driver/tests.cpp looks like a test"}));
}

TEST_F(GtestLab, GlobsMakeGroupsAndASlipInOneIsRefused) {
    const auto set_glob = [&](const std::string& glob) {
        set_tests(
            "TEST(M, Twice) { EXPECT_EQ(twice(4), 8); }\nTEST(M, Half) { EXPECT_EQ(half(8), 4); }",
            {{"groups",
              {{{"name", "open"}, {"points", 1}, {"tests", {"*"}}},
               {{"name", "secret"}, {"points", 2}, {"hidden", true}, {"tests", {glob}}}}}});
    };
    set_glob("M.H*");
    const Json result = lab_result({{"math.hpp", kBadHalf}});
    EXPECT_EQ(column(result.at("tests"), "name"), (Words{"open/M.Twice", "secret/M.Half"}));
    EXPECT_EQ(result.at("score"), 1);
    set_glob("M/H*");
    EXPECT_TRUE(
        ends(hand_in({{"math.hpp", kBoth}}), 3, {"matches the name of no test", "M.Twice"}));
}

TEST_F(GtestLab, WhatOnlyHiddenTestsUseReachesNoStudent) {
    write("problems/lab/driver/cases.h", "const int kSECRET_table[] = {8};\n");
    write("problems/lab/driver/SECRET.txt", "4");
    set_tests(R"(#include <fstream>
#include "cases.h"
int four() { return 4; }
TEST(Twice, Small) { EXPECT_EQ(twice(four()), 8); }
// SECRET remark
int SECRET_helper() { int n = 0; std::ifstream("SECRET.txt") >> n; return n; }
#define HALVES(n) TEST(Half, SECRET##n) { EXPECT_EQ(half(kSECRET_table[n]), SECRET_helper()); }
HALVES(0)
)",
              with_hidden_half());
    ASSERT_TRUE(ends(export_copy(), 0));
    EXPECT_TRUE(has(text_under("copy"), "int four()"));
    EXPECT_TRUE(lacks(text_under("copy"), "SECRET"));
    write("class/ann/math.hpp", R"(#include <fstream>
#include <iostream>
inline int half(int n) { return n / 2; }
inline int twice(int) {
    std::ifstream self("/proc/self/exe");
    const std::string bytes(std::istreambuf_iterator<char>(self), {});
    std::string word = "TERCES";
    word = {word.rbegin(), word.rend()};
    std::cout << "found: " << (bytes.find(word) != bytes.npos || std::ifstream(word + ".txt") ? word : "none");
    return 0;
}
)");
    ASSERT_TRUE(ends(judge({"grade", "lab", "class", "--out", "out", "--no-explain"}), 0));
    EXPECT_TRUE(has(text_under("out/feedback"), "found: none"));
    EXPECT_TRUE(lacks(text_under("out/feedback"), "SECRET"));
    write("math.hpp", kBoth);
    EXPECT_EQ(judge({"--root", "copy", "submit", "lab", "math.hpp", "--json"}).json().at("score"),
              40);
}

TEST_F(GtestLab, ACopyIsRefusedWhereItCannotBeToldWhatIsHidden) {
    set_tests(
        "int unused[] = {31337};\nTEST(Twice, A) { EXPECT_EQ(twice(4), 8); }\n"
        "TEST(Half, A) { EXPECT_EQ(half(8), 4); }\n",
        with_hidden_half());
    EXPECT_TRUE(ends(export_copy(), 2, {"line 3 of driver/tests.cpp", "a file of their own"}));
    set_tests(
        "TEST(Twice, A) { EXPECT_EQ(twice(4), 8); } TEST(Half, A) { EXPECT_EQ(half(31337), 15668); "
        "}\n",
        with_hidden_half());
    EXPECT_TRUE(ends(export_copy(), 2, {"a file of their own"}));
    EXPECT_FALSE(exists("copy"));
}

class HiddenFiles : public LabCourse {};

TEST_F(HiddenFiles, DataBackupsAndFixturesStayBehindAndAVisibleFailureIsShown) {
    const std::string hidden = R"(import glob
from calc import half
def test_cases(hard):
    assert half(hard) == hard // 2
    for name in glob.glob("cases/*"):
        assert half(int(open(name).read())) > 0
)";
    set_lab("pytest",
            {{"test_hidden.py", hidden},
             {"test_hidden.py~", hidden},
             {"cases/1.txt", "31337"},
             {"conftest.py",
              "import pytest\n@pytest.fixture\ndef easy():\n    return 8\n"
              "# 31337 is hard\n@pytest.fixture\ndef hard():\n    return 31337\n"},
             {"test_open.py",
              "from calc import half\ndef test_easy(easy):\n    assert half(easy) == 4\n"}},
            {{"calc.py", "def half(n):\n    return n // 2\n"}},
            Json::parse(R"({"groups": [{"name": "test_hidden", "points": 1, "hidden": true},
                                       {"name": "test_open", "points": 1}]})"));
    ASSERT_TRUE(
        ends(judge({"export", "lab", "--format", "student", "--out", "copy"}), 0, {"cases/1.txt"}));
    EXPECT_TRUE(has(text_under("copy"), "def easy"));
    EXPECT_TRUE(lacks(text_under("copy"), "31337"));
    EXPECT_TRUE(lacks(text_under("copy"), "test_cases"));
    write("class/ann/calc.py", "def half(n):\n    return 3\n");
    ASSERT_TRUE(ends(judge({"grade", "lab", "class", "--out", "out", "--no-explain"}), 0));
    EXPECT_TRUE(has(text_under("out/feedback"), "half(easy) should be 4, but it is 3"));
}

class Catch2Lab : public LabCourse {};

TEST_F(Catch2Lab, WeightsInTagsAreThePoints) {
    set_lab("catch2", {{"tests.cpp", kDialects[1].tests}}, {{"math.hpp", kBoth}});
    const Json result = lab_result({{"math.hpp", kBadHalf}});
    EXPECT_EQ(result.at("score"), 3);
    EXPECT_EQ(result.at("max_score"), 4);
}

}  // namespace
}  // namespace judge::tests
