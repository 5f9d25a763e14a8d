#include "lms/services.hpp"

#include "lms/calls.hpp"
#include "lms/claims.hpp"
#include "lms/jwt.hpp"
#include "lms/launch.hpp"
#include "term/roster.hpp"

namespace judge::lms {
namespace {

constexpr const char* kPauseKeys = "passing/lms/pause/";
constexpr auto kPauseWhenBusy = 10s;
constexpr auto kLongestListing = 2min;
constexpr size_t kMostPages = 500;

}  // namespace

Services::Services(Store& store, const std::string& course)
    : store_(store),
      course_(find_course(store, course).value_or(LinkedCourse())),
      platform_(find_platform(store, course_.platform).value_or(Platform())) {
    if (!course_.is_approved || !platform_.is_approved) {
        throw PlatformFault(say("lms.course_waits", course_.title));
    }
}

std::string Services::access_token(std::string_view scope, bool is_renewed) {
    const std::string key = "passing/lms/access/" + key_of(platform_.id(), scope);
    if (const std::optional<std::string> kept = store_.get(key); kept && !is_renewed) {
        return *kept;
    }
    const std::int64_t now = time_now().time_since_epoch() / 1s;
    // Canvas names a bare host as its audience, and then asks for the address.
    const Json assertion{
        {"iss", platform_.client_id},
        {"sub", platform_.client_id},
        {"aud", net::is_web_address(platform_.audience) ? platform_.audience : platform_.token_url},
        {"iat", now - 5},
        {"exp", now + 240},
        {"jti", random_token()}};
    const Json granted = call_for_json(
        platform_.origins(),
        {.url = platform_.token_url,
         .body = net::form_encoded(
             {{"grant_type", "client_credentials"},
              {"client_assertion_type", "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"},
              {"client_assertion", signed_token(assertion, own_key(store_))},
              {"scope", spec(scope)}})});
    std::string token = text_at(granted, {"access_token"});
    if (token.empty()) {
        throw PlatformFault(say("lms.not_understood", platform_.token_url));
    }
    store_.put(key, token,
               time_now() + 50min);  // one that ends sooner is renewed when it is refused
    return token;
}

// A platform that is down, or asks for time, is left in peace by every server.
net::Reply Services::call_with_token(std::string_view scope, net::Request request) {
    const std::string pause_key = kPauseKeys + platform_.id();
    if (const std::optional<std::string> why = store_.get(pause_key)) {
        throw PlatformFault(unpack_json(*why).get<Text>());
    }
    request.headers.emplace_back();
    for (bool is_renewed = false;; is_renewed = true) {
        try {
            request.headers.back() = "Authorization: Bearer " + access_token(scope, is_renewed);
            return call(course_.origins, request);
        } catch (const PlatformFault& fault) {
            const net::Reply& reply = fault.reply();
            if (reply.retry_after > 0s || reply.status == 429) {
                const Duration pause = reply.retry_after > 0s ? reply.retry_after : kPauseWhenBusy;
                store_.put(pause_key, pack_json(fault.in_detail()),
                           time_now() + std::chrono::ceil<Timestamp::duration>(pause));
            }
            if (reply.status != 401 || is_renewed) {
                throw;
            }
        }
    }
}

void Services::each_page(std::string_view scope, std::string url, const std::string& type,
                         const std::function<void(const Json&)>& read) {
    const Timestamp end = time_now() + kLongestListing;
    for (std::set<std::string> seen; !url.empty();) {
        if (!seen.insert(url).second || seen.size() > kMostPages || time_now() > end) {
            throw PlatformFault(say("lms.endless"));
        }
        const net::Reply reply = call_with_token(
            scope,
            {.url = url, .headers = {"Accept: " + type}, .longest = 30s, .largest = 16 * kMiB});
        read(json_in(reply, url));
        url = net::next_page_in(reply.links);
    }
}

std::vector<Person> Services::members() {
    if (course_.members_url.empty()) {
        throw PlatformFault(say("lms.no_roster"));
    }
    std::map<std::string, Person> people;
    each_page(kMembersScope, course_.members_url,
              "application/vnd.ims.lti-nrps.v2.membershipcontainer+json", [&](const Json& page) {
                  // Or everyone would seem to have left.
                  if (!value_at(page, {"members"}).is_array()) {
                      throw PlatformFault(say("lms.not_understood", course_.members_url));
                  }
                  for (const Json& member : page["members"]) {
                      const Person person{text_at(member, {"user_id"}),
                                          text_at(member, {"name"}),
                                          text_at(member, {"ext_user_username"}),
                                          text_at(member, {"lis_person_sourcedid"}),
                                          text_at(member, {"email"}),
                                          role_among(texts_at(member, {"roles"}))};
                      const std::string status = text_at(member, {"status"});
                      if (person.role && !person.subject.empty() &&
                          (status.empty() || status == "Active")) {
                          people[person.subject] = person;
                      }
                  }
                  if (people.size() > term::kMaxRosterRows) {
                      throw PlatformFault(say("lms.endless"));
                  }
              });
    std::vector<Person> all;
    all.reserve(people.size());
    for (auto& [subject, person] : people) {
        all.push_back(std::move(person));
    }
    return all;
}

std::vector<store::LineItem> Services::line_items() {
    std::vector<store::LineItem> items;
    each_page(kItemsScope, course_.items_url, "application/vnd.ims.lis.v2.lineitemcontainer+json",
              [&](const Json& page) {
                  if (!page.is_array() || items.size() + page.size() > term::kMaxRosterRows) {
                      throw PlatformFault(say("lms.not_understood", course_.items_url));
                  }
                  for (const Json& item : page) {
                      const std::string subject = subject_in_tag(text_at(item, {"tag"}));
                      items.push_back({0, course_.id(), text_at(item, {"id"}), subject, subject});
                  }
              });
    return items;
}

void Services::post_score(const std::string& item_url, const Json& score) {
    std::string url = item_url;
    url.insert(std::min(url.find('?'), url.size()), "/scores");
    call_with_token(
        kScoreScope,
        {url, {"Content-Type: application/vnd.ims.lis.v1.score+json"}, dump_json(score)});
}

void end_pauses(Store& store) {
    store.expire_under(kPauseKeys, Timestamp());
}

}  // namespace judge::lms
