// The marks are worked out from jail/default_scripts/vpl_evaluate.cpp of
// jcrodriguez-dis/moodle-mod_vpl 4.4.2, for grades from 0 to 100.

#include "tests/e2e/imported_marks.hpp"

namespace judge::tests {
namespace {

class VplImport : public ImportedMarks {
protected:
    Call import_cases(const std::string& id, const std::string& cases) const {
        write("from/" + id + "/vpl_evaluate.cases", cases);
        return judge({"import", "from/" + id});
    }

    // Case N wants N back. An empty reduction is left out.
    static std::string echo_cases(const Words& reductions) {
        std::string cases;
        for (size_t i = 0; i < reductions.size(); ++i) {
            const std::string number = std::to_string(i + 1);
            cases.append("Case = c\r\nInput = ").append(number).append("\r\nOutput = ");
            cases.append(number).append("\r\n");
            cases.append(reductions[i].empty() ? ""
                                               : "Grade reduction = " + reductions[i] + "\r\n");
        }
        return cases;
    }
};

// Evaluation::runTests()
TEST_F(VplImport, EachFailedCaseCostsItsReduction) {
    const struct {
        const char* id;
        Words reductions;
        std::map<std::string, double> marks;
    } rows[] = {{"equal", {"", "", "", ""}, {{"", 100}, {"2: 0", 75}}},
                {"fatal", {"20%", "150%"}, {{"1: 0", 80}, {"2: 0", 0}}},
                {"mild", {"5%", "12.5 %", "0"}, {{"3: 0", 100}, {"1: 0, 2: 0, 3: 0", 82.5}}},
                {"harsh", {"60%", "60%", "", ""}, {{"1: 0, 3: 0", 15}, {"1: 0, 2: 0", 0}}}};
    for (const auto& [id, reductions, marks] : rows) {
        ASSERT_TRUE(ends(import_cases(id, echo_cases(reductions)), 0)) << id;
        for (const auto& [wrong, mark] : marks) {
            EXPECT_DOUBLE_EQ(mark_on(id, echo_but(wrong)), mark) << id << " " << wrong;
        }
    }
}

TEST_F(VplImport, EachOfManyGoesByItsFolder) {
    write("from/week.1/vpl_evaluate.cases", "case=a\ninput=1\n");
    write("from/pairs/vpl_evaluate.cases", "case=a\ninput=1\n2\noutput=3\n");
    write("from/broken/problem.xml", "<fps><item>");
    EXPECT_TRUE(ends(judge({"import", "from"}), 1,
                     {"week-1 is not imported", "broken is not imported", "Imported pairs",
                      "how fast the program is"}));
    EXPECT_TRUE(lacks(import_cases("single", echo_cases({""})).text(), "how fast"));
}

// NumbersOutput, TextOutput, ExactTextOutput and RegularExpressionOutput
TEST_F(VplImport, OutputsAreComparedAsAtHome) {
    const struct {
        const char* printed;
        const char* expected;
        bool passes;
    } rows[] = {{"a=7, b=8", "7 8", true},
                {"6 7 8", "7 8", false},
                {"6 7 8", "* 7 8", true},
                {"It is 7.", "7", false},
                {"7.0", "7", false},
                {"7", "7.0", true},
                {"7.0006", "7.0", true},
                {"7.0008", "7.0", false},
                {"-0.00009", "0.0", true},
                {"7 - 8", "7 8", false},
                {"7 - 8", "7 0 8", true},
                {"7-8 9", "9", true},
                {"wait...7", "7", false},
                {"at 7 8", "7-8", true},
                {"no digits", "", true},
                {"Well: GOOD,  day!", "good day", true},
                {"good day sir", "good day", false},
                {"a  b", "\"a  b\"", true},
                {"a b ", "\"a b\"", false},
                {"> a b", "*\"a b\"", true},
                {"x\ny", "\"x\ny\n\"", true},
                {"x\nYes\nz", "/^yes$/im", true},
                {"x\nyes\nz", "/^yes$/", false},
                {"no", "yes\noutput=no", true}};
    std::string cases;
    Words verdicts;
    for (const auto& [printed, expected, passes] : rows) {
        cases.append("case=\ninput=").append(printed).append("\noutput=").append(expected) += '\n';
        verdicts.emplace_back(passes ? "AC" : "WA");
    }
    ASSERT_TRUE(ends(import_cases("echo", cases), 0));
    const Json result = result_on("echo", "import sys\nsys.stdout.write(sys.stdin.read())\n");
    EXPECT_EQ(column(result.at("tests"), "verdict"), verdicts);
}

// TestCase::isCorrectResult(), TestCase::splitArgs() and Evaluation::loadTestCases()
TEST_F(VplImport, RunsAreAsAtHome) {
    write("from/data/my notes.txt", "kept\n");
    write("from/data/vpl_run.sh", "\n");
    const struct {
        const char* id;
        const char* cases;
        std::map<std::string, double> marks;
    } rows[] = {
        {"exits",
         "case=a\noutput=1\n",
         {{"print(1); exit(1)", 100},
          {"print(2); exit(1)", 0},
          {"print(1); input()", 0},
          {"import sys; sys.stderr.write('1')", 100},
          {"import os; print(1, flush=True); os.abort()", 0},
          {"print('x' * 300000, 1)", 0}}},
        {"order",
         "case=a\noutput=one two three\n",
         {{"import sys; print('one'); print('two', file=sys.stderr); print('three')", 100}}},
        {"asks",
         "case=a\ninput=4\n5\noutput=9\ncase=b\ninput=4\n5\noutput=1 2 9\n",
         {{"print(int(input('No 1: ')) + int(input('No 2: ')))", 100}}},
        {"early", "case=a\ninput=4\noutput=4\n", {{"print(input('No 1: '))", 0}}},
        {"status", "case=a\nexpected exit code = 3\n", {{"print(9); exit(3)", 100}, {"pass", 0}}},
        {"args",
         "case=a\nprogram arguments = a\"b  'c d'e \"\"\noutput=\"a\"b|c d|e|\"\n",
         {{"import sys; print('|'.join(sys.argv[1:]))", 100}}},
        {"marks",
         "input end = END\noutput end = STOP\ncase=a\ninput=1\ncase=2\nEND\n"
         "output=\"1\ncase=2\"STOP\n",
         {{"print(input()); print(input())", 100}}},
        {"data",
         "case=a\ninput=my notes.txt\noutput=kept\n",
         {{"print(open(input()).read())", 100}}}};
    for (const auto& [id, cases, marks] : rows) {
        ASSERT_TRUE(ends(import_cases(id, cases), 0)) << id;
        for (const auto& [program, mark] : marks) {
            EXPECT_DOUBLE_EQ(mark_on(id, program + "\n"), mark) << id << " " << program;
        }
    }
}

// TestCase::getComment() shows a failed case, unless it has a fail message.
TEST_F(VplImport, AFailMessageHidesTheCases) {
    ASSERT_TRUE(ends(import_cases("open", "case=a\noutput=1\n"), 0));
    EXPECT_EQ(open_groups("open"), Words{"main"});
    ASSERT_TRUE(ends(import_cases("shut", "case=a\nfail message=No.\noutput=1\n"), 0));
    EXPECT_EQ(open_groups("shut"), Words());
}

TEST_F(VplImport, ARefusalNamesTheKey) {
    const std::pair<std::string, std::string> rows[] = {
        {"variation = b\noutput=1", "variation"},
        {"program to run = /bin/sh\noutput=1", "program to run"},
        {"time limit = 3\noutput=1", "time limit"},
        {"bonus = 3\noutput=1", "bonus"},
        {"grade reduction = 2\noutput=1", "percentage"},
        {"grade reduction = -5%\noutput=1", "-5%"},
        {"output=1\nfail message = No.", "line 3 has `fail message"},
        {"# output=2\noutput=1", "# output"},
        {"expected exit code = 1\noutput=1", "expected exit code"},
        {"input=1", "no `output`"},
        {"inputend=$\ninput=1$\noutput=1", "inputend"},
        {"input=a\x03\noutput=1", "control character"},
        {"output=a\noutput=/usr/bin", "regular expression"},
        {"output=/(/", "regular expression"}};
    for (const auto& [lines, key] : rows) {
        EXPECT_TRUE(ends(import_cases("p", "case=a\n" + lines + "\n"), 2, {"not imported", key}));
        ASSERT_FALSE(exists("problems/p")) << key;
    }
    write("from/p/vpl_evaluate.sh", "echo 'Grade :=>> 7'\n");
    EXPECT_TRUE(ends(import_cases("p", "case=a\noutput=1\n"), 2, {"vpl_evaluate.sh"}));
}

}  // namespace
}  // namespace judge::tests
