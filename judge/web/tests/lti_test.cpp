#include "lms/launch.hpp"
#include "lms/registration.hpp"
#include "web/tests/platform.hpp"

namespace judge::web {
namespace {

using Lti = LmsSite;

TEST_F(Lti, APlatformAndThenItsCourseWaitForAnInstructor) {
    EXPECT_TRUE(shows(register_platform(), 200, "is registered"));
    EXPECT_EQ(platform->registration.at("jwks_uri"), "https://judge.example/lti/keys");
    EXPECT_TRUE(
        shows(get(guest, "/lti/login", {{"iss", platform.url}}), 400, "yet to approve this LMS"));
    approve_platform(lms::JoinRule::kUsername);
    EXPECT_TRUE(shows(launch(claims_of("ann")), 400, "yet to approve the course"));
    EXPECT_TRUE(shows(get(teacher, "/"), 200, "Algorithms"));
    post(teacher, "/staff/lms/course", {{"id", course_id()}});
    const HttpResponse arrival = launch(claims_of("ann"));
    EXPECT_EQ(header_of(arrival, "Location"), "/problems/sum");
    EXPECT_EQ(signed_in_by(arrival), "ann");

    change(teacher, "/staff/lms/course", {{"id", course_id()}, {"remove", "yes"}});
    EXPECT_EQ(signed_in_by(launch(claims_of("ann"))), "");
}

TEST_F(Lti, NothingIsFetchedWithoutAnInvitationWhichServesOnce) {
    HttpRequest::Values query{
        {"openid_configuration", platform.url + "/.well-known/openid-configuration"}};
    EXPECT_EQ(get(guest, "/lti/register", query).status, 400);
    post(teacher, "/staff/lms/new", {{"invite", "yes"}});
    EXPECT_EQ(get(guest, "/lti/register", query).status, 400);
    app.send_marks();
    EXPECT_TRUE(platform->requests.empty());
    query.insert({{"key", text_between(get(teacher, "/staff/lms").body, "?key=", '<')},
                  {"registration_token", "REGISTER"}});
    EXPECT_EQ(get(guest, "/lti/register", query).status, 200);
    EXPECT_TRUE(shows(get(guest, "/lti/register", query), 400, "used already"));
}

TEST_F(Lti, APlatformCannotPassForAnotherNorUsePlainHttp) {
    platform->fault = HttpResponse{.body = R"({"issuer": "https://lms.example"})"};
    EXPECT_TRUE(shows(register_platform(), 400, "must agree"));
    const HttpResponse form = post(teacher, "/staff/lms/new",
                                   {{"issuer", "https://lms.example"},
                                    {"client", "c"},
                                    {"auth_url", "https://lms.example/a"},
                                    {"token_url", "http://lms.example/t"},
                                    {"keys_url", "https://lms.example/k"}});
    EXPECT_TRUE(shows(form, 400, "no HTTPS address") && shows(form, 400, "https://lms.example/k"));
    EXPECT_TRUE(lms::platforms(*store).empty());
}

TEST_F(Lti, EachFaultOfATokenIsRefusedByName) {
    connect();
    const std::int64_t now = time_now().time_since_epoch() / 1s;
    const std::tuple<std::string, Json, std::string> faults[] = {
        {"iss", "https://lms.example", "another issuer"},
        {"aud", "other", "another tool"},
        {"aud", Json::array({"client", "other"}), "another tool"},
        {"azp", "other", "another tool"},
        {"exp", now - 100, "expired"},
        {"exp", "soon", "expired"},
        {"iat", now + 100, "clock"},
        {"nbf", now + 100, "clock"},
        {"nonce", "other", "another sign-in"},
        {"sub", "", "who you are"},
        {lms::claim("deployment_id"), "8", "another deployment"},
        {lms::claim("version"), "1.1", "LTI 1.3"},
        {lms::claim("message_type"), "LtiSubmissionReviewRequest", "LTI 1.3"},
        {lms::claim("context"), 5, "of this course"},
        {lms::claim("context"), {{"id", "poetry"}}, "yet to approve"},
        {lms::claim("roles"),
         "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor", "of this course"}};
    for (const auto& [name, value, words] : faults) {
        Json claims = claims_of("ann");
        claims[name] = value;
        const HttpResponse response = launch(claims);
        EXPECT_TRUE(shows(response, 400, words)) << name;
        EXPECT_EQ(signed_in_by(response), "") << name;
    }
}

TEST_F(Lti, ATokenMustBeSignedByThePlatformsKey) {
    connect();
    using Forge = std::function<std::string(const std::string&)>;
    const auto signed_by = [](const Json& key) -> Forge {
        return [=](const std::string& right) {
            return lms::signed_token(lms::Jwt::parse(right).value().claims, key);
        };
    };
    Json other = lms::generate_key();
    other["kid"] = platform->key.at("kid");
    const std::pair<Forge, std::string> forgeries[] = {
        {signed_by(other), "signature is wrong"},
        {signed_by({{"kty", "oct"},
                    {"alg", "HS256"},
                    {"kid", other["kid"]},
                    {"k", platform->key.at("n")}}),
         "algorithm"},
        {[](const std::string& right) {
             return "eyJhbGciOiJub25lIn0." + text_between(right, ".", '.') + ".";
         },
         "algorithm"},
        {[](const std::string& right) { return right.substr(0, right.rfind('.') + 1); },
         "signature is wrong"},
        {[](const std::string& right) { return right + ".x"; }, "cannot be read"}};
    for (const auto& [forge, words] : forgeries) {
        const std::string trip = login();
        EXPECT_TRUE(shows(come_back(trip, forge(token_for(trip, claims_of("ann")))), 400, words));
    }
    const std::vector<std::string> requests = platform->requests;
    EXPECT_EQ(std::ranges::count(requests, "/keys"), 2);
}

TEST_F(Lti, ANewKeyIsFollowed) {
    connect();
    platform->key = lms::generate_key();
    EXPECT_EQ(signed_in_by(launch(claims_of("ann"))), "ann");
}

TEST_F(Lti, ALaunchServesOnceAndOnlyInTheBrowserThatBeganIt) {
    connect();
    const std::string trip = login();
    const std::string token = token_for(trip, claims_of("ann"));
    EXPECT_TRUE(shows(come_back("?state=unknown", token), 400, "used already"));
    EXPECT_EQ(signed_in_by(come_back(trip, token)), "ann");
    EXPECT_TRUE(shows(come_back(trip, token), 400, "used already"));
    EXPECT_TRUE(shows(come_back(login(), token), 400, "another sign-in"));
    for (const char* browser : {"theirs", ""}) {
        const std::string other = login();
        EXPECT_TRUE(shows(come_back(other, token_for(other, claims_of("ann")), browser), 400,
                          "did not begin"));
    }
}

TEST_F(Lti, InAFrameALinkOpensATabAndOnlyPickingGoesOn) {
    connect();
    assign({{"heading", "Week <1>"}});
    const auto framed = [&](const std::string& target) {
        HttpRequest request = request_of({}, "GET", "/lti/login",
                                         {{"iss", platform.url}, {"target_link_uri", target}});
        request.headers["sec-fetch-dest"] = "iframe";
        return app.handle(request);
    };
    EXPECT_TRUE(shows(framed("https://judge.example/lti/launch"), 200, "target=\"_blank\""));
    EXPECT_TRUE(
        contains(header_of(get(ann, "/"), "Content-Security-Policy"), "frame-ancestors 'none'"));
    const auto pick = [&](Json claims, const char* type) {
        claims[lms::claim("message_type")] = type;
        claims[lms::spec("lti-dl/claim/deep_linking_settings")] = {
            {"deep_link_return_url", platform.url + "/back"}, {"data", "opaque"}};
        const std::string trip = header_of(framed(lms::picker_url(kPublicUrl)), "Location");
        return come_back(trip, token_for(trip, claims));
    };
    EXPECT_TRUE(shows(pick(claims_of("ann"), "LtiResourceLinkRequest"), 400, "did not begin"));
    EXPECT_TRUE(shows(pick(claims_of("ann"), "LtiDeepLinkingRequest"), 400, "Only a teacher"));

    const HttpResponse picker = pick(claims_of("tess", kTeacher), "LtiDeepLinkingRequest");
    EXPECT_EQ(signed_in_by(picker), "");
    EXPECT_TRUE(
        header_of(picker, "Content-Security-Policy").ends_with("frame-ancestors " + platform.url));
    const lms::Jwt answer =
        lms::Jwt::parse(text_between(picker.body, R"(name="JWT" value=")", '"')).value();
    EXPECT_TRUE(answer.is_signed_by(platform->tool_keys));
    EXPECT_EQ(answer.claims.at(lms::spec("lti-dl/claim/data")), "opaque");
    const Json link = answer.claims.at(lms::spec("lti-dl/claim/content_items")).at(0);
    EXPECT_EQ(link.at("custom").at("judge"), "judge:week");
    EXPECT_EQ(link.at("lineItem").at("scoreMaximum"), 100);
    const lms::Launch from_moodle{.is_moodle = true};
    const std::string large =
        lms::answer_with({"week", "Week", 200}, {}, from_moodle, platform->key, kPublicUrl);
    EXPECT_TRUE(contains(lms::Jwt::parse(large).value().claims.dump(), R"("scoreMaximum":100.0)"));
}

TEST_F(Lti, AnIdentityIsJoinedOnlyByTheRuleAndOnlyBetweenStudents) {
    connect(lms::JoinRule::kNone);
    EXPECT_EQ(signed_in_by(launch(claims_of("bob"))), "bob-2");
    approve_platform(lms::JoinRule::kUsername);
    EXPECT_EQ(signed_in_by(launch(claims_of("bob"))), "bob-2");
    EXPECT_EQ(signed_in_by(launch(claims_of("teacher"))), "teacher-2");
    Json namesake = member("ann", "Instructor");
    namesake["user_id"] = "a teacher called ann";
    platform->members = Json::array({namesake});
    fetch_roster();
    EXPECT_EQ(store->user_with_login("ann-2").value().role, term::Role::kInstructor);
    Json claims = claims_of("ANN");
    EXPECT_EQ(signed_in_by(launch(claims)), "ann");
    claims["sub"] = "the next to have that name";
    EXPECT_EQ(signed_in_by(launch(claims)), "ANN-3");
    claims = claims_of("=1+1 x");
    EXPECT_TRUE(signed_in_by(launch(claims)).starts_with("lms-"));
}

TEST_F(Lti, AWrongJoinCanBeUndone) {
    connect();
    const HttpResponse arrival = launch(claims_of("ann"));
    approve_platform(lms::JoinRule::kNone);
    const std::string page = "/staff/people/" + std::to_string(ann.user.id);
    EXPECT_TRUE(shows(get(teacher, page), 200, "as id-ann"));
    change(teacher, page + "/unjoin");
    EXPECT_EQ(signed_in_by(arrival), "");
    EXPECT_EQ(signed_in_by(launch(claims_of("ann"))), "ann-2");
}

TEST_F(Lti, AStudentWhomTheRuleCannotReadGetsNoSecondAccount) {
    connect(lms::JoinRule::kIdNumber);
    EXPECT_TRUE(shows(launch(claims_of("ann")), 400, "did not send"));
    EXPECT_EQ(store->users().size(), 3U);
}

TEST_F(Lti, ALaunchMakesNoStaffAndIsRefusedAtALowerRole) {
    connect();
    launch(claims_of("ann"));
    EXPECT_EQ(signed_in_by(launch(claims_of("ann", kTeacher))), "ann");
    EXPECT_EQ(store->user(ann.user.id).value().role, term::Role::kStudent);
    EXPECT_TRUE(shows(launch(claims_of("tess", kTeacher)), 400, "no account here yet"));
    platform->members = {member("ann"), member("tess", "Instructor")};
    fetch_roster();
    EXPECT_EQ(signed_in_by(launch(claims_of("tess", kTeacher))), "tess");
    EXPECT_TRUE(shows(launch(claims_of("tess")), 400, "switch back"));
}

TEST_F(Lti, ARoleByHandHoldsOnlyWhileALaunchBearsItOut) {
    connect();
    platform->members = Json::array({member("ann")});
    fetch_roster();
    term::User raised = ann.user;
    raised.role = term::Role::kAssistant;
    store->save_users({raised});
    EXPECT_TRUE(
        shows(post(teacher, "/staff/lms/roster", {{"id", course_id()}}), 200, "stays assistant"));
    EXPECT_EQ(signed_in_by(launch(claims_of("ann", kTeacher))), "ann");
    EXPECT_EQ(signed_in_by(launch(claims_of("ann"))), "");
}

TEST_F(Lti, DisconnectingACourseTakesBackTheRolesThatItGave) {
    connect();
    launch(claims_of("ann"));
    Json claims = claims_of("ann", kTeacher);
    claims[lms::claim("context")]["id"] = "poetry";
    launch(claims);
    const std::string poetry = lms::LinkedCourse{platform_id(), "7", "poetry"}.id();
    post(teacher, "/staff/lms/course", {{"id", poetry}});
    platform->members = {member("ann", "Instructor"), member("tess", "Instructor")};
    change(teacher, "/staff/lms/roster", {{"id", poetry}});
    EXPECT_EQ(store->user(ann.user.id).value().role, term::Role::kInstructor);
    change(teacher, "/staff/lms/course", {{"id", poetry}, {"remove", "yes"}});
    EXPECT_EQ(store->user(ann.user.id).value().role, term::Role::kStudent);
    EXPECT_FALSE(store->user_with_login("tess").value().is_active);
    EXPECT_EQ(signed_in_by(launch(claims_of("ann"))), "ann");
}

TEST_F(Lti, FormerStaffWhoComeBackAsStudentsAreNoStaff) {
    connect();
    platform->members = Json::array({member("tess", "Instructor")});
    fetch_roster();
    store->forget_lms_course(course_id());
    for (int click = 0; click < 2; ++click) {
        EXPECT_EQ(signed_in_by(launch(claims_of("tess"))), "");
    }
    platform->members = Json::array({member("tess")});
    fetch_roster();
    EXPECT_EQ(signed_in_by(launch(claims_of("tess"))), "tess");
    EXPECT_EQ(store->user_with_login("tess").value().role, term::Role::kStudent);
}

TEST_F(Lti, TheRosterIsPagedAndConfirmedAndFollowsLeaversAndRoles) {
    connect();
    Json assistant = member("cy", kTeacher);
    assistant["roles"].push_back(
        "http://purl.imsglobal.org/vocab/lis/v2/membership/Instructor#TeachingAssistant");
    Json nameless = member("dee");
    nameless.erase("ext_user_username");
    platform->members = {member("ann"), member("eve"), assistant, nameless,
                         member("mum", "Mentor")};
    const HttpResponse question = post(teacher, "/staff/lms/roster", {{"id", course_id()}});
    EXPECT_TRUE(shows(question, 200, "joined to the account Ann Example") &&
                shows(question, 200, "dee is left out"));
    EXPECT_EQ(store->users().size(), 3U);
    EXPECT_EQ(answer(teacher, question).status, 303);
    EXPECT_EQ(store->users().size(), 5U);
    EXPECT_EQ(store->user_with_login("cy").value().role, term::Role::kAssistant);
    EXPECT_TRUE(
        oversees(store->user_with_login("cy").value(), store->user_with_login("eve").value()));
    EXPECT_EQ(store->user(ann.user.id).value().sections, (std::set<std::string>{"A", "CS1"}));

    platform->members = {member("eve"), member("cy")};
    fetch_roster();
    EXPECT_EQ(store->user_with_login("cy").value().role, term::Role::kStudent);
    EXPECT_FALSE(store->user(ann.user.id).value().is_active);
    EXPECT_TRUE(store->user(bob.user.id).value().is_active);
    EXPECT_EQ(signed_in_by(launch(claims_of("ann"))), "");
    platform->members.push_back(member("ann"));
    fetch_roster();
    EXPECT_EQ(signed_in_by(launch(claims_of("ann"))), "ann");
}

TEST_F(Lti, AFaultyListChangesNobodyAndLeadsNowhereElse) {
    connect();
    launch(claims_of("ann"));
    TestPlatform other;
    platform->members = {member("eve"), member("cy")};
    platform->next_page = other.url + "/members";
    EXPECT_TRUE(shows(fetch_roster(), 400, "was not approved"));
    platform->next_page = platform.url + "/members";
    EXPECT_TRUE(shows(fetch_roster(), 400, "in a circle"));
    platform->fault = HttpResponse{.status = 302, .headers = {{"Location", other.url}}};
    EXPECT_TRUE(shows(fetch_roster(), 400, "status 302"));
    platform->fault = HttpResponse{.body = "{}"};
    EXPECT_TRUE(shows(fetch_roster(), 400, "not what the standard"));
    platform->fault = HttpResponse{.body = std::string(17 * kMiB, ' ')};
    EXPECT_TRUE(shows(fetch_roster(), 400, "size"));
    EXPECT_TRUE(other->requests.empty());
    EXPECT_EQ(store->users().size(), 3U);
    EXPECT_TRUE(store->user(ann.user.id).value().is_active);
}

TEST_F(Lti, ThePublishedKeyHasNoPrivatePart) {
    const Json key = Json::parse(get(guest, "/lti/keys").body).at("keys").at(0);
    std::string parts;
    for (const auto& [name, value] : key.items()) {
        parts += name + " ";
    }
    EXPECT_EQ(parts, "alg e kid kty n use ");
    App second(*store, judging, {.public_url = kPublicUrl});
    EXPECT_EQ(second.handle(request_of(guest, "GET", "/lti/keys")).body,
              get(guest, "/lti/keys").body);
}

}  // namespace
}  // namespace judge::web
