#include "base/archive.hpp"
#include "tests/support/zip.hpp"
#include "web/tests/site.hpp"

namespace judge::web {
namespace {

TEST_F(SiteTest, AZipOfTestsIsAddedWholeOrNotAtAll) {
    HttpRequest request = request_of(teacher, "POST", "/class/sum/tests/upload");
    request.form["file"] = {
        tests::zip_of({{"1.in", "4 4"}, {"1.out", "8"}, {"2.in", "4 5"}, {"2.out", "8"}}), "t.zip"};
    EXPECT_TRUE(shows(app.handle(request), 400, "2.out"));
    request.form["file"] = {tests::zip_of({{"1.in", "4 4"}, {"1.out", "8"}, {"<b>.txt", ""}}),
                            "t.zip"};
    EXPECT_TRUE(shows(app.handle(request), 200, "Left &lt;b&gt;.txt"));
    EXPECT_EQ(judging.revisions().current("sum")->problem().tests.size(), 3);
}

TEST_F(SiteTest, AddATestOffersOnlyWhatWorks) {
    fs::remove_all(folder.path() / "testcases/sum/sample");
    folder.write("problems/sum/problem.json",
                 R"({"schema": 1, "title": "Sum", "time_limit_s": 1, "memory_limit_mib": 64})");
    folder.write("problems/twin/problem.json", R"({"schema": 1, "title": "Twin",
        "time_limit_s": 1, "memory_limit_mib": 64, "tests_from": "sum"})");
    judging.revisions().reload("sum");
    EXPECT_TRUE(shows(get(teacher, "/class/sum/tests"), 200, R"(<option value="sample">)"));
    EXPECT_TRUE(shows(post(teacher, "/class/sum/tests", {{"input", "4 5"}, {"group", "sample"}}),
                      200, "sample/added-1"));
    const HttpResponse shared = get(teacher, "/class/twin/tests");
    EXPECT_TRUE(shows(shared, 200, say("problem.shares_tests", "twin", "sum").english()));
    EXPECT_FALSE(contains(shared.body, "<textarea"));
}

TEST_F(SiteTest, ARefusedTestKeepsItsUploadsWhichGoWhereTheArgumentsSay) {
    HttpRequest::Values fields{{"input", "4 4\n"},
                               {"args", "./data/5.txt ../b.bin"},
                               {"group", "final"},
                               {"name", "no good!"}};
    HttpRequest request = request_of(teacher, "POST", "/class/sum/tests", fields);
    request.earlier_uploads["files"] = {{"five\n", "5.txt"}, {"old", "c.txt"}};
    request.form["files"] = {"\xff\r\n", "b.bin"};
    const HttpResponse refusal = app.handle(request);
    ASSERT_TRUE(shows(refusal, 400, "b.bin"));
    const std::string box = R"(name="kept-)";
    for (size_t at = refusal.body.find(box); at != std::string::npos;
         at = refusal.body.find(box, at + 1)) {
        const std::string token = text_between(refusal.body.substr(at), box, '"');
        fields["kept-" + token] = token;
    }
    fields["name"] = "good";
    request = request_of(teacher, "POST", "/class/sum/tests", fields);
    request.form["kept-gone"].value = "gone";
    EXPECT_TRUE(shows(app.handle(request), 400, "no longer kept"));
    request.form.erase("kept-gone");
    request.form["files"] = {"new", "c.txt"};
    ASSERT_TRUE(shows(app.handle(request), 200, "final/good"));
    const std::shared_ptr<Revision> revision = judging.revisions().current("sum");
    std::map<std::string, std::string> given;
    for (const problem::Test& test : revision->problem().tests) {
        for (const auto& [name, path] : test.files) {
            given[name] = open_file(path, kKiB).text();
        }
    }
    EXPECT_EQ(given,
              (decltype(given){{"data/5.txt", "five\n"}, {"b.bin", "\xff\r\n"}, {"c.txt", "new"}}));
}

TEST_F(SiteTest, AStudentDownloadsTheLibraryAndTheSamplesFilesAndNoOthers) {
    EXPECT_FALSE(shows(get(ann, "/problems/sum"), 200, "files.zip"));
    folder.write("problems/sum/library/course.h", "int three(void);\n");
    folder.write("problems/sum/library/course.py", "THREE = 3\n");
    folder.write("problems/sum/files/db/small.csv", "small");
    folder.write("problems/sum/files/db/SECRET.csv", "large");
    folder.write("testcases/sum/sample/01.json", R"({"args": ["db/small.csv"]})");
    folder.write("testcases/sum/sample/01.files/a.bin", "\xff\r\n");
    folder.write("testcases/sum/final/SECRET.json", R"({"args": ["db/SECRET.csv"]})");
    folder.write("testcases/sum/final/SECRET.files/SECRET.txt", "own");
    judging.revisions().reload("sum");
    const HttpResponse page = get(ann, "/problems/sum");
    EXPECT_TRUE(shows(page, 200, "/problems/sum/files.zip"));
    EXPECT_FALSE(shows(page, 200, "SECRET"));
    const HttpResponse zip = get(ann, "/problems/sum/files.zip");
    EXPECT_TRUE(header_of(zip, "Content-Disposition").starts_with("attachment"));
    std::map<std::string, std::string> files;
    walk_zip(Blob::of(zip.body), "zip", {}, [&](ZipEntry& entry) {
        if (entry.kind() == ZipEntry::Kind::kFile) {
            files[entry.name()] = entry.text(kKiB);
        }
    });
    EXPECT_EQ(files, (decltype(files){{"course.h", "int three(void);\n"},
                                      {"course.py", "THREE = 3\n"},
                                      {"db/small.csv", "small"},
                                      {"a.bin", "\xff\r\n"}}));
}

TEST_F(SiteTest, AStatementBringsItsImagesAndTheScriptForItsFormulas) {
    EXPECT_FALSE(shows(get(ann, "/problems/sum"), 200, "katex"));
    folder.write("problems/sum/statement.md", "# Sum\n\n$a_1 * b_1 < c$ ![x](a.png)\n");
    folder.write("problems/sum/a.png", "png");
    judging.revisions().reload("sum");
    const HttpResponse page = get(ann, "/problems/sum");
    EXPECT_TRUE(shows(page, 200, "<span class=\"math\">$a_1 * b_1 &lt; c$</span>"));
    EXPECT_TRUE(shows(page, 200, "src=\"data:image/png;base64,cG5n\""));
    EXPECT_TRUE(shows(get(guest, "/files/katex.min.js"), 200, "katex"));
    EXPECT_EQ(get(guest, "/files/frame.html").status, 404);
}

}  // namespace
}  // namespace judge::web
