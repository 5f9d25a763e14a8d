#include "engine/revision.hpp"

#include <gtest/gtest.h>

#include "base/json.hpp"
#include "problem/course/course.hpp"
#include "problem/course/renaming.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::engine {
namespace {

class RevisionHash : public testing::Test {
protected:
    RevisionHash() {
        configure(Json::parse(R"({"schema": 1, "title": "Sum", "time_limit_s": 1,
            "memory_limit_mib": 64, "groups": [{"name": "all", "points": 10}]})"));
        folder_.write("testcases/sum/all/1.in", "1 2\n");
        folder_.write("testcases/sum/all/1.ans", "3\n");
    }

    void configure(const Json& changes) {
        manifest_.merge_patch(changes);
        folder_.write("problems/sum/problem.json", manifest_.dump());
    }

    void add_language(const Json& changes) {
        Json row{{"id", "sh"},   {"name", "sh"},  {"extensions", {".sh"}},
                 {"probe", ":"}, {"run", {"sh"}}, {"hello", ""}};
        row.merge_patch(changes);
        folder_.write("languages.json", Json{{"schema", 1}, {"languages", {row}}}.dump());
    }

    Digest hash(const char* language = "c", const std::string& id = "sum") const {
        Engine engine({folder_.path()}, Cache(cache_.path(), kGiB));
        return Revision(engine, Course(folder_.path()).load(id))
            .hash(*engine.languages.named(language));
    }

    bool has_changed() { return std::exchange(last_, hash()) != hash(); }

    tests::TempFolder folder_;
    tests::TempFolder cache_;
    Json manifest_;
    Digest last_;
};

TEST_F(RevisionHash, ChangesWithAllThatDecidesAScore) {
    last_ = hash();
    for (const char* change :
         {R"({"time_limit_s": 2})", R"({"memory_limit_mib": 65})", R"({"output_limit_mib": 1})",
          R"({"compare": {"case_sensitive": true}})",
          R"({"groups": [{"name": "all", "points": 10.5}]})"}) {
        configure(Json::parse(change));
        EXPECT_TRUE(has_changed()) << change;
    }
    for (const char* file :
         {"testcases/sum/all/1.in", "testcases/sum/all/1.ans", "testcases/sum/all/2.in",
          "problems/sum/checker.c", "problems/common/shared.h"}) {
        folder_.write(file, "5\n");
        EXPECT_TRUE(has_changed()) << file;
    }
    configure({{"interactive", true}});
    EXPECT_TRUE(has_changed());
}

TEST_F(RevisionHash, StaysThroughAllElse) {
    last_ = hash();
    configure(Json::parse(
        R"({"title": "Add", "groups": [{"name": "all", "points": 10, "hidden": true}]})"));
    for (const char* file :
         {"problems/sum/statement.md", "problems/sum/shrinker.c", "solutions/sum/reference.c"}) {
        folder_.write(file, "x\n");
    }
    folder_.write("testcases/sum/all/1.in",
                  "\xEF\xBB\xBF"
                  "1 2\r\n");
    EXPECT_FALSE(has_changed());
    for (const char* part : {"problems", "testcases"}) {
        fs::rename(folder_.path() / part / "sum", folder_.path() / part / "add");
    }
    EXPECT_EQ(hash("c", "add"), last_);
}

TEST_F(RevisionHash, OutlastsARenameEvenIfAnEarlierJudgeMadeIt) {
    folder_.write("problems/sum/checker.c", "#include \"../sum/rules.h\"\n");
    folder_.write("problems/sum/rules.h", "int main(void) { return 42; }\n");
    add_language({{"probe", "find_tool sh"}, {"run", {"{tool}", "{main}"}}});
    const Digest before = hash("sh");
    const Digest released =
        "b87880629747a5a7f52e7f1fb34dec7713215b348e0aca6d0a7fb0c2ac6f1bc0";  // by c5a8c4f
    Engine engine({folder_.path()}, Cache(cache_.path(), kGiB));
    const Language& language = *engine.languages.named("sh");
    const auto is = [&](const Digest& revision, const char* id, const std::set<std::string>& ids) {
        return Revision(engine, Course(folder_.path()).load(id)).is(revision, language, ids);
    };
    EXPECT_TRUE(is(released, "sum", {}));

    problem::rename_problem_files(folder_.path(), "sum", "add", [] {});
    EXPECT_EQ(hash("sh", "add"), before);
    EXPECT_TRUE(is(released, "add", {"other", "sum"}));
    folder_.write("problems/add/rules.h", "int main(void) { return 43; }\n");
    EXPECT_FALSE(is(before, "add", {"sum"}) || is(released, "add", {"sum"}));
}

TEST_F(RevisionHash, HeedsOnlyTheSolutionsOwnLanguage) {
    add_language(Json::object());
    last_ = hash();
    const Digest before = hash("sh");
    add_language({{"packages", "dash"}});
    EXPECT_EQ(hash("sh"), before);
    for (const Json& change :
         {Json{{"time_factor", 2}}, Json{{"memory_factor", 2}}, Json{{"run", {"sh", "-e"}}}}) {
        add_language(change);
        EXPECT_NE(hash("sh"), before) << change;
    }
    EXPECT_FALSE(has_changed());
}

TEST_F(RevisionHash, ATestThatChangesAfterItWasHashedIsAFault) {
    folder_.write("testcases/sum/all/1.in", std::string(kKiB, '1') + "\n");
    Engine engine({folder_.path()}, Cache(cache_.path(), kGiB));
    Revision revision(engine, Course(folder_.path()).load("sum"));
    revision.tests_hash();
    folder_.write("testcases/sum/all/1.in", std::string(2 * kKiB, '2') + "\n");
    EXPECT_THROW(revision.tests().load(0), JudgeError);
}

}  // namespace
}  // namespace judge::engine
