#pragma once

// The platforms and courses that the judge knows, and its own key. All are in the database alone.

#include "store/store.hpp"

namespace judge::lms {

// What of a person must equal the login of a student's account, for the two to be joined.
enum class JoinRule { kNone, kUsername, kIdNumber, kEmail };

// An LMS, or an OpenID provider.
struct Platform {
    std::string issuer;
    std::string client_id;
    std::string auth_url;
    std::string token_url;
    std::string keys_url;
    std::string deployment;  // if it is empty, each course's approval covers that course's
    std::string audience;    // of a request for an access token, if not `token_url`
    std::string userinfo_url;
    std::string secret;
    JoinRule join = JoinRule::kNone;
    bool is_sign_in = false;
    bool is_approved = false;

    std::string id() const { return key_of(issuer, client_id, is_sign_in).substr(0, 16); }
    // Where requests may go.
    std::set<std::string> origins() const;
};

// A course of an LMS.
struct LinkedCourse {
    std::string platform;
    std::string deployment;
    std::string context;
    std::string title;
    std::string label;
    std::string members_url;
    std::string items_url;
    std::string asked_by;
    // Of its services, as they were approved. Canvas has them on another host than its issuer.
    std::set<std::string> origins;
    bool is_approved = false;

    std::string id() const { return key_of(platform, deployment, context).substr(0, 16); }
};

std::vector<Platform> platforms(Store& store);
std::optional<Platform> find_platform(Store& store, const std::string& id);
// There is at most one.
std::optional<Platform> sign_in_provider(Store& store);
// A UserError if one of its addresses is not secure.
void save_platform(Store& store, const Platform& platform);
// Remove its courses first. Accounts and their identities stay.
void remove_platform(Store& store, const std::string& id);

std::vector<LinkedCourse> linked_courses(Store& store);
std::optional<LinkedCourse> find_course(Store& store, const std::string& id);
void save_course(Store& store, const LinkedCourse& course);
void remove_course(Store& store, const std::string& id);

// The judge's private key, which is made when it is first needed.
Json own_key(Store& store);

// Keeps the value under a new token, which gives it back once. Null if it was taken or has expired.
std::string keep_once(Store& store, const Json& value, Duration lifetime);
Json take_once(Store& store, const std::string& token);

}  // namespace judge::lms
