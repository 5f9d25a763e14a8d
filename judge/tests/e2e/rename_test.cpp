#include "store/change.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

class Rename : public TinyCourse {
protected:
    Rename() {
        write(
            "course.json",
            R"({"schema": 1, "assignments": [{"id": "exam", "title": "Exam", "problems": ["sum"]}]})");
    }

    Call rename(const std::string& from, const std::string& to) const {
        return judge({"problem", "rename", from, to});
    }
    Json calendar() const { return Json::parse(read("course.json")); }
};

TEST_F(Rename, CarriesTheTestsTheSolutionsAndTheAssignment) {
    write("README.md", "Start with sum.\n");
    ASSERT_TRUE(ends(rename("sum", "add"), 0, {"course.json", "README.md"}));
    EXPECT_EQ(calendar()["assignments"][0]["problems"], Json{"add"});
    EXPECT_EQ(column(calendar()["renamed"], "from"), Words{"sum"});
    EXPECT_TRUE(ends(judge({"all", "add"}), 0));
    EXPECT_FALSE(exists("problems/sum") || exists("solutions/sum") || exists("testcases/sum"));
}

TEST_F(Rename, RefusesByNameAndChangesNothing) {
    write("problems/pack/problem.yaml", "name: Pack\n");
    write("solutions/left/reference.c", "int x;\n");
    const auto before = test_files();
    EXPECT_TRUE(ends(rename("sun", "add"), 2, {"id you mean", "sum"}));
    EXPECT_TRUE(ends(rename("pack", "add"), 2, {"Kattis package"}));
    EXPECT_TRUE(ends(rename("sum", "pack"), 2, {"already"}));
    EXPECT_TRUE(ends(rename("sum", "left"), 2, {"solutions/left"}));
    for (const char* id : {"sum", "../add", "A b", "common", ""}) {
        EXPECT_TRUE(ends(rename("sum", id), 2)) << id;
    }
    write("course.json", R"({"schema": 1, "assignments": [{"id": "w", "problems": ["gone"]}]})");
    EXPECT_TRUE(ends(rename("sum", "gone"), 2, {"The assignment w"}));
    write("course.json", "{");
    EXPECT_TRUE(ends(rename("sum", "add"), 2, {"course.json"}));
    EXPECT_EQ(test_files(), before);
    EXPECT_TRUE(exists("problems/sum/problem.json"));
}

TEST_F(Rename, AndTheStudentsCopyAreRefusedWhileTheServersCourseFileIsMissing) {
    fs::create_directory(root() / "server-data");
    const std::string file = calendar().dump();
    store::put_in_force(*store::open_sqlite_store(root() / "server-data/judge.db"),
                        {file, term::calendar_in(file)});
    fs::remove(root() / "course.json");
    EXPECT_TRUE(ends(rename("sum", "add"), 2, {"course.json is missing"}));
    EXPECT_TRUE(ends(judge({"export", "--format", "student", "--out", "copy"}), 2, {"is missing"}));
}

TEST_F(Rename, ThatWasCutShortIsNamedAndFinishedOnce) {
    for (int is_recorded = 0; is_recorded < 2; ++is_recorded) {
        fs::rename(root() / (is_recorded == 0 ? "problems/sum" : "problems/add"),
                   root() / "problems/.renaming.sum.add");
        EXPECT_TRUE(ends(judge({"list"}), 3, {"judge problem rename sum add"}));
        EXPECT_TRUE(ends(rename("sum", "other"), 2, {"judge problem rename sum add"}));
        EXPECT_TRUE(ends(rename("sum", "add"), 0));
        EXPECT_EQ(calendar()["renamed"].size(), 1);
        EXPECT_TRUE(exists("testcases/add/sample/01.in"));
    }
}

}  // namespace
}  // namespace judge::tests
