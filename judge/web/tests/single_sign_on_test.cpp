#include "web/tests/platform.hpp"

namespace judge::web {
namespace {

class SingleSignOn : public LmsSite {
protected:
    HttpResponse set_up(lms::JoinRule rule, const std::string& issuer) {
        return post(teacher, "/staff/lms/new",
                    {{"provider", issuer},
                     {"provider_client", "client"},
                     {"secret", "S3CRET"},
                     {"join", std::to_string(static_cast<int>(rule))}});
    }

    // As in the standard, the profile is not in the token. Returns the callback's query.
    HttpRequest::Values visit_provider(const std::string& name, const Json& more = Json::object()) {
        const std::string trip =
            header_of(in_browser("/oidc/login", {{"next", "/problems/sum"}}), "Location");
        Json profile{{"sub", "id-" + name}, {"preferred_username", name}};
        profile.update(more);
        const std::string token = token_for(trip, identity_of(name));
        platform->profile = profile;
        platform->id_token = token;
        platform->challenge = query_value(trip, "code_challenge");
        return {{"state", query_value(trip, "state")}, {"code", "CODE"}};
    }
    HttpResponse sign_on(const std::string& name, const Json& more = Json::object()) {
        return in_browser("/oidc/callback", visit_provider(name, more));
    }
};

TEST(Pkce, GivesTheExampleOfRfc7636) {
    EXPECT_EQ(lms::challenge_of("dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"),
              "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM");
}

TEST_F(SingleSignOn, AdmitsOnlyStudentsOnTheRoster) {
    EXPECT_FALSE(contains(get(guest, "/sign-in").body, "/oidc/login"));
    EXPECT_EQ(set_up(lms::JoinRule::kUsername, platform.url + "/").status, 303);
    EXPECT_TRUE(shows(get(guest, "/sign-in"), 200, "/oidc/login"));
    const HttpResponse arrival = sign_on("ann");
    EXPECT_EQ(signed_in_by(arrival), "ann");
    EXPECT_EQ(header_of(arrival, "Location"), "/problems/sum");
    EXPECT_EQ(signed_in_by(sign_on("ann", {{"preferred_username", "bob"}})), "ann");
    for (const char* login : {"stranger", "teacher", "ann"}) {
        EXPECT_TRUE(shows(sign_on("eve", {{"preferred_username", login}}), 400, "check the roster"))
            << login;
    }
    EXPECT_TRUE(shows(sign_on("bob", {{"sub", "id-eve"}}), 400, "who you are"));
    EXPECT_EQ(store->users().size(), 3U);
}

TEST_F(SingleSignOn, ItAsksAgainInAUsedBrowserAndRefusesWhoeverHasBecomeStaff) {
    set_up(lms::JoinRule::kUsername, platform.url);
    EXPECT_FALSE(contains(header_of(in_browser("/oidc/login", {}, ""), "Location"), "prompt="));
    EXPECT_TRUE(contains(header_of(in_browser("/oidc/login", {}), "Location"), "prompt=login"));
    HttpRequest reopened = request_of({}, "GET", "/oidc/login");
    reopened.cookies["judge_familiar"] =
        text_between(header_of(sign_on("ann"), "Set-Cookie"), "judge_familiar=", ';');
    EXPECT_TRUE(contains(header_of(app.handle(reopened), "Location"), "prompt=login"));
    term::User raised = ann.user;
    raised.role = term::Role::kInstructor;
    store->save_users({raised});
    EXPECT_TRUE(shows(sign_on("ann"), 400, "is for students"));
}

TEST_F(SingleSignOn, AnEmailThatIsNotVerifiedJoinsNobody) {
    set_up(lms::JoinRule::kEmail, platform.url);
    enrol("cy@school.example", term::Role::kStudent, "Cy");
    EXPECT_EQ(sign_on("cy", {{"email", "cy@school.example"}, {"email_verified", false}}).status,
              400);
    EXPECT_EQ(
        signed_in_by(sign_on("cy", {{"email", "cy@school.example"}, {"email_verified", true}})),
        "cy@school.example");
}

TEST_F(SingleSignOn, ACallbackServesOnceInItsOwnBrowserAndIsNoLaunch) {
    set_up(lms::JoinRule::kUsername, platform.url);
    EXPECT_TRUE(
        shows(in_browser("/oidc/callback", visit_provider("ann"), "theirs"), 400, "did not begin"));
    EXPECT_TRUE(shows(post({}, "/lti/launch", visit_provider("ann")), 400, "used already"));
    const HttpRequest::Values callback = visit_provider("ann");
    EXPECT_EQ(in_browser("/oidc/callback", callback).status, 303);
    EXPECT_TRUE(shows(in_browser("/oidc/callback", callback), 400, "used already"));
}

TEST_F(SingleSignOn, TheSecretIsOnNoPage) {
    const HttpResponse refusal = set_up(lms::JoinRule::kUsername, platform.url + "/other");
    EXPECT_EQ(refusal.status, 400);
    set_up(lms::JoinRule::kUsername, platform.url);
    for (const HttpResponse& page :
         {refusal, get(teacher, "/staff/lms"), get(teacher, "/staff/log"), sign_on("eve")}) {
        EXPECT_FALSE(contains(page.body, "S3CRET") || contains(page.body, "ACCESS-1")) << page.body;
    }
}

TEST_F(SingleSignOn, PasswordsCanBeTurnedOffForStudentsWhileThereIsAnotherWayIn) {
    set_up(lms::JoinRule::kUsername, platform.url);
    EXPECT_EQ(signed_in_by(sign_in_as("ann", ann.password)), "ann");
    post(teacher, "/staff/lms/platform", {{"passwords", "off"}});
    EXPECT_TRUE(shows(sign_in_as("ann", ann.password), 403, "not with a password"));
    EXPECT_EQ(signed_in_by(sign_in_as("teacher", teacher.password)), "teacher");
    change(teacher, "/staff/lms/platform", {{"id", platform_id()}, {"remove", "yes"}});
    EXPECT_EQ(signed_in_by(sign_in_as("ann", ann.password)), "ann");
}

}  // namespace
}  // namespace judge::web
