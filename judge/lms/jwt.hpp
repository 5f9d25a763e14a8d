#pragma once

// Signed tokens, by the José library. Keys are JWKs.

#include <optional>

#include "base/json.hpp"

namespace judge::lms {

// A private RS256 key, with a `kid`.
Json generate_key();
Json public_part(const Json& key);
std::string signed_token(const Json& claims, const Json& key);

// Nothing in it can be trusted until is_signed_by() says so.
struct Jwt {
    // Absent unless it has three parts, of which the first two are objects.
    static std::optional<Jwt> parse(const std::string& text);

    bool is_signed_by(const Json& key) const;

    Json header;
    Json claims;
    Json parts;  // as a JWS in JSON
};

// PKCE's S256.
std::string challenge_of(const std::string& verifier);
// The value of an Authorization header for a client and its secret.
std::string basic_credentials(const std::string& client, const std::string& secret);

}  // namespace judge::lms
