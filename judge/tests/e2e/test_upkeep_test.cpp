// `test list`, `test remove` and `test generate`.

#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

class TestUpkeep : public TinyCourse {
protected:
    static constexpr const char* kRecipes = "testcases/sum/generated.json";

    TestUpkeep() {
        write("problems/sum/validator.c", programs::kValidator);
        write("problems/sum/generator.c", programs::kGenerator);
    }

    Call generate(Words arguments = {}) const {
        arguments.insert(arguments.begin(), {"test", "generate", "sum"});
        return judge(arguments);
    }
    void add_big() const {
        ASSERT_TRUE(ends(generate({"--group", "large", "--name", "big", "--", "-5", "900"}), 0));
    }
    Json listing() const { return judge({"test", "list", "sum", "--json"}).json().at("tests"); }
};

TEST_F(TestUpkeep, ListsStoredAndGeneratedTests) {
    add_big();
    const Json tests = listing();
    EXPECT_EQ(column(tests, "name"),
              (Words{"sample/01", "small/01", "small/02", "large/01", "large/02", "large/big"}));
    EXPECT_EQ(tests[2].at("generated"), false);
    EXPECT_EQ(tests[2].at("input_bytes"), 6);
    EXPECT_EQ(tests[5].at("generated"), true);
    EXPECT_TRUE(ends(judge({"test", "list", "sum"}), 0,
                     {"large/big large 7 bytes 4 bytes generated: -5 900"}));
}

TEST_F(TestUpkeep, ListsABrokenTestWithItsFault) {
    remove("testcases/sum/small/01.ans");
    EXPECT_TRUE(ends(judge({"test", "list", "sum"}), 3, {"small/01", "answer", "large/02"}));
    EXPECT_TRUE(ends(judge({"test", "remove", "sum", "small/01"}), 0));
    EXPECT_TRUE(ends(judge({"test", "list", "sum"}), 0));
}

TEST_F(TestUpkeep, RemovesJustTheNamedTest) {
    add_big();
    auto expected = test_files();
    expected.erase("small/02.in");
    expected.erase("small/02.ans");
    EXPECT_TRUE(ends(judge({"test", "remove", "sum", "small/02"}), 0, {"Removed small/02"}));
    EXPECT_EQ(test_files(), expected);

    EXPECT_EQ(judge({"test", "remove", "sum", "big", "--json"}).json().at("name"), "large/big");
    EXPECT_EQ(column(listing(), "name"), (Words{"sample/01", "small/01", "large/01", "large/02"}));
}

TEST_F(TestUpkeep, RemovesNothingForAnUnclearName) {
    const auto before = test_files();
    EXPECT_TRUE(ends(judge({"test", "remove", "sum", "02"}), 2, {"small/02, large/02"}));
    EXPECT_TRUE(ends(judge({"test", "remove", "sum", "smal/02"}), 2, {"did you mean small/02"}));
    EXPECT_TRUE(ends(judge({"test", "remove", "sum", "../sum/small/01"}), 2));
    EXPECT_EQ(test_files(), before);
}

TEST_F(TestUpkeep, AGeneratedTestIsJudgedButNotStored) {
    add_big();
    EXPECT_FALSE(exists("testcases/sum/large/big.in"));
    set_environment("JUDGE_CACHE_DIR=" + (root() / "empty-cache").string());
    const Json result = result_of(programs::sum_after("a = llabs(a);"));
    EXPECT_TRUE(earns(result, "WA", "895"));
    EXPECT_TRUE(ends(generate(), 0, {"large/big as pinned"}));
}

TEST_F(TestUpkeep, RefusesABadEntry) {
    add_big();
    const auto before = test_files();
    EXPECT_TRUE(ends(generate({"--", "1", "x"}), 2, {"expected two integers"}));
    EXPECT_TRUE(ends(generate({"--", "1", "9", "--extra"}), 2, {"usage: generator"}));
    EXPECT_TRUE(ends(generate({"--", "1", "2"}), 2, {"sample/01"}));
    EXPECT_TRUE(
        ends(generate({"--group", "large", "--name", "BIG", "--", "1", "9"}), 2, {"in use"}));
    EXPECT_TRUE(ends(generate({"--name", "x"}), 2, {"SEED SIZE"}));
    EXPECT_TRUE(ends(generate({"--repin", "--", "1", "9"}), 2, {"SEED SIZE"}));
    EXPECT_TRUE(ends(judge({"test", "add", "sum", "-"}, "-5 900\n"), 2, {"large/big"}));
    remove("problems/sum/generator.c");
    EXPECT_TRUE(ends(generate({"--", "1", "9"}), 2, {"no generator"}));
    EXPECT_EQ(test_files(), before);
}

TEST_F(TestUpkeep, RefusesAGeneratorThatIsNotSeeded) {
    write("problems/sum/generator.c",
          programs::c_main("unsigned long long x;\nif (getentropy(&x, sizeof x)) return 1;\n"
                           "printf(\"%llu 1\\n\", x >> 4);"));
    EXPECT_TRUE(ends(generate({"--", "1", "9"}), 3, {"two different inputs"}));
    EXPECT_FALSE(exists(kRecipes));
}

TEST_F(TestUpkeep, NoticesAChangedGeneratorUntilItIsRepinned) {
    add_big();
    const std::string pinned = read(kRecipes);
    write("problems/sum/generator.c", programs::c_main(R"(printf("%s 77\n", argv[1]);)"));
    EXPECT_TRUE(ends(generate(), 1, {"large/big changed", "--repin"}));
    EXPECT_EQ(read(kRecipes), pinned);

    EXPECT_EQ(column(generate({"--repin", "--json"}).json().at("tests"), "status"),
              Words{"repinned"});
    EXPECT_TRUE(ends(generate(), 0, {"as pinned"}));
    EXPECT_TRUE(earns(result_of(programs::sum_after("if (b == 77) ++a;")), "WA"));
}

TEST_F(TestUpkeep, NeverPinsAnInvalidInput) {
    add_big();
    const std::string pinned = read(kRecipes);
    write("problems/sum/generator.c", programs::c_main(R"(puts("1 2 3");)"));
    EXPECT_TRUE(ends(generate({"--repin"}), 3, {"expected two integers"}));
    EXPECT_EQ(read(kRecipes), pinned);
}

}  // namespace
}  // namespace judge::tests
