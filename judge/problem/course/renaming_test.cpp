#include "problem/course/renaming.hpp"

#include <gmock/gmock.h>

#include "problem/course/course.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::problem {
namespace {

class Renaming : public testing::Test {
protected:
    Renaming() {
        const std::string start =
            R"({"schema": 1, "title": "sum", "time_limit_s": 1, "memory_limit_mib": 64)";
        folder.write("problems/sum/problem.json", start + "}");
        folder.write("problems/sum-up/problem.json", start + ",\r\n\"tests_from\" :\r\n \"sum\"}");
        folder.write("solutions/sum/reference.c", "// problems/sum/statement.md\nint sum;\n");
        folder.write("testcases/sum/1.in", "problems/sum/\n");
        folder.write("testcases/sum/1.ans", "sum\n");
        fs::create_symlink("../../solutions/sum/reference.c", root / "problems/sum-up/starter.c");
    }

    std::map<fs::path, std::string> contents() const {
        std::map<fs::path, std::string> all;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
            all[entry] = entry.is_symlink()     ? fs::read_symlink(entry).string()
                         : entry.is_directory() ? ""
                                                : folder.read(entry);
        }
        return all;
    }

    tests::TempFolder folder;
    const fs::path root = fs::canonical(folder.path());
};

TEST_F(Renaming, ChangesWhatNamesTheProblemAndNothingElse) {
    const auto prose = [](const std::string& id) {
        return "[a](../" + id + "/statement.md) [b](/problems/" + id + ") in `testcases/" + id +
               "/`.\r\nRun `judge submit " + id + " sum.cpp` or judge test add " + id +
               ".\nThe judge will sum https://example.org/problems/sum and problems/sum-up.\n";
    };
    folder.write("problems/sum-up/statement.md", prose("sum"));
    folder.write("problems/sum/checker.c", "#include \"../sum/a.h\"\n#include \"sum/b.h\"\n");
    folder.write("problems/sum/driver/README.md", "judge all sum");
    folder.write(".github/workflows/judge.yml", "run: bin/judge all sum\n");
    fs::permissions(folder.write("check.sh", "ls solutions/sum"), fs::perms::owner_all);
    fs::create_directory_symlink(root / "testcases/sum", root / "testcases/copy");

    const Mentions mentions = rename_problem_files(root, "sum", "add", [] {});
    EXPECT_EQ(folder.read("problems/sum-up/statement.md"), prose("add"));
    EXPECT_EQ(folder.read("problems/add/checker.c"),
              "#include \"../add/a.h\"\n#include \"sum/b.h\"\n");
    EXPECT_EQ(folder.read(".github/workflows/judge.yml"), "run: bin/judge all add\n");
    EXPECT_EQ(folder.read("problems/add/driver/README.md"), "judge all sum");
    EXPECT_EQ(folder.read("check.sh"), "ls solutions/add");
    EXPECT_EQ(fs::status(root / "check.sh").permissions(), fs::perms::owner_all);
    EXPECT_EQ(folder.read("problems/sum-up/starter.c"), "// problems/sum/statement.md\nint sum;\n");
    EXPECT_EQ(folder.read("testcases/copy/1.in"), "problems/sum/\n");
    EXPECT_EQ(Course(root).load("sum-up").tests_from, "add");
    EXPECT_EQ(Course(root).load("add").title, Text("sum"));
    EXPECT_THAT(mentions.in_words, testing::ElementsAre("problems/sum-up/statement.md"));
}

TEST_F(Renaming, HidesTheProblemUntilTheCommitAndPutsAllBackIfThatFails) {
    const auto before = contents();
    const auto commit = [&] {
        EXPECT_THAT(Course(root).problem_ids(), testing::ElementsAre("sum-up"));
        throw std::runtime_error("the disk is full");
    };
    EXPECT_THROW(rename_problem_files(root, "sum", "add", commit), std::runtime_error);
    EXPECT_EQ(contents(), before);
}

TEST_F(Renaming, IsFinishedByTheSameCallAfterACrash) {
    fs::rename(root / "problems/sum", root / folder_in_transit("sum", "add"));
    fs::rename(root / "solutions/sum", root / "solutions/add");
    EXPECT_EQ(unfinished_rename(root), std::pair(std::string("sum"), std::string("add")));
    rename_problem_files(root, "sum", "add", [] {});
    EXPECT_EQ(unfinished_rename(root), std::nullopt);
    EXPECT_EQ(Course(root).load("add").solutions.size(), 1);
    EXPECT_EQ(Course(root).load("sum-up").tests.size(), 1);
}

}  // namespace
}  // namespace judge::problem
