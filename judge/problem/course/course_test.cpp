#include "problem/course/course.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "base/json.hpp"
#include "problem/course/test_files.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::problem {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class CourseFolder : public testing::Test {
protected:
    CourseFolder() { write_manifest(""); }

    void write_manifest(const std::string& more) const {
        folder.write("problems/sum/problem.json",
                     R"({"schema": 1, "title": "Sum", "time_limit_s": 2, "memory_limit_mib": 256)" +
                         more + "}");
    }
    void add_files(std::initializer_list<std::string> names) const {
        for (const std::string& name : names) {
            folder.write("testcases/sum/" + name, "1\n");
        }
    }
    Problem load() const { return Course(folder.path()).load("sum"); }
    std::vector<std::string> test_names() const {
        std::vector<std::string> names;
        for (const problem::Test& test : load().tests) {
            names.push_back(test.name);
        }
        return names;
    }

    tests::TempFolder folder;
};

TEST_F(CourseFolder, TheComparisonIsOfLinesUnlessItsKeysSayOtherwise) {
    add_files({"small/1.in", "small/1.ans"});
    EXPECT_EQ(load().checker_args, Args{"lines"});
    for (const auto& [options, args] :
         {std::pair<std::string, Args>{R"("mode": " Tokens")", {}},
          {R"("mode": "exact")", {"exact"}},
          {R"("float_tolerance": 0.5)", {"lines", "float_tolerance", "0.5"}},
          {R"("case_sensitive": false)", {}},
          {R"("case_sensitive": true)", {"case_sensitive"}}}) {
        write_manifest(R"(, "compare": {)" + options + "}");
        EXPECT_EQ(load().checker_args, args) << options;
    }
    for (const std::string options :
         {R"("mode": "words")", R"("mode": "lines", "case_sensitive": false)",
          R"("mode": "lines", "space_change_sensitive": true)",
          R"("mode": "exact", "float_tolerance": 1)",
          R"("mode": "pattern", "float_tolerance": 1)"}) {
        write_manifest(R"(, "compare": {)" + options + "}");
        EXPECT_THAT([&] { load(); }, ThrowsMessage<JudgeError>(HasSubstr("\"mode\""))) << options;
    }
}

TEST_F(CourseFolder, ATestsComparisonWithoutAModeChangesOnlyWhatItNames) {
    add_files({"small/1.in", "small/1.ans"});
    write_manifest(R"(, "compare": {"case_sensitive": true, "float_absolute_tolerance": 2})");
    for (const auto& [options, args] :
         {std::pair<std::string, Args>{R"("float_tolerance": 1)",
                                       {"case_sensitive", "float_tolerance", "1"}},
          {R"("case_sensitive": false)", {"float_absolute_tolerance", "2"}},
          {R"("mode": "lines")", {"lines"}}}) {
        folder.write("testcases/sum/small/1.json", R"({"compare": {)" + options + "}}");
        EXPECT_EQ(load().tests.at(0).checker_args, args) << options;
    }
}

TEST_F(CourseFolder, SharedTestsBringTheirComparison) {
    add_files({"small/1.in", "small/1.ans"});
    const auto shared = [&](const std::string& own) {
        folder.write(
            "problems/again/problem.json",
            R"({"schema": 1, "title": "A", "time_limit_s": 2, "memory_limit_mib": 64, "tests_from": "sum")" +
                own + "}");
        return Course(folder.path()).load("again").checker_args;
    };
    EXPECT_EQ(shared(R"(, "compare": {"mode": "tokens"})"), Args());
    write_manifest(R"(, "compare": {"mode": "exact"})");
    EXPECT_EQ(shared(""), Args{"exact"});
}

TEST_F(CourseFolder, WithACheckerTheDefaultModeIsDroppedAndAChosenOneRefused) {
    add_files({"small/1.in", "small/1.ans"});
    folder.write("problems/sum/checker.c", "");
    EXPECT_EQ(load().checker_args, Args());
    write_manifest(R"(, "compare": {"mode": "exact"})");
    EXPECT_THAT([&] { load(); }, ThrowsMessage<JudgeError>(HasSubstr("would do nothing")));
}

TEST_F(CourseFolder, AGroupThatOneProblemHidesIsHiddenInAllWithItsTests) {
    add_files({"small/1.in", "Big/1.in"});
    const auto write_all = [&](const std::string& hider) {
        for (const std::string id : {"sum", "again", "thrice", "apart"}) {
            Json manifest{{"schema", 1},
                          {"title", id},
                          {"time_limit_s", 2},
                          {"memory_limit_mib", 64},
                          {"tests_from", id == "sum" || id == "apart" ? "" : "sum"}};
            manifest["groups"].push_back(
                {{"name", id == hider ? "big" : "small"}, {"points", 5}, {"hidden", id == hider}});
            folder.write("problems/" + id + "/problem.json", manifest.dump());
        }
    };
    for (const std::string hider : {"apart", "sum", "again"}) {
        write_all(hider);
        for (const char* id : {"sum", "again", "thrice"}) {
            for (const Group& group : Course(folder.path()).load(id).groups) {
                EXPECT_EQ(group.hidden, hider != "apart" && group.name != "small")
                    << hider << " " << id;
            }
        }
    }
    folder.write("problems/apart/problem.json", "{");
    EXPECT_NO_THROW(load());
    folder.write("problems/again/problem.json", R"({"tests_from": "sum",)");
    EXPECT_THAT([&] { load(); }, ThrowsMessage<JudgeError>(HasSubstr("again")));
}

TEST_F(CourseFolder, OrdersTestsNaturallyWithSamplesFirst) {
    add_files(
        {"big/t10.in", "big/t2.in", "sample/1.in", "loose.in", "big/.t3.in.swp", "README.md"});
    EXPECT_THAT(test_names(), ElementsAre("sample/1", "big/t2", "big/t10", "loose"));
    EXPECT_EQ(load().groups[0].points, 0);
    EXPECT_EQ(load().groups[1].points, 50);
    EXPECT_EQ(load().max_score(), 100);
}

TEST_F(CourseFolder, DeclaredGroupsKeepTheirOrderWhateverTheFoldersCase) {
    write_manifest(R"(, "groups": [{"name": "z", "points": 3}, {"name": "a", "points": 4}])");
    add_files({"A/1.in", "z/1.in", "extra/1.in"});
    EXPECT_THAT(test_names(), ElementsAre("z/1", "A/1", "extra/1"));
    EXPECT_EQ(load().max_score(), 7);
}

TEST_F(CourseFolder, PairsFilesAsPeopleNameThem) {
    add_files({"a.IN", "A.Ans", "b.in", "b.out", "c.in", "c.out", "c.ans"});
    const Problem problem = load();
    ASSERT_EQ(problem.tests.size(), 3U);
    EXPECT_EQ(problem.tests[0].answer.filename(), "A.Ans");
    EXPECT_EQ(problem.tests[1].answer.filename(), "b.out");
    EXPECT_EQ(problem.tests[2].answer.filename(), "c.ans");
    EXPECT_TRUE(problem.faults.empty());
}

TEST_F(CourseFolder, NamesFilesThatWereMeantAsTests) {
    add_files({"a.in.txt", "b.ans"});
    const Problem problem = load();
    ASSERT_EQ(problem.faults.size(), 2U);
    EXPECT_THAT(problem.faults[0].english(), HasSubstr("rename it to a.in"));
    EXPECT_THAT(problem.faults[1].english(), HasSubstr("b.ans has no .in"));
}

TEST_F(CourseFolder, RecipesSurviveWritingAndMayNotShadowAFile) {
    const fs::path tests = folder.path() / "testcases/sum";
    write_recipes(tests, {{"big/x", {{"1", "a \"b\""}, "ab", "cd"}}});
    EXPECT_THAT(load().tests.at(0).recipe->args, ElementsAre("1", "a \"b\""));
    add_files({"big/X.in"});
    EXPECT_THAT([&] { load(); }, ThrowsMessage<JudgeError>(HasSubstr("two tests named")));
}

TEST_F(CourseFolder, AnUnknownKeyIsAnError) {
    write_manifest(R"(, "group": [])");
    EXPECT_THAT([&] { load(); }, ThrowsMessage<JudgeError>(HasSubstr("groups")));
}

TEST_F(CourseFolder, FoldersAndTagsDeclareVerdicts) {
    add_files({"small/1.in"});
    folder.write("solutions/sum/alice.cpp", "// judge-also: WA\n");
    folder.write("solutions/sum/reference.c", "");
    folder.write("solutions/sum/wrong_answer/x.c",
                 "/* judge-passes: Small */\r\n// judge-also: re\r\n");
    folder.write("solutions/sum/wrong/y.c", "");
    const Problem problem = load();
    ASSERT_EQ(problem.solutions.size(), 3U);
    EXPECT_EQ(problem.solutions[0].name, "solutions/sum/reference.c");
    EXPECT_TRUE(problem.solutions[1].expected.also.empty());
    EXPECT_EQ(problem.solutions[2].expected.verdict, Verdict::kWA);
    EXPECT_THAT(problem.solutions[2].expected.also, ElementsAre(Verdict::kRE));
    EXPECT_THAT(*problem.solutions[2].expected.passes, ElementsAre("small"));
    ASSERT_EQ(problem.faults.size(), 1U);
    EXPECT_THAT(problem.faults[0].english(), HasSubstr("does not name a verdict"));
}

}  // namespace
}  // namespace judge::problem
