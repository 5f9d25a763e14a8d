#pragma once

#include <sys/socket.h>

#include <string>

#include "base/fd.hpp"

namespace judge::web {

struct ListeningSocket {
    UniqueFd fd;
    std::string url;  // "http://127.0.0.1:8080", with the port that it got
    bool is_loopback = false;
};

// Port 0 takes any free one. Throws a UserError that names the cause.
ListeningSocket listen_on(const std::string& host, unsigned port);

// "127.0.0.1" or "::1"
std::string numeric_host(const sockaddr* address);

}  // namespace judge::web
