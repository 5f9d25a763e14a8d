// Tests with arguments, files and an exit status, and a problem's library.

#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

// "copy FROM TO" prints how many bytes it copied. Without both, it prints its usage and returns 1.
constexpr const char* kCopy = R"(#include <stdio.h>
int main(int argc, char** argv) {
    if (argc != 3) { printf("Usage: %s FROM TO\n", argv[0]); return 1; }
    FILE* from = fopen(argv[1], "rb");
    FILE* to = fopen(argv[2], "wb");
    int count = 0;
    for (int c; (c = fgetc(from)) != EOF; ++count) fputc(c, to);
    printf("%d\n", count);
}
)";

class CommandTests : public TinyCourse {
protected:
    CommandTests() {
        remove("testcases/sum");
        remove("solutions/sum");
        configure({{"groups", nullptr}});
        write("solutions/sum/reference.c", kCopy);
        write("testcases/sum/usage/none.json", R"({"status": 1})");
        write("testcases/sum/usage/none.ans", "Usage: ./sum FROM TO\n");
        add_copy("text/01", "my notes.txt", "one\ntwo\n");
        add_copy("bytes/01", "a.bin", std::string("\0\r\n\xff ", 5));
    }

    void add_copy(const std::string& name, const std::string& file,
                  const std::string& bytes) const {
        const std::string stem = "testcases/sum/" + name;
        write(stem + ".json", Json{{"args", Words{file, "out/copy"}}}.dump());
        write(stem + ".files/" + file, bytes);
        write(stem + ".expected/out/copy", bytes);
    }

    static std::string changed(const std::string& from, const std::string& to) {
        EXPECT_TRUE(contains(kCopy, from));
        return replace_all(kCopy, from, to);
    }
};

TEST_F(CommandTests, TheStatusTheOutputAndTheFilesAreJudged) {
    EXPECT_TRUE(ends(judge({"all", "--strict"}), 0));
    EXPECT_EQ(result_of(kCopy)["score"], 100);
    EXPECT_TRUE(ends(submit(changed("return 1", "return 0")), 1,
                     {"./mine", "exit status 0, but 1 is expected"}));
    EXPECT_TRUE(ends(submit(changed("fputc(c, to)", "fputc(c == 'w' ? 'W' : c, to)")), 1,
                     {"./mine 'my notes.txt' out/copy", "The file my notes.txt",
                      "Expected in out/copy", "Your out/copy", "tWo"}));
    EXPECT_TRUE(ends(submit(changed("fputc(c, to)", "if (c != '\\r') fputc(c, to)")), 1,
                     {"offset 1 is 0a in hexadecimal, but should be 0d", "00 0d 0a ff 20"}));
    EXPECT_TRUE(ends(submit(changed("fopen(argv[2]", "fopen(\"copy.txt\"")), 1,
                     {"no file named out/copy; it wrote copy.txt"}));
    EXPECT_EQ(result_of(changed("return 1", "return *(volatile int*)0"))["verdict"], "RE");
    EXPECT_EQ(result_of(changed("printf(\"%d\\n\", count);",
                                "for (;;) fputs(\"12345678\", to);"))["verdict"],
              "OLE");
}

TEST_F(CommandTests, TextFilesAreComparedAsOutputIs) {
    write("testcases/sum/text/01.expected/out/copy", "\xEF\xBB\xBFone \r\ntwo");
    EXPECT_EQ(result_of(kCopy)["score"], 100);
    configure({{"compare", {{"mode", "exact"}}}});
    EXPECT_TRUE(ends(judge({"all"}), 3, {"text/01"}));
}

TEST_F(CommandTests, AnUncaughtExceptionNeverPassesForTheExpectedStatus) {
    remove("testcases/sum/usage/none.ans");
    const std::string python =
        "import sys, shutil\nif len(sys.argv) != 3:\n    sys.exit('usage')\n"
        "shutil.copyfile(sys.argv[1], sys.argv[2])\n";
    EXPECT_EQ(result_of(python, "mine.py")["score"], 100);
    EXPECT_EQ(result_of(replace_all(python, "!= 3", "> 3"), "mine.py")["verdict"], "RE");
}

TEST_F(CommandTests, AProgramCanCopyRenameAndDeleteAtEveryLevel) {
    remove("testcases/sum/usage");
    const std::string python =
        "import os, shutil, sys\nos.mkdir('spare')\nshutil.copy2(sys.argv[1], 'spare/a')\n"
        "os.remove(sys.argv[1])\nshutil.move('spare/a', sys.argv[2])\nos.rmdir('spare')\n";
    for (const char* level : {"reduced", "none"}) {
        EXPECT_TRUE(ends(submit(python, {"--isolation", level}, "mine.py"), 0)) << level;
    }
    EXPECT_EQ(result_of(python, "mine.py")["score"], 100);
}

TEST_F(CommandTests, WhatLocalVariablesHoldAtExitIsNoLeak) {
    configure({{"check_memory", true}});
    remove("solutions/sum");
    remove("testcases/sum");
    write("testcases/sum/usage/none.json", R"({"status": 1})");
    const auto ending = [&](const std::string& last) {
        return result_of(
            "#include <cstdlib>\n#include <list>\n#include <vector>\nint main() {\n"
            "std::list<std::vector<int>> rows(3, std::vector<int>(9));\n" +
                last + " }\n",
            "mine.cpp")["verdict"];
    };
    EXPECT_EQ(ending("std::exit(1);"), "AC");
    EXPECT_EQ(ending("for (int i = 0; i < 99; ++i) new int[4];\nstd::exit(1);"), "RE");
    EXPECT_EQ(ending("int* kept = new int;\nreturn *kept = 1;"), "RE");
}

TEST_F(CommandTests, ARunTakesAnyWordingWhereTheTestsDo) {
    write("mine.c", changed("Usage:", "Try"));
    EXPECT_TRUE(ends(judge({"run", "sum", "mine.c", "--", "x"}), 1, {"Usage:"}));
    remove("testcases/sum/usage/none.ans");
    EXPECT_TRUE(ends(judge({"run", "sum", "mine.c", "--", "x"}), 0));
}

TEST_F(CommandTests, JavaGetsArgumentsAndNamesThatAreNotAscii) {
    remove("testcases/sum");
    add_copy("text/01", "迷宫.txt", "é\n");
    EXPECT_EQ(result_of("import java.nio.file.*;\nclass Main { public static void main(String[] a) "
                        "throws Exception {\nFiles.write(Path.of(a[1]), "
                        "Files.readAllBytes(Path.of(a[0]))); } }\n",
                        "Main.java")["score"],
              100);
}

TEST_F(CommandTests, EveryTestGetsTheProblemsFilesAndMayReplaceThem) {
    write("problems/sum/files/my notes.txt", "other\n");
    write("problems/sum/files/data/shared.txt", "shared\n");
    write("testcases/sum/text/02.json", R"({"args": ["data/shared.txt", "x"]})");
    write("testcases/sum/text/02.ans", "7\n");
    EXPECT_EQ(result_of(kCopy)["score"], 100);
}

TEST_F(CommandTests, EachPartIsInTheRevision) {
    std::set<std::string> revisions;
    const std::pair<std::string, std::string> changes[] = {
        {"testcases/sum/text/01.json",
         R"({"args": ["my notes.txt", "out/copy"], "status": "any"})"},
        {"testcases/sum/text/01.json",
         R"({"args": ["./my notes.txt", "out/copy"], "status": "any"})"},
        {"testcases/sum/text/01.files/spare", ""},
        {"testcases/sum/text/01.files/spare", "1"},
        {"testcases/sum/text/01.expected/out/copy", "one\ntwo\n\n"},
        {"problems/sum/files/spare", "1"},
        {"problems/sum/library/spare.h", "int spare;\n"}};
    revisions.insert(result_of(kCopy)["record"]["revision"]);
    for (const auto& [file, text] : changes) {
        write(file, text);
        EXPECT_TRUE(revisions.insert(result_of(kCopy)["record"]["revision"]).second) << file;
    }
}

TEST_F(CommandTests, ABrokenTestCountsAgainstNobody) {
    write("testcases/sum/usage/none.json", R"({"status": 2})");
    EXPECT_EQ(result_of(kCopy)["verdict"], "JE");
    for (const auto& [settings, complaint] : {std::pair(R"({"status": 256})", "0 to 255"),
                                              {R"({"args": [1]})", "args"},
                                              {R"({"args": ["\u0000"]})", "NUL"},
                                              {R"({"arg": []})", "args"}}) {
        write("testcases/sum/usage/none.json", settings);
        EXPECT_TRUE(ends(submit(kCopy), 3, {complaint}));
    }
    write("testcases/sum/usage/none.json", R"({"status": 1})");
    fs::create_symlink(write("secret.txt", "secret\n"),
                       root() / "testcases/sum/text/01.files/link");
    EXPECT_TRUE(ends(submit(kCopy), 3, {"is a link"}));
}

TEST_F(TinyCourse, ALibraryIsBuiltWithAProgramThatHasItsOwnMain) {
    keep_one_test();
    write("problems/sum/library/course.h", "int get_int(void);\n");
    const std::string definition =
        "int get_int(void) { int n = 0; scanf(\"%d\", &n); return n; }\n";
    write("problems/sum/library/course.c", "#include <stdio.h>\n" + definition);
    write("problems/sum/library/course.py",
          "def get_ints():\n    return map(int, input().split())\n");
    const std::string main =
        "int main(void) { int a = get_int(); printf(\"%d\\n\", a + get_int()); }\n";
    EXPECT_EQ(result_of("#include <stdio.h>\n#include <course.h>\n" + main)["score"], 100);
    EXPECT_EQ(result_of("#include <stdio.h>\n" + definition + main)["score"], 100);
    EXPECT_EQ(result_of("from course import *\nprint(sum(get_ints()))\n", "mine.py")["score"], 100);

    write("work/mine.c", "#include <stdio.h>\n#include \"course.h\"\n" + main);
    write("work/course.h", "int get_int(void);\n");
    write("work/course.c", "int get_int(void) { return 0; }\n");
    EXPECT_TRUE(ends(judge({"submit", "sum", "work"}), 0));
}

TEST_F(TinyCourse, AJavaLibraryNeverStartsTheProgramNorClashesWithIt) {
    keep_one_test();
    const std::string course = "class Course { static int three() { return 3; }\n";
    write("problems/sum/library/Course.java",
          course + "public static void main(String[] a) {} }\n");
    const std::string mine =
        "class Mine { public static void main(String[] a) {\nSystem.out.println(Course.three()); } "
        "}\n";
    EXPECT_EQ(result_of(mine, "Mine.java")["verdict"], "AC");
    EXPECT_EQ(result_of(mine + course + "}\n", "Mine.java")["verdict"], "AC");
}

TEST_F(TinyCourse, ABrokenLibraryCountsAgainstNobody) {
    keep_one_test();
    write("problems/sum/library/course.py", "import not_installed\n");
    EXPECT_EQ(result_of("import course\n", "mine.py")["verdict"], "JE");
    EXPECT_TRUE(ends(judge({"all"}), 3, {"library", "not_installed"}));
    write("problems/sum/library/course.py", "");
    EXPECT_EQ(result_of("import course, other\n", "mine.py")["verdict"], "RE");

    write("problems/sum/library/course.c", "int three(void) { return 3; }\n");
    EXPECT_TRUE(ends(submit("int three();\nint main() { return three(); }\n", {}, "mine.cpp"), 1,
                     {"library is for C, and not for C++"}));
}

}  // namespace
}  // namespace judge::tests
