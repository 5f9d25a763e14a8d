// Tests with arguments and files, a library and prompts, in each export.

#include "store/store.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

// "sum FROM TO" asks for a number, prints that plus the size of .base, and copies the file.
constexpr const char* kCopyAndAdd = R"(#include <stdio.h>
#include <course.h>
int main(int argc, char** argv) {
    if (argc != 3) return 2;
    FILE* from = fopen(argv[1], "rb");
    FILE* to = fopen(argv[2], "wb");
    for (int c; (c = fgetc(from)) != EOF;) fputc(c, to);
    int sum = get_int("Number: ");
    for (FILE* base = fopen(".base", "rb"); fgetc(base) != EOF;) ++sum;
    printf("%d\n", sum);
}
)";

class CommandExports : public TinyCourse {
protected:
    CommandExports() {
        remove("testcases/sum");
        remove("solutions/sum");
        configure(Json::parse(R"({"prompts": true, "time_limit_s": 5, "groups": [
            {"name": "sample", "points": 10},
            {"name": "bytes", "points": 20, "scoring": "each"},
            {"name": "usage", "points": 30, "requires": ["bytes"]},
            {"name": "final", "points": 40, "hidden": true, "requires": ["usage"]}]})"));
        write("solutions/sum/reference.c", kCopyAndAdd);
        write("problems/sum/library/course.h", "int get_int(const char* prompt);\n");
        write("problems/sum/library/course.c",
              "#include <stdio.h>\nint get_int(const char* prompt) { int n = 0; "
              "fputs(prompt, stdout); scanf(\"%d\", &n); return n; }\n");
        write("problems/sum/files/.base", "12");
        write("problems/sum/files/SECRET.txt", "SECRET\n");
        add_copy("sample/01", "我的 notes.txt", "one\n", {{"title", "a short text"}});
        add_copy("bytes/v1.2", ".rc.bak", std::string("\0\r\n\xff", 4),
                 {{"points", 3}, {"title", "any bytes"}});
        add_copy("bytes/empty", "-", "", {{"title", "an empty file"}});
        add_copy("final/SECRET1", "SECRET.txt", "SECRET\n", {{"title", "SECRET"}});
        remove("testcases/sum/final/SECRET1.files");
        add_copy("final/SECRET2", ".base", "12", Json::object());
        remove("testcases/sum/final/SECRET2.files");
        write("testcases/sum/usage/none.json", R"({"status": 2})");
    }

    void add_copy(const std::string& name, const std::string& file, const std::string& bytes,
                  Json settings) const {
        const std::string stem = "testcases/sum/" + name;
        settings["args"] = Words{file, "out/.copy"};
        write(stem + ".json", settings.dump());
        write(stem + ".files/" + file, bytes);
        write(stem + ".expected/out/.copy", bytes);
        write_test(name, "5\n", "7\n");
    }

    static std::string without_returns() {
        return replace_all(kCopyAndAdd, "fputc(c, to)", "if (c != '\\r') fputc(c, to)");
    }
};

TEST_F(CommandExports, TheStudentsCopyGivesTheSameVisibleMarksAndHoldsNothingHidden) {
    ASSERT_TRUE(ends(judge({"export", "--format", "student", "--out", "copy"}), 0,
                     {"SECRET.txt is left out"}));
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root() / "copy")) {
        const fs::path& path = entry.path();
        EXPECT_TRUE(lacks(path.string() + (fs::is_directory(path) ? "" : read(path)), "SECRET"));
    }
    for (const auto& [source, score] :
         {std::pair(std::string(kCopyAndAdd), 60), {without_returns(), 15}}) {
        Json groups = result_of(source).at("groups");
        groups.erase(3);
        const Json copied = judge({"--root", "copy", "submit", "sum", "mine.c", "--json"}).json();
        EXPECT_EQ(copied.at("score"), score);
        EXPECT_EQ(copied.at("groups"), groups);
    }
}

TEST_F(CommandExports, GradescopeGivesTheSameMarksAndShowsTheCommandAndTheFile) {
    const TempFolder autograder;
    const fs::path source = autograder.path() / "source";
    fs::create_directory(source);
    ASSERT_TRUE(ends(judge({"export", "sum", "--format", "gradescope", "--out", "a.zip"}), 0));
    run_process({JUDGE_CMAKE, "-E", "tar", "xf", root() / "a.zip"}, {.folder = source});
    const auto results_for = [&](const std::string& program) {
        const Json here = result_of(program);
        autograder.write("submission/mine.c", program);
        set_environment("AUTOGRADER_ROOT=" + autograder.path().string());
        launch_through({source / "run_autograder"});
        judge({});
        launch_through({});
        Json results = Json::parse(autograder.read("results/results.json"));
        EXPECT_EQ(results.at("score"), here.at("score")) << results;
        EXPECT_TRUE(lacks(results.dump(), "SECRET"));
        return results;
    };
    EXPECT_EQ(results_for(kCopyAndAdd).at("score"), 100);
    const Json rows = results_for(without_returns()).at("tests");
    for (const char* part : {"./mine .rc.bak out/.copy", "Expected in out/.copy",
                             "an empty file: ✓", "any bytes: ✗"}) {
        EXPECT_TRUE(has(rows.at(1).at("output"), part));
    }
    EXPECT_EQ(rows.at(2).at("status"), "failed");
    const Json later = results_for(replace_all(kCopyAndAdd, "fputc(c, to)", "fputc('?', to)"));
    EXPECT_TRUE(has(later.at("tests").at(1).at("output"), "Arguments: .rc.bak out/.copy"));

    write("problems/sum/files/a\\b", "");
    EXPECT_TRUE(ends(judge({"export", "sum", "--format", "gradescope", "--out", "a.zip"}), 2,
                     {"files/a\\b"}));
}

TEST_F(CommandExports, ABackupHoldsEveryFileOfATest) {
    fs::create_directories(root() / "server-data");
    store::open_sqlite_store(root() / "server-data/judge.db");
    ASSERT_TRUE(ends(judge({"backup", "b.zip", "--with-course"}), 0));
    const TempFolder copy;
    run_process({JUDGE_CMAKE, "-E", "tar", "xf", root() / "b.zip"}, {.folder = copy.path()});
    const Json here = result_of(kCopyAndAdd);
    const Json there = judge({"--root", copy.path(), "submit", "sum", "mine.c", "--json"}).json();
    EXPECT_EQ(there.at("record").at("revision"), here.at("record").at("revision"));
}

TEST_F(TinyCourse, APackageIsRefusedForEachPartOfACommandByName) {
    const auto is_refused = [&](const std::string& part) {
        for (const char* format : {"kattis", "kattis-2025", "domjudge"}) {
            EXPECT_TRUE(ends(judge({"export", "sum", "--format", format, "--out", "sum.zip"}), 2,
                             {part, "cannot carry"}));
        }
    };
    for (const auto& [file, text, part] :
         {std::tuple("testcases/sum/small/01.json", R"({"args": ["x"]})", "small/01 has \"args\""),
          {"testcases/sum/small/01.json", R"({"status": "any"})", "small/01 has \"status\""},
          {"testcases/sum/small/01.files/a", "", "small/01 has .files/"},
          {"testcases/sum/small/01.expected/a", "", "small/01 has .expected/"},
          {"problems/sum/files/a", "", "sum has files/"},
          {"problems/sum/library/a.h", "", "sum has library/"}}) {
        write(file, text);
        is_refused(part);
        remove(file);
    }
    configure({{"prompts", true}});
    is_refused("sum has \"prompts\"");
}

}  // namespace
}  // namespace judge::tests
