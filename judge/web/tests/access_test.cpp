#include <set>

#include "web/tests/site.hpp"

namespace judge::web {
namespace {

// A path of the route that exists, once there is a submission.
std::string example_path(const Route& route) {
    std::string path = replace_all(route.pattern, "problems/*", "problems/sum");
    path = replace_all(replace_all(path, "files/*", "files/site.js"), "exams/*", "exams/quiz");
    return replace_all(replace_all(path, "class/*", "class/sum"), "*", "1");
}

bool is_api_route(const Route& route) {
    return route.pattern.starts_with("/api/") || route.pattern == "/metrics";
}

bool turns_away(const HttpResponse& response) {
    return response.status == 401 || response.status == 403 ||
           header_of(response, "Location").starts_with("/sign-in?next=");
}

TEST(Routes, AskForTheRoleThatTheirPathPromises) {
    const std::set<std::string_view> open{
        "/site.css",      "/site.js",  "/files/*",      "/healthz",   "/stop-viewing",
        "/sign-in",       "/sign-out", "/trace.css",    "/trace.js",  "/oidc/login",
        "/oidc/callback", "/lti/keys", "/lti/register", "/lti/login", "/lti/launch"};
    const std::set<std::string> for_assistants{"GET/class",
                                               "GET/grades.csv",
                                               "GET/class/*",
                                               "GET/class/*/sources.zip",
                                               "GET/staff/marks.csv",
                                               "GET/staff/marks.xlsx",
                                               "GET/staff/people/*",
                                               "POST/staff/people/*/override",
                                               "POST/staff/people/*/view",
                                               "POST/staff/submissions/*/comments",
                                               "GET/staff/submissions/*/marking",
                                               "POST/staff/submissions/*/marking",
                                               "GET/class/*/marking",
                                               "GET/class/*/marking/next",
                                               "POST/class/*/marking/comments",
                                               "GET/staff/exams/*",
                                               "POST/staff/exams/*/drafts",
                                               "GET/staff/people/*/draft",
                                               "POST/staff/people/*/draft"};
    for (const Route& route : all_routes()) {
        const std::string_view path = route.pattern;
        const bool for_staff = path.starts_with("/class") || path.starts_with("/roster") ||
                               path.starts_with("/grades") || path.starts_with("/staff") ||
                               path == "/metrics";
        EXPECT_EQ(route.access, open.contains(path) ? Access::kAnyone
                                : !for_staff        ? Access::kSignedIn
                                : for_assistants.contains(std::string(route.method).append(path))
                                    ? Access::kStaff
                                    : Access::kInstructor)
            << path;
        EXPECT_EQ(find_route({std::string(route.method), example_path(route)}).route, &route);
    }
}

TEST_F(SiteTest, EveryRouteAdmitsExactlyItsRolesAndSendsTheSafeHeaders) {
    submit_as(ann);
    store->log("teacher", "an entry");
    folder.write("problems/quiz/problem.json", folder.read("problems/sum/problem.json"));
    folder.write(
        "course.json",
        R"({"schema": 1, "assignments": [{"id": "quiz", "problems": ["quiz"], "minutes": 60}]})");
    const Visitor assistant = assistant_of("A");
    for (const Route& route : all_routes()) {
        const std::string method(route.method);
        const std::string path = example_path(route);
        SCOPED_TRACE(testing::Message() << method << " " << path);
        const auto call = [&](Visitor visitor) {
            if (visitor.user.id != 0) {  // an earlier route may have ended the last ones
                visitor.session = visitor.token = random_token();
                store->add_credential({is_api_route(route) ? store::Credential::Kind::kToken
                                                           : store::Credential::Kind::kSession,
                                       hash_of(visitor.token), visitor.user.id});
            }
            HttpResponse response = app.handle(request_of(visitor, method, path));
            EXPECT_TRUE(response.status < 500 &&
                        (response.status != 404 || contains(path, "/runs/") ||
                         contains(path, "/traces/") ||
                         (path.starts_with("/exams/") && visitor.user.id != ann.user.id)))
                << response.body;
            EXPECT_TRUE(
                header_of(response, "Content-Security-Policy").starts_with("default-src 'none'"));
            EXPECT_EQ(header_of(response, "X-Content-Type-Options"), "nosniff");
            return response;
        };
        EXPECT_EQ(turns_away(call(guest)), route.access != Access::kAnyone);
        EXPECT_EQ(turns_away(call(ann)), route.access >= Access::kStaff);
        EXPECT_EQ(turns_away(call(assistant)), route.access == Access::kInstructor);
        EXPECT_FALSE(turns_away(call(teacher)));
    }
}

TEST_F(SiteTest, ACookieIsNoTokenAndATokenNoCookie) {
    const Visitor swapped{.session = teacher.token, .token = teacher.session};
    for (const Route& route : all_routes()) {
        const Visitor other_only = is_api_route(route) ? Visitor{.session = teacher.session}
                                                       : Visitor{.token = teacher.token};
        for (const Visitor& visitor : {swapped, other_only}) {
            EXPECT_TRUE(route.access == Access::kAnyone ||
                        turns_away(app.handle(
                            request_of(visitor, std::string(route.method), example_path(route)))))
                << route.pattern;
        }
    }
}

TEST_F(SiteTest, EveryFormNeedsItsOwnSessionsCsrfToken) {
    for (const Route& route : all_routes()) {
        if (route.method != "POST" || is_api_route(route) || route.pattern.starts_with("/lti/")) {
            continue;
        }
        std::vector<HttpRequest> forged(4, request_of(teacher, "POST", example_path(route)));
        forged[0].form.clear();
        forged[1].form["csrf"].value = key_of("csrf", ann.session);
        forged[2].headers["sec-fetch-site"] = "cross-site";
        forged[3].headers["sec-fetch-site"] = "same-site";
        for (const HttpRequest& request : forged) {
            EXPECT_TRUE(shows(app.handle(request), 403, "out of date")) << route.pattern;
        }
    }
    EXPECT_EQ(post({}, "/sign-in", {{"login", "ann"}, {"password", ann.password}}).status, 403);
}

TEST_F(SiteTest, NeitherAClassmateNorAnotherSectionsAssistantFindsAnythingOfAStudent) {
    const Visitor stranger = assistant_of("B");
    store->add_run({.user = ann.user.id, .problem = "sum"}, "c");
    submit_as(ann, "anns.c", "int anns_idea;");
    finish_next(result_of(Verdict::kAC));
    const HttpRequest::Values prying{{"user", std::to_string(ann.user.id)},
                                     {"from", "1"},
                                     {"after", "0"},
                                     {"section", "A"},
                                     {"run", "1"}};
    for (const Route& route : all_routes()) {
        const bool names_her =
            contains(route.pattern, "submissions/*") || contains(route.pattern, "people/*") ||
            contains(route.pattern, "runs/*") || contains(route.pattern, "traces/*");
        for (const Visitor& other : route.method == "GET" || names_her ? std::vector{bob, stranger}
                                                                       : std::vector<Visitor>()) {
            for (const HttpRequest::Values& fields : {prying, HttpRequest::Values()}) {
                const HttpResponse response = app.handle(
                    request_of(other, std::string(route.method), example_path(route), fields));
                for (const char* hers : {"anns", "Ann Example", "/submissions/1\"", "100 / 100"}) {
                    EXPECT_FALSE(contains(response.body, hers)) << route.pattern << ": " << hers;
                }
                EXPECT_TRUE(!names_her || response.status == 404 || response.status == 403)
                    << route.pattern;
            }
        }
    }
    EXPECT_TRUE(shows(get(ann, "/problems/sum", {{"from", "1"}}), 200, "anns_idea"));
    EXPECT_TRUE(shows(get(teacher, "/submissions/1"), 200, "anns_idea"));
}

TEST_F(SiteTest, NoRouteShowsAStudentAHiddenTest) {
    const auto expect_secret_kept = [&] {
        for (const Route& route : all_routes()) {
            const std::string body =
                route.method == "GET" ? get(ann, example_path(route), {{"data", "1"}}).body : "";
            EXPECT_FALSE(contains(body, "SECRET") || contains(body, "70 7")) << route.pattern;
        }
        EXPECT_TRUE(shows(get(ann, "/api/submissions/1"), 200, "final/#1"));
        EXPECT_TRUE(shows(get(teacher, "/submissions/1"), 200, "final/SECRET"));
    };
    submit_as(ann);
    judging.live = {7, worker::LiveProgress::Stage::kTesting, {Verdict::kAC, Verdict::kWA}, 2};
    expect_secret_kept();

    Result result = result_of(Verdict::kWA);
    result.message = result.tests[1].message = result.tests[0].staff_message = "SECRET";
    result.evidence =
        engine::Evidence::of(Blob::of("70 7"), Blob::of("SECRET"), Blob::of("SECRET"), "SECRET");
    finish_next(result);
    expect_secret_kept();
}

TEST_F(SiteTest, NothingOfAProblemReachesAStudentBeforeItOpensOrTheyStart) {
    submit_as(ann);
    finish_next(result_of(Verdict::kWA));
    folder.write(
        "course.json",
        R"({"schema": 1, "assignments": [{"id": "SECRET", "problems": ["sum"], "opens": "2999-01-01T08:00"}]})");
    const std::string unstarted =
        R"({"schema": 1, "assignments": [{"id": "exam", "problems": ["sum"], "minutes": 5}]})";
    for (const std::string& later : {unstarted, std::string("{"), std::string("{")}) {
        for (const Route& route : all_routes()) {
            const bool names_it =
                contains(route.pattern, "problems/*") || contains(route.pattern, "submissions/*");
            const HttpResponse response = app.handle(
                request_of(ann, names_it ? std::string(route.method) : "GET", example_path(route)));
            EXPECT_TRUE(!names_it || response.status == 404 || response.status == 403)
                << route.pattern << later;
            for (const char* word : {"SECRET", ">Sum", "\"sum\"", "/sum\"", "40 / 100"}) {
                EXPECT_FALSE(route.access != Access::kAnyone && response.status == 200 &&
                             contains(response.body, word))
                    << route.pattern << word;
            }
        }
        folder.write("course.json", later);
    }
    EXPECT_TRUE(shows(get(teacher, "/"), 200, "last good version"));
    EXPECT_EQ(get(teacher, "/problems/sum").status, 200);
}

TEST_F(SiteTest, ABrokenProblemTellsOnlyTheInstructorWhy) {
    folder.write("problems/bad/problem.json", R"({"schema": 1, "SECRET": 1})");
    EXPECT_EQ(get(ann, "/problems/bad").status, 404);  // it may be a draft
    folder.write("problems/bad/problem.json", replace_all(folder.read("problems/sum/problem.json"),
                                                          "{\n", R"({"languages": ["SECRET"],)"));
    EXPECT_TRUE(shows(get(ann, "/"), 200, "out of order"));
    EXPECT_TRUE(shows(get(ann, "/problems/bad"), 500, "It is not yours"));
    EXPECT_FALSE(contains(get(ann, "/problems/bad").body, "SECRET"));
    EXPECT_TRUE(shows(get(teacher, "/problems/bad"), 500, "SECRET"));
    EXPECT_EQ(get(ann, "/problems/..").status, 404);
}

TEST_F(SiteTest, NamesSourceAndOutputStayText) {
    const std::string markup = "\"'></textarea><img src=x onerror=alert(1)>";
    folder.write("problems/sum/statement.md",
                 "<img src=x>\n\n[a](javascript:alert(1))\n\n| a |\n|---|\n| b |\n\n{{samples}}\n");
    post(teacher, "/class/sum/reload");
    const Visitor eve = enrol("<img/src=x>", term::Role::kStudent, "=" + markup);
    submit_as(eve, markup + ".c", markup);
    Result result = result_of(Verdict::kWA);
    result.first_failure = 0;
    result.message = result.source_name = result.diagnostics = markup;
    result.evidence =
        engine::Evidence::of(Blob::of(markup), Blob::of(markup), Blob::of(markup), markup);
    finish_next(result);
    for (const Route& route : all_routes()) {
        for (const Visitor& visitor : {eve, teacher}) {
            const HttpResponse page = get(visitor, example_path(route),
                                          {{"from", "1"}, {"problem", markup}, {"lang", "zh"}});
            for (const char* live :
                 {"<img src=x", "<img/", "=\"javascript:", " style=", "<script>"}) {
                EXPECT_FALSE(page.content_type.starts_with("text/html") &&
                             contains(page.body, live))
                    << route.pattern << ": " << live;
            }
        }
    }
    EXPECT_TRUE(shows(get(teacher, "/submissions/1"), 200, "&lt;img src=x"));
    EXPECT_TRUE(shows(get(eve, "/problems/sum"), 200, "<td>b</td>"));
    EXPECT_TRUE(shows(get(teacher, "/grades.csv"), 200, ",\"'=\"\""));
}

}  // namespace
}  // namespace judge::web
