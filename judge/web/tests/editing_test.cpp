#include <gtest/gtest.h>

#include <thread>

#include "tests/support/zip.hpp"
#include "web/tests/site.hpp"

namespace judge::web {
namespace {

class Editing : public SiteTest {
protected:
    std::string base_of(const std::string& path, const std::string& id = "sum") {
        return text_between(get(teacher, "/class/" + id + "/edit", {{"path", path}}).body,
                            R"(name="base" value=")", '"');
    }

    HttpResponse save(const std::string& path, const std::string& text,
                      const std::string& id = "sum") {
        return post(teacher, "/class/" + id + "/edit",
                    {{"path", path}, {"source", text}, {"base", base_of(path, id)}});
    }

    HttpResponse upload(const std::string& route, const std::string& field, const FormField& file,
                        const HttpRequest::Values& fields = {}) {
        HttpRequest request = request_of(teacher, "POST", route, fields);
        request.form[field] = file;
        return app.handle(request);
    }

    // The page, once the job has ended.
    HttpResponse run(const std::string& kind, const std::string& id = "sum") {
        const std::string path = "/class/" + id + "/edit/check";
        post(teacher, path, {{"kind", kind}});
        for (;; std::this_thread::sleep_for(20ms)) {
            if (HttpResponse page = get(teacher, path); !contains(page.body, "<progress")) {
                return page;
            }
        }
    }

    HttpResponse publish(const std::string& id = "sum") {
        run("check", id);
        return change(teacher, "/class/" + id + "/edit/publish");
    }

    HttpResponse save_test(const std::string& name, HttpRequest::Values fields) {
        const std::string page = get(teacher, "/class/sum/edit/test", {{"test", name}}).body;
        fields.insert({{"test", name},
                       {"base", text_between(page, R"(name="base" value=")", '"')},
                       {"group", fs::path(name).parent_path()},
                       {"name", fs::path(name).filename()}});
        return post(teacher, "/class/sum/edit/test", fields);
    }

    HttpResponse save_settings(HttpRequest::Values fields) {
        fields.insert({{"heading", "Sum"},
                       {"heading_zh", "求和"},
                       {"time_limit_s", "1"},
                       {"memory_limit_mib", "64"},
                       {"mode", "lines"},
                       {"feedback", "line"},
                       {"group-0", "sample"},
                       {"points-0", "40"},
                       {"group-1", "final"},
                       {"points-1", "60"},
                       {"hidden-1", "on"},
                       {"scoring-0", "all"},
                       {"scoring-1", "all"},
                       {"scoring-2", "all"}});
        return post(teacher, "/class/sum/edit/settings", fields);
    }

    bool has(const std::string& path) { return fs::exists(folder.path() / path); }
};

TEST_F(Editing, ANewProblemIsADraftOfPlainFilesUntilACleanCheck) {
    const HttpResponse made = post(teacher, "/staff/problems",
                                   {{"heading", "Twice N"},
                                    {"statement", "Double it."},
                                    {"language", "python"},
                                    {"source", "print(2 * int(input()))\r\n"}});
    EXPECT_EQ(header_of(made, "Location"), "/class/twice-n/tests?done=created");
    EXPECT_EQ(folder.read("problems/twice-n/statement.md"), "# Twice N\n\nDouble it.\n");
    EXPECT_TRUE(shows(run("check", "twice-n"), 200, "has no tests in testcases/twice-n"));
    EXPECT_TRUE(shows(post(teacher, "/class/twice-n/edit/publish"), 409, "needs a check"));
    post(teacher, "/class/twice-n/tests", {{"input", "21"}, {"group", "checks"}});
    EXPECT_EQ(folder.read("testcases/twice-n/checks/added-1.ans"), "42\n");
    save("problems/problem.json",
         replace_all(folder.read("problems/twice-n/problem.json"), "true", "false"), "twice-n");
    EXPECT_EQ(get(ann, "/problems/twice-n").status, 404);
    run("check", "twice-n");
    save("problems/statement.md", "Changed after the check.", "twice-n");
    EXPECT_EQ(post(teacher, "/class/twice-n/edit/publish").status, 409);
    EXPECT_EQ(publish("twice-n").status, 303);
    EXPECT_TRUE(shows(get(ann, "/problems/twice-n"), 200, "Changed after the check."));
    EXPECT_FALSE(contains(folder.read("problems/twice-n/problem.json"), "draft") ||
                 contains(get(teacher, "/").body, "reload"));
}

TEST_F(Editing, EditsToALiveProblemTakeEffectTogether) {
    save("problems/statement.md", "Now multiply.");
    save("solutions/reference.c",
         replace_all(folder.read("solutions/sum/reference.c"), "a + b", "a * b"));
    EXPECT_TRUE(shows(publish(), 409, "Mend what is red"));
    EXPECT_EQ(post(teacher, "/class/sum/tests/record").status, 303);
    post(teacher, "/class/sum/tests", {{"input", "6 7"}, {"group", "sample"}});
    EXPECT_FALSE(contains(get(ann, "/problems/sum").body, "multiply") ||
                 has("testcases/sum/sample/added-1.in"));
    EXPECT_EQ(folder.read("testcases/sum/final/SECRET.ans"), "77\n");
    EXPECT_EQ(publish().status, 303);
    EXPECT_EQ(folder.read("testcases/sum/final/SECRET.ans"), "490\n");
    EXPECT_TRUE(shows(get(ann, "/problems/sum"), 200, "multiply"));
    EXPECT_TRUE(shows(get(ann, "/problems/sum"), 200, "<pre>42"));
}

TEST_F(Editing, PublishingThatWasCutShortLeavesTheOldRevisionServing) {
    save("problems/statement.md", "First half.");
    save("problems/starter.cpp", "// second half");
    folder.write("problems/sum/.publishing", "");
    folder.write("problems/sum/statement.md", "First half.");
    EXPECT_TRUE(contains(judging.revisions().reload("sum").english(), "cut short"));
    EXPECT_TRUE(shows(post(teacher, "/staff/course/copy", {{"days", "364"}}), 400, "cut short"));
    // The process died with the new revision made, and not yet serving.
    const fs::path snapshots = folder.path() / "snapshots";
    const auto prepared =
        judging.revisions().prepare("sum", Course(folder.path() / ".edits/sum/copy"));
    fs::create_directories(snapshots / "sum");
    for (const fs::directory_entry& entry : list_folder(judging.snapshots() / "sum")) {
        fs::copy(entry, snapshots / "sum" / entry.path().filename(), fs::copy_options::recursive);
        fs::last_write_time(snapshots / "sum" / entry.path().filename(), entry.last_write_time());
    }
    EXPECT_TRUE(worker::Revisions(judging.engine(), &judging.course(), snapshots)
                    .current("sum")
                    ->problem()
                    .statements.empty());
    EXPECT_FALSE(contains(get(ann, "/problems/sum").body, "First half."));
    EXPECT_EQ(publish().status, 303);
    EXPECT_TRUE(shows(get(ann, "/problems/sum"), 200, "second half"));
    EXPECT_FALSE(has("problems/sum/.publishing"));
}

TEST_F(Editing, AnEditOnDiskIsNeverOverwritten) {
    const std::string opened = base_of("problems/starter.cpp");
    folder.write("problems/sum/starter.cpp", "// disk one\n");
    const HttpResponse refusal =
        post(teacher, "/class/sum/edit",
             {{"path", "problems/starter.cpp"}, {"source", "// site"}, {"base", opened}});
    EXPECT_TRUE(shows(refusal, 409, "// site</textarea>") && contains(refusal.body, "// disk one"));
    save("problems/starter.cpp", "// site");
    folder.write("problems/sum/starter.cpp", "// disk two\n");
    folder.write("problems/sum/statement.md", "Only on disk.");
    EXPECT_TRUE(shows(publish(), 409, "changed both here and on the server"));
    EXPECT_EQ(folder.read("problems/sum/starter.cpp"), "// disk two\n");
    post(teacher, "/class/sum/edit/versions",
         {{"conflict", "problems/starter.cpp"}, {"keep", "own"}});
    EXPECT_EQ(publish().status, 303);
    EXPECT_EQ(folder.read("problems/sum/starter.cpp"), "// site");
    EXPECT_EQ(folder.read("problems/sum/statement.md"), "Only on disk.");
    post(teacher, "/class/sum/edit/versions", {{"restore", "3"}});
    EXPECT_TRUE(shows(get(teacher, "/class/sum/edit", {{"path", "problems/starter.cpp"}}), 200,
                      "// disk two"));
}

TEST_F(Editing, AFileKeepsItsLineEndsAndOneThatIsNoTextIsNotOfferedForTyping) {
    folder.write("problems/sum/files/dos.txt", "a\r\nb\r\n");
    folder.write("problems/sum/files/gbk.txt", "\xd6\xd0");
    save("problems/files/dos.txt", "a\r\nc\r\n");
    EXPECT_EQ(get(teacher, "/class/sum/edit/file", {{"path", "problems/files/dos.txt"}}).body,
              "a\r\nc\r\n");
    EXPECT_FALSE(contains(
        get(teacher, "/class/sum/edit", {{"path", "problems/files/gbk.txt"}}).body, "<textarea"));
}

TEST_F(Editing, TestsAreCorrectedMovedAndRemoved) {
    EXPECT_TRUE(
        shows(save_test("sample/01", {{"input", "1 2"}, {"answer", "4"}}), 400, "4</textarea>"));
    EXPECT_EQ(save_test("sample/01", {{"input", "5 5"}, {"answer", "3\r\n"}}).status, 303);
    EXPECT_EQ(save_test("final/SECRET", {{"name", "big"}}).status, 303);
    post(teacher, "/class/sum/tests", {{"input", "0 0"}, {"name", "zero"}, {"group", "final"}});
    save_test("final/zero", {{"group", "sample"}});
    save_test("sample/zero", {{"remove", "yes"}});
    EXPECT_EQ(publish().status, 303);
    EXPECT_EQ(folder.read("testcases/sum/sample/01.ans"), "10\n");
    EXPECT_EQ(folder.read("testcases/sum/final/big.in"), "70 7\n");
    EXPECT_EQ(judging.course().load("sum").tests.size(), 2U);
}

TEST_F(Editing, ANewTestIsLiveAtOnceOnlyIfItsButtonSaidSo) {
    post(teacher, "/class/sum/tests", {{"input", "2 2"}, {"group", "sample"}, {"name", "now"}});
    EXPECT_TRUE(has("testcases/sum/sample/now.in"));
    upload("/class/sum/tests/upload", "file", {tests::zip_of({{"secret/x.in", "3 3\n"}}), "a.zip"},
           {{"later", "yes"}});
    EXPECT_EQ(judging.course().load("sum").tests.size(), 3U);
    EXPECT_TRUE(shows(get(teacher, "/class/sum/tests"), 200, "final/"));
}

TEST_F(Editing, AProblemThatCannotUseANewSharedTestSaysSo) {
    folder.write(
        "problems/twin/problem.json",
        R"({"schema": 1, "title": "Twin", "tests_from": "sum", "time_limit_s": 1, "memory_limit_mib": 64,
        "groups": [{"name": "sample", "points": 40}, {"name": "final", "points": 60, "hidden": true}]})");
    folder.write("solutions/twin/reference.py",
                 "a, b = map(int, input().split())\nprint(a + b if a else 0)\n");
    ASSERT_EQ(get(teacher, "/problems/twin").status, 200);
    ASSERT_LT(post(teacher, "/class/sum/tests", {{"input", "0 5\n"}, {"group", "sample"}}).status,
              400);
    EXPECT_TRUE(shows(get(teacher, "/"), 200, "twin keeps its old tests"));
}

TEST_F(Editing, MovingAHiddenTestIntoTheOpenIsConfirmed) {
    post(teacher, "/class/sum/tests", {{"input", "2 2"}, {"group", "final"}});
    save_test("final/SECRET", {{"group", "sample"}});
    run("check");
    EXPECT_TRUE(shows(post(teacher, "/class/sum/edit/publish"), 200,
                      "hidden become visible: sample/SECRET"));
}

TEST_F(Editing, UploadsAreTakenAsPeopleNameAndSaveThem) {
    EXPECT_EQ(upload("/class/sum/edit", "images", {"png", "图 (1).PNG"},
                     {{"path", "problems/statement.md"}, {"source", "See:"}})
                  .status,
              303);
    EXPECT_TRUE(shows(get(teacher, "/class/sum/edit"), 200, R"(<img src="data:image/png)"));
    const FormField gbk{"\xd6\xd0", "statement.zh.md"};
    EXPECT_TRUE(shows(upload("/class/sum/edit/files", "files", gbk, {{"folder", "problems/"}}), 400,
                      "encoding"));
    upload("/class/sum/edit/files", "files", gbk, {{"folder", "problems/"}, {"encoding", "GBK"}});
    EXPECT_EQ(get(teacher, "/class/sum/edit/file", {{"path", "problems/statement.zh.md"}}).body,
              "中");
    post(teacher, "/class/sum/edit",
         {{"path", "problems/starter.cpp"},
          {"base", base_of("problems/starter.cpp")},
          {"name", "starter.c"}});
    EXPECT_EQ(base_of("problems/starter.cpp"), "");
    EXPECT_EQ(base_of("problems/starter.c"), hash_of("// start here\n"));
}

TEST_F(Editing, SettingsChangeOnlyTheirOwnKeysAndShowTheirEffects) {
    EXPECT_TRUE(shows(save_settings({{"group-1", "../../x"}}), 400, "cannot be the name"));
    EXPECT_TRUE(shows(save_settings({{"group-1", ""}}), 400, "still has tests"));
    EXPECT_EQ(save_settings({{"time_limit_s", "2,5"},
                             {"group-1", "secret"},
                             {"hidden-1", ""},
                             {"points-1", "70"},
                             {"forbid", "qsort"}})
                  .status,
              303);
    run("check");
    const HttpResponse question = post(teacher, "/class/sum/edit/publish");
    EXPECT_TRUE(shows(question, 200, "110"));
    EXPECT_TRUE(has("testcases/sum/final/SECRET.in"));
    answer(teacher, question);
    EXPECT_EQ(Json::parse(folder.read("problems/sum/problem.json")), Json::parse(R"({
        "schema": 1, "title": {"en": "Sum", "zh": "求和"}, "time_limit_s": 2.5, "memory_limit_mib": 64,
        "groups": [{"name": "sample", "points": 40}, {"name": "secret", "points": 70}],
        "rules": {"forbid": ["qsort"]}})"));
    EXPECT_TRUE(has("testcases/sum/secret/SECRET.in") && !has("testcases/sum/final"));
}

TEST_F(Editing, ARubricsItemKeepsItsIdWhenItIsMovedOrRetitled) {
    const auto ids_after = [&](const std::vector<std::string>& titles) {
        HttpRequest::Values fields;
        for (size_t i = 0; i < titles.size(); ++i) {
            fields.insert(
                {{"item-" + std::to_string(i), titles[i]}, {"worth-" + std::to_string(i), "5"}});
        }
        EXPECT_EQ(save_settings(fields).status, 303);
        std::vector<std::string> ids;
        const Json manifest = Json::parse(
            get(teacher, "/class/sum/edit/file", {{"path", "problems/problem.json"}}).body);
        for (const Json& item : manifest.at("rubric")) {
            ids.push_back(item.at("id"));
        }
        return ids;
    };
    const std::vector<std::string> first = ids_after({"Style", "Design"});
    const std::vector<std::string> second = ids_after({"Comments", "Structure", "style"});
    EXPECT_EQ(second, (std::vector{second.at(0), first.at(1), first.at(0)}));
    EXPECT_EQ(std::ranges::count(first, second.at(0)), 0);
}

TEST_F(Editing, NoFileCanLeaveItsProblem) {
    for (const char* path :
         {"languages.json", "problems/../common/a.h", "problems/../../course.json", "/tmp/a",
          "problems/.git/config", "problems/files/.gitattributes", "problems//a", "problems/a/",
          "solutions/ann.c", "problems/.publishing", "other/a", "problems/a\\b", "problems"}) {
        EXPECT_EQ(post(teacher, "/class/sum/edit", {{"path", path}, {"source", "x"}}).status, 400)
            << path;
        EXPECT_EQ(upload("/class/sum/edit/files", "files", {"x", "x"}, {{"name", path}}).status,
                  400)
            << path;
        EXPECT_EQ(get(teacher, "/class/sum/edit/file", {{"path", path}}).status, 400) << path;
    }
    folder.write("elsewhere/a.txt", "as it was");
    fs::create_directory_symlink(folder.path() / "elsewhere",
                                 folder.path() / "problems/sum/linked");
    save("problems/linked/a.txt", "changed");
    EXPECT_TRUE(shows(publish(), 400, "leads out of the problem"));
    EXPECT_EQ(folder.read("elsewhere/a.txt"), "as it was");
}

TEST_F(Editing, ADownloadComesBackAsADraftAndBringsNothingElse) {
    const std::string zip = get(teacher, "/class/sum/edit/download").body;
    EXPECT_TRUE(
        shows(upload("/staff/problems/import", "file", {zip, "sum.zip"}), 200, "another id"));
    EXPECT_TRUE(shows(upload("/staff/problems/import", "file", {zip, "sum.zip"}, {{"id", "again"}}),
                      200, "The draft is made"));
    EXPECT_EQ(folder.read("testcases/again/final/SECRET.ans"), "77\n");
    EXPECT_EQ(get(ann, "/problems/again").status, 404);
    const std::string greedy =
        tests::zip_of({{"problems/third/problem.json", folder.read("problems/sum/problem.json")},
                       {"problems/third/.gitattributes", "* filter=x"},
                       {"problems/common/a.h", ""},
                       {"languages.json", "{}"},
                       {"course.json", "{}"}});
    EXPECT_TRUE(shows(upload("/staff/problems/import", "file", {greedy, "third.zip"}), 200,
                      "were not copied: problems/common/a.h"));
    EXPECT_FALSE(has("languages.json") || has("course.json") || has("problems/common") ||
                 has("problems/third/.gitattributes"));
}

TEST_F(Editing, RetiringKeepsMarksAndOnlyAnUnusedDraftCanBeRemovedAndBroughtBack) {
    submit_as(ann);
    finish_next(result_of(Verdict::kAC));
    post(teacher, "/staff/problems", {{"heading", "Copy"}, {"start", "/sum"}});
    EXPECT_EQ(change(teacher, "/class/sum/edit/retire").status, 303);
    EXPECT_EQ(get(ann, "/problems/sum").status, 404);
    EXPECT_TRUE(contains(get(teacher, "/grades.csv").body, "Ann Example,,100,100\r\n"));
    EXPECT_EQ(post(teacher, "/class/sum/edit/remove").status, 409);
    EXPECT_EQ(post(teacher, "/class/copy/edit/remove").status, 303);
    EXPECT_FALSE(has("problems/copy") || has("testcases/copy") || has("solutions/copy"));
    post(teacher, "/staff/problems", {{"bring_back", "copy"}});
    EXPECT_EQ(folder.read("testcases/copy/final/SECRET.in"), "70 7\n");
}

TEST_F(Editing, ARenameTakesUnpublishedChangesAlong) {
    save("problems/statement.md", "Not yet.");
    EXPECT_EQ(post(teacher, "/class/sum/edit/rename", {{"id", "add"}}).status, 303);
    EXPECT_EQ(publish("add").status, 303);
    EXPECT_TRUE(shows(get(ann, "/problems/add"), 200, "Not yet."));
}

TEST_F(Editing, ASuggestionCatchesAnAcceptedSubmissionThatIsWrong) {
    store->add_submission({ann.user.id,
                           "sum",
                           {{{"a.c", R"(#include <stdio.h>
        int main(void) { int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a == 1 ? 3 : 77); })"}}},
                           time_now(),
                           "c"});
    finish_next(result_of(Verdict::kAC));
    const HttpResponse found = run("suggest");
    ASSERT_TRUE(shows(found, 200, "Submission 1 is accepted, and fails on this"));
    EXPECT_EQ(post(teacher, "/class/sum/edit/suggestions",
                   {{"kind", "suggest"},
                    {"group", "final"},
                    {"take-" + text_between(found.body, "name=\"take-", '"'), "on"}})
                  .status,
              303);
    EXPECT_TRUE(shows(get(teacher, "/class/sum/tests"), 200, "final/suggested"));
    EXPECT_TRUE(shows(run("audit"), 200, "The tests caught"));
}

TEST_F(Editing, OnlyAnInstructorMaySendALargeBodyAndOnlyToAnUpload) {
    EXPECT_TRUE(app.may_upload(request_of(teacher, "POST", "/class/sum/tests/upload")));
    EXPECT_FALSE(app.may_upload(request_of(teacher, "POST", "/problems/sum")));
    for (const Visitor& visitor : {guest, ann, assistant_of("A")}) {
        EXPECT_FALSE(app.may_upload(request_of(visitor, "POST", "/class/sum/tests/upload")));
    }
}

}  // namespace
}  // namespace judge::web
