// The parts of a package that are written without running a program.

#include "exchange/export/kattis_parts.hpp"

#include <gmock/gmock.h>

#include "base/archive.hpp"
#include "problem/course/course.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::exchange {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;

TEST(KattisNames, AreLegalAndDistinctInAnyLetterCase) {
    EXPECT_EQ(legal_name("--two  words.v2-"), "two_words_v2");
    EXPECT_EQ(legal_name("迷宫"), "unnamed");
    FileNames names;
    EXPECT_EQ(names.take("a b", ".c"), "a_b.c");
    EXPECT_EQ(names.take("A_B", ".c"), "A_B_2.c");
    EXPECT_EQ(names.take("a b", ".py"), "a_b.py");
}

class KattisParts : public testing::Test {
protected:
    KattisParts() {
        course_.write("problems/p/problem.json", R"({"schema": 1, "title": "A_B & C",
            "time_limit_s": 1, "memory_limit_mib": 64, "compare": {"case_sensitive": true},
            "groups": [{"name": "sample", "points": 0}, {"name": "small", "points": 30},
                       {"name": "big", "points": 70}]})");
        for (const char* name : {"sample/1", "small/1", "big/1"}) {
            add_test(name);
        }
    }

    void add_test(const std::string& name) const {
        course_.write("testcases/p/" + name + ".in", name + "\n");
        course_.write("testcases/p/" + name + ".ans", "yes\n");
    }

    FileTexts written_by(void (*add)(OutgoingPackage&), Dialect dialect) {
        Engine engine({course_.path()}, Cache(out_.path() / "cache", kGiB));
        Revision revision(engine, Course(course_.path()).load("p"));
        ZipWriter zip(out_.path() / "p.zip");
        OutgoingPackage package{.dialect = dialect,
                                .revision = revision,
                                .zip = zip,
                                .secret_groups = {1, 2},
                                .is_scoring = dialect == Dialect::kLegacy};
        add(package);
        zip.publish();
        notes_ = package.notes;
        FileTexts files;
        walk_zip(open_file(out_.path() / "p.zip", kMiB), "p.zip", {}, [&](ZipEntry& entry) {
            if (entry.kind() == ZipEntry::Kind::kFile) {
                files[entry.name()] = entry.text(kMiB);
            }
        });
        return files;
    }

    tests::TempFolder course_;
    tests::TempFolder out_;
    std::vector<Text> notes_;
};

TEST_F(KattisParts, TestsAreNumberedSoThatTheirBytesKeepTheJudgingOrder) {
    for (int number = 2; number <= 10; ++number) {
        add_test("small/" + std::to_string(number));
    }
    const FileTexts files = written_by(add_package_data, Dialect::kDomjudge);
    EXPECT_EQ(files.size(), 2 * 12);
    EXPECT_EQ(files.at("data/secret/1-small/02-2.in"), "small/2\n");
    EXPECT_EQ(files.at("data/secret/1-small/10-10.in"), "small/10\n");
    EXPECT_EQ(files.at("data/secret/2-big/1-1.ans"), "yes\n");
}

TEST_F(KattisParts, LegacyGivesEachGroupItsPointsAndTheSamplesNone) {
    const FileTexts files = written_by(add_package_data, Dialect::kLegacy);
    EXPECT_THAT(files.at("data/secret/2-big/testdata.yaml"), HasSubstr("accept_score: 70\n"));
    EXPECT_THAT(files.at("data/sample/testdata.yaml"), HasSubstr("accept_score: 0\n"));
    EXPECT_THAT(files.at("data/testdata.yaml"), HasSubstr("0 100\ngrader_flags: ignore_sample"));
}

TEST_F(KattisParts, In2025AGroupHasOnlyTheCheckersArguments) {
    EXPECT_EQ(written_by(add_package_data, Dialect::k2025).at("data/secret/2-big/test_group.yaml"),
              "output_validator_args:\n  - \"case_sensitive\"\n");
}

TEST_F(KattisParts, In2025ACheckerIsDeclaredFreeToMindBlanksAndCase) {
    const std::string file = "data/valid_output/test_group.yaml";
    EXPECT_FALSE(written_by(add_package_data, Dialect::k2025).contains(file));
    course_.write("problems/p/problem.json",
                  R"({"schema": 1, "title": "P", "time_limit_s": 1, "memory_limit_mib": 64})");
    course_.write("problems/p/checker.py", "exit(42)\n");
    EXPECT_THAT(written_by(add_package_data, Dialect::k2025).at(file),
                HasSubstr("space_change_sensitive"));
}

TEST_F(KattisParts, AStatementLosesWhatKattisPrintsItself) {
    course_.write("problems/p/statement.md",
                  "# Title\n\n## Input\n\nOne.\n\n## Limits\n\n{{limits}}\n\n## Samples\n\n"
                  "{{samples}}\n\nWhy.\n");
    EXPECT_EQ(written_by(add_package_statements, Dialect::k2025).at("statement/problem.en.tex"),
              "\\problemname{A\\_B \\& C}\n\n\\section*{Input}\n\nOne.\n\n"
              "\\section*{Samples}\n\nWhy.\n");
    EXPECT_TRUE(notes_.empty());
}

TEST_F(KattisParts, DomjudgeGetsEveryLanguageAndItsPicturesInOnePage) {
    course_.write("problems/p/maze.png", "png");
    course_.write("problems/p/statement.md", "# Title\n\n![maze](maze.png)\n");
    course_.write("problems/p/statement.zh.md", "# 标题\n");
    const FileTexts files = written_by(add_package_statements, Dialect::kDomjudge);
    ASSERT_THAT(files, ElementsAre(Key("problem.html")));
    EXPECT_THAT(files.at("problem.html"), HasSubstr("<section lang=\"en\">"));
    EXPECT_THAT(files.at("problem.html"), HasSubstr("标题"));
    EXPECT_THAT(files.at("problem.html"), HasSubstr("data:image/png;base64,cG5n"));
}

}  // namespace
}  // namespace judge::exchange
