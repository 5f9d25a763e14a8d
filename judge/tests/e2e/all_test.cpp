#include <set>

#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

class All : public TinyCourse {
protected:
    static constexpr const char* kFaulty = "solutions/sum/wrong_answer/overflows.c";

    All() { write(kFaulty, programs::kOverflows); }
};

TEST_F(All, PassesWhenEachSolutionEarnsWhatItDeclares) {
    write("solutions/sum/student.c", programs::kRight);
    write("solutions/sum/compile_error/typo.c", programs::kDoesNotCompile);
    write("solutions/sum/run_time_error/null.c", programs::kCrashes);
    EXPECT_TRUE(ends(judge({"all"}), 0, {"student.c", "typo.c", "null.c", "overflows.c"}));

    const Json report = judge({"all", "--json"}).json();
    EXPECT_EQ(report.at("schema"), 1);
    EXPECT_EQ(report.at("ok"), true);
    const Json& solutions = report.at("solutions");
    ASSERT_EQ(solutions.size(), 5U);
    EXPECT_EQ(solutions[0].at("path"), "solutions/sum/reference.c");
    EXPECT_EQ(solutions[0].at("ok"), true);
    EXPECT_EQ(solutions[0].at("tests").size(), 5U);
    EXPECT_EQ(column(solutions, "verdict"), column(solutions, "expected"));
}

TEST_F(All, FailsOnASurpriseInEitherDirection) {
    write(kFaulty, programs::kRight);
    EXPECT_TRUE(ends(judge({"all"}), 1, {"overflows.c"}));
    remove(kFaulty);
    write("solutions/sum/student.c", programs::kOverflows);
    EXPECT_TRUE(ends(judge({"all"}), 1, {"expected AC, got WA", "large/01", "4000000001"}));
    const Json report = judge({"all", "--json"}).json();
    EXPECT_EQ(report.at("ok"), false);
    EXPECT_EQ(report.at("solutions").at(1).at("ok"), false);
    EXPECT_EQ(report.at("solutions").at(1).at("expected"), "AC");
}

TEST_F(All, HoldsASolutionToExactlyItsDeclaredGroups) {
    for (const auto& [groups, status] :
         {std::pair("sample small", 0), {"sample", 1}, {"sample small large", 1}}) {
        write(kFaulty, std::string("// judge-passes: ") + groups + "\n" + programs::kOverflows);
        EXPECT_TRUE(ends(judge({"all"}), status)) << groups;
    }
    write(kFaulty, "// judge-passes: sample smal\n" + programs::kOverflows);
    EXPECT_TRUE(ends(judge({"all"}), 3, {"smal"}));
}

TEST_F(All, ToleratesAnotherVerdictOnlyIfItIsDeclared) {
    write(kFaulty, programs::kCrashes);
    EXPECT_TRUE(ends(judge({"all"}), 1));
    write(kFaulty, "// judge-also: RE\n" + programs::kCrashes);
    EXPECT_TRUE(ends(judge({"all"}), 0));
}

TEST_F(All, FailsOnATestWithNoAnswer) {
    remove("testcases/sum/large/02.ans");
    EXPECT_TRUE(ends(judge({"all"}), 3, {"large/02"}));
}

TEST_F(All, FailsOnAnInvalidInput) {
    write("problems/sum/validator.c", programs::kValidator);
    write_test("small/extra", "4 4\n\n4\n", "8\n");
    EXPECT_TRUE(ends(judge({"all"}), 3, {"small/extra", "line 3: expected the end of the file"}));
}

TEST_F(All, FailsOnAWrongStoredAnswerThoughItPassedBefore) {
    EXPECT_TRUE(ends(judge({"all"}), 0));
    write("testcases/sum/small/02.ans", "31\n");
    EXPECT_TRUE(ends(judge({"all"}), 3, {"small/02"}));
}

TEST_F(All, FailsOnAFolderThatDeclaresNoVerdict) {
    write("solutions/sum/wrong_anwser/x.c", programs::kOffByOne);
    EXPECT_TRUE(ends(judge({"all"}), 3, {"wrong_anwser"}));
}

TEST_F(All, FailsWhenThereIsNothingToJudge) {
    EXPECT_TRUE(ends(judge({"all", "smu"}), 2, {"id you mean"}));
    for (const char* folder : {"testcases", "solutions", "problems/sum"}) {
        remove(folder);
        const Call call = judge({"all", "--json"});
        EXPECT_NE(call.exit_status, 0) << folder;
        EXPECT_EQ(call.json().at("ok"), false) << folder;
    }
}

TEST_F(All, SkipsAMissingToolchainUnlessStrict) {
    lose_python();
    write("solutions/sum/accepted/plain.py", programs::kRightInPython);
    EXPECT_TRUE(ends(judge({"all"}), 0, {"plain.py", "skipped"}));
    EXPECT_TRUE(ends(judge({"all", "--strict"}), 3, {"plain.py"}));
}

TEST_F(All, ShardsCoverEachSolutionOnce) {
    for (const char* name : {"a.c", "b.c", "c.c"}) {
        write(fs::path("solutions/sum/accepted") / name, programs::kRight);
    }
    const auto paths_of = [&](const std::string& shard) {
        const Call call = judge({"all", "--json", "--shard", shard});
        EXPECT_TRUE(ends(call, 0));
        const Words paths = column(call.json().at("solutions"), "path");
        return std::multiset(paths.begin(), paths.end());
    };
    for (const int count : {2, 7}) {
        std::multiset<std::string> covered;
        for (int index = 1; index <= count; ++index) {
            covered.merge(paths_of(std::to_string(index) + "/" + std::to_string(count)));
        }
        EXPECT_EQ(covered, paths_of("1/1"));
    }
    for (const char* shard : {"0/2", "3/2", "1", "a/b"}) {
        EXPECT_TRUE(ends(judge({"all", "--shard", shard}), 2, {"--shard"}));
    }
}

TEST_F(All, AStatementThatCannotBeShownIsAFault) {
    write("problems/sum/statement.zh.md", std::string(40, '>') + " deep\n");
    EXPECT_TRUE(ends(judge({"all"}), 3, {"32 levels"}));
}

}  // namespace
}  // namespace judge::tests
