#include "cli/commands/api_client.hpp"

#include <curl/curl.h>

#include "base/interrupt.hpp"
#include "base/strings.hpp"

namespace judge::cli {
namespace {

constexpr long kConnectSeconds = 15;
constexpr long kCallSeconds = 90;  // well over the longest wait for news
constexpr Bytes kLargestAnswer = 64 * kMiB;

size_t collect_answer(char* data, size_t /*one*/, size_t size, void* target) {
    std::string& answer = *static_cast<std::string*>(target);
    answer.append(data, size);
    return answer.size() > kLargestAnswer ? 0 : size;
}

int stop_on_signal(void* /*data*/, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
    return interrupting_signal();
}

Json read_answer(const std::string& url, long status, const std::string& body) {
    // Copying and printing recurse, so what lies deeper than any judge's answer is dropped.
    const auto is_shallow = [](int depth, Json::parse_event_t, Json&) { return depth < 64; };
    Json json = Json::parse(body, is_shallow, /*allow_exceptions=*/false);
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
    : url_(std::move(url)), token_(trim(token)), curl_(curl_easy_init(), curl_easy_cleanup) {
    while (url_.ends_with('/')) {
        url_.pop_back();
    }
    if (!to_lower(url_).starts_with("http://") && !to_lower(url_).starts_with("https://")) {
        throw UserError(say("remote.bad_url", url_));
    }
    if (token_.empty() ||
        !std::ranges::all_of(token_, [](char c) { return c > ' ' && c <= '~'; })) {
        throw UserError(say("remote.no_token", url_));
    }
    CURL* curl = curl_.get();
    curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, token_.c_str());
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, kCallSeconds);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect_answer);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, stop_on_signal);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
}

std::string ApiClient::escaped(const std::string& text) const {
    const std::unique_ptr<char, void (*)(void*)> made(
        curl_easy_escape(curl_.get(), text.c_str(), 0), curl_free);
    return made.get();
}

Json ApiClient::call(const std::string& path, std::optional<std::string_view> body) {
    CURL* curl = curl_.get();
    const std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(
        curl_slist_append(nullptr, "Content-Type: application/octet-stream"), curl_slist_free_all);
    std::string answer;
    curl_easy_setopt(curl, CURLOPT_URL, (url_ + path).c_str());
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, body ? headers.get() : nullptr);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &answer);
    if (body) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, static_cast<long>(body->size()));
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body->data());
    } else {
        curl_easy_setopt(curl, CURLOPT_HTTPGET, 1L);
    }
    const CURLcode code = curl_easy_perform(curl);
    throw_if_interrupted();
    if (code == CURLE_URL_MALFORMAT) {
        throw UserError(say("remote.bad_url", url_));
    }
    if (code != CURLE_OK) {
        throw ServerUnreachable(say("remote.unreachable", url_, curl_easy_strerror(code)));
    }
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    return read_answer(url_, status, answer);
}

}  // namespace judge::cli
