#include "lms/jwt.hpp"

extern "C" {
#include <jose/jose.h>
}
#include <sodium/crypto_hash_sha256.h>
#include <sodium/utils.h>

#include <algorithm>
#include <memory>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "lms/claims.hpp"
#include "net/client.hpp"
#include "net/url.hpp"

namespace judge::lms {
namespace {

// The same value as the library holds it.
class Jansson {
public:
    explicit Jansson(const Json& json) : value_(json_loads(dump_json(json).c_str(), 0, nullptr)) {}
    Jansson(const Jansson&) = delete;
    ~Jansson() { json_decref(value_); }

    json_t* get() const { return value_; }
    Json json() const {
        const std::unique_ptr<char, void (*)(void*)> text(json_dumps(value_, 0), std::free);
        return Json::parse(text.get());
    }

private:
    json_t* value_;
};

// By default the library writes to stderr.
std::unique_ptr<jose_cfg_t, void (*)(jose_cfg_t*)> quiet() {
    jose_cfg_t* settings = jose_cfg();
    jose_cfg_set_err_func(
        settings, [](void*, const char*, int, std::uint64_t, const char*, va_list) {}, nullptr);
    return {settings, jose_cfg_decref};
}

void require_done(bool is_done) {
    if (!is_done) {
        throw JudgeError(say("lms.key_fault"));
    }
}

Json json_in_part(const std::string& part) {
    std::string bytes(part.size(), '\0');
    const size_t size = jose_b64_dec_buf(part.data(), part.size(), bytes.data(), bytes.size());
    return size > bytes.size() ? Json() : net::parse_foreign_json(bytes.substr(0, size));
}

}  // namespace

Json generate_key() {
    const Jansson key(Json{{"alg", "RS256"}, {"use", "sig"}, {"kid", random_token(8)}});
    require_done(jose_jwk_gen(quiet().get(), key.get()));
    return key.json();
}

Json public_part(const Json& key) {
    const Jansson part(key);
    require_done(jose_jwk_pub(quiet().get(), part.get()));
    return part.json();
}

std::string signed_token(const Json& claims, const Json& key) {
    const Jansson token(Json{{"payload", base64_of(dump_json(claims), Base64::kForUrls)}});
    const Jansson signature(
        Json{{"protected", {{"typ", "JWT"}, {"alg", key.at("alg")}, {"kid", key.at("kid")}}}});
    require_done(jose_jws_sig(quiet().get(), token.get(), signature.get(), Jansson(key).get()));
    const Json parts = token.json();
    return text_at(parts, {"protected"}) + "." + text_at(parts, {"payload"}) + "." +
           text_at(parts, {"signature"});
}

std::optional<Jwt> Jwt::parse(const std::string& text) {
    if (std::ranges::count(text, '.') != 2) {
        return std::nullopt;
    }
    const size_t first = text.find('.');
    const size_t second = text.rfind('.');
    const std::string header = text.substr(0, first);
    const std::string payload = text.substr(first + 1, second - first - 1);
    const Jwt token{
        json_in_part(header),
        json_in_part(payload),
        {{"protected", header}, {"payload", payload}, {"signature", text.substr(second + 1)}}};
    return token.header.is_object() && token.claims.is_object() ? std::optional(token)
                                                                : std::nullopt;
}

bool Jwt::is_signed_by(const Json& key) const {
    const Jansson token(parts);
    const Jansson signer(key);
    return token.get() != nullptr && signer.get() != nullptr &&
           jose_jws_ver(quiet().get(), token.get(), nullptr, signer.get(), /*all=*/false);
}

std::string challenge_of(const std::string& verifier) {
    return base64_of(sha256_of(verifier), Base64::kForUrls);
}

std::string basic_credentials(const std::string& client, const std::string& secret) {
    return "Basic " + base64_of(net::escaped(client) + ":" + net::escaped(secret));
}

}  // namespace judge::lms
