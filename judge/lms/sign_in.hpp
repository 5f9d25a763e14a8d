#pragma once

// Sending a browser to a platform, and checking the token with which it comes back. LTI and OpenID
// Connect share this.

#include "lms/registry.hpp"
#include "net/url.hpp"

namespace judge::lms {

// As a platform describes them. Only the subject says who they are.
struct Person {
    std::string subject;
    std::string name;
    std::string username;
    std::string id_number;
    std::string email;
    std::optional<term::Role> role;  // in the course

    // Empty if the platform did not send it.
    std::string joined_by(JoinRule rule) const;
};

// One trip to the platform and back.
struct Trip {
    Platform platform;
    Digest browser;    // of a cookie. Empty in a frame, whose trip can then sign nobody in
    std::string next;  // the page that was asked for
    std::string nonce;
    std::string verifier;
};

// Returns the address to send the browser to, with `fields`, a new state and a new nonce.
std::string start_trip(Store& store, const Trip& trip, net::Fields fields);
// A state serves once. Each refusal here and below is a UserError.
Trip end_trip(Store& store, const std::string& state, bool is_sign_in);
// Once the signature, algorithm, issuer, audience, times and nonce are right.
Json checked_claims(Store& store, const Trip& trip, const std::string& id_token);

// OpenID Connect's code flow, with PKCE. With `asks_again`, the provider's own session is not
// enough.
std::string start_code_flow(Store& store, Trip trip, bool asks_again,
                            const std::string& public_url);
Person redeem_code(Store& store, const Trip& trip, const std::string& code,
                   const std::string& public_url);

}  // namespace judge::lms
