#pragma once

#include "net/client.hpp"

namespace judge::cli {

// No answer came, or only a proxy's. The same request may work later.
class ServerUnreachable : public JudgeError {
public:
    using JudgeError::JudgeError;
};

// Calls the API of docs/api.md. It follows no redirect, so the token goes nowhere else.
class ApiClient {
public:
    ApiClient(std::string url, const std::string& token);

    const std::string& url() const { return url_; }
    // A POST if there is a body. What the server refuses is a UserError with its reason.
    Json call(const std::string& path, std::optional<std::string_view> body = {});

private:
    std::string url_;
    std::string token_;
    net::Client client_;
};

}  // namespace judge::cli
