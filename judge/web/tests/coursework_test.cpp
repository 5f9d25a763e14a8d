#include "web/tests/site.hpp"

namespace judge::web {
namespace {

TEST_F(SiteTest, ARefusedSubmissionKeepsItsDraft) {
    EXPECT_TRUE(shows(get(ann, "/problems/sum"), 200, ">\n// start here\n</textarea>"));
    const HttpRequest::Values form{{"language", "c"}, {"source", "\r\nif (a < b && c)\u200b"}};
    const std::string draft = ">\n\nif (a &lt; b &amp;&amp; c)\u200b</textarea>";
    HttpRequest upload = request_of(ann, "POST", "/problems/sum", form);
    upload.form["file"] = {"text", "report.docx"};
    EXPECT_TRUE(shows(app.handle(upload), 400, draft));
    upload.form["file"] = {std::string(compile::kMaxSourceSize + 1, 'x'), "big.c"};
    EXPECT_TRUE(shows(app.handle(upload), 413, draft));
    EXPECT_TRUE(shows(post(guest, "/problems/sum", form), 401, "if (a &lt; b"));
    EXPECT_TRUE(store->submissions({}).empty());

    HttpResponse last = post(ann, "/problems/sum", form);
    EXPECT_EQ(header_of(last, "Location"), "/submissions/1");
    for (int i = 0; i < 50 && last.status == 303; ++i) {
        last = post(ann, "/problems/sum", form);
    }
    EXPECT_TRUE(shows(last, 429, draft));
    EXPECT_NE(header_of(last, "Retry-After"), "");
    EXPECT_GE(store->submissions({}).size(), 10U);
    EXPECT_EQ(post(bob, "/problems/sum", form).status, 303);
}

TEST_F(SiteTest, OnlySamplesAreShownAndDrawn) {
    EXPECT_TRUE(shows(get(ann, "/problems/sum"), 200, "<pre>1 2\n</pre>"));
    for (const std::string number : {"0", "2", "-1", "x"}) {
        EXPECT_EQ(get(ann, "/problems/sum/samples/" + number).status, 404);
    }
}

TEST_F(SiteTest, AnInteractionIsShownInPlaceOfASamplesFiles) {
    folder.write("problems/talk/problem.yaml", "limits: {time_limit: 1}\n");
    for (const std::string file : {"sample/1.in", "sample/1.ans", "secret/1.in", "secret/1.ans"}) {
        folder.write("problems/talk/data/" + file, "unseen\n");
    }
    folder.write("problems/talk/data/sample/1.interaction", "<5\n>6\n");
    const HttpResponse page = get(ann, "/problems/talk");
    EXPECT_TRUE(shows(page, 200, "<pre>&lt;5\n&gt;6\n</pre>"));
    EXPECT_FALSE(contains(page.body, "Sample input"));
}

TEST_F(SiteTest, TheApiTakesASourceAndWaitsForNews) {
    HttpRequest request = request_of(ann, "POST", "/api/problems/sum/submissions");
    request.body = "int x;\r\n";
    EXPECT_TRUE(shows(app.handle(request), 400, R"("error":"The source needs a file name)"));
    request.query["name"] = "../work/mine.c";
    EXPECT_TRUE(
        shows(app.handle(request), 201, R"("source":"mine.c","stale":false,"state":"queued")"));
    EXPECT_EQ(store->files(1).files.at(0).bytes, request.body);
    request.headers["content-type"] = "multipart/form-data; boundary=x";
    EXPECT_TRUE(shows(app.handle(request), 400, "whole body"));

    HttpRequest poll = request_of(ann, "GET", "/api/submissions/1", {{"after", "0"}});
    EXPECT_TRUE(app.handle(poll).parking);
    EXPECT_FALSE(get(ann, poll.path, {{"after", "5"}}).parking);
    poll.waited_out = true;
    EXPECT_TRUE(shows(app.handle(poll), 200, R"("verdict":null)"));
    finish_next(result_of(Verdict::kAC));
    EXPECT_TRUE(shows(get(ann, poll.path, poll.query), 200, R"("state":"done")"));
    EXPECT_TRUE(shows(get(ann, "/api/problems"), 200, R"("best_score":100)"));
}

TEST_F(SiteTest, ALateSubmissionIsKeptAndMarkedButDoesNotCount) {
    submit_as(ann);
    finish_next(result_of(Verdict::kAC));
    assign({{"due", "2020-01-01T00:00"}});
    EXPECT_TRUE(shows(get(ann, "/"), 200, "2020-01-01 00:00 UTC"));
    EXPECT_TRUE(shows(get(ann, "/submissions/1"), 200, "does not count"));
    EXPECT_TRUE(shows(get(teacher, "/class/sum"), 200, "does not count"));
    EXPECT_TRUE(shows(get(teacher, "/grades.csv"), 200, "ann,Ann Example,,0\r\n"));
    assign({{"remove", "yes"}});
    EXPECT_EQ(
        get(teacher, "/grades.csv").body,
        "\xEF\xBB\xBFlogin,name,sum,total\r\nann,Ann Example,100,100\r\nbob,Bob Example,,0\r\n");
}

TEST_F(SiteTest, ARejudgeChangesMarksOnlyOnceTheOneThatWasSeenIsApplied) {
    submit_as(ann);
    finish_next(result_of(Verdict::kAC));
    const auto start = [&] {
        post(teacher, "/class/sum/rejudge");
        return HttpRequest::Values{
            {"rejudge", std::to_string(store->rejudge_of("sum").value().id)}};
    };
    const HttpRequest::Values earlier = start();
    const HttpRequest::Values present = start();
    EXPECT_EQ(post(teacher, "/class/sum/rejudge/commit", present).status, 409);
    finish_next(result_of(Verdict::kWA));
    EXPECT_TRUE(shows(get(teacher, "/class/sum/rejudge"), 200, "Ann Example (ann)"));
    EXPECT_EQ(post(teacher, "/class/sum/rejudge/commit", earlier).status, 409);
    EXPECT_TRUE(shows(get(ann, "/"), 200, "100 / 100"));
    EXPECT_EQ(change(teacher, "/class/sum/rejudge/commit", present).status, 303);
    EXPECT_TRUE(shows(get(ann, "/"), 200, "40 / 100"));
}

TEST_F(SiteTest, APastedTestIsStoredTidyAndARefusedOneStaysInItsForm) {
    const auto paste = [&](const char* answer) {
        return post(teacher, "/class/sum/tests",
                    {{"input", "4 5\r\n"}, {"answer", answer}, {"name", "nine"}});
    };
    EXPECT_TRUE(shows(paste("10"), 400, "\n4 5\r\n</textarea>"));
    EXPECT_TRUE(shows(paste(""), 200, "final/nine is added"));
    EXPECT_EQ(folder.read("testcases/sum/final/nine.in"), "4 5\n");
    EXPECT_EQ(folder.read("testcases/sum/final/nine.ans"), "9\n");
}

TEST_F(SiteTest, TheLanguageComesFromTheLinkTheCookieOrTheBrowser) {
    HttpRequest request = request_of(ann, "GET", "/");
    request.headers["accept-language"] = "zh-CN,en;q=0.8";
    EXPECT_TRUE(shows(app.handle(request), 200, "求和"));
    request.cookies["judge_lang"] = "en";
    EXPECT_TRUE(shows(app.handle(request), 200, ">Sum<"));
    request.query["lang"] = "zh";
    EXPECT_TRUE(header_of(app.handle(request), "Set-Cookie").starts_with("judge_lang=zh;"));
}

}  // namespace
}  // namespace judge::web
