#include "intake/intake.hpp"

#include <gtest/gtest.h>

#include <random>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/zip.hpp"

namespace judge::intake {
namespace {

using Uploads = std::vector<SubmittedFile>;

const std::string kReads = "int main() { int a; std::cin >> a; }";
const std::string kReadsToo = "int main() { scanf(\"\"); }";
const std::string kPrints = "int main() { puts(\"cin\"); /* scanf */ }";

const Languages& languages() {
    static const Languages all({});
    return all;
}

// The names of the program's files, or else why there is none.
std::string taken(const Uploads& files) try {
    std::string names;
    for (const SubmittedFile& file : take_in(files, languages(), {"min-steps"}).submission.files) {
        names += (names.empty() ? "" : " ") + file.name;
    }
    return names;
} catch (const UserError& error) {
    return std::string("! ") + error.what();
}

bool is_refused(const Uploads& files, const std::string& reason) {
    const std::string outcome = taken(files);
    return outcome.starts_with('!') && contains(outcome, reason);
}

TEST(Intake, ChoosesAmongProgramsByEvidence) {
    EXPECT_EQ(taken({{"a.cpp", kReads}, {"Min_Steps.cpp", kReadsToo}}), "Min_Steps.cpp");
    EXPECT_EQ(taken({{"bfs/main.cpp", kReads}, {"min-steps/main.cpp", kReadsToo}}), "main.cpp");
    EXPECT_EQ(taken({{"main.cpp", kPrints}, {"test.cpp", kReads}}), "test.cpp");
    EXPECT_EQ(taken({{"a.cpp", kReads}, {"copy/a.cpp", kReads}}), "a.cpp");
    EXPECT_EQ(taken({{"gen.py", "print(1)"}, {"a.cpp", kReads}}), "a.cpp");
    EXPECT_EQ(taken({{"a.py", "input()"}, {"main.py", "input() "}}), "main.py");
    EXPECT_EQ(
        taken({{"a.cpp", kReads}, {"old.zip", tests::zip_of({{"min-steps.cpp", kReadsToo}})}}),
        "a.cpp");
    EXPECT_EQ(taken({{"a.cpp", kReads}, {"b.cpp", kReadsToo}, {"Makefile", "SRC=b.cpp"}}), "b.cpp");
}

TEST(Intake, AModuleNamedForTheProblemIsNotTheProgram) {
    const SubmittedFile module{"min_steps.py", "def solve(x): return x"};
    EXPECT_EQ(taken({module, {"run.py", "import min_steps\ninput()"}}), "run.py min_steps.py");
    EXPECT_EQ(taken({{"min_steps.py", "input()"}, {"stress.py", "import min_steps"}}),
              "min_steps.py");
}

TEST(Intake, PassesOverOldCopiesAndLooksIntoAZip) {
    EXPECT_EQ(taken({{"main.cpp", kReads}, {"old/min-steps.cpp", kReadsToo}}), "main.cpp");
    EXPECT_EQ(taken({{"a.py", "input()"}, {"Backup 2/main.py", "input() "}}), "a.py");
    EXPECT_EQ(taken({{"a.c", kReads}, {"a - 副本 (2).c", kReadsToo}}), "a.c");
    const std::string zip = tests::zip_of({{"a.cpp", kReads}});
    EXPECT_EQ(taken({{"gen.py", "print(1)"}, {"work.zip", zip}}), "a.cpp");
    EXPECT_TRUE(is_refused({{"a.cpp", kReadsToo}, {"final.zip", zip}}, "a.cpp, final.zip/a.cpp"));
    EXPECT_TRUE(is_refused(
        {{"all.zip", tests::zip_of({{"gen.py", "print(1)"}, {"work.zip", zip}})}}, "work.zip"));
    EXPECT_TRUE(is_refused({{"min-steps/main.cpp", kPrints}, {"hw.cpp", kReads}}, "unclear"));
    EXPECT_TRUE(is_refused({{"1/main.py", "input()"}, {"2/add.py", "input() "}}, "unclear"));
}

TEST(Intake, BuildsOneOfTwoVersionsOfAHelper) {
    const SubmittedFile main{"src/a.cpp", "#include \"f.h\"\nint main() { f(1); }"};
    const SubmittedFile header{"inc/f.h", "int f(int x);"};
    const std::string one = "#include \"f.h\"\nint f(int x) { return 1; }";
    const std::string two = "int f(int x) { return 2; }";
    const auto with = [&](Uploads files) {
        files.insert(files.end(), {main, header});
        return taken(files);
    };
    EXPECT_EQ(with({{"src/f - Copy.cpp", one}, {"src/f.cpp", two}}), "src/a.cpp src/f.cpp inc/f.h");
    EXPECT_EQ(with({{"first/f.cpp", one}, {"src/f.cpp", two}}), "src/a.cpp src/f.cpp inc/f.h");
    EXPECT_EQ(with({{"f.cpp", one}, {"f2.cpp", two}, {"CMakeLists.txt", "x(f2.cpp)"}}),
              "src/a.cpp f2.cpp inc/f.h");
    EXPECT_TRUE(contains(with({{"f.cpp", one}, {"f2.cpp", two}}), "f.cpp and f2.cpp define"));
    EXPECT_EQ(with({{"f.cpp", one}, {"g.cpp", "static " + two}, {"h.cpp", "int f(char x) {}"}}),
              "src/a.cpp f.cpp g.cpp h.cpp inc/f.h");
    EXPECT_EQ(taken({{"A.java", "class A { Sum s; public static void main(String[] x) {} }"},
                     {"Earlier.java", "public class Sum { }"},
                     {"Sum.java", "public class Sum {}"}}),
              "A.java Sum.java");
}

TEST(Intake, SaysWhyTheProgramIsUnclear) {
    EXPECT_TRUE(
        is_refused({{"main.cpp", kReads}, {"brute.cpp", kReadsToo}}, "brute.cpp, main.cpp"));
    EXPECT_TRUE(is_refused({{"a.cpp", kReads}, {"a.py", "input()"}}, "a.cpp, a.py"));
    const std::string uses_header = "#include \"n.h\"\n" + kReads;
    EXPECT_TRUE(is_refused(
        {{"1/a.cpp", uses_header}, {"1/n.h", "1"}, {"2/a.cpp", uses_header}, {"2/n.h", "2"}},
        "1/a.cpp, 2/a.cpp"));
    EXPECT_TRUE(
        is_refused({{"a.cpp", "int main() { f(); }"}, {"f.c", "void f() {}"}}, "one language"));
    EXPECT_TRUE(is_refused({{"a.cpp", uses_header}, {"n.h", std::string("\xFF\xFEi\0n\0", 6)}},
                           "n.h is saved as UTF-16"));
    EXPECT_TRUE(
        is_refused({{"a.cpp", kPrints}, {"b.cpp", std::string(kMiB, ' ')}}, "b.cpp is larger"));
    EXPECT_TRUE(
        is_refused({{"a.cpp", uses_header}, {"n.h", ""}, {"n.h/x.cpp", "int x;"}}, "two files"));
    const std::string main = " { static void main(String[] a) {} }";
    EXPECT_TRUE(is_refused({{"X.java", "class A" + main + "class B" + main}}, "A, B"));
    EXPECT_EQ(taken({{"B.java", "class A" + main + "class B" + main}}), "B.java");
}

TEST(Intake, KeepsWhatTheProgramUsesAndNoTestData) {
    EXPECT_EQ(
        taken({{"p/a.py", "from src import (\nb)\nopen('words.txt')\nopen('in.txt')\ninput()"},
               {"p/src/__init__.py", ""},
               {"p/src/b.py", ""},
               {"p/words.txt", "x"},
               {"p/in.txt", "1"},
               {"p/old/b.py", "# import a"},
               {"p/README.md", "#"}}),
        "a.py src/__init__.py src/b.py words.txt");
    EXPECT_EQ(taken({{"src/a.py", "from src.b import f\ninput()"}, {"src/b.py", ""}}),
              "src/a.py src/b.py");
    EXPECT_EQ(
        taken({{"a.cpp", "#include <queue>\n" + kReads}, {"queue", "text"}, {"unused.h", ""}}),
        "a.cpp");
}

TEST(Intake, AFolderItsZipAndItsUploadAreOneSubmission) {
    const Uploads files{
        {"src/a.cpp", "#include \"../b.h\"\n" + kReads}, {"b.h", "\r\n"}, {".git/HEAD", ""}};
    const tests::TempFolder folder;
    std::vector<tests::ZippedFile> zipped;
    for (const auto& [name, bytes] : files) {
        folder.write("work/" + name, bytes);
        zipped.push_back({"lab 1/" + name, bytes});
    }
    const Submission uploaded = take_in(files, languages(), {}).submission;
    EXPECT_EQ(uploaded.files, (Uploads{files[0], files[1]}));
    EXPECT_EQ(take_in(folder.path() / "work", languages(), {}).submission, uploaded);
    EXPECT_EQ(take_in(folder.write("w.ZIP", tests::zip_of(zipped)), languages(), {}).submission,
              uploaded);
}

TEST(Intake, RefusesMoreThanItsLimits) {
    Uploads files{{"a.cpp", kReads}};
    while (files.size() <= kMaxProgramFiles) {
        files.push_back({std::to_string(files.size()) + ".cpp", "int x;"});
    }
    EXPECT_TRUE(is_refused(files, "more than 200 files"));
    while (files.size() <= 500) {
        files.push_back({std::to_string(files.size()) + ".py", "1"});
    }
    EXPECT_TRUE(is_refused(files, "more than 500 source files"));
}

TEST(Intake, ShowsFilesByTheDeclaredEncodingAndCompilesTheirBytes) {
    const SubmittedFile file{"a.c", "// \xC7\xF3\xBA\xCD\r\n"};
    EXPECT_EQ(shown_files({{file}, "GBK"}).at(0).text, "// 求和\n");
    EXPECT_TRUE(contains(shown_files({{file}}).at(0).note.english(), "--encoding"));
    EXPECT_EQ(source_of({{file}, "GBK"}, languages()).units.at(0).text, "// \xC7\xF3\xBA\xCD\n");
    const std::string zip = tests::zip_of({{"\xC7\xF3\xBA\xCD.c", "x"}});
    EXPECT_EQ(take_in(Uploads{{"a.zip", zip}}, languages(), {"", {"GBK"}}).submission.name(),
              "求和.c");
}

TEST(Intake, GivesAProgramOrAReasonForAnyWordsInAnyOrder) {
    const std::vector<std::string> names{"a.c",    "main.cpp",     "x/b.cpp",     "b.h",
                                         "x/B.H",  "A.java",       "x/Main.java", "a.py",
                                         "x/b.py", "x/__init__.py"};
    const std::vector<std::string> words = split_words(
        "main ( ) { } # include \"b.h\" \"../b.h\" \"x/\" \"\" \" ' < > import from x b a A class "
        "public void cin input System . in ; /* R\" \\");
    std::mt19937 dice(11);
    for (int round = 0; round < 400; ++round) {
        Uploads files;
        for (const std::string& name : names) {
            std::string text;
            for (size_t left = dice() % 30; left > 0; --left) {
                text += words[dice() % words.size()] + (dice() % 5 == 0 ? "\n" : " ");
            }
            if (dice() % 3 == 0) {
                files.push_back({name, text});
            }
        }
        const std::string outcome = taken(files);
        std::ranges::shuffle(files, dice);
        EXPECT_EQ(taken(files), outcome) << round;
    }
}

}  // namespace
}  // namespace judge::intake
