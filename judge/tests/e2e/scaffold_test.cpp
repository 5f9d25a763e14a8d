#include "base/strings.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

class Scaffold : public TinyCourse {
protected:
    // The course's own `judge` command is the program under test.
    Call shell(const std::string& commands) {
        launch_through({"bash", "-ec", "judge() { \"$0\" \"$@\"; }\n" + commands});
        Call call = judge({});
        launch_through({});
        return call;
    }

    Words paths_in(const fs::path& folder) const {
        Words paths;
        for (const auto& entry : fs::recursive_directory_iterator(root() / folder)) {
            paths.push_back(entry.path().lexically_relative(root() / folder));
        }
        std::ranges::sort(paths);
        return paths;
    }
};

TEST_F(Scaffold, InitCopiesEveryExerciseByteForByte) {
    const Call made = judge({"init", "new/my course", "--json"});
    ASSERT_TRUE(ends(made, 0));
    const Json files = made.json().at("files");
    for (const std::string file : files) {
        if (file.starts_with("problems/") || file.starts_with("solutions/") ||
            file.starts_with("testcases/")) {
            EXPECT_EQ(read("new/my course/" + file),
                      open_file(fs::path(JUDGE_CHECKOUT) / file, kGiB).text());
        }
    }
    const Json problems = judge({"list", "--json", "--root", "new/my course"}).json()["problems"];
    EXPECT_EQ(problems, judge({"list", "--json", "--root", JUDGE_CHECKOUT}).json()["problems"]);
    EXPECT_TRUE(exists("new/my course/solutions/bfs-path/reference.cpp"));
    EXPECT_TRUE(lacks(read("new/my course/.github/workflows/judge.yml"), "@IMAGE@"));
}

TEST_F(Scaffold, InitLeavesTheFolderAsItWasIfAnythingIsInTheWay) {
    write("late/testcases/solvability/generated.json", "mine");
    const Words before = paths_in("late");
    EXPECT_TRUE(ends(judge({"init", "late"}), 2, {"generated.json already exists"}));
    EXPECT_EQ(paths_in("late"), before);
    EXPECT_EQ(read("late/testcases/solvability/generated.json"), "mine");

    write("file", "mine");
    EXPECT_TRUE(ends(judge({"init", "file"}), 2, {"cannot write"}));
    launch_through({"prlimit", "--fsize=2000"});
    EXPECT_TRUE(ends(judge({"init", "full/disk"}), 2, {"cannot write"}));
    EXPECT_FALSE(exists("full"));
}

TEST_F(Scaffold, ACopyHasTheMaterialWithLaterDatesAndNoPeople) {
    write("course.json", R"({"schema": 1, "time_zone": "Europe/Berlin", "assignments": [
        {"id": "a", "problems": ["sum"], "opens": "2027-03-01 08:00", "due": "2027-03-27T02:30"}],
        "renamed": [{"from": "add", "to": "sum", "at": "then"}]})");
    write("solutions/sum/wrong_answer/zero.c", "int main(void) { return 0; }\n");
    write_script("problems/sum/files/.hidden", "true");
    for (const char* personal : {"solutions/sum/ann.c", "server-data/judge.db", "roster.csv"}) {
        write(personal, "Ann");
    }
    fs::create_symlink(root() / "roster.csv", root() / "solutions/sum/wrong_answer/link.c");
    fs::create_symlink(root() / "server-data", root() / "problems/sum/data");
    fs::create_symlink("..", root() / "problems/sum/files/up");

    const Json made = judge({"init", "next", "--from", ".", "--shift-days", "30", "--json"}).json();
    const Json course = Json::parse(read("next/course.json"));
    EXPECT_EQ(course.at("assignments").at(0).at("opens"), "2027-03-31T08:00");
    EXPECT_EQ(course.at("assignments").at(0).at("due"), "2027-04-26T02:30");
    EXPECT_FALSE(course.contains("renamed"));
    for (const std::string file : made.at("files")) {
        EXPECT_TRUE(file == "course.json" || read("next/" + file) == read(file)) << file;
        EXPECT_TRUE(lacks(read("next/" + file), "Ann")) << file;
    }
    EXPECT_TRUE(has(made.at("left_out").dump(), "solutions/sum/ann.c"));
    EXPECT_TRUE(exists("next/solutions/sum/wrong_answer/zero.c"));
    EXPECT_TRUE(ends(shell("next/problems/sum/files/.hidden"), 0));
    EXPECT_TRUE(ends(judge({"all", "--root", "next"}), 0));

    EXPECT_TRUE(ends(judge({"init", "next", "--from", "."}), 2, {"already exists"}));
    EXPECT_TRUE(ends(judge({"init", "problems/next", "--from", "."}), 2, {"beside the course"}));
    // In that night, Berlin's clocks skip from two to three.
    EXPECT_TRUE(ends(judge({"init", "gap", "--from", ".", "--shift-days", "1"}), 2, {"02:30"}));
    EXPECT_TRUE(ends(judge({"init", "gap", "--shift-days", "1"}), 2, {"--from"}));
    EXPECT_FALSE(exists("gap"));
}

TEST_F(Scaffold, TheCoursesCiSaysHowToSupplyTheJudge) {
    ASSERT_TRUE(ends(judge({"init", "course"}), 0));
    write_script("bin/apt-get", "echo apt-get \"$@\"");
    put_on_path("bin");
    set_environment("JUDGE_DEB_URL");
    EXPECT_TRUE(ends(shell("sh course/ci/install-judge.sh"), 1, {"ci/judge.deb", "JUDGE_DEB_URL"}));
    write("course/ci/judge.deb", "");
    ASSERT_TRUE(ends(judge({"problem", "new", "lab", "--kind", "pytest", "--root", "course"}), 0));
    EXPECT_TRUE(ends(shell("ln -s \"$0\" bin/judge; sh course/ci/install-judge.sh"), 0,
                     {"/course/ci/judge.deb python3", "python3-pytest"}));
}

TEST_F(Scaffold, TheStudentsCopyHasADevContainerAndTheCoursesPackages) {
    const auto copy_to = [&](const char* out) {
        return judge({"export", "--format", "student", "--out", out});
    };
    ASSERT_TRUE(ends(copy_to("bare"), 0, {"Put it in the copy as ci/judge.deb"}));
    for (const char* name : {"judge.deb", "judge-arm64.deb", "deploy.key"}) {
        write(fs::path("ci") / name, name);
    }
    ASSERT_TRUE(ends(copy_to("copy"), 0, {"ci/judge.deb, ci/judge-arm64.deb", "solutions"}));
    EXPECT_EQ(paths_in("copy/ci"),
              (Words{"install-judge.sh", "judge-arm64.deb", "judge.deb", "score.sh"}));
    const Json settings = Json::parse(read("copy/.devcontainer/devcontainer.json"));
    const std::string recipe =
        read("copy/.devcontainer/" + settings.at("build").at("dockerfile").get<std::string>());
    EXPECT_TRUE(has(recipe, "ci/install-judge.sh"));
    EXPECT_TRUE(lacks(recipe, "@IMAGE@"));

    write_script("bin/apt-get", "echo apt-get \"$@\"");
    fs::create_symlink(JUDGE_PROGRAM, root() / "bin/judge");
    put_on_path("bin");
    for (const auto& [architecture, package] :
         {std::pair("arm64", "/ci/judge-arm64.deb"), {"amd64", "/ci/judge.deb"}}) {
        write_script("bin/dpkg", std::string("echo ") + architecture);
        EXPECT_TRUE(ends(shell("sh copy/ci/install-judge.sh"), 0, {package}));
    }
}

TEST_F(Scaffold, ANewProblemPassesAndEachOfItsProgramsWorks) {
    ASSERT_TRUE(ends(judge({"problem", "new", "top"}), 0, {"problems/top/checker.cpp"}));
    EXPECT_TRUE(ends(judge({"all", "top"}), 0));
    EXPECT_TRUE(ends(judge({"test", "add", "top", "-"}, "2\n1\n"), 2, {"line 2"}));
    const Json explained =
        judge({"explain", "top", "solutions/top/wrong_answer/starts_from_zero.cpp", "--json"})
            .json();
    EXPECT_TRUE(has(explained.at("counterexample").at("input"), "2\n-"));
    EXPECT_TRUE(has(dump_json(explained), "<- your answer"));
}

TEST_F(Scaffold, ANewProblemNeedsAnIdThatIsValidAndFree) {
    write("solutions/Taken/reference.c", "mine");
    const Words before = paths_in("");
    for (const std::string& id :
         Words{"", "../up", "a b", ".x", "Big", "题", "common", std::string(65, 'a')}) {
        EXPECT_TRUE(ends(judge({"problem", "new", id}), 2)) << id;
    }
    EXPECT_TRUE(ends(judge({"problem", "new", "sum"}), 2, {"already exists"}));
    EXPECT_TRUE(ends(judge({"problem", "new", "taken"}), 2, {"already exists"}));
    EXPECT_EQ(paths_in(""), before);
}

// A block of `sh` is run. Any other is the file that the line before it names last.
TEST_F(Scaffold, TheWalkOnTheInstructorsPageWorks) {
    const std::string page = read_text_file(JUDGE_CHECKOUT "/docs/instructors.md", kMiB);
    const size_t start = page.find("## A new problem, step by step");
    const std::string walk = page.substr(start, page.find("\n## ", start) - start);
    std::string shown;
    for (size_t at = 0; (at = walk.find("\n```", at)) != std::string::npos;) {
        const size_t body = walk.find('\n', at + 1) + 1;
        const size_t end = walk.find("```\n", body);
        const std::string block = walk.substr(body, end - body);
        if (walk.substr(at, body - at) == "\n```sh\n") {
            const Call call = shell(block);
            ASSERT_TRUE(ends(call, 0)) << block;
            shown = call.text();
        } else {
            const size_t close = walk.rfind('`', at);
            const size_t open = walk.rfind('`', close - 1) + 1;
            write(walk.substr(open, close - open), block);
        }
        at = end;
    }
    EXPECT_EQ(read("testcases/best-streak/sample/01.ans"), "6\n");
    EXPECT_EQ(read("testcases/best-streak/small/only-losses.ans"), "-2\n");
    EXPECT_TRUE(has(shown, "empty_streak.c"));
    EXPECT_TRUE(has(shown, "2 -5 4 -1 3"));  // though the statement has no {{samples}}
    EXPECT_TRUE(has(shown, "256 MiB"));
    EXPECT_TRUE(exists("best-streak.cpp"));
}

TEST_F(Scaffold, TheGenericStarterCompiles) {
    ASSERT_TRUE(ends(judge({"start", "sum", "--language", "c"}), 0, {"sum.c"}));
    EXPECT_TRUE(earns(judge({"submit", "sum", "sum.c", "--json"}).json(), "WA"));
}

}  // namespace
}  // namespace judge::tests
