#pragma once

// HTTP as plain data, so that the application is a function that needs no socket.

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/blob.hpp"
#include "base/units.hpp"

namespace judge::web {

// A larger body gets 413 before any handler sees it.
constexpr Bytes kMaxRequestBody = 2 * kMiB;
// The limit where instructors upload a problem's files. Those go to disk as they come.
constexpr Bytes kMaxUpload = 256 * kMiB;
constexpr size_t kMostFormFields = 6000;

struct FormField {
    std::string value;
    std::string file_name;  // of an upload
    Blob streamed;          // in place of `value`, for a file in a body past kMaxRequestBody

    Blob content() const { return streamed.empty() ? Blob::of(value) : streamed; }
};

struct HttpRequest {
    using Values = std::map<std::string, std::string>;

    std::string method;  // "GET", also for HEAD
    std::string path;    // decoded, without the query
    Values query;
    Values headers;  // names in lower case
    Values cookies;
    std::map<std::string, FormField> form;  // of a URL-encoded or multipart body
    // Of a field with several files, `form` has the last.
    std::map<std::string, std::vector<FormField>> earlier_uploads;
    std::string body;  // as it came, form or not
    std::string peer;  // "127.0.0.1"
    // When its last byte came. Deadlines go by this, however long it then waits for a thread.
    Timestamp arrived = time_now();
    // It was parked, and its time is up or the server is stopping. It must be answered now.
    bool waited_out = false;
    bool has_too_many_fields = false;
};

// Asks for the request to be put aside, with no thread held, and handled afresh once it is woken.
struct Parking {
    // Called once. It arranges for `wake` to be called, which any thread may do at any time, even
    // at once or after the request has ended.
    std::function<void(std::function<void()> wake)> subscribe;
    Duration at_most = 25s;  // from when the request was first parked
};

struct HttpResponse {
    int status = 200;
    std::string content_type = "text/html; charset=utf-8";
    std::vector<std::pair<std::string, std::string>> headers;
    std::string body;
    std::optional<Parking> parking;  // if set, the rest is not used
};

// Called by many threads at once, none of which serves sockets. An exception becomes a bare 500.
using HttpHandler = std::function<HttpResponse(const HttpRequest&)>;

// Each lane has threads of its own, so that its requests delay only each other.
enum class Lane {
    kQuick,
    kSlow,    // such as adding a test
    kSignIn,  // it may hash a password or ask a platform, but must not wait for a compiler
};

// Gets the head of a request past kMaxRequestBody, and says whether it may have kMaxUpload.
using MayUpload = std::function<bool(const HttpRequest&)>;

// It must be quick itself.
using ChooseLane = std::function<Lane(const HttpRequest&)>;

}  // namespace judge::web
