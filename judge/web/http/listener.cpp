#include "web/http/listener.hpp"

#include <netdb.h>
#include <netinet/in.h>

#include <cstring>
#include <memory>

#include "base/error.hpp"

namespace judge::web {
namespace {

std::pair<std::string, std::string> host_and_port(const sockaddr* address) {
    char host[NI_MAXHOST] = "";
    char port[NI_MAXSERV] = "";
    const socklen_t size =
        address->sa_family == AF_INET6 ? sizeof(sockaddr_in6) : sizeof(sockaddr_in);
    ::getnameinfo(address, size, host, sizeof host, port, sizeof port,
                  NI_NUMERICHOST | NI_NUMERICSERV);
    return {host, port};
}

ListeningSocket describe_socket(UniqueFd fd) {
    sockaddr_storage storage{};
    auto* address = reinterpret_cast<sockaddr*>(&storage);
    socklen_t size = sizeof storage;
    checked(::getsockname(fd.get(), address, &size), "get a socket's address");
    const auto [host, port] = host_and_port(address);
    // Not every browser opens the address that stands for all addresses.
    const std::string shown = host == "0.0.0.0" ? "127.0.0.1" : host == "::" ? "::1" : host;
    return {std::move(fd),
            "http://" + (address->sa_family == AF_INET6 ? "[" + shown + "]" : shown) + ":" + port,
            host.starts_with("127.") || host == "::1"};
}

}  // namespace

ListeningSocket listen_on(const std::string& host, unsigned port) {
    const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (const int error =
            ::getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found)) {
        throw UserError(say("serve.cannot_listen", host, port, ::gai_strerror(error)));
    }
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> address(found, ::freeaddrinfo);
    UniqueFd fd(::socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    const int on = 1;  // or a restart would have to wait for the old connections to time out
    if (!fd || ::setsockopt(fd.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
        ::bind(fd.get(), address->ai_addr, address->ai_addrlen) != 0 ||
        ::listen(fd.get(), SOMAXCONN) != 0) {
        throw UserError(say("serve.cannot_listen", host, port, std::strerror(errno)));
    }
    return describe_socket(std::move(fd));
}

std::string numeric_host(const sockaddr* address) {
    return host_and_port(address).first;
}

}  // namespace judge::web
