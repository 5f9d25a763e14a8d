#pragma once

// Outgoing HTTP. It verifies TLS and follows no redirect, so a credential goes nowhere else.

#include <memory>
#include <optional>
#include <vector>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/units.hpp"

namespace judge::net {

struct Request {
    std::string url;
    std::vector<std::string> headers;  // "Accept: text/plain"
    std::optional<std::string> body;   // it is a POST if there is one
    Duration longest = 10s;
    Bytes largest = kMiB;  // of the reply
    bool skips_proxy = false;
};

struct Reply {
    long status = 0;
    std::string body;
    std::string links;  // of all its Link headers
    Duration retry_after{};
};

// No whole reply came. Its text is the cause alone.
class NoReply : public JudgeError {
public:
    using JudgeError::JudgeError;
};

// It keeps its connections, and serves one thread.
class Client {
public:
    Client();
    Reply send(const Request& request);

private:
    std::unique_ptr<void, void (*)(void*)> curl_;
};

// Discarded if it is not JSON. Copying and printing recurse, so what lies very deep is dropped.
Json parse_foreign_json(std::string_view text);

}  // namespace judge::net
