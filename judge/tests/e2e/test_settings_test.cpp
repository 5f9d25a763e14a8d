// A test's NAME.json, and groups that require others or score their best test.

#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

class TestSettings : public TinyCourse {
protected:
    TestSettings() {
        remove("testcases/sum");
        for (const auto& [name, number] :
             {std::pair("sample/01", 1), {"small/01", 2}, {"small/02", 3}, {"large/01", 4}}) {
            write_test(name, std::to_string(number) + " 0\n", std::to_string(number) + "\n");
        }
    }

    void set_groups(const Json& small, const Json& large = Json::object()) const {
        Json groups{{{"name", "small"}, {"points", 40}}, {{"name", "large"}, {"points", 60}}};
        groups[0].update(small);
        groups[1].update(large);
        configure({{"groups", groups}});
    }

    // It is right but on the test whose answer is `number`.
    static std::string failing(int number, const std::string& how = "a = 9;") {
        return "#include <stdio.h>\n#include <time.h>\nint main(void) { int a, b;\n"
               "if (scanf(\"%d %d\", &a, &b) != 2) return 1;\nif (a == " +
               std::to_string(number) + ") { " + how + " }\nprintf(\"%d\\n\", a + b); }\n";
    }
};

TEST_F(TestSettings, PointsAreWeightsWithinTheGroup) {
    write("testcases/sum/small/01.json", R"({"points": 1})");
    write("testcases/sum/small/02.JSON", "\xEF\xBB\xBF{\"points\": 9,\r\n\"title\": \"three\"}");
    EXPECT_TRUE(ends(submit(failing(0)), 3, {"small/01", "all or nothing"}));
    set_groups({{"scoring", "each"}});
    EXPECT_EQ(result_of(failing(3))["score"], 64);
    EXPECT_EQ(result_of(failing(2))["score"], 96);
    EXPECT_TRUE(ends(submit(failing(3)), 1, {"small/02 (three)"}));
    set_groups({{"scoring", "best"}});
    EXPECT_EQ(result_of(failing(2))["score"], 100);
    write("testcases/sum/small/01.json", R"({"points": 4.5})");
    EXPECT_EQ(result_of(failing(3))["score"], 80);
    EXPECT_TRUE(
        ends(judge({"export", "sum", "--format", "kattis", "--out", "sum.zip"}), 2, {"best"}));
}

TEST_F(TestSettings, AGroupEarnsNothingUntilThoseThatItRequiresPass) {
    set_groups({{"requires", Words{"Large"}}}, {{"requires", Words{"sample"}}});
    EXPECT_EQ(result_of(failing(0))["score"], 100);
    EXPECT_EQ(result_of(failing(2))["score"], 60);
    EXPECT_EQ(result_of(failing(1))["score"], 0);
    EXPECT_TRUE(ends(submit(failing(1)), 1, {"small earns no points until sample passes"}));
    EXPECT_TRUE(ends(submit(failing(4)), 1, {"small earns no points until large passes"}));
    for (const auto& [large, complaint] :
         {std::pair<Json, std::string>{{{"requires", Words{"small"}}}, "circle"},
          {{{"requires", Words{"huge"}}}, "no group"},
          {{{"hidden", true}}, "hide small too"}}) {
        set_groups({{"requires", Words{"large"}}}, large);
        EXPECT_TRUE(ends(submit(failing(0)), 3, {complaint}));
    }
}

TEST_F(TestSettings, ATestsOwnLimitsAndComparisonHoldOnItAloneAndChangeTheRevision) {
    const std::string slow = failing(2, "while (clock() < CLOCKS_PER_SEC / 5) {}");
    const Json before = result_of(slow);
    EXPECT_TRUE(earns(before, "AC"));
    write("testcases/sum/small/01.json", R"({"time_limit_s": 0.05})");
    const Json after = result_of(slow);
    EXPECT_TRUE(earns(after, "TLE"));
    EXPECT_EQ(after["score"], 60);
    EXPECT_NE(after["record"]["revision"], before["record"]["revision"]);
    write("testcases/sum/small/01.json", R"({"compare": {"float_absolute_tolerance": 8}})");
    EXPECT_TRUE(earns(result_of(failing(2)), "AC"));
    EXPECT_TRUE(earns(result_of(failing(3)), "WA"));
}

TEST_F(TestSettings, TheStudentsCopyGivesTheSameMarks) {
    set_groups({{"scoring", "each"}}, {{"requires", Words{"small"}}});
    write("testcases/sum/small/02.json", R"({"points": 3})");
    ASSERT_TRUE(ends(judge({"export", "--format", "student", "--out", "copy"}), 0));
    EXPECT_EQ(result_of(failing(3))["score"], 10);
    EXPECT_EQ(submit(failing(3), {"--root", "copy", "--json"}).json()["score"], 10);
}

TEST_F(TestSettings, AFileOrAKeyThatIsNotUsedIsNamed) {
    write("testcases/sum/small/01.args", "-v\n");
    EXPECT_TRUE(has(judge({"all"}).text(), "01.args lies beside a test"));
    write("testcases/sum/small/01.json", R"({"point": 3})");
    EXPECT_TRUE(ends(submit(failing(0)), 3, {"01.json", "points"}));
}

}  // namespace
}  // namespace judge::tests
