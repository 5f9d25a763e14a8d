#include "net/url.hpp"

#include <arpa/inet.h>
#include <curl/curl.h>

#include <algorithm>
#include <memory>

#include "base/strings.hpp"

namespace judge::net {
namespace {

// Empty if it has none, or is no address. It is read by the parser that will fetch it.
std::string part_of(const std::string& url, CURLUPart part) {
    const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
    char* text = nullptr;
    if (curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK ||
        curl_url_get(parsed.get(), part, &text, CURLU_NO_DEFAULT_PORT) != CURLUE_OK) {
        return "";
    }
    const std::unique_ptr<char, void (*)(void*)> owned(text, curl_free);
    return to_lower(text);
}

}  // namespace

bool is_web_address(const std::string& url) {
    const std::string scheme = part_of(url, CURLUPART_SCHEME);
    return scheme == "http" || scheme == "https";
}

std::string origin_of(const std::string& url) {
    const std::string scheme = part_of(url, CURLUPART_SCHEME);
    const std::string host = part_of(url, CURLUPART_HOST);
    const std::string port = part_of(url, CURLUPART_PORT);
    // A browser must read it as curl does, and it must be safe in a header.
    const bool is_plain =
        std::ranges::all_of(url, [](char c) { return c > ' ' && c <= '~' && c != '\\'; }) &&
        to_lower(url).starts_with(scheme + "://" + host) && part_of(url, CURLUPART_USER).empty() &&
        host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_[]:") == std::string::npos;
    return is_plain && is_web_address(url)
               ? scheme + "://" + host + (port.empty() ? "" : ":" + port)
               : "";
}

bool is_loopback(const std::string& url) {
    const std::string host = part_of(url, CURLUPART_HOST);
    in_addr address{};
    return host == "localhost" || host == "[::1]" ||
           (host.starts_with("127.") && ::inet_pton(AF_INET, host.c_str(), &address) == 1);
}

bool is_secure(const std::string& url) {
    const std::string origin = origin_of(url);
    return origin.starts_with("https:") || (!origin.empty() && is_loopback(url));
}

std::string escaped(const std::string& text) {
    const std::unique_ptr<char, void (*)(void*)> made(curl_escape(text.c_str(), 0), curl_free);
    return made.get();
}

std::string form_encoded(const Fields& fields) {
    std::string form;
    for (const auto& [name, value] : fields) {
        if (!value.empty()) {
            form += (form.empty() ? "" : "&") + escaped(name) + "=" + escaped(value);
        }
    }
    return form;
}

std::string with_query(const std::string& url, const Fields& fields) {
    return url + (contains(url, "?") ? "&" : "?") + form_encoded(fields);
}

std::string next_page_in(std::string_view links) {
    for (size_t start = links.find('<'); start != std::string_view::npos;) {
        const size_t end = std::min(links.find('>', start), links.size());
        const size_t next = links.find('<', end);
        // Moodle writes some relations in typographic quotes.
        const std::string rest = to_lower(links.substr(end, next - end));
        if (const size_t rel = rest.find("rel");
            rel != std::string::npos &&
            contains(rest.substr(rel, rest.find(';', rel) - rel), "next")) {
            // And it escapes some addresses as if for a page.
            return replace_all(links.substr(start + 1, end - start - 1), "&amp;", "&");
        }
        start = next;
    }
    return "";
}

}  // namespace judge::net
