#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "net/url.hpp"
#include "web/exam_clock.hpp"
#include "web/handlers.hpp"
#include "web/pages/kept_pages.hpp"
#include "web/pages/lms/shared.hpp"
#include "web/passwords.hpp"

namespace judge::web::handlers {
namespace {

constexpr auto kSessionLength = 7 * 24h;
constexpr size_t kMinPasswordWidth = 10;
constexpr std::string_view kTooManyTries = "site.sign_in.too_many";
constexpr RateLimit kGuessesPerLogin{"login", 10, 30s};
constexpr RateLimit kGuessesPerAddress{"address", 300, 1s};  // a whole class may share one
constexpr RateLimit kSecretsPerUser{"secrets", 20, 30s};     // sessions and tokens

// Shows that a browser has signed in with this password before. It opens no door.
std::string familiar_mark(const std::string& password_hash) {
    return key_of("familiar", password_hash);
}

// A familiar browser has limits of its own, and a generated password needs none, so a classmate's
// guesses block neither.
bool check_password(const RequestContext& context, const std::string& login,
                    const std::string& hash, const std::string& password) {
    if (matches_generated(hash, password)) {
        return true;
    }
    const bool familiar = !hash.empty() && context.cookie("familiar") == familiar_mark(hash);
    const std::string account = key_of(to_lower(login), familiar ? "familiar" : "");
    const std::string address = familiar ? account : context.address();
    take_turn(context.site.store, kGuessesPerAddress, address, kTooManyTries);
    take_turn(context.site.store, kGuessesPerLogin, account, kTooManyTries);
    if (!matches_chosen(hash, password)) {
        return false;
    }
    kGuessesPerAddress.give_back(context.site.store, address);
    kGuessesPerLogin.give_back(context.site.store, account);
    return true;
}

// `user` is as it was when it proved who it is.
std::string issue_secret(Store& store, const term::User& user, store::Credential::Kind kind,
                         Timestamp expires) {
    std::string secret = random_token(32);
    store.add_credential({kind, hash_of(secret), user.id, expires});
    // A reset that came meanwhile must end this one too.
    if (store.user(user.id).value_or(term::User()).password_hash != user.password_hash) {
        store.remove_credential(hash_of(secret));
        throw HttpError(401, say("site.error.signed_out"));
    }
    return secret;
}

HttpResponse sign_in_page(const RequestContext& context, const std::string& next,
                          const Text& error) {
    return context.page(
        "sign_in", say("site.sign_in"),
        {{"next", next},
         {"staff_only", refuses_student_passwords(context.site)},
         {"single_sign_on",
          has_single_sign_on(context.site) ? net::with_query("/oidc/login", {{"next", next}}) : ""},
         {"login", context.field("login")},
         {"error", context.words(error)}});
}

HttpResponse account_page(const RequestContext& context, Json data) {
    data["login"] = context.user->login;
    data["name"] = context.user->name;
    data["has_password"] = !context.user->password_hash.empty();
    data["shortest"] = kMinPasswordWidth / 2;  // a Chinese character counts as two
    return context.page("account", say("site.account"), std::move(data));
}

}  // namespace

void start_session(RequestContext& context, const term::User& user) {
    if (context.user) {
        context.site.store.remove_credential(hash_of(context.secret));
    }
    context.secret = issue_secret(context.site.store, user, store::Credential::Kind::kSession,
                                  time_now() + kSessionLength);
    take_over_exam(context, user);
    context.set_cookie("session", context.secret, /*lasting=*/false);
    context.set_cookie("familiar", familiar_mark(user.password_hash), /*lasting=*/true);
}

HttpResponse sign_in_form(RequestContext& context) {
    if (context.user) {
        return redirect_to(context.query("next"));
    }
    if (context.secret.empty()) {
        context.secret = random_token(32);
        context.set_cookie("session", context.secret, /*lasting=*/false);
    }
    return sign_in_page(context, context.query("next"), {});
}

HttpResponse sign_in(RequestContext& context) {
    try {
        const std::string login = context.trimmed_field("login");
        const term::User user = context.site.store.user_with_login(login).value_or(term::User());
        if (!check_password(context, login, user.password_hash, context.field("password"))) {
            throw UserError(say("site.sign_in.wrong"));
        }
        if (!user.is_active) {
            throw HttpError(403, say("site.sign_in.inactive"));
        }
        if (user.role == term::Role::kStudent && refuses_student_passwords(context.site)) {
            throw HttpError(403, say("lms.no_passwords"));
        }
        take_turn(context.site.store, kSecretsPerUser, std::to_string(user.id), kTooManyTries);
        start_session(context, user);
        return redirect_to(context.field("next"));
    } catch (const UserError& error) {
        return refused(sign_in_page(context, context.field("next"), error.text()), error);
    }
}

HttpResponse sign_out(RequestContext& context) {
    if (context.user) {
        context.site.store.remove_credential(hash_of(context.secret));
    }
    context.set_cookie("session", random_token(32), /*lasting=*/false);
    context.set_cookie("as", "", /*lasting=*/false);
    return redirect_to("/sign-in");
}

HttpResponse account(RequestContext& context) {
    return account_page(context, {});
}

HttpResponse change_password(RequestContext& context) {
    try {
        term::User user = *context.user;
        const std::string chosen = context.field("new");
        if (display_width(printable_line(chosen)) < kMinPasswordWidth) {
            throw UserError(say("site.password.short", kMinPasswordWidth));
        }
        if (chosen != context.field("again")) {
            throw UserError(say("site.password.differs"));
        }
        if (!check_password(context, user.login, user.password_hash, context.field("current"))) {
            throw UserError(say("site.password.wrong"));
        }
        user.password_hash = hash_chosen_password(chosen);
        context.site.store.set_password_hashes({{user.id, user.password_hash}});
        start_session(context, user);
        return redirect_to("/account", "password");
    } catch (const UserError& error) {
        return refused(account_page(context, {{"error", context.words(error.text())}}), error);
    }
}

HttpResponse make_token(RequestContext& context) {
    Store& store = context.site.store;
    const std::string latest = "passing/token/" + std::to_string(context.user->id);
    const auto act = [&]() -> RenderPage {
        take_turn(store, kSecretsPerUser, std::to_string(context.user->id), kTooManyTries);
        const std::string token =
            issue_secret(store, *context.user, store::Credential::Kind::kToken, Timestamp::max());
        store.put(latest, random_token(), time_now() + 1h);
        return [token](const RequestContext& reader) {
            return account_page(reader, {{"token", token}});
        };
    };
    return once_only(context, act, [&] { return store.get(latest).value_or(""); });
}

}  // namespace judge::web::handlers
