// Plain tests have no home system. A folder that has one is not plain tests.

#include "tests/e2e/home_marks.hpp"
#include "tests/support/zip.hpp"

namespace judge::tests {
namespace {

class PlainImport : public HomeMarks {
protected:
    void write_pair(const std::string& stem, const std::string& text) const {
        write(stem + ".in", text + "\n");
        write(stem + ".out", text + "\n");
    }
};

TEST_F(PlainImport, TestsHaveEqualSharesAndSecretOnesAreHidden) {
    write_pair("lab/open/1", "a");
    for (const std::string word : {"b", "c", "d"}) {
        write_pair("lab/Secret/" + word, word);
    }
    write("lab/solution.py", echo_but(""));
    ASSERT_TRUE(ends(judge({"import", "lab"}), 0, {"(tests)", "solution.py"}));
    const std::vector<std::pair<std::string, double>> rows{{echo_but(""), 100},
                                                           {echo_but("a"), 75},
                                                           {echo_but("b c"), 50},
                                                           {"print(input().upper())\n", 0},
                                                           {"print('', input())\n", 0}};
    for (const auto& [program, mark] : rows) {
        EXPECT_EQ(mark_of("lab", program), mark) << program;
    }
    const Json groups = manifest_of("lab").at("groups");
    EXPECT_EQ(column(groups, "name"), Words({"main", "secret"}));
    EXPECT_EQ(groups[0].at("hidden"), false);
    EXPECT_EQ(groups[1].at("hidden"), true);
}

TEST_F(PlainImport, AFolderWithOtherSettingsIsRefusedByTheirName) {
    int count = 0;
    for (const std::string file :
         {"task.yaml", "init.yml", "problem.conf", "data.yml", "subtasks.json", "gen/GEN", "info",
          "spj.cc", "check/checker.cpp", "input.name", "Points.txt", "config.json", "config.yml",
          "a/b/c/d/e/limits.TOML", "big[30].in"}) {
        const std::string folder = "other" + std::to_string(++count);
        write_pair(folder + "/1", "a");
        write(fs::path(folder) / file, "1.in: {score: 5}\n");
        EXPECT_TRUE(is_refused(folder, file));
    }
}

TEST_F(PlainImport, EachTaskOfAContestIsRefusedOnItsOwn) {
    write("contest/contest.yaml", "tasks: [one, two]\n");
    for (const std::string task : {"contest/one/", "contest/two/"}) {
        write(task + "task.yaml", "time_limit: 1\n");
        write(task + "input/input0.txt", "a\n");
        write(task + "output/output0.txt", "a\n");
    }
    EXPECT_TRUE(ends(judge({"import", "contest"}), 2,
                     {"one is not imported", "two is not imported", "CMS"}));
}

// DMOJ/judge-server: dmoj/problem.py
TEST_F(PlainImport, TestsWhoseSettingsLieBesideThemAreRefused) {
    const std::string zip = zip_of({{"x.in", "a\n"}, {"x.out", "a\n"}});
    write("dmoj/init.yml", "archive: cases.zip\npoints: [5]\n");
    write("dmoj/cases.zip", zip);
    EXPECT_TRUE(is_refused("dmoj", "DMOJ"));
    EXPECT_TRUE(is_refused("dmoj/cases.zip", "init.yml"));
    write("dmoj/unrelated.zip", zip);
    EXPECT_TRUE(ends(judge({"import", "dmoj/unrelated.zip"}), 0));

    write("hydro/config.yaml", "cases: [{input: 1.in, output: 1.out, score: 5}]\n");
    write_pair("hydro/data/1", "a");
    EXPECT_TRUE(is_refused("hydro/data", "config.yaml"));
}

}  // namespace
}  // namespace judge::tests
