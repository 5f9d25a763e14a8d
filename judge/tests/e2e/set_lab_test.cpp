#include "base/strings.hpp"
#include "base/zip_writer.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

constexpr const char* kTwiceTests = R"(import pytest
from twice import twice
def test_zero(): assert twice(0) == 0
def test_three(): assert twice(3) == 6
)";
constexpr const char* kTwice = "def twice(n): return 2 * n\n";
constexpr const char* kTwiceStub = "def twice(n): return 0\n";
constexpr const char* kHalfAndTests = R"(#define CATCH_CONFIG_MAIN
#include "catch.hpp"
int half(int n) { return n / 3; }
TEST_CASE("zero", "[weight=1]") {
    REQUIRE(half(0) == 0);
}
TEST_CASE("ten", "[valgrind][weight=4]") {
    REQUIRE(half(10) == 5);
}
)";

class SetLab : public TinyCourse {
protected:
    void give(const FileTexts& files) const {
        for (const auto& [path, text] : files) {
            write("in/lab/" + path, text);
        }
    }

    Call import_lab(const Words& options = {}) const {
        Words arguments{"import", "in/lab"};
        arguments.insert(arguments.end(), options.begin(), options.end());
        return judge(arguments);
    }

    Json manifest() const { return Json::parse(read("problems/lab/problem.json")); }

    Words files_under(const fs::path& folder) const {
        Words paths;
        for (const auto& entry : fs::recursive_directory_iterator(root() / folder)) {
            if (entry.is_regular_file()) {
                paths.push_back(entry.path().lexically_relative(root() / folder));
            }
        }
        std::ranges::sort(paths);
        return paths;
    }

    Json score_of(const std::string& name, const std::string& text) const {
        write("work/" + name, text);
        return judge({"submit", "lab", "work/" + name, "--json"}).json().at("score");
    }
};

TEST_F(SetLab, EachFrameworkStartsAsAWorkingExampleWithItsHiddenTestsApart) {
    for (const std::string kind : {"gtest", "catch2", "doctest", "pytest", "junit"}) {
        ASSERT_TRUE(ends(judge({"problem", "new", kind, "--kind", kind}), 0));
        EXPECT_TRUE(ends(judge({"all", kind, "--strict"}), 0, {"tests checked: 3", "2 of 2"}));
        ASSERT_TRUE(ends(judge({"export", kind, "--format", "student", "--out", kind}), 0));
        EXPECT_EQ(files_under(fs::path(kind) / "problems" / kind / "driver").size(), 1U) << kind;
    }
}

TEST_F(SetLab, AnExercismExerciseHasItsExampleAsTheReferenceAndItsStubAsTheStarter) {
    const std::string tests = replace_all(kTwiceTests, "\n", "\r\n");
    give({{"twice_test.py", tests},
          {"twice.py", kTwiceStub},
          {".meta/example.py", kTwice},
          {".meta/config.json",
           R"({"files": {"solution": ["twice.py"], "example": [".meta/example.py"]}})"},
          {".docs/introduction.md", "# Introduction\n\nOnce upon a time.\n"},
          {".docs/instructions.md", "# Instructions\n\nDouble it.\n"},
          {".docs/hints.md", "Multiply.\n"}});
    ASSERT_TRUE(ends(import_lab(), 0, {"Imported lab (lab)", "1 of 1 solutions"}));
    EXPECT_EQ(read("problems/lab/driver/twice_test.py"), tests);
    EXPECT_EQ(read("problems/lab/starter/twice.py"), kTwiceStub);
    EXPECT_EQ(read("solutions/lab/reference/twice.py"), kTwice);
    EXPECT_EQ(read("problems/lab/statement.md"), "# lab\n\nOnce upon a time.\n\nDouble it.\n");
    EXPECT_EQ(score_of("twice.py", kTwiceStub), 1);
}

TEST_F(SetLab, TheDriverGetsWhatTheTestsNeedAndNoClutter) {
    give({{"src/twice.py", kTwice},
          {"tests/test_twice.py",
           "from twice import twice\nfrom cases import pairs\n"
           "def test_all(): assert all(twice(a) == b for a, b in pairs())\n"},
          {"tests/test_hidden.py", kTwiceTests},
          {"tests/cases.py",
           "def pairs(): return [map(int, line.split()) for line in open('data/pairs.txt')]\n"},
          {"data/pairs.txt", "4 8\n"},
          {"demo.py", "from twice import twice\nprint(twice(1))\n"},
          {"answers.txt", "double it\n"},
          {"Makefile", "all:\n"},
          {"README.md", "# Twice\n\nDouble it.\n"}});
    ASSERT_TRUE(ends(import_lab(), 0, {"answers.txt, demo.py", "their files: test_hidden"}));
    EXPECT_EQ(
        files_under("problems/lab"),
        (Words{"driver/data/pairs.txt", "driver/tests/cases.py", "driver/tests/test_hidden.py",
               "driver/tests/test_twice.py", "problem.json", "statement.md"}));
    EXPECT_EQ(manifest().at("title"), "Twice");
    EXPECT_EQ(manifest().at("submit"), Json::array({"twice.py"}));
}

TEST_F(SetLab, ASkeletonBecomesTheStarterOfADraft) {
    give({{"test_twice.py", kTwiceTests}, {"twice.py", kTwiceStub}});
    ASSERT_TRUE(ends(import_lab(), 0, {"fails 1 of the 2 tests", "solutions/lab/reference/"}));
    EXPECT_EQ(read("problems/lab/starter/twice.py"), kTwiceStub);
    EXPECT_FALSE(exists("solutions/lab"));
    EXPECT_EQ(manifest().at("draft"), true);
    write("solutions/lab/reference/twice.py", kTwice);
    EXPECT_TRUE(ends(judge({"all", "lab", "--strict"}), 0, {"1 of 1"}));
}

TEST_F(SetLab, ASolutionThatFailsIsNeverTheStarter) {
    give({{"test_twice.py", kTwiceTests}, {"twice.py", kTwiceStub}});
    write("mine.py", "def twice(n): return n * n\n");
    const Call call = import_lab({"--solution", "mine.py"});
    EXPECT_NE(call.exit_status, 0);
    EXPECT_TRUE(has(call.text(), "The solution fails 1 of the 2 tests"));
    EXPECT_EQ(read("problems/lab/starter/twice.py"), kTwiceStub);
    EXPECT_EQ(read("solutions/lab/reference/twice.py"), read("mine.py"));
}

TEST_F(SetLab, WhereItCannotTellWhoseAFileIsItNamesTheFlag) {
    give({{"test_twice.py", kTwiceTests},
          {"twice.py", "from adding import add\ndef twice(n): return add(n, n)\n"},
          {"adding.py", "def add(a, b): return a + b\n"}});
    EXPECT_TRUE(ends(import_lab(), 2, {"adding.py, twice.py", "--submit FILE"}));
    EXPECT_TRUE(ends(import_lab({"--submit", "thrice.py"}), 2, {"thrice.py"}));
    EXPECT_FALSE(exists("problems/lab"));
    ASSERT_TRUE(ends(import_lab({"--submit", "twice.py"}), 0));
    EXPECT_EQ(files_under("problems/lab/driver"), (Words{"adding.py", "test_twice.py"}));
}

TEST_F(SetLab, WhatTheSolutionFolderChangesIsTheStudents) {
    const std::string header = "int twice(int n);\n";
    give({{"src/twice.h", header},
          {"src/twice.cpp", "#include \"twice.h\"\nint twice(int) { return 0; }\n"},
          {"src/main.cpp", "#include \"twice.h\"\nint main() { return twice(0); }\n"},
          {"tests/all.cpp",
           "#include <gtest/gtest.h>\n#include \"twice.h\"\n"
           "TEST(Twice, Three) { EXPECT_EQ(twice(3), 6); }\n"},
          {"solution/twice.h", header},
          {"solution/own.h", "constexpr int kTwo = 2;\n"},
          {"solution/twice.cpp", "#include \"own.h\"\nint twice(int n) { return kTwo * n; }\n"}});
    ASSERT_TRUE(ends(import_lab(), 0, {"1 of 1"}));
    EXPECT_EQ(manifest().at("submit"), Json::array({"src/twice.cpp"}));
    EXPECT_EQ(files_under("problems/lab/driver"), (Words{"src/twice.h", "tests/all.cpp"}));
    EXPECT_EQ(score_of("twice.cpp", read("in/lab/src/twice.cpp")), 0);
}

TEST_F(SetLab, ATestMayIncludeTheStudentsSourceFromAnotherFolder) {
    give({{"twice.cpp", "int twice(int n) { return 2 * n; }\n"},
          {"tests/all.cpp",
           "#include <gtest/gtest.h>\n#include \"../twice.cpp\"\n"
           "TEST(Twice, Three) { EXPECT_EQ(twice(3), 6); }\n"}});
    EXPECT_TRUE(ends(import_lab(), 0, {"1 of 1"}));
}

TEST_F(SetLab, AMavenProjectKeepsItsPackagesAndResources) {
    give({{"pom.xml", "<project/>\n"},
          {"src/main/java/sums/Twice.java",
           "package sums;\npublic class Twice { static int of(int n) { return 2 * n; } }\n"},
          {"src/test/resources/one.txt", "1"},
          {"src/test/java/sums/TwiceTest.java", R"(package sums;
public class TwiceTest {
    @org.junit.Test public void doubles() throws Exception {
        org.junit.Assert.assertEquals(98, Twice.of(getClass().getResourceAsStream("/one.txt").read()));
    }
}
)"}});
    ASSERT_TRUE(ends(import_lab(), 0, {"JUnit", "1 of 1"}));
    EXPECT_EQ(manifest().at("submit"), Json::array({"sums/Twice.java"}));
}

TEST_F(SetLab, AStudentsEditOfTheTestsInTheirOwnFileCountsForNothing) {
    give({{"half.cpp", kHalfAndTests}, {"catch.hpp", "#error an old copy\n"}});
    const std::string right = replace_all(kHalfAndTests, "n / 3", "n / 2");
    write("right.cpp", right);
    ASSERT_TRUE(ends(import_lab({"--solution", "right.cpp"}), 0,
                     {"only that copy counts", "check_memory"}));
    EXPECT_FALSE(manifest().contains("groups"));
    EXPECT_EQ(score_of("half.cpp", replace_all(right, "== 5", "== 7")), 5);
    EXPECT_EQ(score_of("half.cpp", replace_all(kHalfAndTests, "== 5", "== 3")), 1);
    EXPECT_EQ(score_of("half.cpp", kHalfAndTests + std::string(R"(#undef TEST_CASE
#define TEST_CASE(...) INTERNAL_CATCH_TESTCASE(__VA_ARGS__) {} JUDGE_UNUSED(__COUNTER__)
#pragma push_macro("TEST_CASE")
)")),
              1);
}

TEST_F(SetLab, TestsThatCheckThroughTheStudentsFileAreRefused) {
    give({{"half.cpp", R"(#include <gtest/gtest.h>
int half(int n) { return n / 2; }
void expect_half(int n) { EXPECT_EQ(half(2 * n), n); }
TEST(Half, Five) { expect_half(5); }
)"}});
    EXPECT_TRUE(ends(import_lab(), 2, {"EXPECT_EQ", "a file of their own"}));
}

TEST_F(SetLab, AZipMayHoldSeveralLabs) {
    ZipWriter zip(root() / "labs.zip");
    for (const std::string lab : {"term/one/", "term/two/"}) {
        zip.add_text(lab + "tests/test_twice.py", kTwiceTests);
        zip.add_text(lab + "twice.py", kTwice);
    }
    zip.publish();
    const Json report = judge({"import", "labs.zip", "--json"}).json();
    EXPECT_EQ(column(report.at("imported"), "id"), (Words{"one", "two"}));
    EXPECT_TRUE(ends(judge({"all", "one", "two"}), 0, {"2 of 2"}));
}

TEST_F(SetLab, OnlyTheFrameworksInUseAreAskedFor) {
    EXPECT_TRUE(lacks(judge({"doctor"}).text(), "pytest"));
    EXPECT_EQ(judge({"doctor", "--packages"}).out, "");
    ASSERT_TRUE(ends(judge({"problem", "new", "lab", "--kind", "junit"}), 0));
    EXPECT_TRUE(has(judge({"doctor", "--packages"}).out, "junit5\n"));
    write_script("bin/java", "exit 127");
    put_on_path("bin");
    const Call doctor = judge({"doctor"});
    EXPECT_TRUE(ends(doctor, 3, {"sudo apt install default-jdk-headless junit4 junit5"}));
    EXPECT_TRUE(lacks(doctor.text(), "pytest"));
    EXPECT_TRUE(
        ends(judge({"submit", "lab", "solutions/lab/reference.java"}), 3, {"junit4 junit5"}));
}

}  // namespace
}  // namespace judge::tests
