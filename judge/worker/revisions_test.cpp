#include "worker/revisions.hpp"

#include <gmock/gmock.h>

#include "problem/course/renaming.hpp"
#include "store/test_store.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::worker {
namespace {

using testing::HasSubstr;

class RevisionsTest : public testing::Test {
protected:
    static fs::path write_course(const tests::TempFolder& root) {
        root.write("problems/twice/problem.json",
                   R"({"schema": 1, "title": "Twice", "time_limit_s": 2, "memory_limit_mib": 64})");
        root.write("problems/twice/validator.py", "exit(42 if int(input()) < 100 else 43)\n");
        root.write("solutions/twice/reference.py", "print(2 * int(input()))\n");
        root.write("testcases/twice/all/1.in", "4\n");
        root.write("testcases/twice/all/1.ans", "8\n");
        return root.path();
    }

    Revisions server(const std::string& name = "server") {
        return {engine, &course, data.path() / name, store.get()};
    }
    Revisions worker() { return {engine, nullptr, data.path() / "worker", store.get()}; }
    static size_t tests_in(Revisions& revisions, const std::string& id = "twice") {
        return revisions.current(id)->problem().tests.size();
    }
    void add_test(const std::string& input, const std::string& answer,
                  const std::string& id = "twice") {
        folder.write("testcases/" + id + "/all/2.in", input);
        if (!answer.empty()) {
            folder.write("testcases/" + id + "/all/2.ans", answer);
        }
    }

    void rename(const std::string& from, const std::string& to) {
        problem::rename_problem_files(course.root(), from, to,
                                      [&] { term::record_rename(course, from, to); });
    }

    tests::TempFolder folder;
    tests::TempFolder data;
    const Course course{write_course(folder)};
    Engine engine{{folder.path()}, Cache(data.path() / "cache", kGiB)};
    std::unique_ptr<Store> store = store::open_test_store(data.path() / "judge.db");
};

TEST_F(RevisionsTest, HidingASharedGroupHidesItInTheOtherProblemAtOnce) {
    const auto write_manifest = [&](const std::string& id, bool hides) {
        Json manifest{{"schema", 1},
                      {"title", id},
                      {"time_limit_s", 2},
                      {"memory_limit_mib", 64},
                      {"tests_from", id == "twice" ? "" : "twice"}};
        manifest["groups"].push_back({{"name", "all"}, {"points", 100}, {"hidden", hides}});
        folder.write("problems/" + id + "/problem.json", manifest.dump());
    };
    for (const auto& [hider, other] : {std::pair("twice", "again"), {"again", "twice"}}) {
        write_manifest(hider, false);
        write_manifest(other, false);
        Revisions running = server();
        EXPECT_FALSE(running.current(other)->problem().groups[0].hidden);
        write_manifest(hider, true);
        EXPECT_EQ(running.reload(hider), Text());
        EXPECT_TRUE(running.current(other)->problem().groups[0].hidden);
        EXPECT_TRUE(worker().current(other)->problem().groups[0].hidden);
    }
}

TEST_F(RevisionsTest, AGroupThatRequiresOneWhichAnotherProblemHidesIsHiddenToo) {
    folder.write("testcases/twice/more/1.in", "5\n");
    folder.write("testcases/twice/more/1.ans", "10\n");
    const std::string head =
        R"({"schema": 1, "title": "x", "time_limit_s": 2, "memory_limit_mib": 64, )";
    folder.write("problems/twice/problem.json", head + R"("groups": [
        {"name": "more", "points": 1, "requires": ["all"]}, {"name": "all", "points": 1}]})");
    folder.write("problems/again/problem.json", head + R"("tests_from": "twice", "groups": [
        {"name": "more", "points": 1}, {"name": "all", "points": 1, "hidden": true}]})");
    EXPECT_TRUE(server().current("twice")->problem().groups[0].hidden);
}

TEST_F(RevisionsTest, EveryFileOfARunIsWatchedAndReachesWorkersUnderItsOwnName) {
    Revisions running = server();
    const Language& python = *engine.languages.named("python");
    folder.write("solutions/twice/reference.py",
                 "print(2 * int(input()))\nopen('.done', 'w').close()\n");
    for (const char* file :
         {"problems/twice/files/.profile", "problems/twice/files/.git/HEAD",
          "problems/twice/library/course.py", "testcases/twice/all/1.files/#1.bak",
          "testcases/twice/all/1.files/cafe\xCC\x81 \\%=41", "testcases/twice/all/1.files/\xC0\xEE",
          "testcases/twice/all/1.expected/.done"}) {
        folder.write(file, "");
        EXPECT_TRUE(running.status("twice", problem::SharedTests(course)).has_changed) << file;
        const Digest before = running.current("twice")->hash(python);
        EXPECT_EQ(running.reload("twice"), Text());
        const Digest wanted = Revision(engine, course.load("twice")).hash(python);
        EXPECT_NE(wanted, before) << file;
        EXPECT_EQ(running.current("twice")->hash(python), wanted) << file;
        EXPECT_EQ(worker().current("twice")->hash(python), wanted) << file;
    }
}

TEST_F(RevisionsTest, ARenameChangesNoFileOfARunAndIsRefusedIfAnAnswerHoldsTheProgramsName) {
    const std::string notes = "Run `judge submit twice a.c`.\n";
    folder.write("problems/twice/files/notes.md", notes);
    folder.write("testcases/twice/all/2.json", R"({"status": 1})");
    folder.write("testcases/twice/all/2.ans", "Usage: ./twice N\n");
    EXPECT_THROW(rename("twice", "double"), UserError);
    EXPECT_TRUE(course.has("twice"));
    folder.write("testcases/twice/all/2.ans", "Usage: ./double N, not twice\n");
    rename("twice", "double");
    EXPECT_EQ(folder.read("problems/double/files/notes.md"), notes);
}

TEST_F(RevisionsTest, ATestThatWouldGiveJudgeErrorsIsRefusedUntilItIsRepaired) {
    Revisions running = server();
    Revisions remote = worker();
    for (const auto& [input, answer, named] :
         {std::tuple("5\n", "", "2.in"), {"5\n", "11\n", "2.ans"}, {"500\n", "1000\n", "2.in"}}) {
        add_test(input, answer);
        const Text fault = running.reload("twice");
        EXPECT_THAT(fault.english(), HasSubstr(course.root() / "testcases/twice/all" / named));
        EXPECT_EQ(running.status("twice").fault, fault);
        EXPECT_EQ(tests_in(running), 1);
        EXPECT_EQ(tests_in(remote), 1);
    }
    add_test("5\n", "10\n");
    EXPECT_EQ(running.reload("twice"), Text());
    EXPECT_EQ(tests_in(remote), 2);
}

TEST_F(RevisionsTest, AWrongAnswerIsRefusedAtARestartAndByAServerThatJoins) {
    server();
    add_test("5\n", "11\n");
    for (const char* name : {"server", "another"}) {
        Revisions started = server(name);
        EXPECT_EQ(tests_in(started), 1);
        EXPECT_THAT(started.status("twice").fault.english(), HasSubstr("2.ans"));
    }
}

TEST_F(RevisionsTest, AChangedProgramIsCheckedOnTheOldTests) {
    Revisions running = server();
    folder.write("solutions/twice/reference.py", "print(3 * int(input()))\n");
    EXPECT_THAT(running.reload("twice").english(), HasSubstr("1.ans"));
    fs::remove(folder.path() / "solutions/twice/reference.py");
    folder.write("problems/twice/checker.c", "int main(void) { return }\n");
    EXPECT_THAT(running.reload("twice").english(), HasSubstr("checker"));
}

TEST_F(RevisionsTest, OnlyWhatChangedIsChecked) {
    folder.write("testcases/twice/all/1.ans", "9\n");
    Revisions running = server();
    add_test("5\n", "10\n");
    EXPECT_EQ(running.reload("twice"), Text());
}

TEST_F(RevisionsTest, APreparedRevisionServesOnlyOnceItIsAdopted) {
    Revisions running = server();
    Revisions remote = worker();
    add_test("5\n", "10\n");
    running.prepare("twice");
    EXPECT_EQ(list_folder(data.path() / "server/twice").size(), 1);

    const std::shared_ptr<ServedProblem> next = running.prepare("twice");
    running.prepare("twice");  // another instructor looks, and leaves
    EXPECT_EQ(next->revision.problem().tests.size(), 2);
    EXPECT_EQ(tests_in(running), 1);
    EXPECT_EQ(tests_in(remote), 1);
    running.adopt(next);
    EXPECT_EQ(running.current("twice")->tests().load(1).answer.text(), "10\n");
    EXPECT_EQ(tests_in(remote), 2);
    EXPECT_FALSE(running.status("twice").has_changed);
}

TEST_F(RevisionsTest, ARenamedProblemKeepsItsRevisionOnEveryMachine) {
    Revisions first = server();
    Revisions second = server("second");
    Revisions alone(engine, &course, data.path() / "alone");
    Revisions remote = worker();
    rename("twice", "double");
    EXPECT_FALSE(first.status("double").has_changed);
    add_test("5\n", "10\n", "double");
    for (Revisions* revisions : {&first, &second, &alone, &remote}) {
        EXPECT_EQ(revisions->current("double")->problem().id, "double");
        EXPECT_EQ(tests_in(*revisions, "double"), 1);
        EXPECT_EQ(tests_in(*revisions, "twice"), 1);  // a job from before
    }
    EXPECT_TRUE(alone.status("double").has_changed);
    EXPECT_EQ(alone.find("twice"), nullptr);
    EXPECT_EQ(alone.former_ids(), std::set<std::string>{"twice"});

    write_course(folder);  // another problem gets the id
    add_test("6\n", "12\n");
    for (Revisions* revisions : {&second, &first, &alone, &remote}) {
        EXPECT_EQ(tests_in(*revisions, "twice"), 2);
    }
}

TEST_F(RevisionsTest, TheLastGoodRevisionFollowsRenamesMadeWhileNoServerRan) {
    const auto start = [&] { return Revisions(engine, &course, data.path() / "alone"); };
    start();
    add_test("5\n", "11\n");
    for (const auto& [from, to] : {std::pair("twice", "b"), {"b", "twice"}, {"twice", "b"}}) {
        rename(from, to);
    }
    for (int restarts = 0; restarts < 2; ++restarts) {
        Revisions started = start();
        EXPECT_EQ(tests_in(started, "b"), 1);
        EXPECT_THAT(started.status("b").fault.english(), HasSubstr("b/all/2.ans"));
    }
}

}  // namespace
}  // namespace judge::worker
