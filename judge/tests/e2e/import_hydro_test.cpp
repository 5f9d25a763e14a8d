// Each mark was worked out from the file of hydro-dev/Hydro @ 409af92 that its test names.

#include "base/strings.hpp"
#include "tests/e2e/home_marks.hpp"

namespace judge::tests {
namespace {

class HydroImport : public HomeMarks {
protected:
    // Returns its folder, which is also its id. A pair of files holds its own number, from 1.
    // In the settings, "#2" is the case of 2.in and 2.out.
    std::string write_hydro(std::string config,
                            const std::string& pairs = "1.in 1.out 2.in 2.out 3.in 3.out",
                            const std::string& config_name = "config.yaml") {
        std::string id = "h" + std::to_string(++problems_);
        write(id + "/problem.yaml", "title: Echo\n");
        for (const std::string number : {"1", "2", "3"}) {
            const std::string mark = "#" + number;
            config =
                replace_all(config, mark, replace_all("input: N.in, output: N.out", "N", number));
        }
        if (!config.empty()) {
            write(fs::path(id) / "testdata" / config_name, config);
        }
        size_t count = 0;
        for (const std::string& name : split_words(pairs)) {
            write(fs::path(id) / "testdata" / name, std::to_string(count++ / 2 + 1) + "\n");
        }
        return id;
    }

    using Marks = std::map<std::string, double>;  // by the tests that fail

    void expect_marks(const std::string& id, const Marks& marks) const {
        ASSERT_TRUE(ends(judge({"import", id}), 0, {"(hydro)"}));
        for (const auto& [failed, mark] : marks) {
            EXPECT_DOUBLE_EQ(mark_of(id, echo_but(failed)), mark) << "failing " << failed;
        }
        const Json manifest = manifest_of(id);
        for (const Json& group : manifest.at("groups")) {
            EXPECT_EQ(group.at("hidden"), true);
        }
    }

private:
    int problems_ = 0;
};

// packages/common/subtask.ts (normalizeSubtasks), packages/hydrojudge/src/flow.ts
TEST_F(HydroImport, SettingsGiveHydrosMarks) {
    const std::vector<std::pair<std::string, Marks>> rows{
        {"cases: [{#1}, {#2}, {#3}]", {{"", 100}, {"1", 67}, {"3", 66}}},
        {"score: 50\ncases: [{#1}]\nsubtasks: [{cases: [{#2}]}]", {{"2", 100}}},
        {"cases: [{#1, id: 9}, {#2, id: 2}, {#3, id: 3}]", {{"1", 66}}},
        {"subtasks: [{type: sum, cases: [{#1, score: 15}, {#2}, {#3}]}]", {{"2", 58}, {"3", 57}}},
        {"subtasks: [{type: sum, score: 10, cases: [{#1, score: 30}, {#2}]}]", {{"2", 30}}},
        {"subtasks: [{score: 25, cases: [{#1}]}, {cases: [{#2}]}, {score: 0, cases: [{#3}]}]",
         {{"", 100}, {"2", 63}, {"3", 62}}},
        {"subtasks: [{score: 60, cases: [{#1, score: 45}, {#2}]}]", {{"", 45}, {"2", 0}}},
        {"subtasks: [{type: max, cases: [{#1, score: 20}, {#2, score: 70}, {#3}]}]",
         {{"1", 100}, {"3", 70}, {"2 3", 20}}},
        {"subtasks: [{score: 10, cases: [{#1}]}, {score: 30, if: [1], cases: [{#2}]},\n"
         "  {score: 60, if: [2, 8], cases: [{#3}]}]",
         {{"", 100}, {"1", 0}, {"2", 10}}},
        {"subtasks: [{id: 7, score: 70, cases: [{#1}]}, {id: 4, if: [7], cases: [{#2}]}]",
         {{"1", 0}, {"2", 70}}},
        // A subtask of `min` that is worth nothing is not run, so it cannot fail. One of `sum` is.
        {"subtasks: [{cases: [{#1}]}, {score: 100, if: [1], cases: [{#2}]}]", {{"1", 100}}},
        {"subtasks: [{type: sum, cases: [{#1}]}, {score: 100, if: [1], cases: [{#2}]}]",
         {{"1", 0}}},
    };
    for (const auto& [config, marks] : rows) {
        SCOPED_TRACE(config);
        expect_marks(write_hydro(config), marks);
    }
}

// packages/common/subtask.ts (readSubtasksFromFiles, convertIniConfig)
TEST_F(HydroImport, NamesGiveHydrosMarks) {
    const std::vector<std::pair<std::string, Marks>> rows{
        {"a10.in a10.out a2.in a2.ans a3.IN a3.OUT", {{"1", 66}, {"2", 67}}},
        {"t1-1.in t1-1.out t1-2.in t1-2.out t2_1.in t2_1.out", {{"1", 50}, {"1 2", 50}}},
        {"t-1.in t-1.out t-2.in t-2.out", {{"1", 50}}},
        {"input/input1.txt output/output1.txt input/input2.txt output/output2.txt", {{"1", 50}}},
        {"a.in1 a.ou1 a.in2 a.out2", {{"2", 50}}},
        {"题1-1.in 题1-1.out 题1-2.in 题1-2.out", {{"2", 0}}},
        {"1-small.in 1-small.out 2-big.in 2-big.out extra.in extra.out", {{"3", 100}, {"1", 50}}},
    };
    for (const auto& [pairs, marks] : rows) {
        SCOPED_TRACE(pairs);
        expect_marks(write_hydro("", pairs), marks);
    }
    expect_marks(write_hydro("2\r\n1.in|1.out|1|15|65536\r\n2.in|2.out|2|85\r\n",
                             "1.in 1.out 2.in 2.out", "config.ini"),
                 {{"2", 15}});
}

// packages/hydrojudge/src/checkers.ts (compareSh), sandbox.ts (statusMap)
TEST_F(HydroImport, OutputIsComparedAsHydroDoes) {
    const std::vector<std::tuple<std::string, double, double>> rows{
        // the output, its mark by default, and under `strict`
        {" a b\n\nc\n", 100, 100},   {" a b\r\n\r\nc", 100, 100}, {" a b \n\t\nc\n", 100, 0},
        {" a b\n\nc\n\n\n", 100, 0}, {" a b\n\nc\n \n", 0, 0},    {"a b\n\nc\n", 0, 0},
        {" a  b\n\nc\n", 0, 0},      {" a b\nc\n", 0, 0},         {" A b\n\nc\n", 0, 0},
    };
    for (const char* kind : {"default", "strict"}) {
        const std::string id = write_hydro(std::string("checker_type: ") + kind, "1.in 1.out");
        write(id + "/testdata/1.out", " a b\r\n\r\nc\r\n");
        ASSERT_TRUE(ends(judge({"import", id, "--id", kind}), 0));
    }
    for (const auto& [output, usual, strict] : rows) {
        EXPECT_EQ(mark_of("default", printing(output)), usual) << output;
        EXPECT_EQ(mark_of("strict", printing(output)), strict) << output;
    }
    EXPECT_EQ(mark_of("default", printing(" a b\n\nc\n") + "exit(1)\n"), 0);
    write("mine.py", printing(" a b\n\nC\n"));
    EXPECT_TRUE(ends(judge({"submit", "default", "mine.py"}), 1, {"line 3", "capital"}));
}

// framework/utils/lib/common.ts (parseTimeMS, parseMemoryMB), packages/hydrooj/setting.yaml
TEST_F(HydroImport, EachTestKeepsItsLimitsAndTheProblemItsLanguages) {
    const std::string id = write_hydro(
        "memory: 0.5G\nlangs: [cc.cc17o2, py.py3, pas]\ntime_limit_rate: {java: 9, cc: 1}\n"
        "detail: false\nsubtasks: [{time: 250, memory: 32769k, cases: [{#1}, {#2, time: 0.5s}]},\n"
        "  {cases: [{#3}]}]");
    ASSERT_TRUE(ends(judge({"import", id}), 0));
    const Json manifest = manifest_of(id);
    EXPECT_EQ(manifest.at("time_limit_s"), 1);
    EXPECT_EQ(manifest.at("memory_limit_mib"), 512);
    EXPECT_EQ(manifest.at("languages"), Json({"cpp", "python"}));
    EXPECT_EQ(manifest.at("language_factors"), false);
    EXPECT_EQ(Json::parse(read("testcases/h1/subtask1/1.json")),
              Json({{"time_limit_s", 0.25}, {"memory_limit_mib", 33}}));
    EXPECT_EQ(Json::parse(read("testcases/h1/subtask1/2.json")).at("time_limit_s"), 0.5);
    EXPECT_FALSE(exists("testcases/h1/subtask2/1.json"));
}

// packages/hydrooj/src/model/problem.ts (import)
TEST_F(HydroImport, TestDataAloneAreHydrosToo) {
    write("alone/config.yml",
          "time: 3s\nsubtasks:\n- {score: 5, cases: [{input: a, output: a}]}\n"
          "- {cases: [{input: data/b, output: b}]}\n");
    write("alone/data/a", "1\n");
    write("alone/data/b", "2\n");
    expect_marks("alone", {{"2", 5}});
    EXPECT_EQ(manifest_of("alone").at("time_limit_s"), 3);

    const std::string id = write_hydro("time: 3s");
    write(id + "/problem.yaml", "name: Echo\nlimits: {time_limit: 2, memory: 64}\n");
    expect_marks(id, {{"3", 66}});
    EXPECT_EQ(manifest_of(id).at("time_limit_s"), 2);
    EXPECT_EQ(manifest_of(id).at("memory_limit_mib"), 64);
}

// packages/hydrojudge/src/sandbox.ts (proc, adaptResult), task.ts (compile)
TEST_F(HydroImport, ProgramsReadAndWriteHydrosFiles) {
    const std::string id =
        write_hydro("filename: echo\nuser_extra_files: [end.txt]", "1.in 1.out 2.in 2.out");
    write(id + "/testdata/end.txt", " \n");
    ASSERT_TRUE(ends(judge({"import", id}), 0));
    const std::vector<std::pair<std::string, double>> rows{
        {"print('ignored')\nopen('echo.out', 'w').write(open('echo.in').read())", 100},
        {"open('echo.out', 'w').write('1' + open('end.txt').read())", 50},
        {"open('echo.out', 'w').write(' 1')", 0},
        {"print(open('echo.in').read())", 0},
        {"open('echo.out', 'w').write(input())", 0},
    };
    for (const auto& [program, mark] : rows) {
        EXPECT_EQ(mark_of(id, program + "\n"), mark) << program;
    }
    EXPECT_FALSE(exists("problems/h1/files"));
}

// packages/hydrojudge/src/checkers.ts (testlib), testlib.ts
TEST_F(HydroImport, ATestlibCheckerJudgesStreamsAndFiles) {
    write("problems/common/testlib.h", "#include <fstream>\n#include <iostream>\n");
    for (const auto& [setting, program] :
         {std::pair{"", "print(2)\n"}, {"filename: a", "open('a.out', 'w').write('2')\n"}}) {
        const std::string id = write_hydro(
            "checker_type: testlib\nchecker: {file: c.cc, lang: auto}\njudge_extra_files: "
            "[is.h]\n" +
            std::string(setting));
        write(id + "/testdata/is.h", "bool fits(int least, int got) { return got >= least; }\n");
        write(id + "/testdata/c.cc", R"(#include "testlib.h"
#include "is.h"
int main(int, char** argv) {
    int num_points = 0, got = 0;
    std::ifstream(argv[1]) >> num_points;
    std::ifstream(argv[2]) >> got;
    std::cerr << (fits(num_points, got) ? "ok " : "wrong answer ");
    return !fits(num_points, got);
})");
        ASSERT_TRUE(ends(judge({"import", id}), 0));
        EXPECT_EQ(mark_of(id, program), 66) << setting;
    }
}

TEST_F(HydroImport, WhatCannotBeCarriedIsRefusedByName) {
    const std::vector<std::pair<std::string, std::string>> rows{
        {"time: 1s\nbonus: 5", "bonus"},
        {"subtasks: [{weight: 2, cases: [{#1}]}]", "weight"},
        {"cases: [{#1, points: 2}]", "points"},
        {"time: 1s\ntime: 2s", "`time` twice"},
        {"type: interactive", "type: interactive"},
        {"multi_pass: 2", "multi_pass"},
        {"redirect: system/1", "redirect"},
        {"time: 2", "2 ms"},
        {"time: soon", "time: soon"},
        {"memory: 4m", "4 MiB"},
        {"langs: [pas]", "pas"},
        {"time_limit_rate: {py.py3: 3}", "time_limit_rate: py.py3"},
        {"checker_type: lemon", "lemon"},
        {"checker_type: testlib\nchecker: wcmp", "checker: wcmp"},
        {"checker_type: testlib\nchecker: part.cc", "quitp"},
        {"user_extra_files: [compile.sh]", "compile.sh"},
        {"filename: ../a", "filename"},
        {"cases: [{input: ../problem.yaml, output: none}]", "does not have"},
        {"cases: [{input: 1.in}]", "answers are empty"},
        {"cases: [{input: 1.in, output: return}]", "CR"},
        {"subtasks: [{score: 40}]", "no `cases`"},
        {"subtasks: [{type: avg, cases: [{#1}]}]", "type: avg"},
        {"subtasks: [{id: 2, cases: [{#1}]}, {cases: [{#2}]}]", "`id: 2` twice"},
        {"subtasks: [{if: [1], cases: [{#1}]}]", "if: [1]"},
        {"subtasks: [{type: max, cases: [{#1}, {#2}]}, {if: [1], cases: [{#3}]}]", "if: [1]"},
        {"subtasks: [{type: max, score: 5, cases: [{#1}, {#2, score: 9}]}]", "ends first"},
    };
    for (const auto& [config, reason] : rows) {
        const std::string id = write_hydro(config);
        write(id + "/testdata/part.cc", "int main() { quitp(0.5); }\n");
        write(id + "/testdata/return", "a\rb\n");
        EXPECT_TRUE(is_refused(id, reason)) << config;
    }
    EXPECT_TRUE(is_refused(write_hydro("time: 2s", "1.in 1.out", "Config.yaml"), "Config.yaml"));
    EXPECT_TRUE(is_refused(write_hydro("", "a.in a.out"), "no tests"));
    EXPECT_TRUE(is_refused(write_hydro("", "x/1.in x/1.out y/1.in y/1.out"), "one file"));
}

}  // namespace
}  // namespace judge::tests
