#include "web/app.hpp"

#include <sodium/utils.h>

#include <algorithm>

#include "base/strings.hpp"
#include "lms/gradebook.hpp"
#include "web/change.hpp"
#include "web/exam_clock.hpp"
#include "web/passwords.hpp"
#include "web/routes.hpp"

namespace judge::web {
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

constexpr auto kShortestMarksPause = 2s;

bool is_api_call(const RequestContext& context) {
    return context.request.path.starts_with("/api/") || context.request.path == "/metrics";
}

void choose_locale(RequestContext& context) {
    if (const std::optional<Locale> asked = parse_locale(context.query("lang"))) {
        context.locale = *asked;
        if (!is_api_call(context)) {
            context.set_cookie("lang", std::string(code_of(*asked)), /*lasting=*/true);
        }
        return;
    }
    const std::string accepted = context.header("accept-language");
    const std::optional<Locale> first =
        parse_locale(accepted.substr(0, accepted.find_first_of(",;")));
    context.locale =
        parse_locale(context.cookie("lang")).value_or(first.value_or(Locale::kEnglish));
}

void identify_visitor(RequestContext& context) {
    if (is_api_call(context)) {
        const std::vector<std::string> words = split_words(context.header("authorization"));
        if (words.size() == 2 && to_lower(words[0]) == "bearer") {
            context.user =
                context.site.store.holder_of(store::Credential::Kind::kToken, hash_of(words[1]));
        }
        return;
    }
    context.secret = context.cookie("session");
    if (!context.secret.empty()) {
        context.user = context.site.store.holder_of(store::Credential::Kind::kSession,
                                                    hash_of(context.secret));
    }
    const std::optional<term::User> student =
        context.is_staff() ? context.site.store.user(parse_id(context.cookie("as")).value_or(0))
                           : std::nullopt;
    if (student && student->role == term::Role::kStudent && context.oversees(*student)) {
        context.impersonator = std::exchange(context.user, student);
    }
}

// An old tab's token is stale, but the browser says whose page it is.
bool is_harmless_sign_out(const RequestContext& context) {
    const std::string origin = context.header("origin");
    return context.request.path == "/sign-out" &&
           (!context.user || (!origin.empty() && origin.ends_with("://" + context.header("host"))));
}

void require_role(const RequestContext& context, const Route& route) {
    if ((route.access == Access::kInstructor && !context.is_instructor()) ||
        (route.access == Access::kStaff && !context.is_staff())) {
        throw HttpError(403, say("site.error.instructors_only"));
    }
    if (context.impersonator && route.method != "GET" && route.access != Access::kAnyone) {
        throw HttpError(403, say("term.only_viewing"));
    }
}

void refuse_forgery(const RequestContext& context) {
    // Another port of this host shares its cookies, so the browser's own word counts too.
    const std::string origin = context.header("sec-fetch-site");
    const std::string sent = context.field("csrf");
    const std::string right = context.csrf_token();
    if (origin == "cross-site" || origin == "same-site" || context.secret.empty() ||
        sent.size() != right.size() || sodium_memcmp(sent.data(), right.data(), sent.size()) != 0) {
        throw HttpError(403, say("site.error.stale_form"));
    }
}

HttpResponse route_request(RequestContext& context) {
    identify_visitor(context);
    auto [route, parts] = find_route(context.request);
    if (route == nullptr) {
        throw HttpError::not_found();
    }
    const bool is_api = is_api_call(context);
    if (route->access != Access::kAnyone && context.user) {
        context.rules = context.site.rulebook.current();
        keep_to_one_session(context);
    }
    if (route->access != Access::kAnyone && !context.user) {
        if (is_api || route->method != "GET") {
            throw HttpError(401, say(is_api ? "site.error.no_token" : "site.error.signed_out"));
        }
        return see_other("/sign-in?next=" + local_link(context.request.path));
    }
    require_role(context, *route);
    if (context.request.has_too_many_fields) {
        throw HttpError(413, say("site.error.many_fields", kMostFormFields));
    }
    if (route->method == "POST" && !is_api && route->form != Form::kFromLms &&
        !is_harmless_sign_out(context)) {
        refuse_forgery(context);
    }
    context.parts = std::move(parts);

    // An editor that was open during a rename goes on saving and handing in.
    if (contains(route->pattern, "/problems/*")) {
        context.parts.at(0) = context.rules->present_id(context.parts.at(0));
    }
    if (const std::optional<HttpRequest> confirmed = with_kept_form(context)) {
        RequestContext again{context.site,
                             *confirmed,
                             context.locale,
                             context.parts,
                             context.user,
                             context.secret,
                             {},
                             context.impersonator,
                             {},
                             context.rules};
        return route->handler(again);
    }
    return route->handler(context);
}

HttpResponse error_response(const RequestContext& context, const UserError& error) {
    const std::string message = context.words(error.text());
    if (is_api_call(context)) {
        HttpResponse response = refused(json_response({{"error", message}}), error);
        if (response.status == 401) {
            response.headers.emplace_back("WWW-Authenticate", "Bearer");
        }
        return response;
    }
    const std::string draft = context.field("source");
    return refused(
        context.page(
            "error", say("site.error.title"),
            {{"message", message},
             {"sign_in", context.user ? ""
                                      : local_link(context.request.path.starts_with("/problems/")
                                                       ? context.request.path.substr(
                                                             0, context.request.path.find('/', 10))
                                                       : "/")},
             {"draft", draft.empty() ? "" : textarea_html(draft)}}),
        error);
}

HttpResponse answer_request(RequestContext& context) {
    try {
        return route_request(context);
    } catch (const UserError& error) {
        return error_response(context, error);
    } catch (const std::exception& fault) {
        if (context.site.options.log) {
            context.site.options.log(context.request.path + ": " + text_of(fault));
        }
        // The details may quote any of the problem's files.
        return error_response(
            context,
            HttpError(500, context.is_instructor() ? text_of(fault) : say("site.error.fault")));
    }
}

}  // namespace

App::App(Store& store, worker::Judging& judging, AppOptions options)
    : site_(new Site{store, judging, std::move(options)}) {
    site_->rulebook.current();  // what was edited meanwhile is taken up before work is judged
    keep_exam_time(*site_, /*has_just_started=*/true);
}

App::~App() = default;

void App::keep_time() {
    keep_exam_time(*site_, /*has_just_started=*/false);
}

Duration App::send_marks() try {
    Store& store = site_->store;
    lms::look_for_columns(store);
    const Timestamp start = time_now();
    if (!store.line_items().empty()) {
        site_->rulebook.current();  // an edit on disk may hold results for longer
        lms::queue_changed_marks(store);
    }
    // However large the term, reading it takes a small share of the time.
    const Duration pause = std::max<Duration>(kShortestMarksPause, 20 * (time_now() - start));
    for (const Timestamp first = time_now(); lms::deliver_next(store);) {
        if (time_now() - first > pause) {
            return {};
        }
    }
    return pause;
} catch (const std::exception& fault) {
    if (site_->options.log) {
        site_->options.log(text_of(fault));
    }
    return 30s;
}

HttpResponse App::handle(const HttpRequest& request) {
    RequestContext context{*site_, request};
    choose_locale(context);
    HttpResponse response = answer_request(context);
    auto& headers = response.headers;
    for (const auto& safe : kSafeHeaders) {
        if (std::ranges::none_of(headers,
                                 [&](const auto& own) { return own.first == safe.first; })) {
            headers.emplace_back(safe);
        }
    }
    for (const std::string& cookie : context.new_cookies) {
        headers.emplace_back("Set-Cookie", cookie);
    }
    return response;
}

bool App::may_upload(const HttpRequest& head) {
    const Route* route = find_route(head).route;
    if (route == nullptr || route->form != Form::kWithUploads) {
        return false;
    }
    RequestContext context{*site_, head};
    identify_visitor(context);
    return context.is_instructor();
}

Lane App::lane_of(const HttpRequest& request) {
    const Route* route = find_route(request).route;
    return route != nullptr ? route->lane : Lane::kQuick;
}

std::optional<Credentials> ensure_instructor(Store& store, bool reset) {
    const Credentials made{"instructor", generate_password()};
    const std::string hash = hash_generated_password(made.password);
    if (const std::optional<term::User> user = store.user_with_login(made.login)) {
        if (!reset) {
            return std::nullopt;
        }
        store.set_password_hashes({{user->id, hash}});
    } else {
        try {
            store.save_users({{.login = made.login,
                               .name = made.login,
                               .role = term::Role::kInstructor,
                               .password_hash = hash}});
        } catch (const UserError&) {
            return std::nullopt;  // another server was first
        }
    }
    return made;
}

}  // namespace judge::web
