#include "lms/sign_in.hpp"

#include "lms/calls.hpp"
#include "lms/claims.hpp"
#include "lms/jwt.hpp"

namespace judge::lms {
namespace {

constexpr auto kLongestTrip = 15min;
constexpr auto kKeysKept = 1h;
constexpr auto kPauseBetweenLooks = 5s;
constexpr double kClockSkewSeconds = 60;
constexpr size_t kLongestSubject = 255;
constexpr std::string_view kAlgorithms[] = {"RS256", "RS384", "RS512", "PS256", "ES256"};

void require(bool holds, const std::string& check) {
    if (!holds) {
        throw UserError(say("lms.refused", say("lms.check." + check)));
    }
}

bool is_signed_by_any(const Jwt& token, const Json& set) {
    const std::string wanted = text_at(token.header, {"kid"});
    const Json& keys = value_at(set, {"keys"});
    return std::any_of(keys.begin(), keys.end(), [&](const Json& key) {
        return key.contains("kty") && (wanted.empty() || text_at(key, {"kid"}) == wanted) &&
               token.is_signed_by(key);
    });
}

// The platform may have a new key. But forged tokens must not make the judge ask it again and
// again.
bool is_signed_by_platform(Store& store, const Platform& platform, const Jwt& token) {
    const std::string kept_key = "passing/lms/keys/" + hash_of(platform.keys_url);
    const std::string pause_key = kept_key + "/pause";
    const bool may_ask = !store.get(pause_key);
    const std::optional<std::string> kept = store.get(kept_key);
    if (kept && is_signed_by_any(token, unpack_json(*kept))) {
        return true;
    }
    if (kept && !may_ask) {
        return false;
    }
    const Json set = call_for_json(platform.origins(), {platform.keys_url});
    store.put(kept_key, pack_json(set), time_now() + kKeysKept);
    if (kept) {
        store.put(pause_key, "yes", time_now() + kPauseBetweenLooks);
    }
    return is_signed_by_any(token, set);
}

Person person_in_profile(const Json& profile) {
    const Json& is_verified = value_at(profile, {"email_verified"});
    return {
        .subject = text_at(profile, {"sub"}),
        .name = text_at(profile, {"name"}),
        .username = text_at(profile, {"preferred_username"}),
        .id_number = text_at(profile, {"sub"}),
        .email = is_verified == false || is_verified == "false" ? "" : text_at(profile, {"email"})};
}

}  // namespace

std::string Person::joined_by(JoinRule rule) const {
    return rule == JoinRule::kUsername   ? username
           : rule == JoinRule::kIdNumber ? id_number
           : rule == JoinRule::kEmail    ? email
                                         : "";
}

std::string start_trip(Store& store, const Trip& trip, net::Fields fields) {
    const std::string nonce = random_token();
    const Json kept{trip.platform.id(), trip.browser, trip.next, nonce, trip.verifier};
    fields.insert(fields.end(), {{"client_id", trip.platform.client_id},
                                 {"nonce", nonce},
                                 {"state", keep_once(store, kept, kLongestTrip)}});
    return net::with_query(trip.platform.auth_url, fields);
}

Trip end_trip(Store& store, const std::string& state, bool is_sign_in) {
    const Json kept = take_once(store, state);
    const Platform platform =
        kept.is_array() ? find_platform(store, kept[0]).value_or(Platform()) : Platform();
    if (!platform.is_approved || platform.is_sign_in != is_sign_in) {
        throw UserError(say("lms.stale"));
    }
    return {platform, kept[1], kept[2], kept[3], kept[4]};
}

Json checked_claims(Store& store, const Trip& trip, const std::string& id_token) {
    const Platform& platform = trip.platform;
    const Jwt token = Jwt::parse(id_token).value_or(Jwt());
    require(token.header.is_object() && !token.header.contains("crit"), "form");
    require(std::ranges::count(kAlgorithms, text_at(token.header, {"alg"})) != 0, "algorithm");
    require(is_signed_by_platform(store, platform, token), "signature");

    const Json& claims = token.claims;
    require(text_at(claims, {"iss"}) == platform.issuer, "issuer");
    const std::vector<std::string> audience = texts_at(claims, {"aud"});
    require(std::ranges::count(audience, platform.client_id) != 0 &&
                (claims.contains("azp") ? text_at(claims, {"azp"}) == platform.client_id
                                        : audience.size() == 1),
            "audience");
    const double now = to_seconds(time_now().time_since_epoch());
    const auto seconds_at = [&](const char* name) {
        const Json& time = value_at(claims, {name});
        return time.is_number() ? time.get<double>() : 0;
    };
    require(now - kClockSkewSeconds < seconds_at("exp") &&
                std::max(seconds_at("iat"), seconds_at("nbf")) < now + kClockSkewSeconds,
            "time");
    require(text_at(claims, {"nonce"}) == trip.nonce, "nonce");
    const std::string subject = text_at(claims, {"sub"});
    require(!subject.empty() && subject.size() <= kLongestSubject, "subject");
    return claims;
}

std::string start_code_flow(Store& store, Trip trip, bool asks_again,
                            const std::string& public_url) {
    trip.verifier = random_token(32);
    return start_trip(store, trip,
                      {{"response_type", "code"},
                       {"prompt", asks_again ? "login" : ""},
                       {"scope", "openid profile email"},
                       {"redirect_uri", public_url + "/oidc/callback"},
                       {"code_challenge", challenge_of(trip.verifier)},
                       {"code_challenge_method", "S256"}});
}

Person redeem_code(Store& store, const Trip& trip, const std::string& code,
                   const std::string& public_url) {
    const Platform& provider = trip.platform;
    net::Request request{.url = provider.token_url,
                         .body = net::form_encoded(
                             {{"grant_type", "authorization_code"},
                              {"code", code},
                              {"redirect_uri", public_url + "/oidc/callback"},
                              {"code_verifier", trip.verifier},
                              {"client_id", provider.secret.empty() ? provider.client_id : ""}})};
    if (!provider.secret.empty()) {
        request.headers.push_back("Authorization: " +
                                  basic_credentials(provider.client_id, provider.secret));
    }
    const Json tokens = call_for_json(provider.origins(), request);
    Person person = person_in_profile(checked_claims(store, trip, text_at(tokens, {"id_token"})));
    if (!person.joined_by(provider.join).empty() || provider.userinfo_url.empty() ||
        store.user_with_identity({provider.issuer, person.subject})) {
        return person;
    }
    // A provider may leave the profile out of the token.
    Person in_full = person_in_profile(call_for_json(
        provider.origins(),
        {provider.userinfo_url, {"Authorization: Bearer " + text_at(tokens, {"access_token"})}}));
    require(in_full.subject == person.subject, "subject");
    return in_full;
}

}  // namespace judge::lms
