#include "lms/calls.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "net/url.hpp"

namespace judge::lms {
namespace {

constexpr size_t kWidthQuoted = 200;

// A query may hold a token.
std::string without_query(const std::string& url) {
    return url.substr(0, url.find('?'));
}

}  // namespace

Text PlatformFault::in_detail() const {
    const std::string_view words = trim(reply_.body);
    // A whole error page says nothing in its first line.
    return words.empty() || words.starts_with('<')
               ? text()
               : text() + " " +
                     cut_to_width(printable_line(words.substr(0, 4 * kWidthQuoted)), kWidthQuoted);
}

net::Reply call(const std::set<std::string>& origins, net::Request request) {
    const std::string shown = without_query(request.url);
    if (!net::is_secure(request.url)) {
        throw PlatformFault(say("lms.insecure", shown));
    }
    if (!origins.contains(net::origin_of(request.url))) {
        throw PlatformFault(say("lms.other_host", shown));
    }
    request.skips_proxy = net::is_loopback(request.url);
    net::Reply reply;
    try {
        thread_local net::Client client;
        reply = client.send(request);
    } catch (const net::NoReply& cause) {
        throw PlatformFault(say("lms.no_reply", shown, cause.text()), {.retry_after = 5s});
    }
    if (reply.status / 100 == 2) {
        return reply;
    }
    // An error may quote the request.
    for (const std::string& header : request.headers) {
        if (header.starts_with("Authorization:")) {
            reply.body = replace_all(reply.body, split_words(header).back(), "…");
        }
    }
    const Text words = say("lms.status", shown, reply.status);
    throw PlatformFault(words, std::move(reply));
}

Json json_in(const net::Reply& reply, const std::string& url) {
    Json json = net::parse_foreign_json(reply.body);
    if (!json.is_structured()) {
        throw PlatformFault(say("lms.not_understood", without_query(url)));
    }
    return json;
}

Json call_for_json(const std::set<std::string>& origins, net::Request request) {
    request.headers.emplace_back("Accept: application/json");
    return json_in(call(origins, request), request.url);
}

}  // namespace judge::lms
