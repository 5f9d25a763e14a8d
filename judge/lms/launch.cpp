#include "lms/launch.hpp"

#include "base/unicode.hpp"
#include "lms/claims.hpp"
#include "lms/jwt.hpp"

#include <cmath>

namespace judge::lms {
namespace {

constexpr std::string_view kTagPrefix = "judge:";
constexpr size_t kWidestTitle = 200;
constexpr auto kTimeToPick = 1h;

std::string title_at(const Json& claims, const char* key) {
    return cut_to_width(printable_line(text_at(claims, {claim("context"), key})), kWidestTitle);
}

LinkedCourse course_in(const Platform& platform, const Json& claims) {
    LinkedCourse course{
        .platform = platform.id(),
        .deployment = text_at(claims, {claim("deployment_id")}),
        .context = text_at(claims, {claim("context"), "id"}),
        .title = title_at(claims, "title"),
        .label = title_at(claims, "label"),
        .members_url =
            text_at(claims, {spec("lti-nrps/claim/namesroleservice"), "context_memberships_url"}),
        .items_url = text_at(claims, {spec("lti-ags/claim/endpoint"), "lineitems"})};
    course.title = course.title.empty() ? course.context : course.title;
    return course;
}

}  // namespace

Launch launch_in(const Platform& platform, const Json& claims) {
    Launch launch{.course = course_in(platform, claims),
                  .person = {.subject = text_at(claims, {"sub"}),
                             .name = text_at(claims, {"name"}),
                             .username = text_at(claims, {claim("ext"), "user_username"}),
                             .id_number = text_at(claims, {claim("lis"), "person_sourcedid"}),
                             .email = text_at(claims, {"email"}),
                             .role = role_among(texts_at(claims, {claim("roles")}))},
                  .subject = subject_in_tag(text_at(claims, {claim("custom"), "judge"})),
                  .item_url = text_at(claims, {spec("lti-ags/claim/endpoint"), "lineitem"})};
    launch.is_moodle = text_at(claims, {claim("tool_platform"), "product_family_code"}) == "moodle";
    const std::string type = text_at(claims, {claim("message_type")});
    if (type == "LtiDeepLinkingRequest") {
        launch.picking = value_at(claims, {spec("lti-dl/claim/deep_linking_settings")});
        launch.return_url = text_at(launch.picking, {"deep_link_return_url"});
    }
    if (text_at(claims, {claim("version")}) != "1.3.0" ||
        (type != "LtiResourceLinkRequest" && !net::is_secure(launch.return_url))) {
        throw UserError(say("lms.refused", say("lms.check.message")));
    }
    if (launch.course.deployment.empty() ||
        (!platform.deployment.empty() && launch.course.deployment != platform.deployment)) {
        throw UserError(say("lms.refused", say("lms.check.deployment")));
    }
    if (launch.course.context.empty() || !launch.person.role) {
        throw UserError(say("lms.no_role"));
    }
    return launch;
}

LinkedCourse approved_course(Store& store, const Platform& platform, const Launch& launch) {
    const LinkedCourse& sent = launch.course;
    LinkedCourse course = find_course(store, sent.id()).value_or(LinkedCourse());
    const bool lacks_services = (course.members_url.empty() && !sent.members_url.empty()) ||
                                (course.items_url.empty() && !sent.items_url.empty());
    if (course.is_approved && !lacks_services) {
        return course;
    }
    store.atomically([&](Store& within) {
        const std::optional<LinkedCourse> known = find_course(within, sent.id());
        course = known.value_or(sent);
        course.members_url = course.members_url.empty() ? sent.members_url : course.members_url;
        course.items_url = course.items_url.empty() ? sent.items_url : course.items_url;
        if (!known) {
            course.asked_by = cut_to_width(printable_line(launch.person.name), kWidestTitle);
            course.origins = platform.origins();
            for (const std::string& url :
                 {sent.members_url, sent.items_url, launch.item_url, launch.return_url}) {
                course.origins.insert(net::origin_of(url));
            }
            course.origins.erase("");
            within.log("judge", say("lms.log.asks", course.title, platform.issuer), {},
                       /*is_notice=*/true);
        }
        save_course(within, course);
        return true;
    });
    if (!course.is_approved) {
        throw UserError(say("lms.course_waits", course.title));
    }
    return course;
}

std::optional<term::Role> role_among(const std::vector<std::string>& roles) {
    const auto has = [&](const std::string& name) {
        return std::ranges::count(
                   roles, "http://purl.imsglobal.org/vocab/lis/v2/membership" + name) != 0 ||
               std::ranges::count(roles, name.substr(1)) != 0;  // Moodle lists its members so
    };
    // An assistant is an Instructor too.
    if (has("/Instructor#TeachingAssistant")) {
        return term::Role::kAssistant;
    }
    if (has("#Instructor")) {
        return term::Role::kInstructor;
    }
    return has("#Learner") ? std::optional(term::Role::kStudent) : std::nullopt;
}

std::string tag_of(const std::string& subject) {
    return std::string(kTagPrefix) + subject;
}

std::string subject_in_tag(const std::string& tag) {
    return tag.starts_with(kTagPrefix) ? tag.substr(kTagPrefix.size()) : "";
}

std::string answer_with(const Choice& choice, const Platform& platform, const Launch& launch,
                        const Json& key, const std::string& public_url) {
    const std::string tag = tag_of(choice.subject);
    Json link{{"type", "ltiResourceLink"},
              {"title", choice.title},
              {"url", public_url + "/lti/launch"},
              {"custom", {{"judge", tag}}},
              {"window", {{"targetName", "_blank"}}}};
    // Moodle's form takes only a whole number up to 100, and it scales the marks to that.
    const bool fits = !launch.is_moodle ||
                      (choice.max_score <= 100 && std::trunc(choice.max_score) == choice.max_score);
    if (choice.max_score > 0) {
        link["lineItem"] = {{"label", choice.title},
                            {"scoreMaximum", fits ? choice.max_score : 100},
                            {"resourceId", tag},
                            {"tag", tag}};
    }
    const std::int64_t now = time_now().time_since_epoch() / 1s;
    Json claims{{"iss", platform.client_id},
                {"aud", platform.issuer},
                {"iat", now - 5},
                {"exp", now + kTimeToPick / 1s},
                {"nonce", random_token()},
                {"jti", random_token()},
                {claim("message_type"), "LtiDeepLinkingResponse"},
                {claim("version"), "1.3.0"},
                {claim("deployment_id"), launch.course.deployment},
                {spec("lti-dl/claim/content_items"), Json::array({link})}};
    if (launch.picking.contains("data")) {
        claims[spec("lti-dl/claim/data")] = launch.picking["data"];
    }
    return signed_token(claims, key);
}

}  // namespace judge::lms
