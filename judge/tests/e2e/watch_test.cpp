#include <csignal>
#include <thread>

#include "base/strings.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

using Watch = TinyCourse;

// One for each whole line so far.
Words verdicts_so_far(const Process& watcher) {
    const std::string out = watcher.out();
    Words verdicts;
    for (const std::string_view line : split_lines({out.data(), out.rfind('\n') + 1})) {
        verdicts.push_back(Json::parse(line).value("verdict", "error"));
    }
    return verdicts;
}

testing::AssertionResult comes_to(const Process& watcher, const Words& verdicts) {
    eventually([&] { return verdicts_so_far(watcher).size() >= verdicts.size(); });
    return verdicts_so_far(watcher) == verdicts
               ? testing::AssertionSuccess()
               : testing::AssertionFailure() << watcher.out() << watcher.err();
}

void let_the_watcher_look() {
    std::this_thread::sleep_for(400ms);
}

TEST_F(Watch, JudgesEachNewVersionHoweverItIsSaved) {
    write("mine.c", programs::kOffByOne);
    Process watcher = start_judge({"submit", "sum", "mine.c", "--watch", "--json"});
    ASSERT_TRUE(comes_to(watcher, {"WA"}));

    remove("mine.c");
    let_the_watcher_look();
    write("mine.c", "");
    let_the_watcher_look();
    write("mine.c", programs::kOffByOne);
    let_the_watcher_look();
    fs::rename(write("mine.c.new", programs::kRight), root() / "mine.c");
    ASSERT_TRUE(comes_to(watcher, {"WA", "AC"}));

    write("mine.c", std::string(9, '\0'));
    ASSERT_TRUE(comes_to(watcher, {"WA", "AC", "error"}));
    write("mine.c", programs::sum_after("if (a == 7) return 1;"));
    ASSERT_TRUE(comes_to(watcher, {"WA", "AC", "error", "AC"}));
    write_test("small/03", "7 1\n", "8\n");
    ASSERT_TRUE(comes_to(watcher, {"WA", "AC", "error", "AC", "RE"}));

    watcher.signal(SIGINT);
    EXPECT_EQ(watcher.wait().signal, SIGINT);
}

TEST_F(Watch, DropsARunThatANewerSaveMadeStale) {
    configure({{"time_limit_s", 30}});
    write("mine.c", programs::c_main("sleep(100);"));
    Process watcher = start_judge({"submit", "sum", "mine.c", "--watch", "--json"});
    ASSERT_TRUE(eventually([&] { return contains(watcher.err(), "Running the tests"); }));
    write("mine.c", programs::kRight);
    EXPECT_TRUE(comes_to(watcher, {"AC"}));
}

TEST_F(Watch, RefusesAFileThatIsNotThere) {
    EXPECT_TRUE(ends(judge({"submit", "sum", "typo.c", "--watch"}), 2, {"typo.c"}));
}

}  // namespace
}  // namespace judge::tests
