#include <csignal>

#include "base/csv.hpp"
#include "base/strings.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

class GradeClass : public TinyCourse {
protected:
    GradeClass() {
        write("class/ann.c", programs::kRight);
        write("class/bo.c", programs::kOverflows);
    }

    Call grade_class(const Words& options = {}) const {
        Words words{"grade", "sum", "class", "--out", "out"};
        words.insert(words.end(), options.begin(), options.end());
        return judge(words);
    }

    // "student verdict score"
    Words grade_rows() const {
        Words rows;
        for (const CsvRow& row : read_csv(root() / "out/grades.csv").rows) {
            rows.push_back(row.at(1) + " " + row.at(3) + " " + row.at(4));
        }
        rows.erase(rows.begin());
        return rows;
    }

    static size_t tests_run(const Call& call) {
        size_t count = 0;
        const Json report = call.json();
        for (const Json& student : report.at("students")) {
            count += student.at("tests_run").get<size_t>();
        }
        return count;
    }
};

TEST_F(GradeClass, RunsAgainOnRequestOrIfALanguagesFactorChanges) {
    Json row{{"id", "sh"},
             {"name", "sh"},
             {"extensions", {".sh"}},
             {"probe", "echo tool=/bin/sh; echo version=sh"},
             {"run", {"{tool}", "{main}"}},
             {"hello", "echo hello"}};
    const auto tests_run_now = [&](const Words& options) {
        write("languages.json", Json{{"schema", 1}, {"languages", {row}}}.dump());
        return tests_run(grade_class(options));
    };
    remove("class");
    write("class/cy.sh", "read a b; echo $((a + b)) # " + root().string());
    EXPECT_EQ(tests_run_now({"--json"}), 5);
    EXPECT_EQ(tests_run_now({"--json"}), 0);
    EXPECT_EQ(tests_run_now({"--json", "--rerun"}), 5);
    row["time_factor"] = 2;
    EXPECT_EQ(tests_run_now({"--json"}), 5);
}

TEST_F(GradeClass, ADriverFindsEachStudentsFileUnderItsOwnName) {
    write("pkg/problem.yaml", "limits: {time_limit: 5}\n");
    write("pkg/data/secret/1.in", "1 2\n");
    write("pkg/data/secret/1.ans", "3\n");
    write("pkg/include/python3/__main__.py",
          "from adder import add\nprint(add(*map(int, input().split())))\n");
    for (const char* file : {"ann_1_10_adder.py", "bo_2_20_adder-1.py", "cy_3_30_other.py"}) {
        write(fs::path("canvas") / file, "def add(a, b): return a + b\n");
    }
    ASSERT_TRUE(ends(judge({"grade", "pkg", "canvas", "--out", "out", "--no-explain"}), 0));
    EXPECT_EQ(grade_rows(), (Words{"ann AC 100", "bo AC 100", "cy RE 0"}));
}

TEST_F(GradeClass, ReadsFilesInTheCoursesEncodingUnlessAnotherIsNamed) {
    write("class/ann.c", "// \xC7\xF3\xBA\xCD\n" + programs::kRight);
    write("course.json", R"({"schema": 1, "encoding": "gbk"})");
    ASSERT_TRUE(ends(grade_class({"--no-explain"}), 0));
    EXPECT_TRUE(has(read("out/feedback/ann.html"), "// 求和"));
    ASSERT_TRUE(ends(grade_class({"--no-explain", "--encoding", "UTF-8"}), 0));
    EXPECT_TRUE(has(read("out/feedback/ann.html"), "--encoding"));
    EXPECT_TRUE(ends(grade_class({"--encoding", "Klingon"}), 2, {"Klingon"}));
}

TEST_F(GradeClass, EveryoneGetsARowAndAPage) {
    write("class/=1+<b>.c", programs::kDoesNotCompile);
    write("class/copy.c", programs::kDoesNotCompile);
    write("class/李伟.pdf", "");
    write("book.csv", "Student,ID,Section,Sum (1)\nPoints Possible,,,10\nBo,2,A,\nZed,3,A,7\n");
    ASSERT_TRUE(ends(grade_class({"--gradebook", "book.csv"}), 0, {"Zed (3)", "no source file"}));
    EXPECT_EQ(grade_rows(),
              (Words{"'=1+<b> CE 0", "ann AC 100", "bo WA 40", "copy CE 0", "李伟 UNJUDGED "}));
    EXPECT_TRUE(has(read("out/gradebook.csv"), "Bo,2,A,4\r\nZed,3,A,7\r\n"));
    EXPECT_TRUE(has(read("out/feedback/李伟.html"), "was not judged"));
    EXPECT_TRUE(has(read("out/feedback/copy.html"), "undeclared_total"));
    EXPECT_TRUE(lacks(read("out/feedback/copy.html"), "=1+"));
    const std::string page = read("out/class.html");
    EXPECT_TRUE(has(page, "Mean 35, median 20"));
    EXPECT_TRUE(has(page, "<summary>Students: 2</summary>"));
    EXPECT_TRUE(lacks(page, "<b>"));
}

TEST_F(GradeClass, SaysWhichMarksOfAnotherProblemItOverwrites) {
    write("book.csv",
          "Student,ID,Section,Lab (1)\nPoints Possible,,,10\nAnn,1,A,10.00\nBo,2,A,7\n");
    const Call call = grade_class({"--gradebook", "book.csv"});
    EXPECT_TRUE(
        ends(call, 0, {"already holds marks", "that change (1)", "Bo (2): 7 → 4", "--column"}));
    const Json book = grade_class({"--gradebook", "book.csv", "--json"}).json().at("gradebook");
    EXPECT_EQ(book.at("overwritten"),
              Json::array({{{"student", "Bo (2)"}, {"before", "7"}, {"after", "4"}}}));
    EXPECT_EQ(book.at("column_assumed"), true);
    EXPECT_TRUE(has(book.at("note").get<std::string>(), "--column"));
}

TEST_F(GradeClass, FeedbackHasNothingOfAHiddenTest) {
    write_test("large/00-telltale", "7777777777 1\n", "7777777778\n");
    ASSERT_TRUE(ends(grade_class(), 0));
    EXPECT_TRUE(has(read("out/feedback/bo.html"), "7777777777"));
    configure({{"groups",
                {{{"name", "sample"}, {"points", 0}},
                 {{"name", "small"}, {"points", 40}},
                 {{"name", "large"}, {"points", 60}, {"hidden", true}}}}});
    ASSERT_TRUE(ends(grade_class(), 0));
    EXPECT_TRUE(lacks(read("out/feedback/bo.html"), "777777777"));
    EXPECT_TRUE(lacks(read("out/feedback/bo.html"), "telltale"));
}

TEST_F(GradeClass, AFaultIsNeverAZero) {
    write("class/cy.py", programs::kRightInPython);
    lose_python();
    EXPECT_TRUE(ends(grade_class(), 3));
    EXPECT_EQ(grade_rows(), (Words{"ann AC 100", "bo WA 40", "cy JE "}));
}

TEST_F(GradeClass, AFaultyTestBehindAFailureLeavesTheScoreOpen) {
    write("class/bo.c", programs::sum_after("if (a == 1) ++a;"));
    write_test("large/00", "2 2\n", "5\n");
    EXPECT_TRUE(ends(grade_class(), 3));
    EXPECT_EQ(grade_rows(), (Words{"ann JE ", "bo JE "}));
}

TEST_F(GradeClass, ARegradeRunsWhatIsNewAndListsChangesEvenAfterAnInterruption) {
    set_environment("JUDGE_CACHE_DIR=" + (root() / "cache").string());
    write("class/ann2.c", programs::kRight);
    EXPECT_EQ(tests_run(grade_class({"--json", "--no-explain"})), 5 + 4);
    const std::string page = read("out/feedback/bo.html");
    EXPECT_EQ(tests_run(grade_class({"--json", "--no-explain"})), 0);
    EXPECT_EQ(read("out/feedback/bo.html"), page);

    write_test("small/03", "5000000000 3\n", "5000000003\n");
    write("class/zed.c", programs::kSpins);
    Process stopped = start_judge({"grade", "sum", "class", "--out", "out", "--jobs", "1"});
    ASSERT_TRUE(eventually([&] { return contains(stopped.err(), "WA  bo"); }));
    stopped.signal(SIGINT);
    EXPECT_EQ(stopped.wait().signal, SIGINT);

    remove("class/zed.c");
    const Call resumed = grade_class({"--json"});
    EXPECT_EQ(tests_run(resumed), 0);
    EXPECT_EQ(resumed.json().at("changes"),
              Json::array({{{"student", "bo"}, {"before", "WA 40"}, {"after", "WA 0"}}}));
}

TEST_F(GradeClass, ABadCallCostsNoFile) {
    write("book.csv", "Student,ID,Section,Sum (1)\nZed,3,A,7\n");
    EXPECT_TRUE(ends(grade_class({"--gradebook", "book.csv"}), 2, {"no submission matches"}));
    EXPECT_FALSE(exists("out"));
    write("out/grades.csv", "mine");
    EXPECT_TRUE(ends(grade_class(), 2, {"would be replaced"}));
    EXPECT_EQ(read("out/grades.csv"), "mine");
    EXPECT_TRUE(ends(judge({"grade", "sum", "class", "--out", "class"}), 2));
}

}  // namespace
}  // namespace judge::tests
