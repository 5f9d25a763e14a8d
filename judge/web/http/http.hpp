#pragma once

// HTTP as plain data, so that the application is a function that needs no socket.

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/units.hpp"

namespace judge::web {

// A larger body gets 413 before any handler sees it.
constexpr Bytes kMaxRequestBody = 2 * kMiB;
constexpr size_t kMostFormFields = 6000;

struct FormField {
    std::string value;
    std::string file_name;  // of an upload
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
    kSlow,       // such as adding a test
    kPasswords,  // hashing one is slow too, but signing in must not wait for a compiler
};

// It must be quick itself.
using ChooseLane = std::function<Lane(const HttpRequest&)>;

}  // namespace judge::web
