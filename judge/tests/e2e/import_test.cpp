// Tests in bulk, other judges' problems, and the students' copy.

#include "base/strings.hpp"
#include "tests/e2e/tiny_course.hpp"
#include "tests/support/zip.hpp"

namespace judge::tests {
namespace {

const std::string kPythonSum = "print(sum(map(int, input().split())))\n";
const std::string kAlmostSum = "a, b = map(int, input().split())\nprint(a + b + (a == 5))\n";

class Importing : public TinyCourse {
protected:
    double score(const std::string& problem, const std::string& source) const {
        write("mine.py", source);
        return judge({"submit", problem, "mine.py", "--json"}).json().at("score");
    }
};

TEST_F(Importing, AZipOfTestsIsAddedInNaturalOrderAndTheRestIsListed) {
    write("tests.zip", zip_of({{"t/input10.txt", "10 1\r\n"},
                               {"t/output10.txt", "11\r\n"},
                               {"t/input9.txt", "9 1"},
                               {"t/input3.txt", "1 2\n"},
                               {"t/output7.txt", "0\n"},
                               {"t/notes.md", ""}}));
    const Json added = judge({"test", "add", "sum", "tests.zip", "--json"}).json();
    EXPECT_EQ(added.at("added"), Json({"small/9", "small/10"}));
    EXPECT_EQ(added.at("left").size(), 3) << added;
    EXPECT_EQ(read("testcases/sum/small/9.ans"), "10\n");
    EXPECT_TRUE(ends(judge({"all"}), 0));
}

TEST_F(Importing, OneWrongAnswerKeepsAllTheTestsOut) {
    const auto before = test_files();
    write("more/1.in", "4 4\n");
    write("more/1.out", "8\n");
    write("more/2.in", "4 5\n");
    write("more/2.out", "8\n");
    EXPECT_TRUE(ends(judge({"test", "add", "sum", "more"}), 2, {"2.out"}));
    EXPECT_EQ(test_files(), before);
}

TEST_F(Importing, FoldersChooseGroupsAndNamesInUseGetANumber) {
    write("more/large/01.in", "4 4\n");
    write("more/Sample/x.in", "4 5\n");
    EXPECT_EQ(judge({"test", "add", "sum", "more", "--json"}).json().at("added"),
              Json({"sample/x", "large/01-2"}));
}

TEST_F(Importing, PlainTestsMakeAProblemWithNoReference) {
    write("lab1/input/1.txt", "1 2\n");
    write("lab1/output/1.txt", "3\n");
    write("lab1/input/2.txt", "5 2\n");
    write("lab1/output/2.txt", "7\n");
    EXPECT_TRUE(ends(judge({"import", "lab1"}), 0, {"Imported lab1", "no reference"}));
    EXPECT_EQ(score("lab1", kPythonSum), 100);
    EXPECT_EQ(score("lab1", kAlmostSum), 50);
    EXPECT_TRUE(ends(judge({"import", "lab1"}), 2, {"not imported"}));
}

TEST_F(Importing, HydroKeepsSubtasksLimitsAndImages) {
    write("h/problem.yaml", "title: Add\npid: P7\n");
    write("h/problem.md", "Add $a_i$.\n\n![](file://a.png)\n");
    write("h/additional_file/a.png", "image");
    write(
        "h/testdata/config.yaml",
        "time: 2s\nmemory: 128m\nsubtasks:\n- {score: 30, cases: [{input: a.in, output: a.out}]}\n"
        "- {score: 70, cases: [{input: b.in, output: b.out}]}\n");
    write("h/testdata/a.in", "1 2\n");
    write("h/testdata/a.out", "3\n");
    write("h/testdata/b.in", "5 2\n");
    write("h/testdata/b.out", "7\n");
    EXPECT_TRUE(ends(judge({"all", "./h"}), 3, {"Hydro", "judge import"}));
    EXPECT_TRUE(ends(judge({"import", "h"}), 0));
    EXPECT_EQ(score("p7", kAlmostSum), 30);
    EXPECT_EQ(Json::parse(read("problems/p7/problem.json")).at("time_limit_s"), 2);
    EXPECT_EQ(read("problems/p7/a.png"), "image");
}

TEST_F(Importing, FpsRefusesOnlyTheProblemWhoseMarksWouldDiffer) {
    const std::string tests = "<test_input>1 2</test_input><test_output>3</test_output>";
    write("set.xml",
          "<fps><item><title>Add</title><description><![CDATA[<p>a &lt; b</p>]]></description>" +
              tests + "<solution language=\"Python\">" + kPythonSum +
              "</solution></item><item><title>B</title>" + tests + "<spj>x</spj></item></fps>");
    EXPECT_TRUE(ends(judge({"import", "set.xml"}), 1,
                     {"Imported set-1", "set-2 is not imported", "1 of 1 solutions"}));
    EXPECT_FALSE(exists("problems/set-2"));
}

TEST_F(Importing, PolygonGetsItsAnswersFromTheMainSolution) {
    write("poly/problem.xml",
          R"(<problem short-name="add"><names><name language="english" value="Add"/></names>
        <judging><testset name="tests"><time-limit>1500</time-limit><input-path-pattern>tests/%02d</input-path-pattern>
        <answer-path-pattern>tests/%02d.a</answer-path-pattern><tests><test sample="true"/><test/></tests></testset></judging>
        <assets><solutions><solution tag="main"><source path="a.py"/></solution>
        <solution tag="wrong-answer"><source path="b.py"/></solution></solutions></assets></problem>)");
    write("poly/statement-sections/english/legend.tex", "Print $\\frac{a+b}{1}$.");
    write("poly/tests/01", "1 2\r\n");
    write("poly/tests/02", "5 2\r\n");
    write("poly/a.py", kPythonSum);
    write("poly/b.py", kAlmostSum);
    EXPECT_TRUE(ends(judge({"import", "poly"}), 0, {"2 of 2 solutions"}));
    EXPECT_TRUE(has(read("problems/add/statement.md"), "$\\frac{a+b}{1}$"));
}

TEST_F(Importing, AnExportedPackageComesBackWithItsScores) {
    ASSERT_TRUE(ends(judge({"export", "sum", "--format", "kattis", "--out", "back.zip"}), 0));
    EXPECT_TRUE(ends(judge({"import", "back.zip", "--id", "back"}), 0, {"Imported back (kattis)"}));
    EXPECT_EQ(score("back", kPythonSum), 100);
    EXPECT_EQ(score("back", "print(3)\n"), score("sum", "print(3)\n"));
}

TEST_F(Importing, TheStudentsCopyHoldsNothingSecretAndStillExplains) {
    configure({{"groups",
                {{{"name", "sample"}, {"points", 0}},
                 {{"name", "small"}, {"points", 40}},
                 {{"name", "large"}, {"points", 60}, {"hidden", true}}}}});
    write_test("large/SECRET", "271828 314159\n", "585987\n");
    write("solutions/sum/reference.c", "// SECRET\n" + read("solutions/sum/reference.c"));
    write("problems/sum/generator.py",
          "import random, sys  # SECRET\nrandom.seed(sys.argv[1])\nprint(random.randint(0, 9), "
          "random.randint(0, 9))\n");
    ASSERT_TRUE(ends(judge({"problem", "new", "lab", "--kind", "gtest"}), 0));
    Json lab = Json::parse(read("problems/lab/problem.json"));
    lab["groups"] = {{{"name", "Basics"}, {"points", 50}},
                     {{"name", "ManyItems"}, {"points", 50}, {"hidden", true}}};
    write("problems/lab/problem.json", lab.dump());
    ASSERT_TRUE(ends(judge({"export", "--format", "student", "--out", "copy"}), 0));

    for (const fs::path& file : fs::recursive_directory_iterator(root() / "copy")) {
        const std::string all = file.lexically_relative(root()).string() +
                                (fs::is_regular_file(file) ? read(file) : "");
        for (const char* secret :
             {"SECRET", "271828", "585987", "ComeBackInReverse", "999; value", "solutions/"}) {
            EXPECT_TRUE(lacks(all, secret)) << file;
        }
    }
    write("mine.py", "a, b = map(int, input().split())\nprint(a + b + (a == 8))\n");
    const Call why = judge({"--root", "copy", "explain", "sum", "mine.py"});
    EXPECT_TRUE(has(why.text(), "An input that breaks your program"));
    EXPECT_TRUE(has(why.text(), "printf '8 "));
    EXPECT_TRUE(ends(judge({"--root", "copy", "submit", "lab", "solutions/lab/reference.h"}), 0,
                     {"50 / 50"}));
    EXPECT_TRUE(ends(judge({"export", "--format", "student", "--out", "copy"}), 2, {"not empty"}));
}

TEST_F(Importing, TheStudentsCopyFollowsDraftsAndAssignments) {
    write("problems/sum/generator.py", "import sys\nprint(int(sys.argv[1]) % 3, 1)\n");
    for (const std::string id : {"exam", "idea"}) {
        write("problems/" + id + "/problem.json", Json{{"schema", 1},
                                                       {"title", id},
                                                       {"time_limit_s", 1},
                                                       {"memory_limit_mib", 64},
                                                       {"tests_from", "sum"},
                                                       {"draft", id == "idea"}}
                                                      .dump());
    }
    int copies = 0;
    for (const std::string rule :
         {R"("feedback": "example")", R"("feedback": "verdict")", R"("hold_hidden": true)"}) {
        write("course.json", R"({"schema": 1, "assignments": [
            {"id": "exam", "problems": ["exam"], "opens": "2999-01-01T08:00"},
            {"id": "week", "problems": ["sum"], "due": "2999-01-01T08:00", )" +
                                 rule + "}]}");
        const std::string out = "copy" + std::to_string(++copies);
        const Call call = judge({"export", "--format", "student", "--out", out, "--json"});
        ASSERT_TRUE(ends(call, 0));
        EXPECT_EQ(call.json().at("problems"), Json::array({"sum"}));
        EXPECT_EQ(list_folder(root() / out / "problems").size(), 1U);
        EXPECT_EQ(fs::exists(root() / out / "problems/sum/bank.json"), copies == 1) << rule;
    }
    EXPECT_TRUE(has(read("copy1/problems/sum/problem.json"), "example"));
    for (const char* id : {"exam", "idea"}) {
        EXPECT_TRUE(ends(judge({"export", id, "--format", "student", "--out", "named"}), 2,
                         {id, "cannot have a copy"}));
    }
}

}  // namespace
}  // namespace judge::tests
