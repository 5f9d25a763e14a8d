#include "net/client.hpp"

#include <curl/curl.h>

#include "base/interrupt.hpp"
#include "base/strings.hpp"

namespace judge::net {
namespace {

constexpr long kConnectSeconds = 15;

struct Arriving {
    Reply reply;
    Bytes largest = 0;
};

size_t collect_body(char* data, size_t /*one*/, size_t size, void* target) {
    Arriving& arriving = *static_cast<Arriving*>(target);
    arriving.reply.body.append(data, size);
    return arriving.reply.body.size() > arriving.largest ? 0 : size;
}

size_t collect_links(char* data, size_t /*one*/, size_t size, void* target) {
    Arriving& arriving = *static_cast<Arriving*>(target);
    const std::string_view line(data, size);
    if (to_lower(line.substr(0, 5)) == "link:") {
        arriving.reply.links.append(line.substr(5));
    }
    return arriving.reply.links.size() > arriving.largest ? 0 : size;
}

int stop_on_signal(void* /*data*/, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
    return interrupting_signal();
}

}  // namespace

Client::Client() : curl_(nullptr, curl_easy_cleanup) {
    [[maybe_unused]] static const CURLcode kStarted = curl_global_init(CURL_GLOBAL_DEFAULT);
    curl_.reset(curl_easy_init());
}

Reply Client::send(const Request& request) {
    std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(nullptr, curl_slist_free_all);
    for (const std::string& header : request.headers) {
        if (header.find_first_of("\r\n") != std::string::npos) {
            throw NoReply(curl_easy_strerror(CURLE_BAD_FUNCTION_ARGUMENT));
        }
        headers.reset(curl_slist_append(headers.release(), header.c_str()));
    }
    Arriving arriving{.largest = request.largest};
    CURL* curl = curl_.get();
    curl_easy_reset(curl);
    curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "judge");  // Canvas refuses a request without one
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(request.longest / 1ms));
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect_body);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &arriving);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, collect_links);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, &arriving);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, stop_on_signal);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    if (request.skips_proxy) {
        curl_easy_setopt(curl, CURLOPT_NOPROXY, "*");
    }
    if (request.body) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, static_cast<long>(request.body->size()));
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body->data());
    }
    const CURLcode code = curl_easy_perform(curl);
    throw_if_interrupted();
    if (code != CURLE_OK) {
        throw NoReply(
            curl_easy_strerror(code == CURLE_WRITE_ERROR ? CURLE_FILESIZE_EXCEEDED : code));
    }
    curl_off_t seconds = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &arriving.reply.status);
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &seconds);
    arriving.reply.retry_after = std::clamp<curl_off_t>(seconds, 0, 3600) * 1s;
    return std::move(arriving.reply);
}

Json parse_foreign_json(std::string_view text) {
    const auto is_shallow = [](int depth, Json::parse_event_t, Json&) { return depth < 64; };
    return Json::parse(text, is_shallow, /*allow_exceptions=*/false);
}

}  // namespace judge::net
