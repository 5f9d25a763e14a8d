#include "base/strings.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

const std::string kWrongFromFour = programs::sum_after("if (a >= 4) ++b;");

// Halves, then takes 1 from, each number in turn.
const std::string kSumShrinker = programs::c_main(R"(
    long long a, b;
    if (scanf("%lld %lld", &a, &b) != 2) return 1;
    long long simpler[][2] = {{a / 2, b}, {a, b / 2}, {a - 1, b}, {a, b - 1}};
    for (int i = 0, wanted = atoi(argv[1]); i < 4; ++i)
        if ((i % 2 ? b : a) > 0 && wanted-- == 0) printf("%lld %lld\n", simpler[i][0], simpler[i][1]);)");

const std::string kSumVisualizer = programs::c_main(R"(
    if (chdir(argv[3])) return 1;
    fputs("\033[31mthe picture\033[0m\033[2J\n", fopen("picture.txt", "w"));
    fputs("<svg/>", fopen("picture.svg", "w"));)");

class ExplainCommand : public TinyCourse {
protected:
    ExplainCommand() {
        write("problems/sum/generator.c", programs::kGenerator);
        write("problems/sum/shrinker.c", kSumShrinker);
        write("problems/sum/visualizer.c", kSumVisualizer);
        write("mine.c", kWrongFromFour);
    }

    Call explain(Words options = {}) const {
        options.insert(options.begin(), {"explain", "sum", "mine.c"});
        return judge(options);
    }

    // Runs the suggested command that holds `part`, as if it were pasted.
    Call paste(const Call& call, const std::string& part) {
        for (const std::string_view line : split_lines(call.out)) {
            if (contains(line, part)) {
                launch_through({"sh", "-c", std::string(line)});
            }
        }
        Call pasted = judge({});
        launch_through({});
        return pasted;
    }
};

TEST_F(ExplainCommand, AddsToTheResultInJsonWhateverTheJobs) {
    const Call call = explain({"--json", "--jobs", "1"});
    ASSERT_TRUE(ends(call, 1));
    const Json result = call.json();
    EXPECT_TRUE(earns(result, "WA"));
    const Json& found = result.at("counterexample");
    EXPECT_EQ(found.at("input"), "4 0\n");
    EXPECT_EQ(found.at("output"), "5\n");
    EXPECT_EQ(found.at("expected"), "4\n");
    EXPECT_EQ(found.at("verdict"), "WA");
    EXPECT_NE(found.at("message"), "");
    EXPECT_EQ(found.at("picture").at("svg"), "<svg/>");
    EXPECT_TRUE(result.at("crash").is_null() && result.at("growth").is_null());
    EXPECT_EQ(result.at("hints"), Json::array());
    EXPECT_EQ(explain({"--json", "--jobs", "4"}).json().at("counterexample"), found);
}

TEST_F(ExplainCommand, HasNothingToSayOfARightSolution) {
    write("mine.c", programs::kRight);
    EXPECT_TRUE(ends(explain(), 0, {"nothing to explain"}));
    EXPECT_TRUE(explain({"--json"}).json().at("counterexample").is_null());
}

TEST_F(ExplainCommand, SuggestsCommandsThatWorkForAnyFileName) {
    for (const std::string name : {"it's $HOME `x` 迷宫!.c", "tab\t\xff%s\\'\n.c"}) {
        const Call submitted = submit(kWrongFromFour, {"--root", "."}, name);
        EXPECT_TRUE(ends(submitted, 1, {"the picture\\x1b[2J"}));
        const Call explained = paste(submitted, " explain sum ");
        EXPECT_TRUE(ends(explained, 1, {"printf '4 0\\n' | ", "--root ."}));
        EXPECT_EQ(paste(explained, " run sum ").out, "5\n");
    }
}

TEST_F(ExplainCommand, CallsItselfJudgeOnlyIfThePathLeadsToIt) {
    write_script("other/judge", "exit 9");
    put_on_path("other");
    EXPECT_TRUE(lacks(submit(kWrongFromFour).out, "  judge explain"));
    put_on_path(fs::path(JUDGE_PROGRAM).parent_path());
    EXPECT_TRUE(has(submit(kWrongFromFour).out, "  judge explain sum mine.c\n"));
}

TEST_F(ExplainCommand, SavesABigInputWithoutOverwriting) {
    remove("problems/sum/generator.c");
    remove("problems/sum/shrinker.c");
    keep_one_test();
    write_test("sample/01", "7 1 " + std::string(500, '(') + std::string(500, ')') + "\n", "8\n");
    write("counterexample.txt", "my notes");
    explain();
    const Call call = explain();
    EXPECT_TRUE(ends(call, 1, {"--input counterexample-2.txt", "no shrinker"}));
    EXPECT_EQ(paste(call, " run sum ").out, "9\n");
    EXPECT_EQ(read("counterexample.txt"), "my notes");
}

TEST_F(ExplainCommand, KeepsTheVerdictWhenAProgramOfTheProblemCrashesOrIsMissing) {
    for (const std::string role : {"visualizer", "generator", "shrinker"}) {
        write("problems/sum/" + role + ".c", programs::c_main("abort();"));
        EXPECT_TRUE(ends(explain(), 1, {"(WA)", "Your output", "no fault of yours", role}));
        EXPECT_TRUE(ends(submit(kWrongFromFour), 1, {"(WA)"}));
        remove("problems/sum/" + role + ".c");
        EXPECT_TRUE(ends(explain(), 1, {"breaks your program", " run sum mine.c"}));
    }
}

TEST_F(ExplainCommand, TellsAStudentNothingThatAFaultyProgramOfTheProblemSaid) {
    write("problems/sum/generator.c", programs::c_main("fputs(\"SECRET\", stderr); exit(1);"));
    EXPECT_TRUE(ends(explain(), 1, {"SECRET"}));
    write("class/ann.c", kWrongFromFour);
    const Json ann =
        judge({"grade", "sum", "class", "--out", "out", "--json"}).json().at("students").at(0);
    const std::string page = read("out" / fs::path(ann.at("feedback").get<std::string>()));
    EXPECT_TRUE(has(page, "no fault of yours"));
    EXPECT_TRUE(lacks(page, "SECRET"));
}

TEST_F(ExplainCommand, NamesTheLineOfACrashInChinese) {
    write("mine.c", "int main(void) {\n    return *(volatile int*)0;\n}\n");
    EXPECT_TRUE(ends(explain({"--lang", "zh"}), 1,
                     {"出错的位置：mine.c:2", "> 2 │ ", "return *(volatile int*)0;", "--lang zh"}));
}

TEST_F(ExplainCommand, HintsAtACompileErrorAsSubmitDoes) {
    EXPECT_TRUE(ends(submit("int main(void) { return INT_MAX; }\n"), 1, {"Clues"}));
    EXPECT_TRUE(ends(explain(), 1, {"(CE)", "The compiler says", "Clues"}));
}

TEST_F(ExplainCommand, WritesAPageButOverwritesOnlyPages) {
    EXPECT_TRUE(ends(explain({"--html", "out/why.html"}), 1, {"out/why.html"}));
    EXPECT_TRUE(has(read("out/why.html"), "data:image/svg+xml;base64,PHN2Zy8+"));
    EXPECT_TRUE(has(read("out/why.html"), "if (a &gt;= 4) ++b;"));
    EXPECT_TRUE(earns(explain({"--html", "out/why.html", "--json", "--lang", "zh"}).json(), "WA"));
    EXPECT_TRUE(has(read("out/why.html"), "你的代码"));

    write("notes.html", "my notes");
    for (const std::string path : {"mine.c", "notes.html", "out"}) {
        EXPECT_TRUE(ends(explain({"--html", path}), 2, {path}));
    }
    EXPECT_EQ(read("mine.c"), kWrongFromFour);
    EXPECT_EQ(read("notes.html"), "my notes");
}

}  // namespace
}  // namespace judge::tests
