// A program reaches no socket.

#include <netinet/in.h>
#include <poll.h>
#include <sys/un.h>

#include "sandbox/probe/fixture.hpp"

namespace judge::sandbox {
namespace {

class Sockets : public SandboxTest {
protected:
    template <typename Address>
    void listen_at(int family, int type, Address& address) {
        listener_ = UniqueFd(checked(::socket(family, type | SOCK_CLOEXEC, 0), "make a socket"));
        auto* generic = reinterpret_cast<sockaddr*>(&address);
        socklen_t size = sizeof address;
        checked(::bind(listener_.get(), generic, size), "bind");
        checked(::getsockname(listener_.get(), generic, &size), "name a socket");
        checked(type == SOCK_STREAM ? ::listen(listener_.get(), 1) : 0, "listen");
    }

    void expect_unreached(const std::vector<std::string>& action, Refusal refusal) {
        EXPECT_EQ(expect_contained(action).refusal, isolated() ? refusal : Refusal::kNone);
        pollfd caller{listener_.get(), POLLIN, 0};
        EXPECT_EQ(::poll(&caller, 1, isolated() ? 0 : 5000), isolated() ? 0 : 1) << action[0];
    }

    UniqueFd listener_;
};
SANDBOX_SUITE(Sockets, Policy::kSolution, Policy::kLab, Policy::kTool);

TEST_P(Sockets, NotOnLoopback) {
    for (const auto& [action, type] : {std::pair("tcp", SOCK_STREAM), {"udp", SOCK_DGRAM}}) {
        sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
        listen_at(AF_INET, type, address);
        expect_unreached({action, std::to_string(ntohs(address.sin_port))}, Refusal::kNetwork);
    }
}

TEST_P(Sockets, NotLocalOnesEvenIfVisible) {
    readable_ = {folder_->path()};
    const std::string name = folder_->path() / "socket";
    sockaddr_un named{AF_UNIX};
    name.copy(named.sun_path, sizeof named.sun_path - 2);
    listen_at(AF_UNIX, SOCK_STREAM, named);
    fs::permissions(name, fs::perms::all);
    expect_unreached({"local-socket", name}, Refusal::kLocalSocket);

    sockaddr_un abstract{AF_UNIX};
    name.copy(abstract.sun_path + 1, sizeof abstract.sun_path - 2);
    listen_at(AF_UNIX, SOCK_STREAM, abstract);
    expect_unreached({"abstract-socket", name}, Refusal::kLocalSocket);
}

}  // namespace
}  // namespace judge::sandbox
