// Run, `explain` and `audit` in labs.

#include "base/strings.hpp"
#include "tests/e2e/lab_course.hpp"

namespace judge::tests {
namespace {

// Each has a function that counts the numbers of a list that are under a bound.
struct CountingLab {
    std::string framework;
    std::string file;
    std::string solution;
    std::string tests_file;
    std::string tests;
};

const std::string kCountInCpp = R"(#include <vector>
inline int under(const std::vector<int>& all, int bound) {
    int count = 0;
    for (int i = 0; i < int(all.size()); i += 1) {
        if (all.at(i) < bound) count += 1;
    }
    return count;
}
)";

const CountingLab kCountingLabs[] = {
    {"gtest", "count.h", kCountInCpp, "tests.cpp", R"(#include <gtest/gtest.h>
#include "count.h"
TEST(Count, none) { EXPECT_EQ(under({}, 1), 0); }
TEST(Count, edge) {
    EXPECT_EQ(under({4, 5, 5, 5, 6}, 5), 1);
}
TEST(Count, TOPSECRET) { EXPECT_EQ(under({1, 2, 31337}, 3), 2); }
)"},
    {"doctest", "count.h", kCountInCpp, "tests.cpp", R"(#include <doctest/doctest.h>
#include "count.h"
TEST_CASE("none") { CHECK(under({}, 1) == 0); }
TEST_CASE("edge") {
    CHECK(under({4, 5, 5, 5, 6}, 5) == 1);
}
TEST_CASE("TOPSECRET") { CHECK(under({1, 2, 31337}, 3) == 2); }
)"},
    {"pytest", "count.py", R"(def under(numbers, bound):
    count = 0
    i = 0
    while i < len(numbers):
        if numbers[i] < bound: count += 1
        i += 1
    return count
)",
     "count_test.py", R"(from count import under
def test_none():
    assert under([], 1) == 0
def test_edge():
    assert under([4, 5, 5, 5, 6], 5) == 1
def test_TOPSECRET():
    assert under([1, 2, 31337], 3) == 2
)"},
    {"junit", "Count.java", R"(class Count {
    static int under(int[] all, int bound) {
        int count = 0;
        for (int i = 0; i < all.length; i += 1) {
            if (all[i] < bound) count += 1;
        }
        return count;
    }
}
)",
     "CountTest.java", R"(import static org.junit.Assert.assertEquals;
public class CountTest {
    @org.junit.Test public void none() { assertEquals(0, Count.under(new int[0], 1)); }
    @org.junit.Test public void edge() {
        assertEquals(1, Count.under(new int[] {4, 5, 5, 5, 6}, 5));
    }
    @org.junit.Test public void TOPSECRET() { assertEquals(2, Count.under(new int[] {1, 2, 31337}, 3)); }
}
)"}};

class CountingCourse : public LabCourse {
protected:
    void set_up(const CountingLab& chosen) {
        lab = chosen;
        set_lab(lab.framework, {{lab.tests_file, lab.tests}}, {{lab.file, lab.solution}},
                Json::parse(R"({"groups": [
                    {"name": "open", "points": 60, "tests": ["*none", "*edge"]},
                    {"name": "final", "points": 40, "tests": ["*TOPSECRET"], "hidden": true}]})"));
    }

    Call with_slip(const std::string& from, const std::string& to, Words command) const {
        EXPECT_TRUE(has(lab.solution, from));
        write(lab.file, replace_all(lab.solution, from, to));
        command.insert(command.begin() + 1, {"lab", lab.file});
        return judge(command);
    }

    CountingLab lab;
};

class LabInEachFramework : public CountingCourse, public testing::WithParamInterface<CountingLab> {
protected:
    LabInEachFramework() { set_up(GetParam()); }
};

TEST_P(LabInEachFramework, RunShowsTheVisibleTestsAndExplainTheLine) {
    const Call run = with_slip("< bound", "<= bound", {"run", "--json"});
    ASSERT_TRUE(ends(run, 1));
    EXPECT_TRUE(lacks(run.text(), "TOPSECRET"));
    const Json tests = run.json().at("tests");
    ASSERT_EQ(tests.size(), 2U);
    for (const Json& test : tests) {
        const bool is_edge = contains(test.at("name").get<std::string>(), "edge");
        EXPECT_EQ(test.at("verdict"), is_edge ? "WA" : "AC");
        EXPECT_EQ(test.at("expected"), is_edge ? Json("1") : Json());
        EXPECT_EQ(test.at("actual"), is_edge ? Json("4") : Json());
        EXPECT_TRUE(has(test.at("source").at("text"), is_edge ? "4, 5, 5, 5, 6" : "none"));
    }
    const Json suspect =
        with_slip("< bound", "<= bound", {"explain", "--json"}).json().at("suspects").at(0);
    EXPECT_EQ(suspect.at("file"), lab.file);
    EXPECT_EQ(suspect.at("line"), 5);
    EXPECT_FALSE(suspect.contains("edit"));
}

TEST_P(LabInEachFramework, AnExceptionIsTracedToTheStudentsLine) {
    const Json report = with_slip("i < ", "i <= ", {"explain", "--json"}).json();
    EXPECT_EQ(report.at("crash").at("file"), lab.file);
    EXPECT_EQ(report.at("crash").at("line"), 5);
    EXPECT_EQ(report.at("suspects").at(0).at("line"), 4);
}

TEST_F(CountingCourse, FindsALineWhileAnotherFunctionIsWrongToo) {
    CountingLab both = kCountingLabs[2];
    both.solution += "def twice(number):\n    return number + number\n";
    both.tests +=
        "from count import twice\ndef test_twice_edge():\n    assert twice(21) == 42\n"
        "def test_second_edge():\n    assert under([7, 6], 7) == 1\n";
    set_up(both);
    lab.solution = replace_all(lab.solution, "number + number", "None");
    const Json suspect =
        with_slip("< bound", "<= bound", {"explain", "--json"}).json().at("suspects").at(0);
    EXPECT_EQ(suspect.at("line"), 5);
    EXPECT_TRUE(has(suspect.at("message"), "passes 2 of the 3 failing tests"));
}

INSTANTIATE_TEST_SUITE_P(Frameworks, LabInEachFramework, testing::ValuesIn(kCountingLabs),
                         [](const auto& row) { return row.param.framework; });

class PythonLab : public CountingCourse {
protected:
    PythonLab() { set_up(kCountingLabs[2]); }
};

TEST_F(PythonLab, RunTakesAVisibleTestsNameAndNoInput) {
    EXPECT_TRUE(ends(with_slip("< bound", "<= bound", {"run"}), 1,
                     {"open/test_none", "assert under([4, 5", "Passed 1 of 2"}));
    for (const char* name : {"test_none", "open/test_none", "count_test.py::test_none"}) {
        EXPECT_TRUE(ends(judge({"run", "lab", "count.py", "--test", name}), 0, {"Passed 1 of 1"}));
    }
    EXPECT_TRUE(ends(judge({"run", "lab", "count.py", "--test", "test_TOPSECRET"}), 2));
    EXPECT_TRUE(ends(judge({"run", "lab", "count.py", "--input", "-"}), 2, {"reads no input"}));
    EXPECT_TRUE(ends(with_slip("count = 0", "count = = 0", {"run"}), 1, {"(CE)", "line 2"}));
    const Call submitted = with_slip("< bound", "<= bound", {"submit"});
    EXPECT_TRUE(ends(submitted, 1, {"judge run lab count.py", "judge explain lab count.py"}));
    EXPECT_TRUE(lacks(submitted.text(), "smallest input"));
}

TEST_F(PythonLab, GradeShowsTheClassTheAssertionAndAStudentNoLineForAHiddenTest) {
    write("class/ann.py", replace_all(lab.solution, "< bound", "<= bound"));
    write("class/bob.py", replace_all(lab.solution, "count += 1", "count = 1"));
    ASSERT_TRUE(ends(judge({"grade", "lab", "class", "--out", "out"}), 0));
    EXPECT_TRUE(has(read("out/class.html"), "under([4, 5, 5, 5, 6], 5)"));
    EXPECT_TRUE(has(read("out/class.html"), "bob.py:5"));
    const std::string pages = text_under("out/feedback");
    EXPECT_TRUE(has(pages, "With another comparison on this line"));
    EXPECT_TRUE(has(pages, "no line at fault for a hidden test"));
    for (const char* secret : {"TOPSECRET", "31337", "look at: bob.py"}) {
        EXPECT_TRUE(lacks(pages, secret));
    }
}

TEST_F(PythonLab, AuditNamesTheMutantsThatNoTestNotices) {
    write("solutions/lab/reference/count.py",
          "def under(numbers, bound):\n    return sum(it < bound for it in numbers if it != 9)\n");
    std::map<std::string, std::string> fates;
    const Json audit = judge({"audit", "lab", "--json"}).json();
    for (const Json& mutant : audit.at("mutants")) {
        fates[mutant.at("to")] = mutant.at("fate");
    }
    EXPECT_EQ(fates["<="], "caught");
    EXPECT_EQ(fates["10"], "survived");
    EXPECT_TRUE(ends(judge({"audit", "lab"}), 0, {"9 becomes 10", "2 passed every test"}));
}

}  // namespace
}  // namespace judge::tests
