// `judge explain` and `judge audit` on tests with arguments, files, a status and prompts.

#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

// "best TABLE OUT" writes the name with the highest score. A wrong call ends with status 2.
constexpr const char* kBestInC = R"(#include <stdio.h>
#include <string.h>
int main(int argc, char** argv) {
    if (argc != 3) return 2;
    FILE* in = fopen(argv[1], "r");
    char name[50], best[50] = "nobody";
    int score, top = -1;
    fscanf(in, "%*s");
    while (fscanf(in, " %[^,],%d", name, &score) == 2)
        if (score > top) { top = score; strcpy(best, name); }
    FILE* out = fopen(argv[2], "w");
    fprintf(out, "%s\n", best);
}
)";

constexpr const char* kBestInPython = R"(import sys
if len(sys.argv) != 3:
    sys.exit(2)
rows = [line.split(",") for line in open(sys.argv[1])][1:]
best = max(rows, key=lambda row: int(row[1]))
out = open(sys.argv[2], "w")
print(best[0], file=out)
)";

constexpr const char* kBestInJava = R"(import java.io.*;
import java.nio.file.*;
class Main { public static void main(String[] args) throws Exception {
    if (args.length != 2) System.exit(2);
    String best = "";
    int top = -1;
    for (String row : Files.readAllLines(Path.of(args[0]))) {
        if (row.startsWith("name")) continue;
        int score = Integer.parseInt(row.split(",")[1]);
        if (score > top) { top = score; best = row.split(",")[0]; }
    }
    PrintWriter out = new PrintWriter(args[1]);
    out.println(best);
    out.close();
} }
)";

class ExplainRuns : public TinyCourse {
protected:
    ExplainRuns() {
        remove("testcases/sum");
        remove("solutions/sum");
        configure({{"groups", nullptr}});
        write("solutions/sum/reference.c", kBestInC);
        write("testcases/sum/open/usage.json", R"({"status": 2})");
        add_table("open/01", "ann,5\nbob,5\ncarol,31\ndave,5\nerin,5\nfrank,5\ngrace,5\n", "carol");
    }

    void add_table(const std::string& name, const std::string& rows, const std::string& best,
                   const std::string& file = "in.csv") const {
        const std::string stem = "testcases/sum/" + name;
        write(stem + ".json", Json{{"args", Words{file, "out"}}}.dump());
        write(stem + ".files/" + file, "name,score\n" + rows);
        write(stem + ".files/out", "old\n");
        write(stem + ".expected/out", best + "\n");
    }

    Json explained(const std::string& file, const std::string& source, const std::string& from,
                   const std::string& to) const {
        EXPECT_TRUE(contains(source, from));
        return judge({"explain", "sum", write(file, replace_all(source, from, to)), "--json"})
            .json();
    }

    static bool suspects(const Json& report, int line) {
        return std::ranges::any_of(report["suspects"],
                                   [&](const Json& suspect) { return suspect["line"] == line; });
    }
};

TEST_F(ExplainRuns, ATableKeepsItsHeadAndGainsNoTie) {
    const Json report = explained("mine.c", kBestInC, "score > top", "score != -top");
    const Json& example = report["counterexample"];
    EXPECT_EQ(example["args"], (Words{"in.csv", "out"}));
    const std::string table = example["files"]["in.csv"];
    EXPECT_TRUE(table.starts_with("name,score\ncarol,31\n")) << table;
    EXPECT_EQ(std::ranges::count(table, '\n'), 3);
    EXPECT_EQ(example["expected_files"]["out"], "carol\n");
    EXPECT_EQ(example["inferred"], true);
    EXPECT_TRUE(ends(judge({"explain", "sum", "mine.c"}), 1,
                     {"--file", "in.csv=counterexample", "-- in.csv out", "only inferred"}));
}

TEST_F(ExplainRuns, EditsAreTriedWithTheFilesInEachLanguage) {
    EXPECT_TRUE(suspects(explained("mine.c", kBestInC, "argv[2]", "argv[1]"), 11));
    EXPECT_TRUE(suspects(explained("mine.py", kBestInPython, "best[0]", "best[1]"), 7));
    EXPECT_TRUE(suspects(explained("mine.py", kBestInPython, "out = open(sys.argv[2], \"w\")\n",
                                   "with open(sys.argv[2], \"a\") as out:\n    "),
                         6));
    EXPECT_TRUE(suspects(explained("Main.java", kBestInJava, "\",\")[0]", "\",\")[1]"), 10));
}

TEST_F(ExplainRuns, AWrongStatusIsShownOnItsOwnTest) {
    const Json report = explained("mine.py", kBestInPython, "exit(2)", "exit(1)");
    EXPECT_EQ(report["counterexample"]["from_test"], "open/usage");
    EXPECT_EQ(report["counterexample"]["expected_status"], 2);
    EXPECT_EQ(column(report["hints"], "id"), Words{"exit-status"});
    EXPECT_TRUE(suspects(report, 3));
    EXPECT_TRUE(ends(judge({"explain", "sum", "mine.py"}), 1, {"--test open/usage"}));
}

TEST_F(ExplainRuns, BeginnersSlipsAreNamed) {
    const auto hints = [&](const std::string& file, const std::string& source,
                           const std::string& from, const std::string& to) {
        return column(explained(file, source, from, to)["hints"], "id");
    };
    configure({{"feedback", "example"}});
    EXPECT_EQ(hints("mine.c", kBestInC, "if (argc != 3) return 2;", ""), Words{"argument-count"});
    EXPECT_EQ(hints("mine.c", kBestInC, "\"w\"", "\"a\""), Words{"file-appended"});
    EXPECT_EQ(hints("mine.c", kBestInC, "fopen(argv[1]", "fopen(\"a.csv\""),
              Words{"fixed-file-name"});
    EXPECT_EQ(hints("Main.java", kBestInJava, "out.close();", ""), Words{"file-not-closed"});
    EXPECT_EQ(hints("mine.py", "import sys\nsys.argv[1:] or sys.exit(2)\nX\n", "X", "input()"),
              Words{"reads-stdin"});
}

TEST_F(ExplainRuns, NothingOfAHiddenTestReachesAStudent) {
    add_table("secret/01", "zebedee,77\nyolanda,900\n", "yolanda", "classified.csv");
    configure({{"groups", Json::parse(R"([{"name": "open", "points": 50},
                                          {"name": "secret", "points": 50, "hidden": true}])")}});
    write("class/ann.c", replace_all(kBestInC, "score > top", "score > top && score < 100"));
    write("class/bob.c", replace_all(kBestInC, "score > top", "score < 100"));
    EXPECT_TRUE(ends(judge({"grade", "sum", "class", "--out", "marks"}), 0));
    std::string all;
    for (const auto& entry : fs::recursive_directory_iterator(root() / "marks")) {
        if (entry.is_regular_file() && entry.path().filename() != "class.html") {
            all += read(entry.path());
        }
    }
    EXPECT_TRUE(has(all, "makes up no arguments or files"));
    for (const char* secret : {"zebedee", "yolanda", "classified"}) {
        EXPECT_TRUE(lacks(all, secret));
    }
    EXPECT_TRUE(has(read("marks/class.html"), "in.csv out"));
}

TEST_F(ExplainRuns, NewInputIsTriedOnlyWithAVisibleTestsArguments) {
    remove("testcases/sum");
    configure({{"groups", Json::parse(R"([{"name": "open", "points": 50},
                                          {"name": "secret", "points": 50, "hidden": true}])")}});
    const std::string right =
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char** v) { int n; scanf(\"%d\", "
        "&n); printf(\"%d\\n\", n * atoi(v[1])); }\n";
    write("solutions/sum/reference.c", right);
    for (const auto& [name, factor, n] :
         {std::tuple("open/01", 3, 1), {"open/02", 3, 90}, {"secret/01", 7717, 4}}) {
        write_test(name, std::to_string(n) + "\n", std::to_string(n * factor) + "\n");
        write(std::string("testcases/sum/") + name + ".json",
              Json{{"args", Words{std::to_string(factor)}}}.dump());
    }
    write("class/ann.c", replace_all(right, "n * atoi", "(n == 1 || n == 90 ? n : 0) * atoi"));
    write("class/bob.c", replace_all(right, "atoi(v[1])", "(atoi(v[1]) % 1000)"));
    EXPECT_TRUE(ends(judge({"grade", "sum", "class", "--out", "marks"}), 0));
    EXPECT_TRUE(has(read("marks/feedback/bob.html"), "makes up no arguments or files"));
    const std::string page = read("marks/class.html");
    EXPECT_TRUE(has(page, "./solution 3"));
    EXPECT_TRUE(has(page, "only inferred"));
    EXPECT_TRUE(lacks(page, "7717"));
}

TEST_F(ExplainRuns, TheAuditUsesEachTestsLimitAndMakesUpNoCommand) {
    write("testcases/sum/open/usage.json", R"({"status": 2, "time_limit_s": 60})");
    remove("solutions/sum");
    write("solutions/sum/reference.py",
          replace_all(kBestInPython, "    sys.exit", "    unused = 0\n    sys.exit"));
    const Json audit = judge({"audit", "sum", "--json"}).json();
    EXPECT_EQ(audit["counterexamples"], Json::array());
    EXPECT_EQ(audit["solutions"][0]["slowest"]["test"], "open/01");
    const Words fates = column(audit["mutants"], "fate");
    EXPECT_GT(std::ranges::count(fates, "caught"), 5);
    EXPECT_GT(std::ranges::count(fates, "survived"), 0);
}

TEST_F(ExplainRuns, PromptsAreNoFaultAndHideNoLine) {
    remove("testcases/sum");
    configure({{"prompts", true}});
    write("solutions/sum/reference.c",
          "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d%d\", &a, &b); "
          "printf(\"%d\\n\", a + b); }\n");
    write_test("all/01", "7\n2\n", "9\n");
    write_test("all/02", "3\n8\n", "11\n");
    const Json python = explained(
        "mine.py", "a = int(input('First: '))\nb = int(input('Second: '))\nprint(a + b)\n", "+",
        "-");
    EXPECT_TRUE(suspects(python, 3));
    EXPECT_EQ(python["hints"], Json::array());
    EXPECT_TRUE(
        suspects(explained("Main.java", R"(class Main { public static void main(String[] x) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    System.out.print("First: "); int a = in.nextInt();
    System.out.print("Second: "); int b = in.nextInt();
    System.out.println(a + b); } })",
                           "+", "-"),
                 5));
}

TEST_F(ExplainRuns, ACrashInTheLibraryIsLaidAtTheCall) {
    const std::string library = "int first(const char* text) { return text[0]; }\n";
    write("problems/sum/library/course.c", library);
    write("problems/sum/library/course.h", "int first(const char* text);\n");
    write("work/course.c", library);
    write("work/mine.c",
          "#include \"course.h\"\nint main(int argc, char** argv) {\n    return "
          "first(argv[argc]);\n}\n");
    const Json report = judge({"explain", "sum", "work", "--json"}).json();
    EXPECT_EQ(report["crash"]["line"], 3);
    EXPECT_EQ(column(report["suspects"], "file"), Words{"mine.c"});
}

}  // namespace
}  // namespace judge::tests
