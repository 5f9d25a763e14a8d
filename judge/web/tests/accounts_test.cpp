#include "web/tests/site.hpp"

namespace judge::web {
namespace {

TEST(RateLimit, AllowsABurstAndThenOnePerInterval) {
    const RateLimit limit{"test", 2, 10s};
    const Timestamp start = time_now();
    Timestamp full_again;
    EXPECT_EQ(limit.take(full_again, start), 0s);
    EXPECT_EQ(limit.take(full_again, start), 0s);
    EXPECT_EQ(limit.take(full_again, start + 3s), 7s);
    EXPECT_EQ(limit.take(full_again, start + 10s), 0s);
    EXPECT_EQ(limit.take(full_again, start + 10s), 10s);
}

TEST_F(SiteTest, SigningInGivesANewSessionAndLeadsOnlyToThisSite) {
    const HttpResponse entered = sign_in_as(" ANN ", ann.password + " ");
    const std::string cookies = header_of(entered, "Set-Cookie");
    EXPECT_TRUE(contains(cookies, "; HttpOnly; SameSite=Lax"));
    const Visitor browser{.session = text_between(cookies, "judge_session=", ';')};
    EXPECT_TRUE(shows(get(browser, "/"), 200, "Ann Example"));
    EXPECT_EQ(get(guest, "/").status, 303);
    post(browser, "/sign-out");
    EXPECT_EQ(get(browser, "/").status, 303);

    const HttpRequest::Values leads{{"/problems/sum", "/problems/sum"},
                                    {"//example.org", "/"},
                                    {"https://example.org", "/"},
                                    {"/\\example.org", "/%5Cexample.org"},
                                    {"/\t/a\r\nb", "/%09/a%0D%0Ab"}};
    for (const auto& [next, location] : leads) {
        EXPECT_EQ(header_of(get(ann, "/sign-in", {{"next", next}}), "Location"), location);
    }
    EXPECT_TRUE(shows(sign_in_as("ann", bob.password), 400, "is wrong"));
    EXPECT_TRUE(shows(sign_in_as("nobody", ""), 400, "is wrong"));
}

TEST_F(SiteTest, BehindAProxyCookiesAreSecureAndOnlyTheLastHopIsBelieved) {
    App proxied(*store, judging, {.behind_proxy = true});
    const std::string cookie = header_of(proxied.handle({"GET", "/sign-in"}), "Set-Cookie");
    EXPECT_TRUE(cookie.starts_with("__Host-") && contains(cookie, "; Secure")) << cookie;

    const HttpRequest request{.headers = {{"x-forwarded-for", "10.9.9.9, 10.0.0.2"}},
                              .peer = "::1"};
    for (const bool behind_proxy : {false, true}) {
        Site site{*store, judging, {behind_proxy}};
        EXPECT_EQ((RequestContext{site, request}.address()), behind_proxy ? "10.0.0.2" : "::1");
    }
}

TEST_F(SiteTest, GuessesAreLimitedButLockNeitherAFamiliarBrowserNorAClassmateOut) {
    const std::string chosen = "correct horse";
    const HttpResponse changed = post(
        ann, "/account/password", {{"current", ann.password}, {"new", chosen}, {"again", chosen}});
    ASSERT_EQ(changed.status, 303);
    EXPECT_EQ(get(ann, "/").status, 303);
    EXPECT_EQ(get(ann, "/api/me").status, 401);

    int guesses = 0;
    while (guesses < 20 && sign_in_as("ann", "a guess").status == 400) {
        ++guesses;
    }
    EXPECT_TRUE(guesses >= 10 && guesses < 20) << guesses;
    HttpRequest right =
        request_of(guest, "POST", "/sign-in", {{"login", "Ann"}, {"password", chosen}});
    EXPECT_TRUE(shows(app.handle(right), 429, "too many tries"));
    right.cookies["judge_familiar"] =
        text_between(header_of(changed, "Set-Cookie"), "judge_familiar=", ';');
    EXPECT_EQ(app.handle(right).status, 303);
    EXPECT_EQ(sign_in_as("bob", "a guess").status, 400);
    EXPECT_EQ(sign_in_as("bob", bob.password).status, 303);
}

TEST_F(SiteTest, APasswordChangesOnlyWithTheOldOneAndASoundNewOne) {
    const auto change = [&](const std::string& old, const char* chosen, const char* again) {
        return post(ann, "/account/password",
                    {{"current", old}, {"new", chosen}, {"again", again}});
    };
    EXPECT_TRUE(shows(change(ann.password, "short", "short"), 400, "at least 10"));
    EXPECT_TRUE(shows(change(ann.password, "long enough", "long enuogh"), 400, "differ"));
    EXPECT_TRUE(shows(change("wrong", "long enough", "long enough"), 400, "is wrong"));
    EXPECT_EQ(sign_in_as("ann", ann.password).status, 303);
}

TEST_F(SiteTest, EvenTheRightPasswordCannotFillTheStoreWithSessions) {
    int sessions = 0;
    while (sessions < 50 && sign_in_as("ann", ann.password).status == 303) {
        ++sessions;
    }
    EXPECT_TRUE(sessions >= 20 && sessions < 50) << sessions;
    EXPECT_EQ(sign_in_as("bob", bob.password).status, 303);
}

TEST_F(SiteTest, AResetEndsSessionsAndTokens) {
    const std::string made = post(ann, "/account/token").body;
    const Visitor script{.token = text_between(made, "JUDGE_TOKEN=", '\n')};
    EXPECT_TRUE(shows(get(script, "/api/me"), 200, "Ann Example"));
    const HttpResponse slips =
        post(teacher, "/roster/reset", {{"user-" + std::to_string(ann.user.id), "on"}});
    EXPECT_EQ(get(ann, "/").status, 303);
    EXPECT_EQ(get(script, "/api/me").status, 401);
    EXPECT_EQ(get(bob, "/").status, 200);
    EXPECT_EQ(sign_in_as("ann", ann.password).status, 400);
    EXPECT_EQ(sign_in_as("ann", text_between(slips.body, "command\">", '<')).status, 303);
}

TEST_F(SiteTest, TheFirstInstructorIsMadeOnceAndCanBeReset) {
    const Credentials first = ensure_instructor(*store, false).value();
    EXPECT_FALSE(ensure_instructor(*store, false));
    EXPECT_EQ(sign_in_as(first.login, first.password).status, 303);
    const Credentials second = ensure_instructor(*store, true).value();
    EXPECT_EQ(sign_in_as(first.login, first.password).status, 400);
    EXPECT_EQ(sign_in_as(second.login, second.password).status, 303);
}

TEST_F(SiteTest, ARepeatedFormShowsTheSameSecretsAndChangesNothing) {
    const std::pair<std::string, HttpRequest::Values> forms[] = {
        {"/roster", {{"pasted", "login\ncat"}}},
        {"/roster/reset", {{"user-1", "on"}}},
        {"/account/token", {}}};
    for (auto [path, fields] : forms) {
        const HttpResponse first = post(teacher, path, fields);
        EXPECT_TRUE(shows(first, 200, "command"));
        EXPECT_EQ(post(teacher, path, fields).body, first.body);
        const std::string kept = "/kept/" + text_between(first.body, "href=\"/kept/", '?');
        EXPECT_TRUE(
            shows(get(teacher, kept, {{"lang", "zh"}}), 200,
                  text_between(text_between(first.body, "class=\"command", '<'), ">", '<')));
        EXPECT_EQ(get(bob, kept).status, 410);
        fields["once"] = "a form of the site's own";
        const std::string place = header_of(post(teacher, path, fields), "Location");
        const std::string page = get(teacher, place).body;
        EXPECT_EQ(header_of(post(teacher, path, fields), "Location"), place);
        EXPECT_TRUE(shows(get(teacher, place), 200, page));
    }
}

TEST_F(SiteTest, RightPasswordsUseUpNoGuessesAndAnOldTabCanSignOut) {
    const std::string chosen = "七个汉字的密码";
    ASSERT_EQ(post(ann, "/account/password",
                   {{"current", ann.password}, {"new", chosen}, {"again", chosen}})
                  .status,
              303);
    for (int i = 0; i < 12; ++i) {
        EXPECT_EQ(sign_in_as("ann", chosen).status, 303);
    }
    HttpRequest old_tab = request_of(bob, "POST", "/sign-out", {{"csrf", "of an earlier session"}});
    old_tab.headers.insert(
        {{"origin", "https://judge.example.edu"}, {"host", "judge.example.edu"}});
    EXPECT_EQ(app.handle(old_tab).status, 303);
    EXPECT_EQ(get(bob, "/").status, 303);
    old_tab.headers.clear();
    EXPECT_EQ(app.handle(old_tab).status, 303);
}

}  // namespace
}  // namespace judge::web
