#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "web/handlers.hpp"
#include "web/pages/kept_pages.hpp"
#include "web/passwords.hpp"

namespace judge::handlers {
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
bool check_password(const Visit& visit, const std::string& login, const std::string& hash,
                    const std::string& password) {
    if (matches_generated(hash, password)) {
        return true;
    }
    const bool familiar = !hash.empty() && visit.cookie("familiar") == familiar_mark(hash);
    const std::string account = key_of(to_lower(login), familiar ? "familiar" : "");
    const std::string address = familiar ? account : visit.address();
    take_turn(visit.site.store, kGuessesPerAddress, address, kTooManyTries);
    take_turn(visit.site.store, kGuessesPerLogin, account, kTooManyTries);
    if (!matches_chosen(hash, password)) {
        return false;
    }
    kGuessesPerAddress.give_back(visit.site.store, address);
    kGuessesPerLogin.give_back(visit.site.store, account);
    return true;
}

// `user` is as it was when it proved who it is.
std::string issue_secret(Store& store, const User& user, Credential::Kind kind, Timestamp expires) {
    std::string secret = random_token(32);
    store.add_credential({kind, hash_of(secret), user.id, expires});
    // A reset that came meanwhile must end this one too.
    if (store.user(user.id).value_or(User()).password_hash != user.password_hash) {
        store.remove_credential(hash_of(secret));
        throw HttpError(401, say("site.error.signed_out"));
    }
    return secret;
}

void start_session(Visit& visit, const User& user) {
    if (visit.user) {
        visit.site.store.remove_credential(hash_of(visit.secret));
    }
    visit.secret = issue_secret(visit.site.store, user, Credential::Kind::kSession,
                                time_now() + kSessionLength);
    visit.set_cookie("session", visit.secret, /*lasting=*/false);
    visit.set_cookie("familiar", familiar_mark(user.password_hash), /*lasting=*/true);
}

HttpResponse sign_in_page(const Visit& visit, const std::string& next, const Text& error) {
    return visit.page(
        "sign_in", say("site.sign_in"),
        {{"next", next}, {"login", visit.field("login")}, {"error", visit.words(error)}});
}

HttpResponse account_page(const Visit& visit, Json data) {
    data["login"] = visit.user->login;
    data["name"] = visit.user->name;
    data["shortest"] = kMinPasswordWidth / 2;  // a Chinese character counts as two
    return visit.page("account", say("site.account"), std::move(data));
}

}  // namespace

HttpResponse sign_in_form(Visit& visit) {
    if (visit.user) {
        return redirect_to(visit.query("next"));
    }
    if (visit.secret.empty()) {
        visit.secret = random_token(32);
        visit.set_cookie("session", visit.secret, /*lasting=*/false);
    }
    return sign_in_page(visit, visit.query("next"), {});
}

HttpResponse sign_in(Visit& visit) {
    try {
        const std::string login = visit.trimmed_field("login");
        const User user = visit.site.store.user_with_login(login).value_or(User());
        if (!check_password(visit, login, user.password_hash, visit.field("password"))) {
            throw UserError(say("site.sign_in.wrong"));
        }
        if (!user.is_active) {
            throw HttpError(403, say("site.sign_in.inactive"));
        }
        take_turn(visit.site.store, kSecretsPerUser, std::to_string(user.id), kTooManyTries);
        start_session(visit, user);
        return redirect_to(visit.field("next"));
    } catch (const UserError& error) {
        return refused(sign_in_page(visit, visit.field("next"), error.text()), error);
    }
}

HttpResponse sign_out(Visit& visit) {
    if (visit.user) {
        visit.site.store.remove_credential(hash_of(visit.secret));
    }
    visit.set_cookie("session", random_token(32), /*lasting=*/false);
    visit.set_cookie("as", "", /*lasting=*/false);
    return redirect_to("/sign-in");
}

HttpResponse account(Visit& visit) {
    return account_page(visit, {});
}

HttpResponse change_password(Visit& visit) {
    try {
        User user = *visit.user;
        const std::string chosen = visit.field("new");
        if (display_width(printable_line(chosen)) < kMinPasswordWidth) {
            throw UserError(say("site.password.short", kMinPasswordWidth));
        }
        if (chosen != visit.field("again")) {
            throw UserError(say("site.password.differs"));
        }
        if (!check_password(visit, user.login, user.password_hash, visit.field("current"))) {
            throw UserError(say("site.password.wrong"));
        }
        user.password_hash = hash_chosen_password(chosen);
        visit.site.store.set_password_hashes({{user.id, user.password_hash}});
        start_session(visit, user);
        return redirect_to("/account", "password");
    } catch (const UserError& error) {
        return refused(account_page(visit, {{"error", visit.words(error.text())}}), error);
    }
}

HttpResponse make_token(Visit& visit) {
    Store& store = visit.site.store;
    const std::string latest = "passing/token/" + std::to_string(visit.user->id);
    const auto act = [&]() -> RenderPage {
        take_turn(store, kSecretsPerUser, std::to_string(visit.user->id), kTooManyTries);
        const std::string token =
            issue_secret(store, *visit.user, Credential::Kind::kToken, Timestamp::max());
        store.put(latest, random_token(), time_now() + 1h);
        return [token](const Visit& reader) { return account_page(reader, {{"token", token}}); };
    };
    return once_only(visit, act, [&] { return store.get(latest).value_or(""); });
}

}  // namespace judge::handlers
