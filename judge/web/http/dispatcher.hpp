#pragma once

#include <memory>
#include <thread>

#include "web/http/http.hpp"

namespace judge::web {

// Runs a handler on threads of its own, and keeps the requests that it parks. Outside the quick
// lane, one browser's requests for one path run in turn, so that a double click holds one thread.
class Dispatcher {
public:
    using Deliver = std::function<void(HttpResponse)>;

    Dispatcher(HttpHandler handler, ChooseLane choose_lane);
    ~Dispatcher() { stop(); }

    // `deliver` is called exactly once, by any thread.
    void dispatch(HttpRequest request, Deliver deliver);
    // Returns once all requests have been answered. Later ones get 503.
    void stop();

private:
    class Queues;

    std::shared_ptr<Queues> queues_;
    std::vector<std::jthread> threads_;
};

// For what the application never sees.
HttpResponse bare_response(int status, const std::string& reason);

}  // namespace judge::web
