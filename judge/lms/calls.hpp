#pragma once

// The one door for requests to a platform.

#include <set>

#include "net/client.hpp"

namespace judge::lms {

class PlatformFault : public UserError {
public:
    explicit PlatformFault(const Text& text, net::Reply reply = {})
        : UserError(text), reply_(std::move(reply)) {}

    // Its status is 0 if none came.
    const net::Reply& reply() const { return reply_; }
    // With the start of the platform's own words, which are for staff alone.
    Text in_detail() const;

private:
    net::Reply reply_;
};

// A PlatformFault unless the address is secure and in one of `origins`, and the status is 2xx.
net::Reply call(const std::set<std::string>& origins, net::Request request);
// The same for a reply that must be JSON.
Json json_in(const net::Reply& reply, const std::string& url);
Json call_for_json(const std::set<std::string>& origins, net::Request request);

}  // namespace judge::lms
