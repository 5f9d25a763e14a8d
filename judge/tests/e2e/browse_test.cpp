// `list`, `show` and `start`, and calls that are wrong.

#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

class Browse : public TinyCourse {
protected:
    Browse() {
        write("problems/sum/statement.md",
              "# Sum\n\nAdd two integers.\n\n{{limits}}\n\n{{samples}}\n");
        write("problems/sum/statement.zh.md", "# 求和\n\n求两个整数的和。\n");
        write("problems/sum/starter.cpp", "// C++ starter\nint main() {}\n");
        write("problems/sum/starter.py", "# Python starter\n");
    }
};

TEST_F(Browse, ListNamesEachProblemButNotSharedCode) {
    write("problems/common/kit.h", "// shared\n");
    EXPECT_TRUE(ends(judge({"list"}), 0, {"sum", "Sum"}));
    const Json listing = judge({"list", "--json"}).json();
    EXPECT_EQ(listing.at("schema"), 1);
    EXPECT_EQ(column(listing.at("problems"), "id"), Words{"sum"});
}

TEST_F(Browse, ListMarksDrafts) {
    EXPECT_TRUE(lacks(judge({"list"}).text(), "draft"));
    configure({{"draft", true}});
    EXPECT_TRUE(ends(judge({"list"}), 0, {"Sum (draft)"}));
    EXPECT_EQ(judge({"list", "--json"}).json()["problems"][0]["draft"], true);
}

TEST_F(Browse, ShowTakesItsSamplesFromTheTestFiles) {
    write_test("sample/01", "123 456\n", "579\n");
    const Call call = judge({"show", "sum"});
    EXPECT_TRUE(ends(call, 0, {"Add two integers.", "123 456", "579", "0.5 s", "64 MiB"}));
    EXPECT_TRUE(lacks(call.out, "4000000000"));
}

TEST_F(Browse, SpeaksChineseByOptionOrByLocale) {
    EXPECT_TRUE(ends(judge({"show", "sum", "--lang", "zh"}), 0, {"求两个整数的和"}));
    set_environment("LC_ALL=zh_CN.UTF-8");
    EXPECT_TRUE(ends(judge({"list"}), 0, {"求和"}));
    EXPECT_TRUE(ends(judge({"show", "sum", "--lang", "en"}), 0, {"Add two integers."}));
}

TEST_F(Browse, StartCopiesTheStarterAndNeverOverwrites) {
    EXPECT_TRUE(ends(judge({"start", "sum"}), 0, {"sum.cpp"}));
    EXPECT_EQ(read("sum.cpp"), read("problems/sum/starter.cpp"));
    write("sum.cpp", "an hour's work");
    EXPECT_TRUE(ends(judge({"start", "sum"}), 2, {"sum.cpp"}));
    EXPECT_EQ(read("sum.cpp"), "an hour's work");
}

TEST_F(Browse, FindsTheCourseUpwardOrByOption) {
    launch_through({"env", "--chdir", root() / "solutions/sum"});
    EXPECT_TRUE(ends(judge({"list"}), 0, {"Sum"}));
    const TempFolder elsewhere;
    launch_through({"env", "--chdir", elsewhere.path()});
    EXPECT_TRUE(ends(judge({"list"}), 2, {"--root"}));
    EXPECT_TRUE(ends(judge({"list", "--root", root()}), 0, {"Sum"}));
}

TEST_F(Browse, SuggestsWhatWasMeant) {
    EXPECT_TRUE(ends(judge({"show", "smu"}), 2, {"id you mean", "sum"}));
    EXPECT_TRUE(ends(judge({"sumbit", "sum", "a.c"}), 2, {"id you mean", "submit"}));
    EXPECT_TRUE(ends(judge({"test", "lsit", "sum"}), 2, {"id you mean", "list"}));
}

TEST_F(Browse, AWrongCallIsExitTwo) {
    for (const Words& call : std::vector<Words>{{"submit", "sum"},
                                                {"submit", "sum", "absent.c"},
                                                {"list", "--jobs", "0"},
                                                {"list", "--lang", "xx"},
                                                {"list", "--isolation", "some"},
                                                {"list", "--nonsense"}}) {
        const Call result = judge(call);
        EXPECT_TRUE(ends(result, 2)) << call.back();
        EXPECT_NE(result.err, "");
    }
    EXPECT_TRUE(ends(judge({"--help"}), 0, {"submit", "test"}));
    EXPECT_TRUE(ends(judge({"--version"}), 0, {"judge"}));
}

TEST_F(Browse, AnUnknownKeyIsTheProblemsFault) {
    configure({{"time_limit", 1}});
    EXPECT_TRUE(ends(judge({"show", "sum"}), 3, {"problem.json", "time_limit_s"}));
}

}  // namespace
}  // namespace judge::tests
