#include "tests/e2e/tiny_course.hpp"
#include "tests/support/zip.hpp"

namespace judge::tests {
namespace {

const std::string kModern = "problem_format_version: 2025-09\n";
// Wrong when the first number is 5.
const std::string kMissesFive = programs::sum_after("a += a == 5;");

// The package problems/add, whose tests are sums.
class Packages : public TinyCourse {
protected:
    void put(const std::string& file, std::string_view text) {
        write("problems/add/" + file, text);
    }
    void put_test(const std::string& name, int first) {
        put("data/" + name + ".in", std::to_string(first) + " 1\n");
        put("data/" + name + ".ans", std::to_string(first + 1) + "\n");
    }
    void put_plain(const std::string& manifest) {
        put("problem.yaml", manifest);
        put("submissions/accepted/right.c", programs::kRight);
        put_test("sample/1", 1);
    }
    void put_subtasks(const std::string& manifest) {
        put_plain(manifest);
        put_test("secret/a/1", 2);
        put_test("secret/b/1", 5);
        put_test("secret/b/2", 6);
    }
    Json result_in_package(const std::string& source, const std::string& problem = "add") {
        write("mine.c", source);
        return judge({"submit", problem, "mine.c", "--json"}).json();
    }
};

TEST_F(Packages, JudgesWhatItCanOfAnUntidyLegacyPackage) {
    put_plain("name: Add\nlimits: {time_multiplier: 1, memory: 77}\n");
    put_test("secret/1", 5);
    put("problem_statement/problem.tex", "\\section*{Input}\nTwo \\textbf{numbers}.");
    put("input_validators/grammar.ctd", "INT(0, 9)");
    put("submissions/accepted/old.py", "print sum(map(int, raw_input().split()))\n");
    put("submissions/accepted/right.hs", "main = return ()\n");
    put("submissions/runtime_error/crash.c", programs::kCrashes);
    put("submissions/wrong_answer/five.c", kMissesFive);
    set_environment("JUDGE_CACHE_DIR=" + (root() / "cache").string());
    EXPECT_TRUE(ends(judge({"show", "add"}), 0, {"Two **numbers**.", "set on first use"}));
    EXPECT_TRUE(ends(judge({"test", "list", "add"}), 0, {"Timing"}));
    EXPECT_TRUE(ends(judge({"all", "add"}), 0, {"3 of 5", "Python 2", "grammar.ctd"}));
    EXPECT_EQ(judge({"show", "add", "--json"}).json()["time_limit_s"], 1);
    EXPECT_TRUE(lacks(judge({"test", "list", "add"}).text(), "Timing"));
    EXPECT_TRUE(ends(judge({"test", "remove", "add", "secret/1"}), 2, {"Kattis package"}));
}

TEST_F(Packages, JudgesAZipByItsPath) {
    write("add.kpp", zip_of({{"add/problem.yaml", "limits: {time_limit: 1}\n"},
                             {"add/data/secret/1.in", "5 1\n"},
                             {"add/data/secret/1.ans", "6\n"}}));
    remove("problems");
    EXPECT_EQ(result_in_package(programs::kRight, "add.kpp")["score"], 100);
    EXPECT_TRUE(earns(result_in_package(kMissesFive, "add.kpp"), "WA"));
    write("bad.zip", zip_of({{"problem.yaml", ""}, {"../escaped", ""}}));
    EXPECT_TRUE(ends(judge({"show", "bad.zip"}), 3, {"leads out of it"}));
}

TEST_F(Packages, ShowsSamplesAsTheFormatSaysAndJudgesByTheTests) {
    put_subtasks(kModern);
    put("data/sample/1.in.statement", "one and one\n");
    put("data/sample/1.ans.statement", "two\n");
    put_test("sample/2", 2);
    put("data/sample/2.out", "  3\n");
    EXPECT_EQ(judge({"show", "add", "--json"}).json().at("samples"), Json::parse(R"([
        {"name": "sample/1", "input": "one and one\n", "answer": "two\n"},
        {"name": "sample/2", "input": "2 1\n", "answer": "  3\n"}])"));
    EXPECT_TRUE(ends(judge({"all", "add"}), 0));
    put("data/sample/1.out", "2\n");
    put("data/sample/2.out", "4\n");
    EXPECT_TRUE(ends(judge({"all", "add"}), 3, {"data/sample/1.out both", "sample/2"}));
}

TEST_F(Packages, ShowsOnlyTheInteractionsOfALegacyInteractiveProblem) {
    put_subtasks("validation: custom interactive\n");
    put_test("sample/2", 777);
    put("data/sample/1.interaction", "<1 1\n>2\n");
    put("data/sample/3.interaction", ">ready\n");
    EXPECT_EQ(judge({"show", "add", "--json"}).json().at("samples"), Json::parse(R"([
        {"name": "sample/1", "input": "1 1\n", "answer": "2\n", "interaction": "<1 1\n>2\n"},
        {"name": "sample/3", "input": "", "answer": "ready\n", "interaction": ">ready\n"}])"));
    const Call shown = judge({"show", "add"});
    EXPECT_TRUE(ends(shown, 0, {"Sample interaction 2", ">ready"}));
    EXPECT_TRUE(lacks(shown.text(), "777"));
}

TEST_F(Packages, ScoresByTheLegacyGrader) {
    put_subtasks("type: scoring\n");
    put("data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\n");
    put("data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted\naccept_score: 30\n");
    put("data/secret/b/testdata.yaml", "grader_flags: avg\naccept_score: 70\n");
    EXPECT_EQ(result_in_package(programs::kRight)["score"], 100);
    EXPECT_EQ(result_in_package(kMissesFive)["score"], 65);
    put("data/secret/b/testdata.yaml", "on_reject: break\ngrader_flags: min\n");
    EXPECT_EQ(result_in_package(kMissesFive)["score"], 30);
    put("data/secret/testdata.yaml", "grader_flags: sum\n");
    EXPECT_EQ(result_in_package(kMissesFive)["score"], 0);
}

TEST_F(Packages, ScoresByTestGroups) {
    put_subtasks(kModern + "type: scoring\nconstants: {b: 60}\n");
    put("data/secret/a/test_group.yaml", "max_score: 30\n");
    put("data/secret/b/test_group.yaml", "max_score: {{b}}\nscore_aggregation: sum\n");
    put("data/secret/c/test_group.yaml", "max_score: 10\n");
    put_test("secret/c/1", 7);
    EXPECT_EQ(result_in_package(kMissesFive)["score"], 70);
    put("data/secret/b/test_group.yaml", "max_score: 60\n");
    put("data/secret/c/test_group.yaml", "max_score: 10\nrequire_pass: secret/b\n");
    EXPECT_EQ(result_in_package(kMissesFive)["score"], 30);
    EXPECT_EQ(result_in_package(programs::kRight)["score"], 100);
}

TEST_F(Packages, TakesScoresFromTheOutputValidator) {
    put_subtasks(kModern + "type: scoring\nconstants: {share: 0.25}\n");
    put("output_validator/check.c", R"(#include <stdio.h>
int main(void) {
    int sum = 0;
    if (scanf("%d", &sum) != 1) return 43;
    fputs(sum == 7 ? "{{share}}" : "1", fopen("feedback/score_multiplier.txt", "w"));
    return 42;
})");
    EXPECT_EQ(result_in_package(programs::kRight)["score"], 75);
    put_test("invalid_output/word", 1);
    put("data/invalid_output/word.out", "two\n");
    put_test("valid_output/sum", 1);
    put("data/valid_output/sum.out", "2\n");
    put("submissions/submissions.yaml", "accepted/*: {score: [70, 80]}\n");
    EXPECT_TRUE(ends(judge({"all", "add"}), 0));
    put("data/secret/test_group.yaml", "score_aggregation: min\n");
    EXPECT_TRUE(ends(judge({"all", "add"}), 1, {"scores 25"}));
    put("data/secret/test_group.yaml", "score_aggregation: pass-fail\n");
    EXPECT_EQ(result_in_package(programs::kRight)["verdict"], "JE");
}

TEST_F(Packages, HoldsModernFoldersToEveryTest) {
    put_subtasks("");
    put("submissions/wrong_answer/both.c",
        programs::sum_after("if (a == 6) return 1; a += a == 5;"));
    EXPECT_TRUE(ends(judge({"all", "add"}), 0));
    put("problem.yaml", kModern);
    EXPECT_TRUE(ends(judge({"all", "add"}), 1, {"got RE on secret/b/2"}));
}

TEST_F(Packages, ReusesNoResultAcrossCheckerArguments) {
    put_subtasks(kModern);
    put("submissions/wrong_answer/five.c", kMissesFive);
    EXPECT_TRUE(ends(judge({"all", "add"}), 0));
    put("data/secret/b/1.yaml", "output_validator_args: [float_absolute_tolerance, 1]\n");
    EXPECT_TRUE(ends(judge({"all", "add"}), 1, {"should get WA"}));
}

TEST_F(Packages, BlamesThePackageForItsOwnFaults) {
    put_subtasks(kModern);
    put("input_validators/most.c",
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char** v) { int a = 0;\n"
        "return scanf(\"%d\", &a) == 1 && (n < 2 || a <= atoi(v[1])) ? 42 : 43; }\n");
    put("data/invalid_input/word.in", "x\n");
    EXPECT_TRUE(ends(judge({"all", "add"}), 0));
    put("data/invalid_input/fine.in", "1 1\n");
    put("data/secret/a/bad name.in", "1 1\n");  // ignored, and no excuse for the validator
    put("data/secret/b/test_group.yaml", "input_validator_args: {most: [5]}\n");
    put("data/secret/a/1.ans", "99\n");
    EXPECT_TRUE(ends(judge({"all", "add"}), 3, {"invalid_input/fine", "secret/b/2", "a/1.ans"}));
    EXPECT_EQ(result_in_package(programs::kRight)["verdict"], "JE");
    put("problem.yaml", kModern + "type: multi-pass\n");
    EXPECT_TRUE(ends(judge({"submit", "add", "mine.c"}), 3, {"multi-pass"}));
}

}  // namespace
}  // namespace judge::tests
