#include "lms/registration.hpp"

#include "lms/calls.hpp"
#include "lms/claims.hpp"
#include "lms/services.hpp"
#include "net/url.hpp"

namespace judge::lms {
namespace {

// Only the issuer's own host may speak for it, or one platform could pass for another.
Platform platform_in(const Json& configuration, const std::string& url) {
    Platform platform{.issuer = text_at(configuration, {"issuer"}),
                      .auth_url = text_at(configuration, {"authorization_endpoint"}),
                      .token_url = text_at(configuration, {"token_endpoint"}),
                      .keys_url = text_at(configuration, {"jwks_uri"}),
                      .audience = text_at(configuration, {"authorization_server"})};
    if (net::origin_of(platform.issuer) != net::origin_of(url)) {
        throw UserError(say("lms.other_issuer", net::origin_of(url), platform.issuer));
    }
    return platform;
}

Json tool_description(const std::string& public_url) {
    const std::string launch_url = public_url + "/lti/launch";
    const Json picking{
        {"type", "LtiDeepLinkingRequest"},
        {"target_link_uri", picker_url(public_url)},
        {"label", "judge"},
        {"placements",
         Json::array({"https://canvas.instructure.com/lti/assignment_selection",
                      "https://canvas.instructure.com/lti/link_selection", "ContentArea"})}};
    return {{"application_type", "web"},
            {"client_name", "judge"},
            {"response_types", Json::array({"id_token"})},
            {"grant_types", Json::array({"implicit", "client_credentials"})},
            {"initiate_login_uri", public_url + "/lti/login"},
            {"redirect_uris", Json::array({launch_url})},
            {"jwks_uri", public_url + "/lti/keys"},
            {"token_endpoint_auth_method", "private_key_jwt"},
            {"scope", spec(kMembersScope) + " " + spec(kItemsScope) + " " + spec(kScoreScope)},
            {spec("lti-tool-configuration"),
             {{"domain", public_url.substr(public_url.find("//") + 2)},
              {"target_link_uri", launch_url},
              {"claims", Json::array({"iss", "sub", "name", "email"})},
              {"https://canvas.instructure.com/lti/privacy_level", "public"},
              {"messages", Json::array({picking})}}}};
}

}  // namespace

std::string picker_url(const std::string& public_url) {
    return public_url + "/lti/launch?pick=1";
}

Platform register_with(const std::string& configuration_url, const std::string& token,
                       const std::string& public_url) {
    const std::vector<std::string> bearer =
        token.empty() ? std::vector<std::string>() : std::vector{"Authorization: Bearer " + token};
    const Json configuration =
        call_for_json({net::origin_of(configuration_url)}, {configuration_url, bearer});
    Platform platform = platform_in(configuration, configuration_url);
    net::Request request{text_at(configuration, {"registration_endpoint"}), bearer,
                         dump_json(tool_description(public_url))};
    request.headers.emplace_back("Content-Type: application/json");
    const Json registered = call_for_json({net::origin_of(request.url)}, request);
    platform.client_id = text_at(registered, {"client_id"});
    platform.deployment = text_at(registered, {spec("lti-tool-configuration"), "deployment_id"});
    return platform;
}

Platform discover(const std::string& issuer) {
    const std::string base = issuer.substr(0, issuer.find_last_not_of('/') + 1);
    const std::string url = base + "/.well-known/openid-configuration";
    const Json configuration = call_for_json({net::origin_of(url)}, {url});
    Platform provider = platform_in(configuration, url);
    if (provider.issuer != base && provider.issuer != base + "/") {
        throw UserError(say("lms.other_issuer", issuer, provider.issuer));
    }
    provider.userinfo_url = text_at(configuration, {"userinfo_endpoint"});
    provider.is_sign_in = true;
    return provider;
}

}  // namespace judge::lms
