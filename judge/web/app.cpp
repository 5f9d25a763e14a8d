#include "web/app.hpp"

#include <sodium/utils.h>

#include <algorithm>

#include "base/strings.hpp"
#include "web/passwords.hpp"
#include "web/routes.hpp"

namespace judge {
namespace {

constexpr std::pair<const char*, const char*> kSafeHeaders[] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
     "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

bool is_api_call(const Visit& visit) {
    return visit.request.path.starts_with("/api/") || visit.request.path == "/metrics";
}

void choose_locale(Visit& visit) {
    if (const std::optional<Locale> asked = parse_locale(visit.query("lang"))) {
        visit.locale = *asked;
        if (!is_api_call(visit)) {
            visit.set_cookie("lang", std::string(code_of(*asked)), /*lasting=*/true);
        }
        return;
    }
    const std::string accepted = visit.header("accept-language");
    const std::optional<Locale> first =
        parse_locale(accepted.substr(0, accepted.find_first_of(",;")));
    visit.locale = parse_locale(visit.cookie("lang")).value_or(first.value_or(Locale::kEnglish));
}

void identify_visitor(Visit& visit) {
    if (is_api_call(visit)) {
        const std::vector<std::string> words = split_words(visit.header("authorization"));
        if (words.size() == 2 && to_lower(words[0]) == "bearer") {
            visit.user = visit.site.store.holder_of(Credential::Kind::kToken, hash_of(words[1]));
        }
        return;
    }
    visit.secret = visit.cookie("session");
    if (!visit.secret.empty()) {
        visit.user = visit.site.store.holder_of(Credential::Kind::kSession, hash_of(visit.secret));
    }
    const std::optional<User> student =
        visit.is_staff() ? visit.site.store.user(parse_id(visit.cookie("as")).value_or(0))
                         : std::nullopt;
    if (student && student->role == Role::kStudent && visit.oversees(*student)) {
        visit.onlooker = std::exchange(visit.user, student);
    }
}

// An old tab's token is stale, but the browser says whose page it is.
bool is_harmless_sign_out(const Visit& visit) {
    const std::string origin = visit.header("origin");
    return visit.request.path == "/sign-out" &&
           (!visit.user || (!origin.empty() && origin.ends_with("://" + visit.header("host"))));
}

void require_role(const Visit& visit, const Route& route) {
    if ((route.access == Access::kInstructor && !visit.is_instructor()) ||
        (route.access == Access::kStaff && !visit.is_staff())) {
        throw HttpError(403, say("site.error.instructors_only"));
    }
    if (visit.onlooker && route.method != "GET" && route.access != Access::kAnyone) {
        throw HttpError(403, say("term.only_viewing"));
    }
}

void refuse_forgery(const Visit& visit) {
    // Another port of this host shares its cookies, so the browser's own word counts too.
    const std::string origin = visit.header("sec-fetch-site");
    const std::string sent = visit.field("csrf");
    const std::string right = visit.csrf_token();
    if (origin == "cross-site" || origin == "same-site" || visit.secret.empty() ||
        sent.size() != right.size() || sodium_memcmp(sent.data(), right.data(), sent.size()) != 0) {
        throw HttpError(403, say("site.error.stale_form"));
    }
}

HttpResponse route_visit(Visit& visit) {
    identify_visitor(visit);
    auto [route, parts] = find_route(visit.request);
    if (route == nullptr) {
        throw HttpError::not_found();
    }
    const bool is_api = is_api_call(visit);
    if (route->access != Access::kAnyone && !visit.user) {
        if (is_api || route->method != "GET") {
            throw HttpError(401, say(is_api ? "site.error.no_token" : "site.error.signed_out"));
        }
        return {.status = 303,
                .headers = {{"Location", "/sign-in?next=" + local_link(visit.request.path)}}};
    }
    require_role(visit, *route);
    if (visit.request.has_too_many_fields) {
        throw HttpError(413, say("site.error.many_fields", kMostFormFields));
    }
    if (route->method == "POST" && !is_api && !is_harmless_sign_out(visit)) {
        refuse_forgery(visit);
    }
    visit.parts = std::move(parts);
    return route->handler(visit);
}

HttpResponse error_response(const Visit& visit, const UserError& error) {
    const std::string message = visit.words(error.text());
    if (is_api_call(visit)) {
        HttpResponse response = refused(json_response({{"error", message}}), error);
        if (response.status == 401) {
            response.headers.emplace_back("WWW-Authenticate", "Bearer");
        }
        return response;
    }
    const std::string draft = visit.field("source");
    return refused(
        visit.page(
            "error", say("site.error.title"),
            {{"message", message},
             {"sign_in", visit.user ? ""
                                    : local_link(visit.request.path.starts_with("/problems/")
                                                     ? visit.request.path.substr(
                                                           0, visit.request.path.find('/', 10))
                                                     : "/")},
             {"draft", draft.empty() ? "" : textarea_html(draft)}}),
        error);
}

HttpResponse answer_visit(Visit& visit) {
    try {
        return route_visit(visit);
    } catch (const UserError& error) {
        return error_response(visit, error);
    } catch (const std::exception& fault) {
        if (visit.site.options.log) {
            visit.site.options.log(visit.request.path + ": " + text_of(fault));
        }
        // The details may quote any of the problem's files.
        return error_response(
            visit,
            HttpError(500, visit.is_instructor() ? text_of(fault) : say("site.error.fault")));
    }
}

}  // namespace

App::App(Store& store, Judging& judging, AppOptions options)
    : site_(new Site{store, judging, std::move(options)}) {}

App::~App() = default;

HttpResponse App::handle(const HttpRequest& request) {
    Visit visit{*site_, request};
    choose_locale(visit);
    HttpResponse response = answer_visit(visit);
    auto& headers = response.headers;
    for (const auto& safe : kSafeHeaders) {
        if (std::ranges::none_of(headers,
                                 [&](const auto& own) { return own.first == safe.first; })) {
            headers.emplace_back(safe);
        }
    }
    for (const std::string& cookie : visit.new_cookies) {
        headers.emplace_back("Set-Cookie", cookie);
    }
    return response;
}

bool App::is_slow(const HttpRequest& request) {
    const Route* route = find_route(request).route;
    return route != nullptr && route->slow;
}

std::optional<Credentials> ensure_instructor(Store& store, bool reset) {
    const Credentials made{"instructor", generate_password()};
    const std::string hash = hash_generated_password(made.password);
    if (const std::optional<User> user = store.user_with_login(made.login)) {
        if (!reset) {
            return std::nullopt;
        }
        store.set_password_hashes({{user->id, hash}});
    } else {
        try {
            store.save_users({{.login = made.login,
                               .name = made.login,
                               .role = Role::kInstructor,
                               .password_hash = hash}});
        } catch (const UserError&) {
            return std::nullopt;  // another server was first
        }
    }
    return made;
}

}  // namespace judge
