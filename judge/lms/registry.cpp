#include "lms/registry.hpp"

#include "lms/jwt.hpp"
#include "net/url.hpp"

namespace judge::lms {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Platform, issuer, client_id, auth_url, token_url, keys_url,
                                   deployment, audience, userinfo_url, secret, join, is_sign_in,
                                   is_approved)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LinkedCourse, platform, deployment, context, title, label,
                                   members_url, items_url, asked_by, origins, is_approved)

namespace {

constexpr const char* kPlatformKeys = "lms/platform/";
constexpr const char* kCourseKeys = "lms/course/";
constexpr const char* kOwnKey = "lms/key";
constexpr auto kLongestWaitForApproval = 30 * 24h;

template <typename Record>
std::vector<Record> records_under(Store& store, const std::string& prefix) {
    std::vector<Record> records;
    for (const auto& [id, packed] : store.get_under(prefix)) {
        records.push_back(unpack_json(packed).template get<Record>());
    }
    return records;
}

template <typename Record>
std::optional<Record> record_named(Store& store, const std::string& prefix, const std::string& id) {
    const bool is_id = id.find_first_not_of("0123456789abcdef") == std::string::npos;
    const std::optional<std::string> packed = is_id ? store.get(prefix + id) : std::nullopt;
    return packed ? std::optional(unpack_json(*packed).get<Record>()) : std::nullopt;
}

template <typename Record>
void save_record(Store& store, const std::string& prefix, const Record& record) {
    store.put(prefix + record.id(), pack_json(record),
              record.is_approved ? Timestamp::max() : time_now() + kLongestWaitForApproval);
}

std::string key_of_token(const std::string& token) {
    return "passing/lms/once/" + hash_of(token);
}

}  // namespace

std::set<std::string> Platform::origins() const {
    std::set<std::string> all;
    for (const std::string& url : {issuer, token_url, keys_url, userinfo_url}) {
        all.insert(net::origin_of(url));
    }
    all.erase("");
    return all;
}

std::vector<Platform> platforms(Store& store) {
    return records_under<Platform>(store, kPlatformKeys);
}

std::optional<Platform> find_platform(Store& store, const std::string& id) {
    return record_named<Platform>(store, kPlatformKeys, id);
}

std::optional<Platform> sign_in_provider(Store& store) {
    const std::vector<Platform> all = platforms(store);
    const auto found = std::ranges::find(all, true, &Platform::is_sign_in);
    return found == all.end() ? std::nullopt : std::optional(*found);
}

void save_platform(Store& store, const Platform& platform) {
    for (const std::string& url :
         {platform.issuer, platform.auth_url, platform.token_url, platform.keys_url}) {
        if (!net::is_secure(url)) {
            throw UserError(say("lms.insecure", url));
        }
    }
    if (platform.client_id.empty()) {
        throw UserError(say("lms.no_client"));
    }
    save_record(store, kPlatformKeys, platform);
}

void remove_platform(Store& store, const std::string& id) {
    store.put(kPlatformKeys + id, "", Timestamp());
}

std::vector<LinkedCourse> linked_courses(Store& store) {
    return records_under<LinkedCourse>(store, kCourseKeys);
}

std::optional<LinkedCourse> find_course(Store& store, const std::string& id) {
    return record_named<LinkedCourse>(store, kCourseKeys, id);
}

void save_course(Store& store, const LinkedCourse& course) {
    save_record(store, kCourseKeys, course);
}

void remove_course(Store& store, const std::string& id) {
    store.forget_lms_course(id);
    store.put(kCourseKeys + id, "", Timestamp());
}

Json own_key(Store& store) {
    if (const std::optional<std::string> kept = store.get(kOwnKey)) {
        return unpack_json(*kept);
    }
    const std::string made = pack_json(generate_key());
    // Another server may have been first.
    return unpack_json(store.change(
        kOwnKey, [&](std::string& key, Timestamp) { key = key.empty() ? made : key; }));
}

std::string keep_once(Store& store, const Json& value, Duration lifetime) {
    std::string token = random_token(32);
    store.put(key_of_token(token), pack_json(value),
              time_now() + std::chrono::ceil<Timestamp::duration>(lifetime));
    return token;
}

Json take_once(Store& store, const std::string& token) {
    std::string taken;
    if (store.get(key_of_token(token))) {
        store.change(
            key_of_token(token), [&](std::string& value, Timestamp) { taken.swap(value); },
            Timestamp());
    }
    return taken.empty() ? Json() : unpack_json(taken);
}

}  // namespace judge::lms
