#include "cli/commands/api_client.hpp"

#include "base/strings.hpp"
#include "net/url.hpp"

namespace judge::cli {
namespace {

constexpr auto kLongestCall = 90s;  // well over the longest wait for news
constexpr Bytes kLargestAnswer = 64 * kMiB;

Json read_answer(const std::string& url, long status, const std::string& body) {
    Json json = net::parse_foreign_json(body);
    if (!json.is_object() || !json.contains("schema")) {
        const Text complaint = say("remote.no_judge", url, status);
        if (status >= 500) {
            throw ServerUnreachable(complaint);
        }
        throw UserError(complaint);
    }
    if (status >= 500) {
        throw JudgeError(json.value("error", ""));
    }
    if (status >= 300) {
        throw UserError(json.value("error", ""));
    }
    return json;
}

}  // namespace

ApiClient::ApiClient(std::string url, const std::string& token)
    : url_(std::move(url)), token_(trim(token)) {
    while (url_.ends_with('/')) {
        url_.pop_back();
    }
    if (!net::is_web_address(url_)) {
        throw UserError(say("remote.bad_url", url_));
    }
    if (token_.empty() ||
        !std::ranges::all_of(token_, [](char c) { return c > ' ' && c <= '~'; })) {
        throw UserError(say("remote.no_token", url_));
    }
}

Json ApiClient::call(const std::string& path, std::optional<std::string_view> body) try {
    net::Request request{.url = url_ + path,
                         .headers = {"Authorization: Bearer " + token_},
                         .longest = kLongestCall,
                         .largest = kLargestAnswer};
    if (body) {
        request.headers.emplace_back("Content-Type: application/octet-stream");
        request.body = *body;
    }
    const net::Reply reply = client_.send(request);
    return read_answer(url_, reply.status, reply.body);
} catch (const net::NoReply& cause) {
    throw ServerUnreachable(say("remote.unreachable", url_, cause.text()));
}

}  // namespace judge::cli
