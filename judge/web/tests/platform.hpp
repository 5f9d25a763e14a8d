#pragma once

// A small LMS and sign-in provider on loopback, which can be slow, down, busy or given a new key.

#include <mutex>
#include <thread>

#include "lms/claims.hpp"
#include "lms/jwt.hpp"
#include "lms/services.hpp"
#include "net/url.hpp"
#include "web/http/listener.hpp"
#include "web/http/server.hpp"
#include "web/tests/site.hpp"

namespace judge::web {

constexpr const char* kPublicUrl = "https://judge.example";
constexpr const char* kLearner = "http://purl.imsglobal.org/vocab/lis/v2/membership#Learner";
constexpr const char* kTeacher = "http://purl.imsglobal.org/vocab/lis/v2/membership#Instructor";

inline std::string query_value(const std::string& url, const std::string& name) {
    return text_between(replace_all(url, "?", "&"), "&" + name + "=", '&');
}

class TestPlatform {
public:
    // The test and the server's threads share it.
    struct State {
        Json key = lms::generate_key();
        Json tool_keys;
        Json registration;
        Json members = Json::array();
        Json items = Json::array();
        std::string next_page;                  // in place of the right one
        std::map<std::string, Json> gradebook;  // by "1/ann"
        std::vector<std::string> requests;
        std::string access_token = "ACCESS-1";
        std::optional<HttpResponse> fault;  // of every request
        Duration delay{};                   // of the reply to the next score
        std::string challenge;
        std::string id_token;
        Json profile;
    };

    TestPlatform() : TestPlatform(listen_on("127.0.0.1", 0)) {}

    // It is locked until the end of the expression.
    auto operator->() {
        mutex_.lock();
        const auto unlock = [this](State*) { mutex_.unlock(); };
        return std::unique_ptr<State, decltype(unlock)>(&state_, unlock);
    }

    std::string item_url(int number) const {
        return url + "/items/" + std::to_string(number) + "?type=7";
    }

    const std::string url;

private:
    explicit TestPlatform(ListeningSocket socket)
        : url(socket.url),
          server_(
              std::move(socket.fd), [this](const HttpRequest& request) { return handle(request); },
              [](const HttpRequest&) { return Lane::kQuick; }) {}

    static HttpResponse json(const Json& body) {
        return {.content_type = "application/json", .body = body.dump()};
    }
    static std::string field(const HttpRequest& request, const std::string& name) {
        return request.form.contains(name) ? request.form.at(name).value : "";
    }
    static bool bears(const HttpRequest& request, const std::string& credentials) {
        return request.headers.contains("authorization") &&
               request.headers.at("authorization") == credentials;
    }

    HttpResponse handle(const HttpRequest& request) {
        std::unique_lock lock(mutex_);
        state_.requests.push_back(request.path);
        HttpResponse response = state_.fault ? *state_.fault : answer(request);
        const Duration delay =
            request.path.ends_with("/scores") ? std::exchange(state_.delay, {}) : Duration();
        lock.unlock();
        std::this_thread::sleep_for(delay);
        return response;
    }

    HttpResponse answer(const HttpRequest& request) {
        const std::string& path = request.path;
        if (path == "/.well-known/openid-configuration") {
            return json({{"issuer", url},
                         {"authorization_endpoint", url + "/auth"},
                         {"token_endpoint", url + "/token"},
                         {"jwks_uri", url + "/keys"},
                         {"registration_endpoint", url + "/register"},
                         {"userinfo_endpoint", url + "/me"},
                         {"authorization_server", "a.bare.host"}});
        }
        if (path == "/register" && bears(request, "Bearer REGISTER")) {
            state_.registration = Json::parse(request.body);
            return json({{"client_id", "client"},
                         {lms::spec("lti-tool-configuration"), {{"deployment_id", "7"}}}});
        }
        if (path == "/keys") {
            return json({{"keys", Json::array({lms::public_part(state_.key)})}});
        }
        if (path == "/token") {
            return grant(request);
        }
        if (!bears(request, "Bearer " + state_.access_token)) {
            return {.status = 401};
        }
        return path == "/me"               ? json(state_.profile)
               : path.ends_with("/scores") ? take_score(request)
                                           : page_of_list(request);
    }

    HttpResponse grant(const HttpRequest& request) const {
        const auto assertion = lms::Jwt::parse(field(request, "client_assertion"));
        const bool is_proven =
            assertion ? assertion->is_signed_by(state_.tool_keys) &&
                            assertion->claims.at("aud") == url + "/token" &&
                            assertion->claims.at("sub") == "client"
                      : bears(request, "Basic Y2xpZW50OlMzQ1JFVA==") &&
                            lms::challenge_of(field(request, "code_verifier")) == state_.challenge;
        return is_proven
                   ? json({{"access_token", state_.access_token}, {"id_token", state_.id_token}})
                   : HttpResponse{.status = 400};
    }

    // One entry on each page.
    HttpResponse page_of_list(const HttpRequest& request) const {
        const Json& all = request.path == "/members" ? state_.members : state_.items;
        const size_t place =
            request.query.contains("page") ? std::stoul(request.query.at("page")) : 0;
        const Json page = place < all.size() ? Json::array({all[place]}) : Json::array();
        HttpResponse response = json(request.path == "/members" ? Json{{"members", page}} : page);
        if (place + 1 < all.size()) {
            const std::string next = url + request.path + "?page=" + std::to_string(place + 1);
            response.headers.emplace_back(
                "Link",
                "<" + (state_.next_page.empty() ? next : state_.next_page) + ">; rel=\"next\"");
        }
        return response;
    }

    HttpResponse take_score(const HttpRequest& request) {
        const Json score = Json::parse(request.body);
        Json& cell = state_.gradebook[text_between(request.path, "/items/", '/') + "/" +
                                      score.at("userId").get<std::string>()];
        if (!request.query.contains("type") ||
            (!cell.is_null() && cell.at("timestamp") > score.at("timestamp"))) {
            return {.status = 409};
        }
        cell = score;
        return {};
    }

    std::mutex mutex_;
    State state_;
    HttpServer server_;
};

// The site with that platform.
class LmsSite : public SiteTest {
protected:
    LmsSite() : SiteTest({.public_url = kPublicUrl}) {}

    HttpResponse register_platform() {
        post(teacher, "/staff/lms/new", {{"invite", "yes"}});
        const std::string key =
            text_between(get(teacher, "/staff/lms").body, "/lti/register?key=", '<');
        platform->tool_keys = Json::parse(get(guest, "/lti/keys").body);
        return get(guest, "/lti/register",
                   {{"key", key},
                    {"openid_configuration", platform.url + "/.well-known/openid-configuration"},
                    {"registration_token", "REGISTER"}});
    }
    std::string platform_id() { return lms::platforms(*store).at(0).id(); }
    std::string course_id() { return lms::LinkedCourse{platform_id(), "7", "algo"}.id(); }
    void approve_platform(lms::JoinRule rule) {
        post(teacher, "/staff/lms/platform",
             {{"id", platform_id()}, {"join", std::to_string(static_cast<int>(rule))}});
    }
    void connect(lms::JoinRule rule = lms::JoinRule::kUsername) {
        register_platform();
        approve_platform(rule);
        launch(claims_of("tess", kTeacher));
        post(teacher, "/staff/lms/course", {{"id", course_id()}});
    }

    Json identity_of(const std::string& name) const {
        const std::int64_t now = time_now().time_since_epoch() / 1s;
        return {{"iss", platform.url},
                {"aud", "client"},
                {"sub", "id-" + name},
                {"iat", now},
                {"exp", now + 60}};
    }
    Json claims_of(const std::string& name, const std::string& role = kLearner) const {
        Json claims = identity_of(name);
        claims.update(
            {{"name", "<b>" + name},
             {"email", name + "@school.example"},
             {lms::claim("ext"), {{"user_username", name}}},
             {lms::claim("version"), "1.3.0"},
             {lms::claim("message_type"), "LtiResourceLinkRequest"},
             {lms::claim("deployment_id"), "7"},
             {lms::claim("roles"), Json::array({role})},
             {lms::claim("context"), {{"id", "algo"}, {"title", "Algorithms"}, {"label", "CS1"}}},
             {lms::claim("custom"), {{"judge", "judge:/sum"}}},
             {lms::spec("lti-nrps/claim/namesroleservice"),
              {{"context_memberships_url", platform.url + "/members"}}},
             {lms::spec("lti-ags/claim/endpoint"),
              {{"lineitems", platform.url + "/items"}, {"lineitem", platform.item_url(1)}}}});
        return claims;
    }

    HttpResponse in_browser(const std::string& path, const HttpRequest::Values& query,
                            const std::string& browser = "mine") {
        HttpRequest request = request_of(guest, "GET", path, query);
        request.cookies["judge_browser"] = browser;
        return app.handle(request);
    }
    // Where the browser is sent.
    std::string login() {
        return header_of(in_browser("/lti/login", {{"iss", platform.url}, {"login_hint", "x"}}),
                         "Location");
    }
    std::string token_for(const std::string& trip, Json claims) {
        claims.emplace("nonce", query_value(trip, "nonce"));
        return lms::signed_token(claims, platform->key);
    }
    HttpResponse come_back(const std::string& trip, const std::string& token,
                           const std::string& browser = "mine") {
        const HttpResponse checked =
            post({}, "/lti/launch", {{"state", query_value(trip, "state")}, {"id_token", token}});
        return checked.status != 303
                   ? checked
                   : in_browser("/lti/launch",
                                {{"ticket", query_value(header_of(checked, "Location"), "ticket")}},
                                browser);
    }
    HttpResponse launch(const Json& claims) {
        const std::string trip = login();
        return come_back(trip, token_for(trip, claims));
    }
    // Empty if nobody was.
    std::string signed_in_by(const HttpResponse& response) {
        const std::string cookies = header_of(response, "Set-Cookie");
        const std::string secret =
            contains(cookies, "judge_session=") ? text_between(cookies, "judge_session=", ';') : "";
        return store->holder_of(store::Credential::Kind::kSession, hash_of(secret))
            .value_or(term::User())
            .login;
    }

    static Json member(const std::string& name, const std::string& role = "Learner") {
        return {{"user_id", "id-" + name},
                {"name", name},
                {"ext_user_username", name},
                {"roles", Json::array({role})}};
    }
    HttpResponse fetch_roster() {
        return change(teacher, "/staff/lms/roster", {{"id", course_id()}});
    }

    TestPlatform platform;
};

}  // namespace judge::web
