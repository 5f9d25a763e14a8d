// `test add`, `run`, `show` and `start`, for tests that are more than stdin and stdout.

#include "tests/e2e/tiny_course.hpp"
#include "tests/support/zip.hpp"

namespace judge::tests {
namespace {

using namespace std::string_literals;

// "append FROM TO" writes FROM and then its input to TO, and prints how many bytes that was.
constexpr const char* kAppend = R"(#include <stdio.h>
int main(int argc, char** argv) {
    if (argc != 3) { puts("usage"); return 1; }
    FILE* from = fopen(argv[1], "rb");
    if (!from) { puts("no file"); return 2; }
    FILE* to = fopen(argv[2], "wb");
    int count = 0;
    for (int c; (c = fgetc(from)) != EOF; ++count) fputc(c, to);
    for (int c; (c = getchar()) != EOF; ++count) fputc(c, to);
    printf("%d\n", count);
}
)";
constexpr const char* kEchoBytes =
    "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }\n";

class Recording : public TinyCourse {
protected:
    using Files = std::map<std::string, std::string>;

    Recording() {
        remove("testcases/sum");
        fs::create_directories(root() / "testcases/sum");
        configure({{"groups", Json::parse(R"([{"name": "sample", "points": 0},
            {"name": "all", "points": 100, "scoring": "each"}])")}});
        write("solutions/sum/reference.c", kAppend);
        write("data/a.txt", "one\r\n");
    }

    Call add(Words words, const std::string& input = "") const {
        words.insert(words.begin(), {"test", "add", "sum"});
        return judge(words, input);
    }
    testing::AssertionResult refuses(const Words& words, const std::string& part,
                                     const std::string& input = "") const {
        const Files before = test_files();
        const Call call = add(words, input);
        EXPECT_EQ(test_files(), before);
        return ends(call, 2, {part});
    }
    Json settings(const std::string& name) const {
        return Json::parse(read("testcases/sum/" + name + ".json"));
    }
};

TEST_F(Recording, KeepsWhatTheReferencePrintsReturnsAndWrites) {
    EXPECT_TRUE(ends(add({"--name", "x", "--title", "both", "--points", "3", "--file", "data/a.txt",
                          "--", "data/a.txt", "out"},
                         "two\n"),
                     0, {"./sum data/a.txt out", "writes out"}));
    EXPECT_EQ(settings("all/x"),
              Json::parse(R"({"args": ["data/a.txt", "out"], "title": "both", "points": 3})"));
    EXPECT_EQ(read("testcases/sum/all/x.files/data/a.txt"), "one\r\n");
    EXPECT_EQ(read("testcases/sum/all/x.expected/out"), "one\r\ntwo\n");
    EXPECT_EQ(read("testcases/sum/all/x.ans"), "9\n");
    EXPECT_EQ(add({"--name", "usage", "--json", "--"}).json().at("status"), 1);
    EXPECT_EQ(test_files().size(), 7U);
    EXPECT_EQ(result_of(kAppend)["score"], 100);
    EXPECT_EQ(result_of(replace_all(kAppend, "return 1", "return 0"))["score"], 75);

    EXPECT_TRUE(refuses({"--"}, "all/usage has"));
    EXPECT_TRUE(ends(judge({"test", "list", "sum"}), 0, {"./sum; exit status 1"}));
    EXPECT_EQ(judge({"test", "list", "sum", "--json"}).json()["tests"][1]["expected_files"],
              Json({"out"}));
    EXPECT_TRUE(ends(judge({"test", "remove", "sum", "x"}), 0));
    EXPECT_TRUE(ends(judge({"test", "remove", "sum", "usage"}), 0));
    EXPECT_TRUE(fs::is_empty(root() / "testcases/sum/all"));
}

TEST_F(Recording, AFileIsNamedAsTheArgumentsNameIt) {
    const std::string absolute = write("data/b.txt", "b");
    write("problems/sum/files/shared.txt", "shared");
    const std::string shared = "problems/sum/files/shared.txt";
    const std::tuple<std::string, std::string, std::string, Words> rows[] = {
        {absolute, absolute, "b.txt", {"b.txt"}},
        {"data/a.txt", "a.txt", "a.txt", {"a.txt"}},
        {"./data/", "data/b.txt", "data/b.txt", {"data/a.txt", "data/b.txt"}},
        {"in=data/a.txt", "in", "in", {"in"}},
        {shared, shared, "shared.txt", {}}};
    for (const auto& [file, typed, arg, names] : rows) {
        const Json added = add({"--json", "--file", file, "--", typed, "out"}).json();
        EXPECT_EQ(added.at("args"), Json(Words{arg, "out"})) << file;
        EXPECT_EQ(added.at("files"), Json(names)) << file;
        EXPECT_EQ(added.at("status"), 0) << file;
    }
}

TEST_F(Recording, AFileThatWasNotPassedIsNotTakenForAMissingOne) {
    EXPECT_TRUE(refuses({"--", "data/a.txt", "out"}, "--file"));
    write("out", "left by an earlier run");
    EXPECT_TRUE(ends(add({"--file", "data/a.txt", "--", "data/a.txt", "out"}), 0));
    EXPECT_TRUE(ends(add({"--any-output", "--name", "gone", "--", "gone.txt", "x"}), 0));
    EXPECT_EQ(settings("all/gone").at("status"), 2);
    EXPECT_FALSE(exists("testcases/sum/all/gone.ans"));
}

TEST_F(Recording, RefusesWhatWouldBreakTheProblem) {
    EXPECT_TRUE(refuses({"--group", "sample", "--points", "2", "--"}, "scoring"));
    EXPECT_TRUE(refuses({"--points", "0", "--"}, "all"));
    EXPECT_TRUE(refuses({"--points", "many", "--"}, "a number"));
    EXPECT_TRUE(refuses({"--", "\xFF"}, "UTF-8"));
    EXPECT_TRUE(refuses({"--file", "../x=data/a.txt"}, "../x"));
    EXPECT_TRUE(refuses({"--file", "absent.txt"}, "absent.txt"));
    EXPECT_TRUE(fs::is_empty(root() / "testcases/sum"));
}

TEST_F(Recording, BinaryInputAndOutputKeepTheirBytes) {
    write("solutions/sum/reference.c", kEchoBytes);
    const std::string bytes = "\1\0\r\0\r\n\xFF "s;
    EXPECT_TRUE(ends(add({write("x.bin", bytes), "--group", "sample"}), 0));
    EXPECT_EQ(read("testcases/sum/sample/x.in"), bytes);
    EXPECT_EQ(read("testcases/sum/sample/x.ans"), bytes);
    EXPECT_TRUE(ends(add({"-"}, "text\n"), 0));
    EXPECT_TRUE(earns(result_of(kEchoBytes), "AC"));
    EXPECT_TRUE(
        earns(result_of(replace_all(kEchoBytes, "putchar", "if (c != ' ') putchar")), "WA"));
    EXPECT_TRUE(ends(judge({"show", "sum"}), 0));
}

TEST_F(Recording, SomeTestMustExpectSomething) {
    write("solutions/sum/reference.c", kEchoBytes);
    EXPECT_TRUE(refuses({"-"}, "any program would pass", "\n"));
    write("quiet/1.in", "\n");
    EXPECT_TRUE(refuses({"quiet"}, "any program would pass"));
    EXPECT_TRUE(ends(add({"-"}, "a\n"), 0));
    EXPECT_TRUE(ends(add({"-"}, "\n"), 0));
}

TEST_F(Recording, TheBlanksOfAnAnswerCount) {
    write("solutions/sum/reference.c", kEchoBytes);
    write("right-aligned.txt", " #\r\n##");
    EXPECT_TRUE(refuses({"-", "--answer", "right-aligned.txt"}, "disagrees", "#\n##\n"));
    EXPECT_TRUE(ends(add({"-", "--answer", "right-aligned.txt"}, " #\n##\n"), 0));
    EXPECT_EQ(read("testcases/sum/all/added-1.ans"), " #\n##\n");
}

TEST_F(Recording, AnEmptyFolderIsAGroup) {
    configure({{"groups", nullptr}});
    fs::create_directories(root() / "testcases/sum/Errors");
    EXPECT_TRUE(ends(add({"--group", "errors", "--"}), 0, {"Errors/added-1"}));
}

TEST_F(Recording, AListAddsManyRunsOrNone) {
    write("data/my b.txt", "b");
    write("runs.txt",
          "\uFEFF# two\r\n$ ./sum data/a.txt out  # it's first\r\n\r\nx\r\n\r\n"
          "$ ./sum 'data/my b.txt' \"o\\\"\"\\#\r\n");
    EXPECT_TRUE(ends(add({"--runs", "runs.txt", "--file", "data"}), 0, {"Tests added: 2"}));
    EXPECT_EQ(read("testcases/sum/all/added-1.in"), "\nx\n");
    EXPECT_EQ(settings("all/added-1").at("title"), "it's first");
    EXPECT_EQ(settings("all/added-2").at("args"), Json(Words{"data/my b.txt", "o\"#"}));
    EXPECT_FALSE(exists("testcases/sum/all/added-2.files/data/a.txt"));
    for (const char* line : {"$ ./sum < x", "$ ./sum 'x", "$ python3 sum.py"}) {
        EXPECT_TRUE(refuses({"--runs", "-"}, "stdin:2", "$ ./sum\n"s + line));
    }
    EXPECT_TRUE(refuses({"--runs", "-"}, "--file", "$ ./sum\n$ ./sum data/a.txt x\n"));
}

TEST_F(Recording, AZipBringsSettingsAndFilesAlong) {
    const auto zip_expecting = [&](const std::string& written) {
        return write("t.zip", zip_of({{"t/1.json", R"({"args": ["a", "b"], "title": "one"})"},
                                      {"t/1.files/a", "A"},
                                      {"t/1.expected/b", written},
                                      {"t/1.args", "a b"},
                                      {"t/2.json", R"({"args": ["x"]})"},
                                      {"t/3.json", R"({"args": ["a", "b"]})"},
                                      {"t/3.files/a", ""},
                                      {"t/3.in", "c\n"},
                                      {"t/3.out", "2\n"},
                                      {"t/package.json", "{}"}}))
            .string();
    };
    EXPECT_TRUE(refuses({zip_expecting("B")}, "t/1.json"));
    EXPECT_TRUE(ends(add({zip_expecting("A")}), 0,
                     {"Tests added: 3", "Left t/1.args", "Left t/package.json"}));
    EXPECT_EQ(settings("all/1").at("title"), "one");
    EXPECT_FALSE(exists("testcases/sum/all/1.ans"));
    EXPECT_EQ(settings("all/2").at("status"), 1);
    EXPECT_EQ(read("testcases/sum/all/3.ans"), "2\n");
    EXPECT_EQ(result_of(kAppend)["score"], 100);
}

TEST_F(Recording, RunTakesATestOrFilesAndArguments) {
    ASSERT_TRUE(ends(add({"--name", "usage", "--"}), 0));
    write("mine.c", replace_all(replace_all(kAppend, "return 1", "return 3"), "getchar()", "EOF"));
    EXPECT_TRUE(ends(judge({"run", "sum", "mine.c", "--test", "usage"}), 1, {"exit status 3"}));
    const Words own{"run", "sum", "mine.c", "--json", "--file", "data", "--", "data/a.txt", "--b"};
    const Json ran = judge(own).json();
    EXPECT_EQ(ran.at("verdict"), "AC");
    EXPECT_EQ(ran.at("files"), Json::parse(R"([{"name": "--b", "text": "one\r\n"}])"));
    EXPECT_EQ(judge(own, "more\n").json().at("verdict"), "WA");
    EXPECT_TRUE(ends(judge({"run", "sum", "mine.c", "--", "data/a.txt", "b"}), 0, {"--file"}));
    EXPECT_TRUE(ends(judge({"run", "sum", "mine.c", "--test", "usage", "--", "x"}), 2));
}

TEST_F(Recording, AStudentSeesTheSamplesAndGetsWhatTheyNeed) {
    write("data/b.txt", "\0\1"s);
    write("secret.txt", "secret");
    for (const auto& [group, file] : {std::pair("sample", "in=data/a.txt"),
                                      {"sample", "in=data/b.txt"},
                                      {"all", "secret.txt"}}) {
        ASSERT_TRUE(ends(add({"--group", group, "--file", file, "--", "in", "my out"}), 0));
    }
    EXPECT_TRUE(
        ends(judge({"show", "sum"}), 0,
             {"./sum in 'my out'", "The file `in`: ``` one ```",
              "writes the file `my out`:", "given the file `in` (2 bytes)", "exit status is 0"}));
    EXPECT_EQ(judge({"show", "sum", "--json"}).json()["samples"][1]["files"][0]["bytes"], 2);

    write("problems/sum/library/course.h", "int two(void);\n");
    write("problems/sum/library/course.c", "int two(void) { return 2; }\n");
    write("problems/sum/library/course.py", "TWO = 2\n");
    write("home/course.h", "mine");
    const Json started = judge({"start", "sum", "home/a.c", "--json"}).json();
    EXPECT_EQ(started.at("supplied"), Json({"home/course.c", "home/in", "home/sample-added-2/in"}));
    EXPECT_EQ(read("home/course.h"), "mine");
    EXPECT_TRUE(ends(judge({"start", "sum", "home/b.c"}), 0,
                     {"left as they are", "cc -Ihome -o home/b home/b.c home/course.c"}));
}

TEST_F(Recording, AFailedRunNeedNotLeaveAnEmptyFile) {
    write("solutions/sum/reference.c",
          replace_all(kAppend, "if (!from)", "fopen(argv[2], \"w\"); if (!from)"));
    const Json added = add({"--json", "--", "gone.txt", "out"}).json();
    EXPECT_EQ(added.at("status"), 2);
    EXPECT_EQ(added.at("expected_files"), Json::array());
    EXPECT_EQ(result_of(kAppend)["score"], 100);
    EXPECT_TRUE(ends(judge({"run", "sum", "mine.c", "--", "gone.txt", "other"}), 0));
}

TEST_F(Recording, TheProgramsNameIsNoArgument) {
    write("mine.c", kAppend);
    EXPECT_TRUE(refuses({"--", "./sum", "13"}, "start with ./sum,"));
    EXPECT_TRUE(refuses({"--", "sum.py"}, "start with sum.py,"));
    EXPECT_TRUE(refuses({"--", "python3", "sum.py", "13"}, "start with python3 sum.py,"));
    EXPECT_TRUE(refuses({"--runs", "-"}, "start with ./sum,", "$ ./sum ./sum 13\n"));
    for (const char* name : {"./sum", "./mine"}) {
        EXPECT_TRUE(ends(judge({"run", "sum", "mine.c", "--", name, "13"}), 2, {"Leave it out"}));
    }
    EXPECT_TRUE(ends(add({"--file", "sum.py=data/a.txt", "--", "sum.py", "out"}), 0));
    EXPECT_TRUE(ends(add({"--", "sum"}), 0));
}

TEST_F(Recording, AFailedRunMustNotSpoilTheFilesThatItNames) {
    write("problems/sum/files/shared.txt", "shared\n");
    write("problems/sum/files/spare.txt", "spare\n");
    EXPECT_TRUE(
        ends(add({"--group", "sample", "--", "shared.txt"}), 0, {"leaves shared.txt unchanged"}));
    EXPECT_TRUE(ends(judge({"show", "sum"}), 0, {"leaves the file `shared.txt` unchanged"}));
    EXPECT_EQ(add({"--json", "--file", "in=data/a.txt", "--", "./in"}).json().at("expected_files"),
              Json({"in"}));
    EXPECT_EQ(result_of(kAppend)["score"], 100);
    const auto before_usage = [](const std::string& code) {
        return replace_all(kAppend, "puts(\"usage\");", code + "; puts(\"usage\");");
    };
    EXPECT_EQ(result_of(before_usage("fopen(argv[1], \"w\")"))["score"], 0);

    write("solutions/sum/reference.c", before_usage("remove(argv[1])"));
    EXPECT_EQ(add({"--json", "--", "spare.txt"}).json().at("expected_files"), Json::array());
}

TEST_F(Recording, SaysThatStderrIsNotJudged) {
    EXPECT_TRUE(lacks(add({"--"}).text(), "stderr"));
    write("solutions/sum/reference.c",
          replace_all(kAppend, "puts(\"usage\")", "fputs(\"usage\", stderr)"));
    EXPECT_TRUE(ends(add({"--", "x"}), 0, {"stderr, which is not judged"}));
    EXPECT_TRUE(ends(add({"--runs", "-"}, "$ ./sum y\n"), 0, {"all/added-3: The reference"}));
}

TEST_F(Recording, RunGetsTheSampleFileThatItNames) {
    ASSERT_TRUE(ends(add({"--group", "sample", "--file", "in=data/a.txt", "--", "in", "out"}), 0));
    ASSERT_TRUE(ends(add({"--file", "secret=data/a.txt", "--", "secret", "out"}), 0));
    write("mine.c", kAppend);
    write("data/b.txt", "b");
    const Call lent = judge({"run", "sum", "mine.c", "--", "in", "other"});
    EXPECT_TRUE(ends(lent, 0, {"given in from sample/added-1"}));
    EXPECT_EQ(lent.out, "5\n");
    EXPECT_EQ(judge({"run", "sum", "mine.c", "--file", "in=data/b.txt", "--", "in", "out"}).out,
              "1\n");
    EXPECT_EQ(judge({"run", "sum", "mine.c", "--", "secret", "out"}).out, "no file\n");
}

TEST_F(Recording, TheStatementAndTheStarterFitTheRuns) {
    write("problems/sum/files/log.txt", "old entry\n");
    write("problems/sum/files/words.txt", "a word\n");
    write("problems/sum/files/secret.txt", "secret\n");
    write("testcases/sum/sample/1.json", R"({"args": ["x"]})");
    write("testcases/sum/sample/1.expected/log.txt", "old entry\nx\n");
    ASSERT_TRUE(ends(add({"--", "secret.txt", "out"}), 0));
    const Call shown = judge({"show", "sum"});
    EXPECT_TRUE(ends(shown, 0,
                     {"./sum x", "The file `log.txt`: ``` old entry ```", "folder: `words.txt`."}));
    EXPECT_TRUE(lacks(shown.text(), "secret"));

    for (const char* file : {"home/a.c", "home/a.cpp", "home/a.py", "home/a.java"}) {
        ASSERT_TRUE(ends(judge({"start", "sum", file}), 0));
        EXPECT_EQ(judge({"run", "sum", file, "--", "one", "two"}).out, "one\ntwo\n") << file;
    }
    configure({{"languages", Words{"python"}}});
    EXPECT_TRUE(ends(judge({"show", "sum"}), 0, {"python3 sum.py x"}));
}

TEST_F(Recording, TheReferenceOfDrawPathTakesAnEmptyMaze) {
    remove("solutions/sum/reference.c");
    fs::copy_file(fs::path(JUDGE_CHECKOUT) / "solutions/draw-path/reference.cpp",
                  root() / "solutions/sum/reference.cpp");
    write("maze.txt", "");
    EXPECT_TRUE(ends(add({"--file", "maze.txt", "--", "maze.txt", "out"}), 0, {"exit status 2"}));
    EXPECT_EQ(read("testcases/sum/all/added-1.ans"), "No path\n");
}

TEST_F(Recording, ANewProblemIsAnExampleOrTheInstructorsOwn) {
    ASSERT_TRUE(ends(judge({"problem", "new", "numbers", "--kind", "command"}), 0));
    EXPECT_TRUE(ends(judge({"all", "numbers", "--strict"}), 0));

    write("lib/twice.h", "#define TWICE(n) (2 * (n))\n");
    write("own.c",
          "#include <stdio.h>\n#include <twice.h>\nint main(void) { int n; "
          "printf(\"n? \"); scanf(\"%d\", &n); printf(\"%d\\n\", TWICE(n)); }\n");
    ASSERT_TRUE(ends(judge({"problem", "new", "own", "--reference", "own.c", "--library", "lib",
                            "--file", "data", "--prompts"}),
                     0, {"problems/own/files/data/a.txt"}));
    EXPECT_TRUE(ends(judge({"test", "add", "own"}, "4\n"), 0));
    EXPECT_EQ(read("testcases/own/checks/added-1.ans"), "8\n");
    EXPECT_TRUE(ends(judge({"problem", "new", "other", "--prompts"}), 2, {"--reference"}));
}

TEST_F(TinyCourse, HeadersAloneInTheDriverLeaveTheStudentsMain) {
    configure({{"submit", Words{"main.c"}}});
    write("problems/sum/driver/plus.h", "#define PLUS(a, b) ((a) + (b))\n");
    EXPECT_TRUE(ends(judge({"test", "add", "sum", "-"}, "7 8\n"), 0));
    const std::string main = programs::sum_after("a = PLUS(a, 0);");
    EXPECT_TRUE(earns(result_of("#include \"plus.h\"\n" + main), "AC"));

    remove("problems/sum/driver");
    write("problems/sum/library/plus.h", "long long PLUS(long long a, long long b);\n");
    write("problems/sum/library/plus.c",
          "long long PLUS(long long a, long long b) { return a + b; }\n");
    EXPECT_TRUE(earns(result_of("#include \"plus.h\"\n" + main), "AC"));
}

}  // namespace
}  // namespace judge::tests
